"""What a repair changes, and why each mark has to move."""

from dataclasses import replace

from referee.game import Board, Cell
from referee.game.board import CAT, STOPS
from referee.solving.deciding.budget import Budget, OutOfBudgetError
from referee.solving.deciding.methods import decide
from referee.solving.explaining import obstacle_in
from referee.solving.layout import SPACING, Layout, Piece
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
