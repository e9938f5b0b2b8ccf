"""The plainest true reason why a position cannot be won."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from referee.game import Position
from referee.game.board import START, WALKED
from referee.solving.grid import Bits
from referee.solving.maze import Budget, Ends, Maze, OutOfBudgetError
from referee.solving.methods import decide, narrowest_passage
from referee.solving.results import (
    CrossingLegs,
    DeadlyStop,
    Leg,
    NarrowPassage,
    Obstacle,
    SingleWayIn,
    Stop,
    WalledOff,
)
from referee.solving.routes import solve

Names = Mapping[Ends, Leg]

_FOR_A_REASON = 6_000_000
"""States for the search for a smallest set of legs."""


def explain(position: Position) -> Obstacle | None:
    """Returns why the position is lost. None if it can be won, or is too large to decide."""
    return why_lost(position) if solve(position).winnable is False else None


def why_lost(position: Position) -> Obstacle:
    """Like `explain`, for a position that is known to be unwinnable. It is not decided again."""
    stops = [
        Stop(WALKED if position.trail else START, position.mouse),
        *(Stop(position.board[cell], cell) for cell in position.stops_ahead),
    ]
    for stop in stops:
        if cat := position.deadly.get(stop.cell):
            return DeadlyStop(stop, cat)
    return obstacle_in(Maze.of(position), stops, Budget(_FOR_A_REASON))


def obstacle_in(maze: Maze, stops: Sequence[Stop], budget: Budget) -> Obstacle:
    """The reason for a maze that has no route through these stops."""
    names = dict(zip(maze.legs, map(Leg._make, pairwise(stops)), strict=True))
    return (
        _walled_off(maze, names)
        or _single_way_in(maze, names)
        or _narrow_passage(maze, names)
        or _crossing_legs(maze, names, budget)
    )


def _walled_off(maze: Maze, names: Names) -> WalledOff | None:
    """Finds a leg without any way. A wall without stops in it is easier to see, and comes first."""
    for passable in (maze.free | maze.stops, maze.free):
        for leg in maze.legs:
            if maze.grid.way(*leg, passable) is None:
                return WalledOff(names[leg], maze.grid.cells(_wall(maze, leg, passable)))
    return None


def _wall(maze: Maze, leg: Ends, passable: Bits) -> Bits:
    """What borders the smaller of the two sides and faces the other."""
    grid = maze.grid
    inside, outside = sorted((end | grid.flood(end, passable) for end in leg), key=int.bit_count)
    border = grid.beside(inside) & grid.everything & ~inside
    beyond = outside | grid.flood(outside, grid.everything & ~inside & ~border)
    return border & grid.beside(beyond)


def _single_way_in(maze: Maze, names: Names) -> SingleWayIn | None:
    for arriving, leaving in pairwise(maze.legs):
        ways = maze.grid.beside(arriving.target) & (maze.free | arriving.source | leaving.target)
        if ways.bit_count() == 1:
            return SingleWayIn(names[arriving].target, maze.grid.cell(ways))
    return None


def _narrow_passage(maze: Maze, names: Names) -> NarrowPassage | None:
    if not (passage := narrowest_passage(maze)):
        return None
    cells, legs = passage
    return NarrowPassage(maze.grid.cells(cells), tuple(names[leg] for leg in legs))


def _crossing_legs(maze: Maze, names: Names, budget: Budget) -> CrossingLegs:
    """A smallest set of legs that cannot all be walked. Undecided sets are passed over."""
    for count in range(2, len(maze.legs)):
        for legs in combinations(maze.legs, count):
            try:
                if decide(replace(maze, legs=legs), budget.share(1 / 4), {}) is None:
                    return CrossingLegs(tuple(names[leg] for leg in legs))
            except OutOfBudgetError:
                continue
    return CrossingLegs(tuple(names.values()))
