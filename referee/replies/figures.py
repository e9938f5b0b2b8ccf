"""Boards as text, to be copied."""

import re
from collections.abc import Collection, Mapping
from itertools import groupby

from referee.game import Board, Cell, Position
from referee.game.board import WALKED
from referee.replies.blocks import Figure, Piece
from referee.solving.results import Repair

MOUSE = "O"
_ROW_START = re.compile(r"\d+\. \|")


def board(position: Position, marked: Collection[Cell] = ()) -> Figure:
    walked = position.board.with_marks(dict.fromkeys(position.trail, WALKED))
    styles = {cell: "marked" for cell in marked if cell in walked}
    if not position.trail:
        return Figure("board", _pieces(walked, styles), walked)
    shown = walked.with_marks({position.mouse: MOUSE})
    return Figure("board", _pieces(shown, styles | {position.mouse: "step"}), walked)


def as_typed(layout: Board) -> Figure:
    """A board that is not the record's yet."""
    return Figure("board", _pieces(layout, {}), layout)


def repaired(repair: Repair) -> Figure:
    cells = (cell for change in repair.changes for cell in (change.source, change.target))
    styles = {cell: "changed" for cell in cells if cell and cell in repair.board}
    return Figure("repair", _pieces(repair.board, styles), repair.board)


def _pieces(layout: Board, styles: Mapping[Cell, str]) -> tuple[Piece, ...]:
    text = str(layout)
    first_cells = [row.end() for row in _ROW_START.finditer(text)]
    by_offset: dict[int, str] = {}
    for (row, column), style in styles.items():
        offset = first_cells[row - 1] + 2 * (column - 1)
        reach = style == "marked"  # With its bars: a coloured underscore is too easy to miss.
        by_offset |= dict.fromkeys(range(offset - reach, offset + reach + 1), style)
    pieces, done = [], 0
    runs = groupby(enumerate(sorted(by_offset)), lambda at: (at[1] - at[0], by_offset[at[1]]))
    for (_, style), run in runs:
        offsets = [offset for _, offset in run]
        start, end = offsets[0], offsets[-1] + 1
        pieces += [Piece(text[done:start]), Piece(text[start:end], style)]
        done = end
    return (*pieces, Piece(text[done:]))
