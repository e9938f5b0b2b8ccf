"""Lays a typed copy over the true board, although rows or cells may be lost or added."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from referee.game import Cell, Position
from referee.game.board import FREE, WALKED, WAYPOINTS
from referee.reading.content import Row

RowOrder = tuple[int | None, ...]
"""For each true row, the index of the copy's row that stands for it."""

Placement = tuple[int | None, ...]
"""For each true column, the index of the row's cell that stands for it."""

_ODD_ROW = 12
"""The cost of a missing or an extra row: more than that of any faulty one."""

_SCATTERED_SLIPS = 2
"""Up to so many lost or extra cells may lie anywhere in a row; more lie side by side."""


class TrueRow(NamedTuple):
    number: int
    marks: str
    walked: frozenset[int]
    """The columns of the trail."""

    def agrees(self, column: int, mark: str) -> bool:
        """Whether a faithful copy may show this mark here."""
        true = self.marks[column - 1]
        gone = mark == FREE and true in WAYPOINTS and column in self.walked
        return gone or mark in (true, WALKED)

    def is_copied_by(self, marks: str) -> bool:
        return marks == self.marks or _is_copy(marks, self)

    def landmarks_in(self, marks: str) -> int:
        """How many of its cats and waypoints stand in the copy, counted from either end."""
        shift = len(marks) - len(self.marks)
        return sum(
            any(0 <= at < len(marks) and marks[at] in (mark, WALKED) for at in (i, i + shift))
            for i, mark in landmarks(self.marks)
        )


@lru_cache(maxsize=4096)
def _is_copy(marks: str, true: TrueRow) -> bool:
    if len(marks) != len(true.marks):
        return False
    return all(true.agrees(column, mark) for column, mark in enumerate(marks, 1))


@lru_cache(maxsize=4096)
def landmarks(marks: str) -> tuple[tuple[int, str], ...]:
    """Cats and waypoints. Start and goal tell nothing: most boards have them in the corners."""
    return tuple((i, mark) for i, mark in enumerate(marks) if mark in "x12345")


@lru_cache(maxsize=64)
def true_rows(position: Position) -> tuple[TrueRow, ...]:
    walked: list[set[int]] = [set() for _ in position.board.rows]
    for row, column in position.trail:
        walked[row - 1].add(column)
    return tuple(
        TrueRow(number, marks, frozenset(walked[number - 1]))
        for number, marks in enumerate(position.board.rows, 1)
    )


def row_orders(rows: tuple[Row, ...], position: Position) -> list[RowOrder]:
    """The best way to pair the rows, or two where a missing row may be one of two alike."""
    truth = true_rows(position)
    lacking = len(truth) - len(rows)
    if not lacking:
        faulty = sum(not t.is_copied_by(row.marks) for t, row in zip(truth, rows, strict=True))
        if faulty <= 1:
            return [tuple(range(len(rows)))]

    @cache
    def pair_cost(t: int, r: int) -> int:
        return _pair_cost(truth[t], rows[r], position.mouse)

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
    """The layout counts most, then the row's number, then the trail."""
    cost = 0 if row.number in (None, true.number) else 3
    if not true.is_copied_by(row.marks):
        cost += 5 if true.landmarks_in(row.marks) else 8
    typed = {column for column, mark in enumerate(row.marks, 1) if mark == WALKED}
    strays = [c for c in typed - true.walked if mouse.distance(Cell(true.number, c)) != 1]
    return cost + bool(strays) + bool(true.walked - typed)


@lru_cache(maxsize=1024)
def placements(row: Row, true: TrueRow) -> tuple[Placement, ...]:
    """The ways to fit a row that explain it equally well, the most literal one first."""
    surplus = len(row.marks) - len(true.marks)
    ways: Iterable[Placement] = [tuple(range(len(row.marks)))]
    for size in [1] * abs(surplus) if abs(surplus) <= _SCATTERED_SLIPS else [abs(surplus)]:
        ways = _distinct(_slipped(ways, size, lost=surplus < 0), row)
    costs = {way: _misfit(way, row, true) for way in ways}
    least = min(costs.values())
    return tuple(way for way, cost in costs.items() if cost == least)


def _slipped(ways: Iterable[Placement], size: int, *, lost: bool) -> Iterator[Placement]:
    """With a gap opened or closed at each place, beginning at the row's end."""
    for way in ways:
        for at in reversed(range(len(way) + 1 - (0 if lost else size))):
            yield (*way[:at], *(None,) * size, *way[at:]) if lost else way[:at] + way[at + size :]


def _distinct(ways: Iterable[Placement], row: Row) -> list[Placement]:
    looks = {None: (FREE, False)} | {i: (m, i + 1 in row.red) for i, m in enumerate(row.marks)}
    first: dict[tuple[tuple[str, bool], ...], Placement] = {}
    for way in ways:
        first.setdefault(tuple(map(looks.__getitem__, way)), way)
    return list(first.values())


def _misfit(way: Placement, row: Row, true: TrueRow) -> tuple[int, int, int]:
    """Marks out of place, then `o`s thrown away, then `o`s off the trail."""
    marks = [FREE if i is None else row.marks[i] for i in way]
    new = [c for c, mark in enumerate(marks, 1) if mark == WALKED and c not in true.walked]
    wrong = sum(not true.agrees(column, mark) for column, mark in enumerate(marks, 1))
    covered = sum(true.marks[column - 1] != FREE for column in new)
    return wrong + covered, row.marks.count(WALKED) - marks.count(WALKED), len(new)
