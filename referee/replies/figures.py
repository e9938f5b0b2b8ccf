"""Boards to copy, and sketches to look at.

Only what may be posted is drawn with bars. A sketch has none, so neither a player nor the
referee's own reader can take it for a board.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from referee.game import Board, Cell, Position
from referee.game.board import CAT, FREE, MAX_COLUMNS, MAX_ROWS, STOPS, WALKED
from referee.replies.blocks import Figure, Piece
from referee.solving.results import Repair

MOUSE, DEADLY, EMPTY = "O", "~", "·"
_ROW_START = re.compile(r"\d+\. \|")


def board(position: Position) -> Figure:
    newest = {position.mouse: Piece(MOUSE, "step")} if position.trail else {}
    walked = position.board.with_marks(dict.fromkeys(position.trail, WALKED))
    return Figure("board", _with_bars(walked, newest), walked)


def repaired(repair: Repair) -> Figure:
    cells = (cell for change in repair.changes for cell in (change.source, change.target))
    changed = {c: Piece(repair.board[c], "changed") for c in cells if c and c in repair.board}
    return Figure("repair", _with_bars(repair.board, changed), repair.board)


def can_be_sketched(layout: Board) -> bool:
    return 0 < layout.height <= MAX_ROWS and 0 < layout.width <= MAX_COLUMNS


def sketch(position: Position, marked: Collection[Cell], *, zones: bool = True) -> Figure:
    """The marked cells stand in brackets, which need no colour."""
    layout = position.board
    marks = dict.fromkeys(position.deadly, DEADLY) if zones else {}
    marks |= {cell: mark if mark in STOPS + CAT else "?" for cell, mark in layout.marks.items()}
    marks |= {cell: WALKED for cell in position.trail if layout[cell] == FREE}
    if position.trail and layout[position.mouse] != CAT:
        marks[position.mouse] = MOUSE
    pieces = [Piece(_ruler(layout.width), "ruler")]
    for row, line in enumerate(layout.rows, 1):
        cells = [Cell(row, column) for column in range(1, len(line) + 1)]
        pieces += [Piece(f"\n{row:02} "), *_sketch_row(cells, marks, marked)]
    return Figure("sketch", _merged(pieces))


def _with_bars(layout: Board, styled: Mapping[Cell, Piece]) -> tuple[Piece, ...]:
    text = str(layout)
    first_cells = [row.end() for row in _ROW_START.finditer(text)]
    pieces, done = [], 0
    for (row, column), piece in sorted(styled.items()):
        offset = first_cells[row - 1] + 2 * (column - 1)
        pieces += [Piece(text[done:offset]), piece]
        done = offset + 1
    return (*pieces, Piece(text[done:]))


def _ruler(width: int) -> str:
    ruler = "    1"
    for column in range(5, width + 1, 5):
        ruler = f"{ruler:<{2 + 2 * column}}{column}"
    return ruler


def _sketch_row(
    cells: list[Cell], marks: Mapping[Cell, str], marked: Collection[Cell]
) -> Iterator[Piece]:
    def style_of(cell: Cell) -> str | None:
        if cell in marked:
            return "marked"
        return "deadly" if marks.get(cell) in (DEADLY, CAT) else None

    after_bracket = False
    for style, run in groupby(cells, style_of):
        text = " ".join(marks.get(cell, EMPTY) for cell in run)
        if style == "marked":
            yield Piece(f"[{text}]", style)
        else:
            yield from (Piece("" if after_bracket else " "), Piece(text, style))
        after_bracket = style == "marked"


def _merged(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    runs = groupby(pieces, lambda piece: piece.style)
    return tuple(Piece("".join(piece.text for piece in run), style) for style, run in runs)
