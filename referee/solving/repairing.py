"""The nearest board that can be won: the fewest marks moved, then the shortest way in all.

What cannot be won with some pieces lifted off cannot be won wherever they are put,
so one test rules out every way of moving them.

Stops stay three steps apart unless they were drawn closer. Two steps will do if that saves a move,
and they touch only if nothing else is found.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from referee.game import Board, Cell, Danger, Position
from referee.game.board import CAT, GOAL, START, STOPS, WAYPOINTS
from referee.solving.explaining import obstacle_in
from referee.solving.layout import SPACING, Layout, Piece, tidy
from referee.solving.maze import Budget, Maze, OutOfBudgetError
from referee.solving.methods import decide
from referee.solving.placing import Placer
from referee.solving.results import (
    Cause,
    Change,
    DeadlyStop,
    NoRouteFound,
    Repair,
    RowTooLong,
    Stop,
    TooClose,
)

Choice = tuple[Piece, ...]

# Budgets, in states.
_TO_FIND = 12_000_000
_TO_FIND_IF_LARGE = 7_000_000
"""A large board gets fewer states, as its repair must also be confirmed."""
_TO_SPREAD = 2_000_000
_TO_SHORTEN = 2_500_000
_TO_FALL_BACK = 5_000_000
_FOR_CAUSES = 1_500_000
_TO_CONFIRM = 7_000_000


def repair(board: Board, danger: Danger) -> Repair | None:
    """A valid, winnable board, whatever is wrong with this one. None if it is too small."""
    home = tidy(board, danger)
    if home.grid.height * (home.grid.width - 1) < len(STOPS):
        return None
    for_causes = Budget(_FOR_CAUSES)
    for layout in filter(None, (method(home) for method in (_nearest, _near, _plain))):
        found = with_causes(board, home, layout, for_causes)
        if not home.grid.large or _is_confirmed(Position(found.board, danger)):
            return found
    return None


def _is_confirmed(position: Position) -> bool:
    """Whether `solve` finds a route soon. An undecided repair would be refused when posted."""
    with suppress(OutOfBudgetError):
        return decide(Maze.of(position), Budget(_TO_CONFIRM), {}) is not None
    return False


def _nearest(home: Layout) -> Layout | None:
    """Returns the layout with the fewest moves in which no two stops touch, if one is found."""
    budget = Budget(_TO_FIND_IF_LARGE if home.grid.large else _TO_FIND)
    placer = Placer(home, budget, spacing=2)
    with suppress(OutOfBudgetError):
        for count in range(len(home.places) + 1):
            choices = _choices(home, count, placer.budget)
            for pieces in choices:
                if found := placer.place(pieces):
                    return _improved(placer, found, pieces, choices)
    return None


def _improved(placer: Placer, found: Layout, pieces: Choice, others: Iterator[Choice]) -> Layout:
    """Looks for as many moves with the full spacing, and then with less distance."""
    placer.budget.left = _TO_SPREAD
    with suppress(OutOfBudgetError):
        choices, reach = [pieces, *others], 0
        found = _spread(placer, choices) or found
        placer.budget.left = _TO_SHORTEN
        while reach < placer.distance(found) - 1:
            reach += 1 + reach // 2
            for choice in choices:
                while nearer := placer.place(choice, min(reach, placer.distance(found) - 1)):
                    found = nearer
    return found


def _spread(placer: Placer, choices: Sequence[Choice]) -> Layout | None:
    """Looks for as many moves with the full spacing. If there are any, the placer keeps it."""
    before, placer.spacing = placer.spacing, SPACING
    with suppress(OutOfBudgetError):
        for choice in choices:
            if found := placer.place(choice):
                return found
    placer.spacing = before
    return None


def _choices(home: Layout, count: int, budget: Budget) -> Iterator[Choice]:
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
    found, budget = [], Budget(_TO_FALL_BACK)
    orders: list[list[Piece]] = [[START, GOAL, *home.cats, *WAYPOINTS], [*STOPS, *home.cats]]
    for order in orders:
        with suppress(OutOfBudgetError):
            placer = Placer(home, budget, spacing=1, thorough=False)
            moving = [piece for piece in order if piece in home.places]
            for staying in moving.copy():
                rest = [piece for piece in moving if piece != staying]
                if placer.route(home.lift(*rest)) is not None:
                    moving = rest
            if layout := placer.place(moving):
                layout = _spread(placer, [tuple(moving)]) or layout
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


# What a repair changes, and why each mark has to move.

_WAYS_FOR_A_REASON = 30
"""What the search for a wall or a passage costs, which counts no states itself."""


def with_causes(drawn: Board, home: Layout, layout: Layout, budget: Budget) -> Repair:
    """The repair that leads to a winnable layout. A move that proves needless is taken back."""
    explained = []
    for change in _changes(drawn, layout.board()):
        cause = None
        if change.source and change.target:
            piece: Piece = change.source.row if change.mark == CAT else change.mark
            if not (cause := _cause(home, layout, piece, change.source, budget)):
                return with_causes(drawn, home, layout.put(piece, change.source), budget)
        explained.append(replace(change, cause=cause))
    return Repair(layout.board(), tuple(explained))


def _cause(home: Layout, layout: Layout, piece: Piece, cell: Cell, budget: Budget) -> Cause | None:
    """What is wrong with the layout once the piece is back on its cell. None if nothing is."""
    if cell not in layout.grid:
        return RowTooLong(cell.row)
    back = layout.put(piece, cell)
    stops = {mark: Stop(mark, back.places[mark]) for mark in STOPS}
    for stop, cat in back.clashes():
        return DeadlyStop(stops[stop], back.places[cat])
    neighbour = back.crowded_by(piece, cell, home, SPACING)
    crowding = TooClose(stops[neighbour]) if neighbour else None
    try:
        if (maze := back.maze()) and decide(maze, budget.share(1 / 2), {}) is None:
            budget.left -= _WAYS_FOR_A_REASON * maze.grid.cost
            return obstacle_in(maze, list(stops.values()), budget.share(1 / 4))
    except OutOfBudgetError:
        return crowding or NoRouteFound()
    return crowding


def _changes(old: Board, new: Board) -> tuple[Change, ...]:
    """What a player sees moved, added and taken away."""
    gone = {cell: mark for cell, mark in old.marks.items() if new.marks.get(cell) != mark}
    found = []
    for target, mark in new.marks.items():
        if old.marks.get(target) != mark:
            source = min(
                (
                    cell
                    for cell, was in gone.items()
                    if was == mark and (mark != CAT or cell.row == target.row)
                ),
                key=target.distance,
                default=None,
            )
            if source:
                del gone[source]
            found.append(Change(mark, source, target))
    return (*found, *(Change(mark, cell, None) for cell, mark in gone.items()))
