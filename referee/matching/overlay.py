"""Lays a typed board over a game's board, row by row, although rows may be lost or added.

`readings` goes on from here, cell by cell.
"""

from dataclasses import dataclass
from functools import cache
from operator import contains
from typing import NamedTuple

from referee.game import Board, Cell, Position, form
from referee.game.board import CAT, FREE, MAX_COLUMNS, MAX_ROWS, WALKED, WAYPOINTS
from referee.reading.content import Row, TypedBoard

MAX_FAULTY_ROWS = 3

_ODD_ROW = 12
"""The cost of a missing or an extra row: more than that of any faulty one."""

_LANDMARKS = CAT + WAYPOINTS
"""They tell boards apart. Start and goal don't: most boards have them in the corners."""

RowOrder = tuple[int | None, ...]
"""For each true row, the index of the copy's row that stands for it."""


class TrueRow(NamedTuple):
    """A row of the record."""

    number: int
    marks: str
    walked: frozenset[int]
    """The columns of the trail."""
    allowed: tuple[str, ...]
    """For each column, the marks that a faithful copy may show there."""
    landmarks: tuple[tuple[int, str], ...]
    """The index and the mark of each cat and waypoint."""

    def is_copied_by(self, marks: str) -> bool:
        return len(marks) == len(self.marks) and all(map(contains, self.allowed, marks))

    def landmarks_in(self, marks: str) -> int:
        """How many of the row's cats and waypoints stand in the copy, counted from either end."""
        shift = len(marks) - len(self.marks)
        return sum(
            any(0 <= at < len(marks) and marks[at] in (mark, WALKED) for at in (i, i + shift))
            for i, mark in self.landmarks
        )


@dataclass(frozen=True)
class Overlay:
    """A typed board that is a copy of this position's board, with its rows paired."""

    position: Position
    true_rows: tuple[TrueRow, ...]
    rows: tuple[Row, ...]
    orders: list[RowOrder]
    faulty_rows: tuple[int, ...]
    """The true numbers of the rows that are wrong or missing."""

    @property
    def mendable(self) -> bool:
        surplus = len(self.rows) - self.position.board.height
        return max(len(self.faulty_rows), surplus) <= MAX_FAULTY_ROWS

    @property
    def missing_rows(self) -> int:
        return self.orders[0].count(None)

    @property
    def is_faithful(self) -> bool:
        """Whether all of the copy's rows are right, though some may be missing."""
        lacking = self.position.board.height - len(self.rows)
        return len(self.faulty_rows) == self.missing_rows == lacking

    @property
    def is_excerpt(self) -> bool:
        """Whether so many rows are missing that it was on purpose, and all others are right."""
        return self.is_faithful and self.missing_rows > MAX_FAULTY_ROWS

    @property
    def is_readable(self) -> bool:
        return self.mendable or self.is_excerpt


def overlay_of(typed: TypedBoard, position: Position) -> Overlay | None:
    """Lays the typed board over the position's. Returns None if it is another board.

    It is a copy if most cats and waypoints stand as in the game:

        the game       a copy         another board
        |S|_|1|x|      |S|o|1|x|      |S|x|_|1|
        |x|_|2|_|      |x|_|2|        |_|2|_|x|
        |_|x|_|Z|      |_|_|_|Z|      |_|x|_|Z|
    """
    rows, board = typed.rows, position.board
    if len(rows) > 2 * MAX_ROWS or any(len(row.marks) > 2 * MAX_COLUMNS for row in rows):
        return None
    truth = _true_rows(position)
    orders = _row_orders(rows, truth, position.mouse)
    overlay = Overlay(position, truth, rows, orders, _faulty_rows(rows, truth, orders[0]))
    if rows and overlay.is_faithful:
        return overlay
    pairs = [(t, rows[i].marks) for t, i in zip(truth, orders[0], strict=True) if i is not None]
    if _is_cut_off(rows, board) and all(true.is_copied_by(marks) for true, marks in pairs[:-1]):
        return overlay_of(TypedBoard(rows[:-1]), position)
    standing = sum(true.landmarks_in(marks) for true, marks in pairs)
    in_all = sum(len(true.landmarks) for true in truth)
    return overlay if 2 * standing > in_all or _has_lost_its_form(rows, board) else None


