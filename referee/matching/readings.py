"""What a copy shows on the true board's cells, although its rows may have lost or gained cells."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product
from operator import contains

from referee.game import Cell, Position
from referee.game.board import CAT, FREE, WALKED
from referee.matching.overlay import Overlay, RowOrder, TrueRow
from referee.reading.content import Row

_MAX_READINGS = 32

_SCATTERED_SLIPS = 2
"""Up to so many lost or extra cells may lie anywhere in a row; more lie side by side."""

CellOrder = tuple[int | None, ...]
"""For each true column, the index of the row's cell that stands for it."""


@dataclass(frozen=True)
class Reading:
    """One way to place a copy's cells on the true board."""

    position: Position
    rows: tuple[Row, ...]
    order: RowOrder
    shifted: Mapping[int, CellOrder]
    """By row number, for the rows of the wrong length."""
    typed: frozenset[Cell]
    """Where an `o` stands."""
    new: frozenset[Cell]
    """Where an `o` stands that the mouse has not walked."""
    red: frozenset[Cell]
    bold: frozenset[Cell]

    def hides(self, cell: Cell) -> bool:
        """Whether the cell may have been walked although no `o` stands on it."""
        return self.order[cell.row - 1] is None or cell in self.position.board.marks

    def steps_shown(self) -> range:
        """After how many steps the copy may have been taken: most often one number.

        `|S|o|o|_|` shows 2 steps. `|S|o|o|1|` shows 2 or 3, if the mouse has been on the `1`.
        """
        trail = self.position.trail
        first = next((n for n in range(len(trail), 0, -1) if trail[n - 1] in self.typed), 0)
        last = first
        while last < len(trail) and self.hides(trail[last]):
            last += 1
        return range(first, last + 1)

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


def readings_of(overlay: Overlay) -> tuple[Reading, ...]:
    """The copy's readings, the most literal one first. Only lost or extra parts make several."""
    return tuple(islice(_all_readings(overlay), _MAX_READINGS))


def _all_readings(overlay: Overlay) -> Iterator[Reading]:
    rows, mouse = overlay.rows, overlay.position.mouse
    for order in overlay.orders:
        ways = {
            true.number: _cell_orders(rows[index], true, mouse)
            for true, index in zip(overlay.true_rows, order, strict=True)
            if index is not None and len(rows[index].marks) != len(true.marks)
        }
        for chosen in product(*ways.values()):
            yield _reading(overlay, order, dict(zip(ways, chosen, strict=True)))


def _reading(overlay: Overlay, order: RowOrder, shifted: Mapping[int, CellOrder]) -> Reading:
    placed = [
        (number, _placed(overlay.rows[index], shifted.get(number)))
        for number, index in enumerate(order, 1)
        if index is not None
    ]
    typed = frozenset(
        Cell(number, column)
        for number, row in placed
        if WALKED in row.marks
        for column, mark in enumerate(row.marks, 1)
        if mark == WALKED
    )
    return Reading(
        overlay.position,
        overlay.rows,
        order,
        shifted,
        typed,
        new=typed - overlay.position.visited,
        red=frozenset(Cell(number, column) for number, row in placed for column in row.red),
        bold=frozenset(Cell(number, column) for number, row in placed for column in row.bold),
    )


def _placed(row: Row, way: CellOrder | None) -> Row:
    """The row with its cells in their true columns."""
    if way is None:
        return row
    marks = "".join(FREE if i is None else row.marks[i] for i in way)
    red = (column for column, i in enumerate(way, 1) if i is not None and i + 1 in row.red)
    return Row(marks, red=frozenset(red))


def _cell_orders(row: Row, true: TrueRow, mouse: Cell) -> list[CellOrder]:
    """The ways to fit a row of the wrong length that explain it best, the most literal one first.

        the true row    |_|_|_|x|_|
        typed           |_|o|x|_|
        two ways        |_|o|.|x|_|    (0, 1, None, 2, 3)
                        |_|.|o|x|_|    (0, None, 1, 2, 3)

    The best ways have the fewest marks out of place, then keep the most `o`s, and then have the
    most `o`s on the trail. A row that has no part in the step needs only one way.
    """
    if WALKED not in row.marks and not row.red and true.number != mouse.row:
        return [tuple(i if i < len(row.marks) else None for i in range(len(true.marks)))]
    # A new `o` on a cat or a stop counts as out of place.
    in_place = [
        allowed if mark == FREE or column in true.walked else mark
        for column, (mark, allowed) in enumerate(zip(true.marks, true.allowed, strict=True), 1)
    ]
    ways = _ways_to_fit(row, len(true.marks))
    fit = {marks: sum(map(contains, in_place, marks)) for marks, _ in ways}
    best_fit = max(fit.values())
    kept = {
        marks: (marks.count(WALKED), sum(marks[column - 1] == WALKED for column in true.walked))
        for marks in fit
        if fit[marks] == best_fit
    }
    most_kept = max(kept.values())
    return [way for (marks, _), way in ways.items() if kept.get(marks) == most_kept]


def _ways_to_fit(row: Row, width: int) -> dict[tuple[str, bytes], CellOrder]:
    """Each way to bring the row to this width, by the marks and the red cells that result.

    Cells are put in or taken out at each place, beginning at the row's end.
    """
    surplus = len(row.marks) - width
    slips, size = (abs(surplus), 1) if abs(surplus) <= _SCATTERED_SLIPS else (1, abs(surplus))
    taken, put = (size, 0) if surplus > 0 else (0, size)
    free, not_red, nowhere = FREE * put, bytes(put), (None,) * put
    red = bytes(column in row.red for column in range(1, len(row.marks) + 1))
    ways: dict[tuple[str, bytes], CellOrder] = {(row.marks, red): tuple(range(len(row.marks)))}
    for _ in range(slips):
        before, ways = ways, {}
        for (marks, red), way in before.items():
            for at in range(len(way) - taken, -1, -1):
                end = at + taken
                look = marks[:at] + free + marks[end:], red[:at] + not_red + red[end:]
                if look not in ways:
                    ways[look] = way[:at] + nowhere + way[end:]
    return ways
