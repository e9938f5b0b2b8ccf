"""What a new board must look like, and each way in which it can fail to."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from referee.game.board import CAT, MAX_COLUMNS, MAX_ROWS, STOPS, Board, Cell


@dataclass(frozen=True)
class TooLarge:
    height: int
    width: int


@dataclass(frozen=True)
class UnevenRow:
    row: int
    length: int
    expected: int


@dataclass(frozen=True)
class WrongCatCount:
    row: int
    cats: tuple[Cell, ...]


@dataclass(frozen=True)
class MissingMark:
    mark: str


@dataclass(frozen=True)
class RepeatedMark:
    mark: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class UnknownMark:
    cell: Cell
    text: str = ""
    """What was typed there, if it is known. It is a player's text."""


Fault = TooLarge | UnevenRow | WrongCatCount | MissingMark | RepeatedMark | UnknownMark


def faults(board: Board, typed: Mapping[Cell, str] | None = None) -> tuple[Fault, ...]:
    """All faults at once, so that an author mends a board in one go.

    `typed` is the text behind its unknown marks.
    """
    if board.height > MAX_ROWS or board.width > MAX_COLUMNS:
        return (TooLarge(board.height, board.width),)
    return (*_row_faults(board), *_mark_faults(board, typed or {}))


def usual_width(board: Board) -> int:
    """The length that most rows have."""
    lengths = Counter(map(len, board.rows))
    return max(lengths, key=lengths.__getitem__, default=0)


def _row_faults(board: Board) -> Iterator[Fault]:
    width = usual_width(board)
    for row, marks in enumerate(board.rows, 1):
        if len(marks) != width:
            yield UnevenRow(row, len(marks), width)
        if marks.count(CAT) != 1:
            yield WrongCatCount(row, tuple(cat for cat in board.cats if cat.row == row))


def _mark_faults(board: Board, typed: Mapping[Cell, str]) -> Iterator[Fault]:
    for mark in STOPS:
        cells = board.find(mark)
        if not cells:
            yield MissingMark(mark)
        elif len(cells) > 1:
            yield RepeatedMark(mark, cells)
    for cell, mark in board.marks.items():
        if mark not in STOPS + CAT:
            yield UnknownMark(cell, typed.get(cell, ""))
