"""New boards: cats at random, then waypoints moved about until the board is as hard as asked.

A draft always carries a winning route. Moving a waypoint lays only its own two legs anew.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

from propcache import cached_property

from referee.game import Board, Cell, Danger
from referee.game.board import STOPS
from referee.solving.grid import USUAL, Bits, Grid, each, union
from referee.solving.layout import Layout
from referee.solving.results import Difficulty, Size


class _Aim(NamedTuple):
    distance: range
    """The legs' shortest ways added up. No route is shorter."""
    detour: range
    """What the draft's route takes beyond that, because its legs must dodge each other."""


class _Format(NamedTuple):
    grid: Grid
    spacing: int
    """The fewest steps between any two stops."""
    aims: Mapping[Difficulty, _Aim]


_FORMATS = {
    Size.SMALL: _Format(
        Grid(7, 12),
        spacing=3,
        aims={
            Difficulty.EASY: _Aim(distance=range(21, 24), detour=range(1)),
            Difficulty.NORMAL: _Aim(distance=range(23, 26), detour=range(3)),
            Difficulty.HARD: _Aim(distance=range(25, 26), detour=range(2, 5)),
        },
    ),
    Size.NORMAL: _Format(
        USUAL,
        spacing=4,
        aims={
            Difficulty.EASY: _Aim(distance=range(40, 61), detour=range(1)),
            Difficulty.NORMAL: _Aim(distance=range(64, 79), detour=range(6, 21)),
            Difficulty.HARD: _Aim(distance=range(88, 275), detour=range(22, 275)),
        },
    ),
}
_MOVES_A_DRAFT = 120
_DRAFTS = 4


@dataclass(frozen=True)
class _Draft:
    cats: Layout
    spacing: int
    stops: list[Bits]
    ways: list[Bits]

    @property
    def grid(self) -> Grid:
        return self.cats.grid

    @cached_property
    def free(self) -> Bits:
        return self.cats.safe & ~union(self.stops)

    def misses(self, aim: _Aim) -> int:
        shortest = sum(len(self.grid.way(*leg, self.free) or ()) for leg in pairwise(self.stops))
        measures = (shortest + len(self.ways), union(self.ways).bit_count() - shortest)
        return sum(
            max(wanted[0] - measure, measure - wanted[-1], 0)
            for measure, wanted in zip(measures, aim, strict=True)
        )

    def without(self, stop: int) -> "_Draft":
        """Returns the draft with the waypoint's cell and its two legs joined into one leg."""
        stops, ways = self.stops.copy(), self.ways.copy()
        ways[stop - 1 : stop + 1] = [ways[stop - 1] | stops.pop(stop) | ways[stop]]
        return replace(self, stops=stops, ways=ways)

    def with_waypoint(self, stop: int, random: Random) -> "_Draft | None":
        """Adds a waypoint on a random cell. Returns None if that cannot be reached and left."""
        ends = self.stops[stop - 1 : stop + 1]
        room = self.free & ~union(self.ways) | self.ways[stop - 1]
        crowded = union(self.stops)
        for _ in range(self.spacing - 1):
            crowded |= self.grid.beside(crowded) & self.grid.everything
        if not (cells := self.grid.flood(ends[0], room) & ~crowded):
            return None
        waypoint, laid = random.choice(list(each(cells))), {}
        for end in random.sample(ends, 2):
            if (way := self.grid.way(end, waypoint, room)) is None:
                return None
            laid[end] = sum(way)
            room &= ~laid[end]
        stops = [*self.stops[:stop], waypoint, *self.stops[stop:]]
        ways = [*self.ways[: stop - 1], *(laid[end] for end in ends), *self.ways[stop:]]
        return replace(self, stops=stops, ways=ways).taut()

    def taut(self) -> "_Draft":
        ways = self.ways.copy()
        for number, leg in enumerate(pairwise(self.stops)):
            ways[number] = 0
            ways[number] = sum(self.grid.way(*leg, self.free & ~union(ways)) or ())
        return replace(self, ways=ways)

    def board(self) -> Board:
        marks = dict(zip(map(self.grid.cell, self.stops), STOPS, strict=True))
        return self.cats.board().with_marks(marks)


def shape_of(size: Size) -> tuple[int, int]:
    """The rows and columns of new boards of this size."""
    grid = _FORMATS[size].grid
    return grid.height, grid.width


def new_board(
    seed: int | str, difficulty: Difficulty, danger: Danger, size: Size = Size.NORMAL
) -> Board:
    """A valid, winnable board, always the same for the same arguments."""
    grid, spacing, aims = _FORMATS[size]
    random, aim = Random(f"{seed} {difficulty}"), aims[difficulty]
    drafts: list[_Draft] = []
    while len(drafts) < _DRAFTS:
        if draft := _first_draft(random, danger, grid, spacing):
            drafts.append(_improved(draft, aim, random))
            if not drafts[-1].misses(aim):
                break
    return min(drafts, key=lambda draft: draft.misses(aim)).board()


def _first_draft(random: Random, danger: Danger, grid: Grid, spacing: int) -> _Draft | None:
    """Returns a random draft, or None if its cats leave too little room."""
    rows = range(1, grid.height + 1)
    cats = Layout(grid, danger, {row: Cell(row, random.randint(1, grid.width)) for row in rows})
    start, goal = grid.bit(Cell(1, 1)), grid.bit(Cell(grid.height, grid.width))
    if not (start & cats.safe and goal & cats.safe and (way := grid.way(start, goal, cats.safe))):
        return None
    draft = _Draft(cats, spacing, [start, goal], [sum(way)])
    for _ in range(4 * len(STOPS)):
        draft = draft.with_waypoint(random.randrange(1, len(draft.stops)), random) or draft
        if len(draft.stops) == len(STOPS):
            return draft
    return None


def _improved(draft: _Draft, aim: _Aim, random: Random) -> _Draft:
    misses = draft.misses(aim)
    for _ in range(_MOVES_A_DRAFT):
        if not misses:
            break
        old, new = (random.randrange(1, len(STOPS) - 1) for _ in range(2))
        moved = draft.without(old).with_waypoint(new, random)
        if moved and (now := moved.misses(aim)) <= misses:
            draft, misses = moved, now
    return draft
