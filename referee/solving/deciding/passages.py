"""Narrow passages: fewer cells than there are legs that need one of them."""

from itertools import compress, product

from referee.solving.deciding.maze import Ends, Maze
from referee.solving.grid import Bits, Grid, each, lowest, union


def narrowest_passage(maze: Maze) -> tuple[Bits, list[Ends]] | None:
    """Tries each way of parting the stops into two sides, and the legs that change sides."""
    grid, passages = maze.grid, []
    _, *stops = each(maze.stops)
    for sides in product((False, True), repeat=len(stops)):
        near = union(compress(stops, sides))
        crossing = [leg for leg in maze.legs if bool(leg.source & near) != bool(leg.target & near)]
        ends = union(leg.source | leg.target for leg in crossing)
        if cells := _cut(grid, maze.free, ends & near, ends & ~near, len(crossing)):
            legs = [leg for leg in maze.legs if grid.way(*leg, maze.free & ~cells) is None]
            if len(legs) > cells.bit_count():
                passages.append((cells, legs))
    return min(passages, key=lambda passage: passage[0].bit_count(), default=None)


def _cut(grid: Grid, free: Bits, near: Bits, far: Bits, limit: int) -> Bits | None:
    """The fewest cells that part the two sides, if fewer than `limit`: a maximum flow.

    The flow is kept as the cell from which each used cell is entered.
    """
    entered_from: dict[Bits, Bits] = {}
    entries, exits = grid.beside(near) & free, grid.beside(far) & free
    for _ in range(limit):
        waves = _waves(grid, free, entered_from, entries, exits)
        if not waves[-1][1] & exits:
            return union(entered for entered, _ in waves) & ~union(left for _, left in waves)
        _add_way(grid, entered_from, waves, exits)
    return None


def _waves(
    grid: Grid, free: Bits, entered_from: dict[Bits, Bits], entered: Bits, exits: Bits
) -> list[tuple[Bits, Bits]]:
    """Breadth first, the cells that one more way can enter, and those that it can then leave."""
    used, waves = union(entered_from), []
    all_entered, all_left = entered, 0
    while True:
        # Who enters a used cell takes over its way, and frees the cell before it.
        left = entered & ~used
        if entered & used:
            left |= union(before for cell, before in entered_from.items() if cell & entered)
        left &= ~all_left
        waves.append((entered, left))
        if not left or left & exits:
            return waves
        all_left |= left
        entered = (grid.beside(left) & free | left & used) & ~all_entered
        all_entered |= entered


def _add_way(
    grid: Grid, entered_from: dict[Bits, Bits], waves: list[tuple[Bits, Bits]], exits: Bits
) -> None:
    leads_to = {before: cell for cell, before in entered_from.items()}
    left = lowest(waves[-1][1] & exits)
    for _, earlier in reversed([(0, 0), *waves[:-1]]):
        cell = leads_to.get(left, left)
        left = lowest(earlier & grid.beside(cell)) or earlier & cell
        if left == cell:
            del entered_from[cell]
        else:
            entered_from[cell] = left
