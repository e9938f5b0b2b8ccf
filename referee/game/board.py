"""Cells, and a board's layout: where its start, goal, waypoints and cats stand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

START, GOAL, CAT, FREE, WALKED = "S", "Z", "x", "_", "o"
WAYPOINTS = "12345"
STOPS = START + WAYPOINTS + GOAL
MAX_ROWS, MAX_COLUMNS = 30, 60


class Direction(Enum):
    UP = (-1, 0)
    DOWN = (1, 0)
    LEFT = (0, -1)
    RIGHT = (0, 1)

    @classmethod
    def _missing_(cls, value: object) -> "Direction | None":
        """Finds the direction for a list, as which JSON stores the tuple."""
        return cls(tuple(value)) if isinstance(value, list) else None


class Cell(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int

    def towards(self, direction: Direction) -> "Cell":
        down, right = direction.value
        return Cell(self.row + down, self.column + right)

    def neighbours(self) -> tuple["Cell", ...]:
        """The four cells one step away, whether or not they are on the board."""
        return tuple(self.towards(direction) for direction in Direction)

    def distance(self, other: "Cell") -> int:
        return abs(self.row - other.row) + abs(self.column - other.column)

    def direction_to(self, neighbour: "Cell") -> Direction:
        return Direction((neighbour.row - self.row, neighbour.column - self.column))


class Danger(StrEnum):
    """How far a cat reaches."""

    AROUND = "around"
    BESIDE = "beside"
    NONE = "none"

    def zone(self, cat: Cell) -> list[Cell]:
        """The cells that this cat makes deadly, its own included."""
        return [Cell(cat.row + down, cat.column + right) for down, right in _REACH[self]]


_REACH: dict[Danger, list[tuple[int, ...]]] = {
    Danger.AROUND: list(product((-1, 0, 1), repeat=2)),
    Danger.BESIDE: [(0, 0), *(direction.value for direction in Direction)],
    Danger.NONE: [(0, 0)],
}


@dataclass(frozen=True)
class Board:
    """One string a row, one mark a cell, and no trail. `form.faults` says if it is well formed.

    `Board(("S_1x", "x__Z"))` has waypoint 1 in `Cell(1, 3)`, and prints as

        01. |S|_|1|x|
        02. |x|_|_|Z|
    """

    rows: tuple[str, ...]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def __contains__(self, cell: Cell) -> bool:
        return 1 <= cell.row <= self.height and 1 <= cell.column <= len(self.rows[cell.row - 1])

    def __getitem__(self, cell: Cell) -> str:
        if cell not in self:
            raise KeyError(cell)
        return self.rows[cell.row - 1][cell.column - 1]

    def __iter__(self) -> Iterator[Cell]:
        for row, marks in enumerate(self.rows, 1):
            for column in range(1, len(marks) + 1):
                yield Cell(row, column)

    @property
    def marks(self) -> Mapping[Cell, str]:
        """Every cell that is not free."""
        return _marks(self)

    def find(self, mark: str) -> tuple[Cell, ...]:
        return tuple(cell for cell, found in self.marks.items() if found == mark)

    @property
    def cats(self) -> tuple[Cell, ...]:
        return self.find(CAT)

    @property
    def stops(self) -> tuple[Cell, ...]:
        """Start, waypoints and goal, in the order in which they are walked."""
        return _stops(self)

    def deadly(self, danger: Danger) -> Mapping[Cell, Cell]:
        """Each deadly cell, with a cat that reaches it."""
        zones = {cell: cat for cat in self.cats for cell in danger.zone(cat) if cell in self}
        return zones | {cat: cat for cat in self.cats}

    def with_marks(self, marks: Mapping[Cell, str]) -> "Board":
        rows = [list(row) for row in self.rows]
        for (row, column), mark in marks.items():
            rows[row - 1][column - 1] = mark
        return Board(tuple(map("".join, rows)))

    def emptied(self) -> "Board":
        """A board of this size with nothing on it."""
        return Board((FREE * self.width,) * self.height)

    def __str__(self) -> str:
        return "\n".join(f"{n:02}. |{'|'.join(row)}|" for n, row in enumerate(self.rows, 1))


@lru_cache(maxsize=64)  # Callers look up cell after cell in it.
def _marks(board: Board) -> Mapping[Cell, str]:
    return {
        Cell(row, column): mark
        for row, marks in enumerate(board.rows, 1)
        for column, mark in enumerate(marks, 1)
        if mark != FREE
    }


@lru_cache(maxsize=64)  # One step asks for the stops thirty times.
def _stops(board: Board) -> tuple[Cell, ...]:
    return tuple(cell for mark in STOPS for cell in board.find(mark))
