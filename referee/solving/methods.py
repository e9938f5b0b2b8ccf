"""Finding a route, or proving that there is none.

The legs must share no cell, so it is not enough that each has a way. `decide` tries the cheapest
method first:

1. A cell that one leg cannot avoid is taken from all others (`rooms_of`).
2. Two stretches whose ends alternate on the rim must cross (`must_cross`).
3. Legs are laid one by one, and tear up those in their way (`search`).
4. On a large board, a maximum flow looks for a passage that is too narrow (`narrowest_passage`).
5. An exact sweep keeps every way in which legs can cross its front (`sweep.py`).

The tests compare its answers and the reasons with brute force on small grids.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, compress, product
from random import Random

from referee.solving.grid import Bits, Grid, each, lowest, union
from referee.solving.maze import Budget, Ends, Maze, OutOfBudgetError, Ways

_ATTEMPTS = 12
"""An attempt of the search takes about a millisecond, and a successful sweep forty or more."""
_ATTEMPTS_IF_LARGE = 100
_WAYS_FOR_A_PASSAGE = 200


def quick_route(maze: Maze, budget: Budget, known: Ways, attempts: int) -> Ways | None:
    """Returns a route if one is easy to find. None proves nothing."""
    if (rooms := rooms_of(maze, budget)) is None or must_cross(maze):
        return None
    return search(maze.grid, rooms, known, attempts, budget)


def decide(maze: Maze, budget: Budget, known: Ways) -> Ways | None:
    """Returns a route, or None if there is provably none, or raises `OutOfBudgetError`."""
    if (rooms := rooms_of(maze, budget)) is None or must_cross(maze):
        return None
    if (ways := search(maze.grid, rooms, known, _ATTEMPTS, budget)) is not None:
        return ways
    if maze.grid.large:
        budget.spend(_WAYS_FOR_A_PASSAGE * maze.grid.cost)
        if narrowest_passage(maze):
            return None
        if ways := search(maze.grid, rooms, {}, _ATTEMPTS_IF_LARGE, budget):
            return ways
    from referee.solving import sweep  # It needs numpy, which is slow to import.

    if not sweep.fits(maze.grid):
        raise OutOfBudgetError
    apart = tuple(leg for leg, room in rooms.items() if room)
    ways = sweep.sweep(Maze(maze.grid, union(rooms.values()), apart), budget)
    return None if ways is None else dict.fromkeys(rooms, 0) | ways


# Forcing: a cell that one leg cannot avoid is lost to all others, which may force them in turn.

Rooms = dict[Ends, Bits]
"""For each leg, the cells that it may still use. They always hold a way for it."""


def rooms_of(maze: Maze, budget: Budget) -> Rooms | None:
    """Returns each leg's room. None if a leg has no way left, which proves the maze lost."""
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


# The rim: a walk from one place on it to another cuts the board in two, however wide that is.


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


# A quick search for a route, in which a leg tears up the legs that are in its way.

_LAYINGS = 16
"""After laying so many legs, starting afresh in another order does better than going on."""
_TOLL = 100
"""The detour that is worth making around another leg."""


def search(grid: Grid, rooms: Rooms, known: Ways, attempts: int, budget: Budget) -> Ways | None:
    """Looks for a route, starting from the known ways. Finding none proves nothing."""
    kept: Ways = {}
    for leg, cells in known.items():
        if (way := grid.way(*leg, cells & rooms[leg] & ~union(kept.values()))) is not None:
            kept[leg] = sum(way)
    for attempt, order in zip(range(attempts), _orders(grid, list(rooms)), strict=False):
        ways = _untangle(grid, rooms, {} if attempt else kept, order, budget)
        if ways is not None:
            return ways
    return None


def _orders(grid: Grid, legs: list[Ends]) -> Iterator[list[Ends]]:
    yield sorted(legs, key=lambda leg: grid.cell(leg.source).distance(grid.cell(leg.target)))
    yield legs
    yield legs[::-1]
    random = Random(0)
    while True:
        yield random.sample(legs, len(legs))


def _untangle(
    grid: Grid, rooms: Rooms, ways: Ways, order: Sequence[Ends], budget: Budget
) -> Ways | None:
    """Lays the missing legs, and again those that they tear up. Returns None if that goes on.

    A cell grows dearer with each quarrel over it, so that two legs don't trade it for ever.
    """
    waiting = [leg for leg in order if leg not in ways]
    quarrels: Counter[Bits] = Counter()
    for _ in range(_LAYINGS):
        if not waiting:
            break
        budget.spend(grid.cost)
        leg, taken = waiting.pop(0), union(ways.values())
        tolls = defaultdict(int, {_TOLL: taken & ~union(quarrels)})
        for cell, count in quarrels.items():
            tolls[_TOLL * (count + 1)] |= cell & taken
        way = _cheapest(grid, leg, rooms[leg], tolls)
        quarrels.update(each(way & taken))
        waiting[:0] = [other for other, cells in ways.items() if cells & way]
        ways = {other: cells for other, cells in ways.items() if not cells & way} | {leg: way}
    return None if waiting else ways


def _cheapest(grid: Grid, leg: Ends, dry: Bits, tolls: dict[int, Bits]) -> Bits:
    """Returns the leg's cheapest way, by a wave that each cell delays by its toll."""
    stride, first_cells, tolled = grid.stride, grid.beside(leg.source), union(tolls.values())
    held_until: dict[int, Bits] = defaultdict(int)
    front, time, waves = leg.target, 0, []
    while not front & first_cells:
        reached = (front << 1 | front >> 1 | front << stride | front >> stride) & dry
        dry ^= reached
        waves.append((front, reached))
        time += 1
        if held := reached & tolled:
            for toll, cells in tolls.items():
                if cells & held:
                    held_until[time + toll] |= cells & held
        front = reached ^ held | held_until.pop(time, 0)
        if not front:
            time = min(held_until)
            front = held_until.pop(time)
    cell, way = lowest(front & first_cells), 0
    for front, reached in reversed(waves):
        if cell & reached:
            way |= cell
            cell = lowest(grid.beside(cell) & front)
    return way


# Narrow passages: fewer cells than there are legs that need one of them.


def narrowest_passage(maze: Maze) -> tuple[Bits, list[Ends]] | None:
    """Returns the smallest such passage and its legs, trying each parting of the stops in two."""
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
