"""The exact method: sweep along the board, keeping each way in which legs can cross the front.

The lines of the sweep run across the board's short side, and "down" is where the sweep goes.

A plug says what crosses the side of a cell. It names the leg if the strand comes from a stop.
A strand that has met no stop yet has both of its ends on the front, and as strands never cross,
such ends pair up like brackets.

If there is any route, there is a shortest one that lies as low as it can, and only that kind is
looked for. That spares most states:

- A bend that leads down has something in its inner corner, or it could be pressed down. Where
  that corner is a free cell, the cell is marked as due: some strand must use it.
- A leg never passes a line twice with only unused cells between, or it could cut across. So a
  strand casts a shadow to the right, and a state is dropped where the shadow falls on the same leg.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache
from itertools import count, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.solving.grid import Bits, Grid, each
from referee.solving.maze import Budget, Maze, Ways

# How a route can pass one cell, given what enters it from the left and from above.

EMPTY, DUE, OPEN, CLOSE = range(4)
LEGS = range(4, 10)
# Shadows only ever point right, and DUE only down, so one value can stand for both.
_SHADOW = {OPEN: DUE} | {leg: leg + len(LEGS) for leg in LEGS}
_CAST_BY = {shadow: plug for plug, shadow in _SHADOW.items()}


class Square(NamedTuple):
    """All that matters about a cell and what is around it."""

    legs: tuple[int, ...]
    """Those that end here, if this is a stop."""
    leads_down: bool
    leads_right: bool
    bends_from_left: bool
    bends_from_right: bool
    stop_on_left: bool
    free_below: bool
    free_below_left: bool


class Move(NamedTuple):
    down: int = EMPTY
    right: int = EMPTY
    left_partner: int = EMPTY
    """What the other end of the bracket that came from the left turns into."""
    up_partner: int = EMPTY
    down_left: int = EMPTY
    """Set to DUE, if the move makes that cell due."""


def moves(square: Square, down_left: int, left: int, up: int) -> Iterator[Move]:
    """The ways through one cell. `down_left` is the plug below its left neighbour."""
    shading = _CAST_BY.get(left, EMPTY)
    if shading:
        left = EMPTY
        if (shading, up) == (OPEN, CLOSE) or (shading in LEGS and shading in (up, *square.legs)):
            return
    after_bend = bool(left) and down_left > DUE and not square.stop_on_left
    due, up = (True, EMPTY) if up == DUE else (False, up)
    if not (left or up or due or square.legs):
        yield Move(right=_shadow(square, shading))
    for move in _at_stop(square, left, up) if square.legs else _on_free_cell(square, left, up):
        if (move.down and not square.leads_down) or (move.right and not square.leads_right):
            continue
        if left and move.down and not square.legs:
            if after_bend or not square.bends_from_left:
                continue
            if square.free_below_left and not down_left:
                move = move._replace(down_left=DUE)
        leg = max(left, up) if max(left, up) in LEGS else EMPTY
        yield move._replace(
            down=move.down or (DUE if after_bend and square.free_below else EMPTY),
            right=move.right or _shadow(square, move.down or leg),
        )


def _shadow(square: Square, plug: int) -> int:
    return _SHADOW.get(plug, EMPTY) if square.leads_right else EMPTY


def _on_free_cell(square: Square, left: int, up: int) -> list[Move]:
    if left and up:
        return _joined(left, up)
    if plug := left or up:
        return [Move(down=plug), Move(right=plug)]
    return [Move(OPEN, CLOSE)] if square.bends_from_right else []


def _joined(left: int, up: int) -> list[Move]:
    if left in LEGS and up in LEGS:
        return [Move()] if left == up else []
    if (left, up) == (OPEN, CLOSE):
        return []
    # Each strand's far end now stands for the other strand, unless it is the right bracket already.
    if left in LEGS or left == up == OPEN:
        return [Move(up_partner=left)]
    if up in LEGS or left == up == CLOSE:
        return [Move(left_partner=up)]
    return [Move()]


def _at_stop(square: Square, left: int, up: int) -> list[Move]:
    """Each leg that ends here takes one of the four sides, and no other strand may enter."""
    if (left, up) == (OPEN, CLOSE):
        return []
    return [
        Move(down, right, EMPTY if left in LEGS else on_left, EMPTY if up in LEGS else on_top)
        for on_left, on_top, down, right in _on_four_sides(square.legs)
        if _fits(left, on_left) and _fits(up, on_top)
    ]


def _on_four_sides(legs: tuple[int, ...]) -> list[tuple[int, ...]]:
    return sorted(set(permutations((*legs, EMPTY, EMPTY, EMPTY)[:4])))


def _fits(plug: int, leg: int) -> bool:
    return plug == leg or (plug in (OPEN, CLOSE) and leg != EMPTY)


# Many states of the front at once, each an integer with four bits for each plug.
# Before the cell in column c, plug c enters it from the left and plug c + 1 from above.
# After it, plug c leaves it downwards and plug c + 1 to the right.

States = NDArray[np.int64]
MAX_WIDTH = 14
_ONES = int("1" * (MAX_WIDTH + 1), 16)


class _Table(NamedTuple):
    """The moves on one kind of square, by the three plugs that decide them."""

    possible: NDArray[np.bool_]
    effects: NDArray[np.int32]
    """The bits that a move flips in the three plugs, then its two partners."""


@lru_cache(maxsize=512)  # A table takes milliseconds to fill, and every cell needs one.
def _table(square: Square) -> _Table:
    choices = 4 if square.legs else 2
    effects = np.full((16, 16, 16, choices), -1, np.int32)
    for up, left in np.ndindex(LEGS.stop, 16):
        for down_left, alike in ((EMPTY, EMPTY), (DUE, DUE), (OPEN, slice(OPEN, None))):
            for choice, move in enumerate(moves(square, down_left, left, up)):
                flips = move.down_left | (left ^ move.down) << 4 | (up ^ move.right) << 8
                partners = move.left_partner | move.up_partner << 4
                effects[up, left, alike, choice] = flips | partners << 12
    by_window = effects.reshape(-1, choices)
    return _Table(by_window >= 0, by_window)


def _successors(states: States, square: Square, column: int) -> tuple[States, NDArray[np.intp]]:
    """The states after the cell, with repeats, and for each the index of the one it came from."""
    table, shift = _table(square), 4 * column
    windows = (states >> shift - 4 if column else states << 4) & 0xFFF
    chosen = np.flatnonzero(table.possible.take(windows, axis=0))
    parents = chosen >> (2 if square.legs else 1)
    effects = table.effects.take(windows, axis=0).take(chosen).astype(np.int64)
    flips = effects & 0xFFF
    after = states[parents] ^ (flips << shift - 4 if column else flips >> 4)
    joining = np.flatnonzero(effects > 0xFFF)
    if joining.size:
        partners = effects[joining] >> 12
        for side, plugs in enumerate((partners & 15, partners >> 4)):
            if (some := np.flatnonzero(plugs)).size:
                changed = joining[some]
                shifts = _partner_shifts(states[parents[changed]], shift + 4 * side)
                after[changed] = after[changed] & ~(15 << shifts) | plugs[some] << shifts
    return after, parents


def _predecessor(state: int, states: States, square: Square, column: int) -> int:
    """One of the states before the cell that leads to this one."""
    after, parents = _successors(states, square, column)
    return int(states[parents[np.argmax(after == state)]])


def _distinct(states: States) -> States:
    states.sort()
    first = np.ones(states.size, np.bool_)
    np.not_equal(states[1:], states[:-1], out=first[1:])
    return states[first]


def _simplest(states: States, count: int) -> States:
    """The states with the fewest plugs, and among equals an even mix."""
    plugs = np.bitwise_count(~_equal(states, EMPTY) & _ONES).astype(np.int64)
    ranks = plugs << 32 | (states * 0x1E3779B97F4A7C15 >> 32) & 0xFFFFFFFF
    return states[np.argsort(ranks, kind="stable")[:count]]


def _equal(states: States, plug: int) -> States:
    """A one in the lowest bit of each plug that has this value."""
    differences = states ^ plug * _ONES
    differences |= differences >> 2
    return ~(differences | differences >> 1) & _ONES


def _partner_shifts(states: States, shift: int) -> States:
    """Where the other bracket stands. One multiplication sums up the depth at every plug."""
    opens, closes = _equal(states, OPEN), _equal(states, CLOSE)
    depths = ((opens - closes) * _ONES + closes) & 15 * _ONES
    differences = depths ^ (depths >> shift & 15) * _ONES
    level = _equal(differences, 0)
    later = level & closes & -1 << shift
    earlier = (level & opens & (1 << shift) - 1).astype(np.float64)
    nearest = np.where(opens >> shift & 1, later & -later, earlier)
    return np.frexp(nearest)[1].astype(np.int64) - 1


# The sweep over all cells, and the way back that finds the route.

Lines = Sequence[Sequence[Bits]]
Run = Generator[int, None, Ways | None]
"""Yields the work done for each cell, and returns its answer."""

_OVERHEAD = 1000
"""What a cell costs besides its states."""
_BEFORE_GUESSING = 300_000
_FIRST_GUESS = 300
"""How many states a guess keeps after each line. Every further guess keeps four times as many."""


def fits(grid: Grid) -> bool:
    return min(grid.height, grid.width) <= MAX_WIDTH


def sweep(maze: Maze, budget: Budget) -> Ways | None:
    """Returns a route, or None if the maze has none.

    Runs from both ends take turns, since trouble near one end stops that run early.
    Once they grow large, a third joins in that keeps only the simplest states.
    """
    lines = maze.grid.lines()
    both = [_Sweep(maze, lines), _Sweep(maze, lines[::-1])]
    runs = {both[0].run(): 0, both[1].run(): 0, _guesses(both): _BEFORE_GUESSING}
    while True:
        run = min(runs, key=runs.__getitem__)
        try:
            work = next(run)
        except StopIteration as end:
            answer: Ways | None = end.value
            return answer
        runs[run] += work
        budget.spend(work)


def _guesses(sweeps: Sequence["_Sweep"]) -> Run:
    for attempt in count():
        if ways := (yield from sweeps[attempt % 2].run(keep=_FIRST_GUESS * 4**attempt)):
            break
    return ways


class _Sweep:
    def __init__(self, maze: Maze, lines: Lines) -> None:
        self.maze, self.lines = maze, lines
        self.squares = _squares(maze, lines)

    def run(self, keep: int | None = None) -> Run:
        states, starts = np.zeros(1, np.int64), []
        for squares in self.squares:
            starts.append(states)
            for states in _across(starts[-1], squares):
                if not states.size:
                    return None
                yield states.size + _OVERHEAD
            states = states << 4
            if keep and states.size > keep:
                states = _simplest(states, keep)
        return self._ways(self._links(starts))

    def _links(self, starts: Sequence[States]) -> dict[Bits, Bits]:
        """Goes back from the empty front. To save memory, each line's states are made again."""
        links: dict[Bits, Bits] = defaultdict(int)
        state = 0
        for row in reversed(range(len(starts))):
            squares, state = self.squares[row], state >> 4
            layers = [starts[row], *_across(starts[row], squares)]
            for states, (column, square) in reversed([*zip(layers, squares.items(), strict=False)]):
                down, right = state >> 4 * column & 15, state >> 4 * column + 4 & 15
                for plug, other in ((down, (row + 1, column)), (right, (row, column + 1))):
                    if DUE < plug < LEGS.stop:
                        cell, neighbour = self.lines[row][column], self.lines[other[0]][other[1]]
                        links[cell] |= neighbour
                        links[neighbour] |= cell
                state = _predecessor(state, states, square, column)
        return links

    def _ways(self, links: dict[Bits, Bits]) -> Ways:
        ways = {}
        for leg in self.maze.legs:
            for cell in each(links[leg.source]):
                way = 0
                while cell & self.maze.free:
                    way |= cell
                    cell = links[cell] & ~way & ~(leg.source if way == cell else 0)
                if cell == leg.target:
                    ways[leg] = way
        return ways


