"""Winning routes, and keeping one up to date while a game runs."""

from collections.abc import Sequence
from itertools import pairwise

from referee.game import Cell, Position
from referee.solving.maze import Budget, Maze, OutOfBudgetError
from referee.solving.methods import decide
from referee.solving.results import Solution


def solve(position: Position, hint: Sequence[Cell] | None = None) -> Solution:
    """Decides the position. `hint`, an earlier route, saves time; a wrong one does no harm."""
    if hint and _wins(position, tuple(hint)):
        return Solution(True, tuple(hint))
    return _solve(position, hint or (), Budget.to_decide(position.board))


def last_winnable_step(position: Position) -> int | None:
    """The number of steps after which the game could last be won for certain, if ever."""
    budget = Budget.to_decide(position.board)
    last, lost = -1, len(position.trail) + 1
    route: tuple[Cell, ...] = ()
    while last + 1 < lost:
        step = (last + lost) // 2
        if found := _solve(position.at_step(step), route, budget.share(1 / 3)).route:
            last, route = step, found
        else:
            lost = step
    return last if route else None


def _solve(position: Position, hint: Sequence[Cell], budget: Budget) -> Solution:
    if any(cell in position.deadly for cell in (position.mouse, *position.stops_ahead)):
        return Solution(False)
    maze = Maze.of(position)
    known = maze.ways_along([maze.grid.bit(cell) for cell in hint if cell in maze.grid])
    try:
        ways = decide(maze, budget, known)
    except OutOfBudgetError:
        return Solution(None)
    if ways is None:
        return Solution(False)
    return Solution(True, (*position.walk, *map(maze.grid.cell, maze.route(ways)[1:])))


def _wins(position: Position, route: tuple[Cell, ...]) -> bool:
    walk, board = position.walk, position.board
    rest = route[len(walk) - 1 :]
    return (
        route[: len(walk)] == walk
        and route[-1] == board.stops[-1]
        and len(position.visited.union(rest)) == len(position.visited) + len(rest) - 1
        and position.deadly.keys().isdisjoint(rest)
        and tuple(cell for cell in rest[1:] if cell in board.marks) == position.stops_ahead
        and all(cell in board and cell.distance(last) == 1 for last, cell in pairwise(route))
    )
