"""Makes a game of a board that was first seen in mid-game, or after steps that were missed."""

from dataclasses import replace

from referee.game import Board, Cell, Game, Outcome, Player, Position, form
from referee.game.board import CAT, FREE, GOAL, START, STOPS, WAYPOINTS
from referee.matching.which_game import typed_cells
from referee.reading.content import TypedBoard
from referee.threads.state import Trail

_USUAL_ROWS = 11


def layout_of(typed: TypedBoard) -> Board | None:
    """The copy as a rectangle, if it can be played on at all. Its form may still be faulty."""
    if any(isinstance(f, form.TooLarge | form.RepeatedMark) for f in form.faults(typed.board)):
        return None
    width = form.usual_width(typed.board)
    rows = ("".join(m if m in STOPS + CAT else FREE for m in row) for row in typed.board.rows)
    board = Board(tuple(_fitted(row, width) for row in rows))
    return board if board.find(START) and not _may_be_a_fragment(typed, width) else None


def _may_be_a_fragment(typed: TypedBoard, width: int) -> bool:
    """Whether the board ends in mid-row, or lacks a mark that its trail cannot have covered."""
    missing = "".join(mark for mark in WAYPOINTS if not typed.board.find(mark))
    is_covered = WAYPOINTS.startswith(missing) and len(missing) <= len(typed_cells(typed))
    lacks_marks = not typed.board.find(GOAL) or (
        len(typed.rows) < _USUAL_ROWS and len(missing) > 1 and not is_covered
    )
    return lacks_marks or len(typed.rows[-1].marks) < width - 2


def _fitted(row: str, width: int) -> str:
    """The row at this width. Free cells are cut or added, so that no mark falls off the end."""
    while len(row) != width:
        before, free, after = row.rpartition(FREE)
        if not free:
            return row[:width].ljust(width, FREE)
        row = before + (2 * FREE if len(row) < width else "") + after
    return row


def steps_in_common(game: Game, cells: frozenset[Cell]) -> int:
    """How far the game's trail lies on these cells, or on waypoints between them."""
    common = 0
    for step, cell in enumerate(game.position.trail, 1):
        if cell in cells:
            common = step
        elif cell not in game.position.board.marks:
            break
    return common


def walked_on(game: Game, cells: Trail, last_mover: Player | None = None) -> Game:
    """The game after these steps, unchecked. Only the last step's player can be known."""
    position = _with_covered_stops(replace(game.position, trail=game.position.trail + cells))
    movers = (*game.movers, *[None] * (len(cells) - 1), last_mover) if cells else game.movers
    return Game(position, game.number, game.author, movers, _outcome(position))


def _with_covered_stops(position: Position) -> Position:
    """Puts back the marks that the trail covered when the board was first seen.

    Where exactly a walked waypoint stood cannot be known, and no longer matters to the game.
    """
    board, trail = position.board, position.trail
    if len(board.stops) == len(STOPS) or not trail:
        return position
    marks: dict[Cell, str] = {}
    rest = trail
    for mark in WAYPOINTS:
        free = (cell for cell in rest if board[cell] == FREE and cell not in marks)
        cell = next(iter(board.find(mark) or free), None)
        if cell is None or cell not in rest:
            break
        marks[cell], rest = mark, rest[rest.index(cell) + 1 :]
    return replace(position, board=board.with_marks(marks))


def _outcome(position: Position) -> Outcome | None:
    """How the game ended. Reaching the goal wins, whichever way the mouse got there."""
    if position.board[position.mouse] == GOAL:
        return Outcome.WON
    if not position.trail:
        return None
    if position.mouse in position.deadly:
        return Outcome.CAUGHT
    return None if position.safe_steps() else Outcome.TRAPPED
