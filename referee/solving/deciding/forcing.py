"""A cell that one leg cannot avoid is lost to all others, which may force them in turn."""

from referee.solving.deciding.budget import Budget
from referee.solving.deciding.maze import Ends, Maze
from referee.solving.grid import Bits, Grid

Rooms = dict[Ends, Bits]
"""For each leg, the cells that it may still use. They always hold a way for it."""


def rooms_of(maze: Maze, budget: Budget) -> Rooms | None:
    """None if a leg is left without any way, which proves that the maze has no route."""
    grid, ways = maze.grid, {}
    for leg in maze.legs:
        budget.spend(grid.cost // 3)
        if (way := grid.way(*leg, maze.free)) is None:
            return None
        ways[leg] = way
    rooms, waiting = dict.fromkeys(maze.legs, maze.free), list(maze.legs)
    while waiting:
        budget.spend(grid.cost // 2)
        leg = waiting.pop(0)
        forced, rooms[leg] = _unavoidable(grid, leg, ways[leg], rooms[leg])
        for other, room in rooms.items():
            if other == leg or not room & forced:
                continue
            rooms[other] = room & ~forced
            if sum(ways[other]) & forced:
                if (way := grid.way(*other, rooms[other])) is None:
                    return None
                ways[other] = way
            if other not in waiting:
                waiting.append(other)
    return rooms


def _unavoidable(grid: Grid, leg: Ends, way: list[Bits], room: Bits) -> tuple[Bits, Bits]:
    """The cells of the way that no detour gets around, and the room without its dead ends."""
    forced, useful, touched = 0, sum(way), 0
    dry, ahead = room ^ useful, useful | leg.target
    for cell, following in zip([leg.source, *way], [*way, 0], strict=True):
        ahead &= ~cell
        if grid.beside(cell) & dry:
            aside = grid.flood(cell, dry)
            dry ^= aside
            shore = grid.beside(aside)
            touched |= shore
            if shore & ahead:
                useful |= aside
        if not touched & ahead & ~following:
            forced |= following
    return forced, useful if way else 0
