"""A quick search for a route, as chips are wired: a leg tears up the legs that are in its way."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from referee.solving.deciding.budget import Budget
from referee.solving.deciding.forcing import Rooms
from referee.solving.deciding.maze import Ends, Ways
from referee.solving.grid import Bits, Grid, each, lowest, union

_LAYINGS = 16
"""After so many, starting afresh in another order does better than going on."""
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
    """A cell grows dearer with each quarrel over it, so that two legs don't trade it for ever."""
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
    """A wave spreads from the target, and each tolled cell holds it up for as long as its toll."""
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
