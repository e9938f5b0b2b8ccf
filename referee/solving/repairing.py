"""The nearest board that can be won: the fewest marks moved, then the shortest way in all.

What cannot be won with some pieces lifted off cannot be won wherever they are put,
so one test rules out every way of moving them.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from referee.game import Board, Cell, Danger, Position
from referee.game.board import GOAL, START, STOPS, WAYPOINTS
from referee.solving.deciding.budget import Budget, OutOfBudgetError
from referee.solving.layout import Layout, Piece, changes, tidy
from referee.solving.repair_search import Placer
from referee.solving.results import Repair
from referee.solving.routes import solve

# Budgets, in states.
_TO_FIND = 30_000_000
_TO_SHORTEN = 4_000_000
_TO_FALL_BACK = 6_000_000


def repair(board: Board, danger: Danger) -> Repair | None:
    """A valid, winnable board, whatever is wrong with this one. None if it is too small."""
    home = tidy(board, danger)
    if home.grid.height * (home.grid.width - 1) < len(STOPS):
        return None
    for layout in filter(None, (method(home) for method in (_nearest, _near, _plain))):
        repaired = layout.board()
        # A large repair that `solve` leaves undecided would be refused when it is posted.
        if not home.grid.large or solve(Position(repaired, danger)).winnable:
            return Repair(repaired, changes(board, repaired))
    return None


def _nearest(home: Layout) -> Layout | None:
    placer = Placer(home, Budget(_TO_FIND))
    with suppress(OutOfBudgetError):
        for count in range(len(home.places) + 1):
            choices = _choices(home, count, placer.budget)
            for pieces in choices:
                if found := placer.place(pieces):
                    return _shortened(placer, found, pieces, choices)
    return None


def _shortened(
    placer: Placer, found: Layout, pieces: tuple[Piece, ...], others: Iterator[tuple[Piece, ...]]
) -> Layout:
    """Looks for as many moves with less distance, for as long as the budget lasts."""
    placer.budget.left = _TO_SHORTEN
    with suppress(OutOfBudgetError):
        choices, reach = [pieces, *others], 0
        while reach < placer.distance(found) - 1:
            reach += 1 + reach // 2
            for choice in choices:
                while nearer := placer.place(choice, min(reach, placer.distance(found) - 1)):
                    found = nearer
    return found


def _choices(home: Layout, count: int, budget: Budget) -> Iterator[tuple[Piece, ...]]:
    """Sets of pieces to move. Players look for `S` and `Z` in their corners, so those come last."""
    order: list[Piece] = [*WAYPOINTS, *home.cats, GOAL, START]
    pieces = [piece for piece in order if piece in home.places]
    clashes = home.clashes()
    for chosen in combinations(pieces, count):
        budget.spend(20)
        if all(stop in chosen or cat in chosen for stop, cat in clashes):
            yield chosen


def _near(home: Layout) -> Layout | None:
    """Repairs a board that needs many moves: lifts all, then puts back what can stay."""
    found = []
    orders: list[list[Piece]] = [[START, GOAL, *home.cats, *WAYPOINTS], [*STOPS, *home.cats]]
    for order in orders:
        with suppress(OutOfBudgetError):
            placer = Placer(home, Budget(_TO_FALL_BACK), thorough=False)
            moving = [piece for piece in order if piece in home.places]
            for staying in moving.copy():
                rest = [piece for piece in moving if piece != staying]
                if placer.route(home.lift(*rest)) is not None:
                    moving = rest
            if layout := placer.place(moving):
                found.append((len(moving), placer.distance(layout), layout))
    return min(found, key=lambda entry: entry[:2])[2] if found else None


def _plain(home: Layout) -> Layout | None:
    """The last resort, for a narrow board: the cats along one edge, the stops on a winding way."""
    grid = home.grid
    cats = Layout(grid, home.danger, {row: Cell(row, grid.width) for row in home.cats})
    way = sorted(
        grid.cells(cats.safe),
        key=lambda cell: (cell.row, cell.column if cell.row % 2 else -cell.column),
    )
    if len(way) < len(STOPS):
        return None
    for number, mark in enumerate(STOPS):
        cats = cats.put(mark, way[number * (len(way) - 1) // (len(STOPS) - 1)])
    return cats
