"""The methods, from the cheapest to the surest."""

from referee.solving.deciding import sweep
from referee.solving.deciding.budget import Budget, OutOfBudgetError
from referee.solving.deciding.forcing import rooms_of
from referee.solving.deciding.maze import Maze, Ways
from referee.solving.deciding.passages import narrowest_passage
from referee.solving.deciding.rim import must_cross
from referee.solving.deciding.search import search
from referee.solving.grid import union

_ATTEMPTS = 12
"""Each takes about a millisecond, and a sweep that finds a route forty or more."""
_ATTEMPTS_IF_LARGE = 100
_WAYS_FOR_A_PASSAGE = 200


def quick_route(maze: Maze, budget: Budget, known: Ways, attempts: int) -> Ways | None:
    """A route if one is easy to find."""
    if (rooms := rooms_of(maze, budget)) is None or must_cross(maze):
        return None
    return search(maze.grid, rooms, known, attempts, budget)


def decide(maze: Maze, budget: Budget, known: Ways) -> Ways | None:
    """A route, or None if there is provably none. Raises `OutOfBudgetError` if neither."""
    if (rooms := rooms_of(maze, budget)) is None or must_cross(maze):
        return None
    if (ways := search(maze.grid, rooms, known, _ATTEMPTS, budget)) is not None:
        return ways
    if maze.grid.large:
        budget.spend(_WAYS_FOR_A_PASSAGE * maze.grid.cost)
        if narrowest_passage(maze):
            return None
        if ways := search(maze.grid, rooms, {}, _ATTEMPTS_IF_LARGE, budget):
            return ways
    if not sweep.fits(maze.grid):
        raise OutOfBudgetError
    apart = tuple(leg for leg, room in rooms.items() if room)
    ways = sweep.sweep(Maze(maze.grid, union(rooms.values()), apart), budget)
    return None if ways is None else dict.fromkeys(rooms, 0) | ways
