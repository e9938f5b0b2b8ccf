"""Places on a board and the ways between them."""

from enum import Enum
from typing import NamedTuple


class Direction(Enum):
    UP = (-1, 0)
    DOWN = (1, 0)
    LEFT = (0, -1)
    RIGHT = (0, 1)

    @classmethod
    def _missing_(cls, value: object) -> "Direction | None":
        """JSON has lists in place of tuples."""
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