def _true_rows(position: Position) -> tuple[TrueRow, ...]:
    """A copy may show an `o` anywhere, and a walked waypoint as a free cell."""
    rows = []
    for number, marks in enumerate(position.board.rows, 1):
        walked = frozenset(column for row, column in position.trail if row == number)
        allowed = [mark + WALKED for mark in marks]
        for column in walked:
            if marks[column - 1] in WAYPOINTS:
                allowed[column - 1] += FREE
        landmarks = [(i, mark) for i, mark in enumerate(marks) if mark in _LANDMARKS]
        rows.append(TrueRow(number, marks, walked, tuple(allowed), tuple(landmarks)))
    return tuple(rows)


def _row_orders(rows: tuple[Row, ...], truth: tuple[TrueRow, ...], mouse: Cell) -> list[RowOrder]:
    """The cheapest way to pair the rows, or two where a missing row may be one of two alike.

        the game       the copy       the orders
        |S|_|_|x|      |S|o|_|x|      0     0
        |x|_|_|_|      |x|_|_|_|      1     None
        |x|_|_|_|      |_|x|_|Z|      None  1
        |_|x|_|Z|                     2     2

    This is an edit distance between the two lists of rows. The caches are its table.
    """
    lacking = len(truth) - len(rows)
    if not lacking:
        faulty = sum(not t.is_copied_by(row.marks) for t, row in zip(truth, rows, strict=True))
        if faulty <= 1:
            return [tuple(range(len(rows)))]

    @cache
    def pair_cost(t: int, r: int) -> int:
        return _pair_cost(truth[t], rows[r], mouse)

    @cache
    def best(t: int, r: int, prefer: int) -> tuple[int, RowOrder]:
        if t == len(truth) or r == len(rows):
            return _ODD_ROW * (len(truth) - t + len(rows) - r), (None,) * (len(truth) - t)
        if not min(0, lacking) - 1 <= t - r <= max(0, lacking) + 1:
            return _ODD_ROW * (len(truth) + len(rows)), (None,) * (len(truth) - t)
        paired, missing, extra = (best(t + i, r + j, prefer) for i, j in ((1, 1), (1, 0), (0, 1)))
        options = [
            (paired[0] + pair_cost(t, r), (r, *paired[1])),
            (missing[0] + _ODD_ROW, (None, *missing[1])),
            (extra[0] + _ODD_ROW, extra[1]),
        ]
        return min(options[::prefer], key=lambda option: option[0])

    return list(dict.fromkeys(best(0, 0, prefer)[1] for prefer in (1, -1)))


def _pair_cost(true: TrueRow, row: Row, mouse: Cell) -> int:
    """How unlike the rows are. The layout counts most, then the row's number, then the trail."""
    cost = 0 if row.number in (None, true.number) else 3
    if not true.is_copied_by(row.marks):
        cost += 5 if true.landmarks_in(row.marks) else 8
    typed = {column for column, mark in enumerate(row.marks, 1) if mark == WALKED}
    strays = [c for c in typed - true.walked if mouse.distance(Cell(true.number, c)) != 1]
    return cost + bool(strays) + bool(true.walked - typed)


def _faulty_rows(
    rows: tuple[Row, ...], truth: tuple[TrueRow, ...], order: RowOrder
) -> tuple[int, ...]:
    """The true numbers of the faulty rows. An extra row counts against the row above it."""
    faulty = {
        true.number
        for true, index in zip(truth, order, strict=True)
        if index is None or not true.is_copied_by(rows[index].marks)
    }
    for extra in set(range(len(rows))).difference(order):
        above = [n for n, index in enumerate(order, 1) if index is not None and index < extra]
        faulty.add(max(above, default=1))
    return tuple(sorted(faulty))


def _is_cut_off(rows: tuple[Row, ...], board: Board) -> bool:
    """Whether the copy ends early and in mid-row, as where a feed shortens posts."""
    if not 1 < len(rows) < board.height:
        return False
    return len(rows[-1].marks) < board.width - 2 and WALKED not in rows[-1].marks


def _has_lost_its_form(rows: tuple[Row, ...], board: Board) -> bool:
    """Whether the rows have lost their form, but each waypoint that is left is in its row."""
    worn = TypedBoard(rows).board
    if worn.height != board.height or (worn.width == board.width and not form.faults(worn)):
        return False
    pairs = zip(rows, board.rows, strict=True)
    left = [(mark, true) for row, true in pairs for mark in row.marks if mark in WAYPOINTS + WALKED]
    return len(left) > 2 and all(mark in true + WALKED for mark, true in left)
