"""The exact method: sweep along the board, keeping each way in which legs can cross the front.

The lines of the sweep run across the board's short side, and "down" is where the sweep goes.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from itertools import count

import numpy as np

from referee.solving.deciding import front
from referee.solving.deciding.budget import Budget
from referee.solving.deciding.front import States
from referee.solving.deciding.maze import Maze, Ways
from referee.solving.deciding.plugs import DUE, LEGS, Square
from referee.solving.grid import Bits, Grid, each

Lines = Sequence[Sequence[Bits]]
Run = Generator[int, None, Ways | None]
"""Yields the work done for each cell, and returns its answer."""

_OVERHEAD = 1000
"""What a cell costs besides its states."""
_BEFORE_GUESSING = 300_000
_FIRST_GUESS = 300
"""How many states a guess keeps after each line. Every further guess keeps four times as many."""


def fits(grid: Grid) -> bool:
    return min(grid.height, grid.width) <= front.MAX_WIDTH


def sweep(maze: Maze, budget: Budget) -> Ways | None:
    """Runs from both ends take turns, since trouble near one end stops that run early.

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
                states = front.simplest(states, keep)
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
                state = front.predecessor(state, states, square, column)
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
        states = front.distinct(front.successors(states, square, column)[0])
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