def _across(states: States, squares: dict[int, Square]) -> Iterator[States]:
    for column, square in squares.items():
        states = _distinct(_successors(states, square, column)[0])
        yield states


def _squares(maze: Maze, lines: Lines) -> list[dict[int, Square]]:
    """For each line, by column, the cells that a route can use."""
    free, stops = maze.free, maze.stops
    usable, found = free | stops, []
    below = [0] * (len(lines[0]) + 1)
    bends_from = {-1: 0, 1: 0}
    for line in reversed(lines):
        here, squares = [*line, 0], {}
        for column, cell in enumerate(line):
            if not cell & usable:
                continue
            for side, bends in bends_from.items():
                # A free inner corner must be filled: by a bend like this one, or from a stop.
                arms, corner = here[column + side] | below[column], below[column + side]
                filled = not corner & free or corner & bends or arms & stops
                if cell & free and (arms & usable).bit_count() == 2 and filled:
                    bends_from[side] |= cell
            squares[column] = Square(
                legs=tuple(plug for plug, leg in zip(LEGS, maze.legs, strict=False) if cell in leg),
                leads_down=bool(below[column] & usable),
                leads_right=bool(here[column + 1] & usable),
                bends_from_left=bool(cell & bends_from[-1]),
                bends_from_right=bool(cell & bends_from[1]),
                stop_on_left=bool(here[column - 1] & stops),
                free_below=bool(below[column] & free),
                free_below_left=bool(cell & bends_from[-1] and below[column - 1] & free),
            )
        found.append(squares)
        below = here
    return found[::-1]
