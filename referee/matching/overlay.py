"""What a copy shows once it lies over a game's board."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product

from propcache import cached_property

from referee.game import Board, Cell, Position, form
from referee.game.board import CAT, FREE, MAX_COLUMNS, MAX_ROWS, WALKED, WAYPOINTS
from referee.matching import alignment
from referee.matching.alignment import Placement, RowOrder
from referee.reading.content import Row, TypedBoard

MAX_FAULTY_ROWS = 3
_MAX_READINGS = 32


@dataclass(frozen=True)
class Reading:
    """One way to place a copy's cells on the true board."""

    position: Position
    rows: tuple[Row, ...]
    order: RowOrder
    shifted: Mapping[int, Placement]
    """By row number, for the rows of the wrong length."""

    @cached_property
    def typed(self) -> frozenset[Cell]:
        """Where an `o` stands."""
        return frozenset(
            Cell(number, column)
            for number, row in self._placed_rows
            if WALKED in row.marks
            for column, mark in enumerate(row.marks, 1)
            if mark == WALKED
        )

    @cached_property
    def red(self) -> frozenset[Cell]:
        return frozenset(Cell(n, column) for n, row in self._placed_rows for column in row.red)

    @cached_property
    def bold(self) -> frozenset[Cell]:
        return frozenset(Cell(n, column) for n, row in self._placed_rows for column in row.bold)

    @cached_property
    def new(self) -> frozenset[Cell]:
        """Where an `o` stands that the mouse has not walked."""
        return self.typed - self.position.visited

    def hides(self, cell: Cell) -> bool:
        """Whether the cell may have been walked although no `o` stands on it."""
        return self.order[cell.row - 1] is None or cell in self.position.board.marks

    @cached_property
    def steps_shown(self) -> range:
        """After how many steps the copy may have been taken: most often one number."""
        trail = self.position.trail
        first = next((n for n in range(len(trail), 0, -1) if trail[n - 1] in self.typed), 0)
        last = first
        while last < len(trail) and self.hides(trail[last]):
            last += 1
        return range(first, last + 1)

    @cached_property
    def holes(self) -> tuple[Cell, ...]:
        """The `o`s that the copy lacks. Leaving out the oldest ones is no fault."""
        trail = self.position.trail
        oldest = next((n for n, cell in enumerate(trail) if cell in self.typed), len(trail))
        return tuple(c for c in trail[oldest:] if c not in self.typed and not self.hides(c))

    def length_shown(self, trail: tuple[Cell, ...]) -> int:
        """How many steps of some other trail the copy shows."""
        lacking = (n for n, c in enumerate(trail) if c not in self.typed and not self.hides(c))
        return next(lacking, len(trail))

    def as_typed(self, cell: Cell) -> Cell | None:
        """Where the cell stands in the copy, as its writer saw it."""
        row, way = self.order[cell.row - 1], self.shifted.get(cell.row)
        column = way[cell.column - 1] if way else cell.column - 1
        return None if row is None or column is None else Cell(row + 1, column + 1)

    def typed_marks(self, mark: str) -> list[Cell]:
        """Where the copy has this mark, as its writer saw it."""
        return [
            Cell(number, column)
            for number, row in enumerate(self.rows, 1)
            for column, found in enumerate(row.marks, 1)
            if found == mark
        ]

    def shows_danger_at(self, cell: Cell) -> bool:
        """Whether the writer could see that this deadly cell is deadly."""
        seen = self.as_typed(cell)
        if self.position.board[cell] == CAT:
            row = self.order[cell.row - 1]
            hidden = cell in self.red or (row is not None and CAT not in self.rows[row].marks)
            return hidden and cell.row not in self.shifted
        return any(seen in self.position.danger.zone(cat) for cat in self.typed_marks(CAT))

    @cached_property
    def _placed_rows(self) -> list[tuple[int, Row]]:
        return [
            (number, _placed(self.rows[index], self.shifted.get(number)))
            for number, index in enumerate(self.order, 1)
            if index is not None
        ]


