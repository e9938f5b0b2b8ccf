"""Works out in which order a board's `o`s were walked."""

from collections.abc import Iterator
from dataclasses import dataclass

from referee.game import Cell, Position
from referee.solving.grid import Bits, Grid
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
    grid = Grid(position.board.height, position.board.width)
    reached = grid.flood(grid.bit(position.mouse), grid.bits([*cells, *position.stops_ahead]))
    return frozenset(cell for cell in cells if reached & grid.bit(cell))


def _with_two_neighbours_in(grid: Grid, cells: Bits) -> Bits:
    a, b, c, d = grid.shifts(cells)
    return a & b | c & d | (a | b) & (c | d)


def _walks(
    position: Position, cells: frozenset[Cell], mouse: Cell | None, *, in_order: bool
) -> Iterator[Trail]:
    """Yields walks depth first, one for each set of cells and last cell."""
    grid = Grid(position.board.height, position.board.width)
    needed, end = grid.bits(cells), grid.bits([mouse] if mouse else [])
    stops = [grid.bit(stop) for stop in position.stops_ahead]
    seen: set[tuple[int, int]] = set()
    stack: list[tuple[int, int, tuple[int, ...]]] = [
        (grid.bit(position.mouse), needed | sum(stops), ())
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
        dead_ends = left & ~_with_two_neighbours_in(grid, open_cells | head) | end
        if head == end or dead_ends.bit_count() > 1 or left & ~grid.flood(head, open_cells):
            continue
        early = sum([stop for stop in stops if stop & open_cells][1:]) if in_order else 0
        steps = [step for step in grid.shifts(head) if step & open_cells & ~early]
        # Last in, first tried: a cell with few ways out must be taken soon.
        steps.sort(key=lambda step: -(grid.beside(step) & open_cells).bit_count())
        stack += [(step, open_cells ^ step, (*path, step)) for step in steps]
