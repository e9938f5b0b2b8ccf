"""Works out in which order a board's `o`s were walked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from referee.game import Cell, Position
from referee.threads.state import Trail

_BUDGET = 20_000
"""Steps tried in one search. A trail that needs more is too tangled to be sure of."""


class _TooTangledError(Exception):
    pass


@dataclass(frozen=True)
class Walk:
    cells: Trail
    certain: bool
    """No other order of the cells ends elsewhere."""


def find_walk(position: Position, cells: frozenset[Cell], mouse: Cell | None = None) -> Walk | None:
    """A walk on from the position over all the cells, ending on `mouse` if that is given.

    It may pass waypoints that still stand as their digits. Walks that take the waypoints in
    order come first, but players may have let another order pass.
    """
    for in_order in (True, False):
        walks = _walks(position, cells, mouse, in_order=in_order)
        first = None
        try:
            if (first := next(walks, None)) is None:
                continue
            rivals = mouse is None and any(walk[-1:] != first[-1:] for walk in walks)
        except _TooTangledError:
            return None if first is None else Walk(first, certain=False)
        return Walk(first, certain=not rivals)
    return None


def joined_to(position: Position, cells: frozenset[Cell]) -> frozenset[Cell]:
    """The cells that can be reached from the mouse over each other and over waypoints."""
    grid = _Grid(position.board.width + 2)
    reached = grid.flood(grid.bits([position.mouse]), grid.bits([*cells, *position.stops_ahead]))
    return frozenset(cell for cell in cells if reached & grid.bits([cell]))


@dataclass(frozen=True)
class _Grid:
    """Sets of cells as the bits of an integer, with an empty column at either side."""

    stride: int

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << row * self.stride + column for row, column in set(cells))

    def cell(self, bit: int) -> Cell:
        return Cell(*divmod(bit.bit_length() - 1, self.stride))

    def shifts(self, bits: int) -> tuple[int, int, int, int]:
        return bits << 1, bits >> 1, bits << self.stride, bits >> self.stride

    def flood(self, start: int, open_cells: int) -> int:
        reached, before = start, 0
        while reached != before:
            a, b, c, d = self.shifts(reached)
            before, reached = reached, reached | (a | b | c | d) & open_cells
        return reached

    def with_two_neighbours_in(self, bits: int) -> int:
        a, b, c, d = self.shifts(bits)
        return a & b | c & d | (a | b) & (c | d)


def _walks(
    position: Position, cells: frozenset[Cell], mouse: Cell | None, *, in_order: bool
) -> Iterator[Trail]:
    """Depth first. Two ways over the same cells to the same cell go on alike, so one will do."""
    grid = _Grid(position.board.width + 2)
    needed, end = grid.bits(cells), grid.bits([mouse] if mouse else [])
    stops = [grid.bits([stop]) for stop in position.stops_ahead]
    seen: set[tuple[int, int]] = set()
    stack: list[tuple[int, int, tuple[int, ...]]] = [
        (grid.bits([position.mouse]), needed | sum(stops), ())
    ]
    while stack:
        head, open_cells, path = stack.pop()
        if (head, open_cells) in seen:
            continue
        seen.add((head, open_cells))
        if len(seen) > _BUDGET:
            raise _TooTangledError
        if not (left := needed & open_cells):
            if end in (0, head):
                yield tuple(map(grid.cell, path))
            continue
        dead_ends = left & ~grid.with_two_neighbours_in(open_cells | head) | end
        if head == end or dead_ends.bit_count() > 1 or left & ~grid.flood(head, open_cells):
            continue
        early = sum([stop for stop in stops if stop & open_cells][1:]) if in_order else 0
        steps = [step for step in grid.shifts(head) if step & open_cells & ~early]
        # Last in, first tried: a cell with few ways out must be taken soon.
        steps.sort(key=lambda step: -(sum(grid.shifts(step)) & open_cells).bit_count())
        stack += [(step, open_cells ^ step, (*path, step)) for step in steps]