def _placed(row: Row, way: Placement | None) -> Row:
    if way is None:
        return row
    marks = "".join(FREE if i is None else row.marks[i] for i in way)
    red = (column for column, i in enumerate(way, 1) if i is not None and i + 1 in row.red)
    return Row(marks, red=frozenset(red))


@dataclass(frozen=True)
class Overlay:
    """A copy that is known to be one of this position's board."""

    position: Position
    rows: tuple[Row, ...]
    orders: list[RowOrder]

    @cached_property
    def faulty_rows(self) -> tuple[int, ...]:
        """The true numbers of the faulty rows. An extra row counts against the row above it."""
        order = self.orders[0]
        faulty = {
            true.number
            for true, index in zip(alignment.true_rows(self.position), order, strict=True)
            if index is None or not true.is_copied_by(self.rows[index].marks)
        }
        for extra in set(range(len(self.rows))).difference(order):
            above = [n for n, index in enumerate(order, 1) if index is not None and index < extra]
            faulty.add(max(above, default=1))
        return tuple(sorted(faulty))

    @property
    def mendable(self) -> bool:
        surplus = len(self.rows) - self.position.board.height
        return max(len(self.faulty_rows), surplus) <= MAX_FAULTY_ROWS

    @property
    def missing_rows(self) -> int:
        return self.orders[0].count(None)

    @property
    def is_faithful(self) -> bool:
        """Whether all of its rows are right, though some may be missing."""
        lacking = self.position.board.height - len(self.rows)
        return len(self.faulty_rows) == self.missing_rows == lacking

    @property
    def is_excerpt(self) -> bool:
        """Whether so many rows are missing that it was on purpose, and all others are right."""
        return self.is_faithful and self.missing_rows > MAX_FAULTY_ROWS

    @property
    def is_readable(self) -> bool:
        return self.mendable or self.is_excerpt

    @cached_property
    def readings(self) -> list[Reading]:
        """The most literal one first. Only lost or extra rows and cells make several."""
        return list(islice(self._all_readings(), _MAX_READINGS))

    @cached_property
    def reading(self) -> Reading:
        return self.readings[0]

    def _all_readings(self) -> Iterator[Reading]:
        for order in self.orders:
            ways = {
                true.number: _placements(self.rows[index], true, self.position.mouse)
                for true, index in zip(alignment.true_rows(self.position), order, strict=True)
                if index is not None and len(self.rows[index].marks) != len(true.marks)
            }
            for chosen in product(*ways.values()):
                yield Reading(self.position, self.rows, order, dict(zip(ways, chosen, strict=True)))


def _placements(row: Row, true: alignment.TrueRow, mouse: Cell) -> tuple[Placement, ...]:
    """The ways to fit the row. Only one with a part in the step needs more than one."""
    if WALKED in row.marks or row.red or true.number == mouse.row:
        return alignment.placements(row, true)
    return (tuple(i if i < len(row.marks) else None for i in range(len(true.marks))),)


def overlay_of(typed: TypedBoard, position: Position) -> Overlay | None:
    """None if the copy is another board: most cats and waypoints do not stand as in this one."""
    rows = typed.rows
    if len(rows) > 2 * MAX_ROWS or any(len(row.marks) > 2 * MAX_COLUMNS for row in rows):
        return None
    return _overlay(rows, position)


@lru_cache(maxsize=64)  # A post's boards are looked at by several rules, and then kept.
def _overlay(rows: tuple[Row, ...], position: Position) -> Overlay | None:
    overlay = Overlay(position, rows, alignment.row_orders(rows, position))
    if rows and overlay.is_faithful:
        return overlay
    pairs = [
        (true, rows[index].marks)
        for true, index in zip(alignment.true_rows(position), overlay.orders[0], strict=True)
        if index is not None
    ]
    if _is_cut_off(rows, position.board) and all(t.is_copied_by(marks) for t, marks in pairs[:-1]):
        return _overlay(rows[:-1], position)
    standing = sum(true.landmarks_in(marks) for true, marks in pairs)
    in_all = sum(len(alignment.landmarks(marks)) for marks in position.board.rows)
    is_copy = 2 * standing > in_all or _has_lost_its_form(rows, position.board)
    return overlay if is_copy else None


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
