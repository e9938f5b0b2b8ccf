"""Sets of cells as the bits of one integer, so that a whole wavefront moves in a few operations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from propcache import cached_property

from referee.game import Cell

Bits = int
"""A set of cells. A single cell is a set of one."""


def lowest(cells: Bits) -> Bits:
    return cells & -cells


def each(cells: Bits) -> Iterator[Bits]:
    while cells:
        cell = lowest(cells)
        yield cell
        cells ^= cell


def union(sets: Iterable[Bits]) -> Bits:
    cells = 0
    for more in sets:
        cells |= more
    return cells


@dataclass(frozen=True)
class Grid:
    height: int
    width: int

    @property
    def large(self) -> bool:
        """Whether it is larger than the usual board, whichever way it is turned."""
        return (
            min(self.height, self.width) > USUAL.height
            or max(self.height, self.width) > USUAL.width
        )

    @cached_property
    def stride(self) -> int:
        """Each row has a spare bit, so that no shift wraps around the edge."""
        return self.width + 1

    @cached_property
    def everything(self) -> Bits:
        return union((1 << self.width) - 1 << row * self.stride for row in range(self.height))

    @cached_property
    def cost(self) -> int:
        """What finding one way costs, in states of the sweep."""
        return (self.height + self.width) * (self.height * self.width + 1500) // 80

    def __contains__(self, cell: Cell) -> bool:
        return 1 <= cell.row <= self.height and 1 <= cell.column <= self.width

    def bit(self, cell: Cell) -> Bits:
        return 1 << (cell.row - 1) * self.stride + cell.column - 1

    def bits(self, cells: Iterable[Cell]) -> Bits:
        return union(map(self.bit, cells))

    def cell(self, bit: Bits) -> Cell:
        row, column = divmod(bit.bit_length() - 1, self.stride)
        return Cell(row + 1, column + 1)

    def cells(self, bits: Bits) -> tuple[Cell, ...]:
        return tuple(map(self.cell, each(bits)))

    def lines(self) -> list[list[Bits]]:
        """The rows or the columns, whichever are shorter."""
        rows, columns = range(0, self.height * self.stride, self.stride), range(self.width)
        outer, inner = (rows, columns) if self.width <= self.height else (columns, rows)
        return [[1 << line + offset for offset in inner] for line in outer]

    def beside(self, cells: Bits) -> Bits:
        """One step away from any of the cells. The caller masks what fell off the board."""
        return cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def shifts(self, cells: Bits) -> tuple[Bits, Bits, Bits, Bits]:
        """Like `beside`, but for each direction apart."""
        return cells << 1, cells >> 1, cells << self.stride, cells >> self.stride

    def flood(self, front: Bits, within: Bits) -> Bits:
        """The cells of `within` that can be walked to from `front`."""
        stride, dry = self.stride, within
        while front := (front << 1 | front >> 1 | front << stride | front >> stride) & dry:
            dry ^= front
        return within ^ dry

    def way(self, source: Bits, target: Bits, within: Bits) -> list[Bits] | None:
        """The cells between the two on a shortest way, in order."""
        stride, last_cells = self.stride, self.beside(source)
        front, fronts = target, []
        if target & last_cells:
            return []
        while not front & last_cells:
            front = (front << 1 | front >> 1 | front << stride | front >> stride) & within
            if not front:
                return None
            within ^= front
            fronts.append(front)
        way, cell = [], source
        for front in reversed(fronts):
            sideways = front & cell << 1 or front & cell >> 1
            cell = sideways or front & cell << stride or cell >> stride
            way.append(cell)
        return way


USUAL = Grid(11, 25)
