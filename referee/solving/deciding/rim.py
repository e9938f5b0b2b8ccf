"""A walk from one place on the rim to another cuts the board in two, however wide the board is."""

from itertools import combinations

from referee.solving.deciding.maze import Maze
from referee.solving.grid import Bits, Grid, lowest


def must_cross(maze: Maze) -> bool:
    """Whether two stretches of the walk have their ends in alternation along the rim."""
    stops = [maze.legs[0].source] if maze.legs else []
    for leg in maze.legs:
        if leg.source != stops[-1]:
            break
        stops.append(leg.target)
    if len(stops) < 4:
        return False
    grid = maze.grid
    rim = _rim(grid, grid.flood(stops[0], maze.free | maze.stops))
    places = [rim.index(stop) for stop in stops if stop in rim]
    return any(
        (min(a, b) < c < max(a, b)) != (min(a, b) < d < max(a, b))
        for a, b, c, d in combinations(places, 4)
    )


def _rim(grid: Grid, area: Bits) -> list[Bits]:
    """The cells that one passes in walking around the area with the left hand on its outer wall."""
    clockwise = (1, grid.stride, -1, -grid.stride)
    start = lowest(area).bit_length() - 1
    place, heading, rim, seen = start, 0, [], set()
    while (place, heading) not in seen:
        seen.add((place, heading))
        rim.append(1 << place)
        for turn in (-1, 0, 1, 2):
            ahead = place + clockwise[(heading + turn) % 4]
            if ahead >= 0 and area >> ahead & 1:
                place, heading = ahead, (heading + turn) % 4
                break
    return rim
