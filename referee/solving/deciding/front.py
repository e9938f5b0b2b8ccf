"""Many states of the sweep's front at once, each an integer with four bits for each plug.

Before the cell in column c, plug c enters it from the left and plug c + 1 from above.
After it, plug c leaves it downwards and plug c + 1 to the right.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.solving.deciding.plugs import CLOSE, DUE, EMPTY, LEGS, OPEN, Square, moves

States = NDArray[np.int64]
MAX_WIDTH = 14
_ONES = int("1" * (MAX_WIDTH + 1), 16)


class _Table(NamedTuple):
    """The moves on one kind of square, by the three plugs that decide them."""

    possible: NDArray[np.bool_]
    effects: NDArray[np.int32]
    """The bits that a move flips in the three plugs, then its two partners."""


@lru_cache(maxsize=512)
def _table(square: Square) -> _Table:
    choices = 4 if square.legs else 2
    effects = np.full((16, 16, 16, choices), -1, np.int32)
    for up, left in np.ndindex(LEGS.stop, 16):
        for down_left, alike in ((EMPTY, EMPTY), (DUE, DUE), (OPEN, slice(OPEN, None))):
            for choice, move in enumerate(moves(square, down_left, left, up)):
                flips = move.down_left | (left ^ move.down) << 4 | (up ^ move.right) << 8
                partners = move.left_partner | move.up_partner << 4
                effects[up, left, alike, choice] = flips | partners << 12
    by_window = effects.reshape(-1, choices)
    return _Table(by_window >= 0, by_window)


def successors(states: States, square: Square, column: int) -> tuple[States, NDArray[np.intp]]:
    """The states after the cell, with repeats, and for each the index of the one it came from."""
    table, shift = _table(square), 4 * column
    windows = (states >> shift - 4 if column else states << 4) & 0xFFF
    chosen = np.flatnonzero(table.possible.take(windows, axis=0))
    parents = chosen >> (2 if square.legs else 1)
    effects = table.effects.take(windows, axis=0).take(chosen).astype(np.int64)
    flips = effects & 0xFFF
    after = states[parents] ^ (flips << shift - 4 if column else flips >> 4)
    joining = np.flatnonzero(effects > 0xFFF)
    if joining.size:
        partners = effects[joining] >> 12
        for side, plugs in enumerate((partners & 15, partners >> 4)):
            if (some := np.flatnonzero(plugs)).size:
                changed = joining[some]
                shifts = _partner_shifts(states[parents[changed]], shift + 4 * side)
                after[changed] = after[changed] & ~(15 << shifts) | plugs[some] << shifts
    return after, parents


def predecessor(state: int, states: States, square: Square, column: int) -> int:
    """One of the states before the cell that leads to this one."""
    after, parents = successors(states, square, column)
    return int(states[parents[np.argmax(after == state)]])


def distinct(states: States) -> States:
    states.sort()
    first = np.ones(states.size, np.bool_)
    np.not_equal(states[1:], states[:-1], out=first[1:])
    return states[first]


def simplest(states: States, count: int) -> States:
    """The states with the fewest plugs, and among equals an even mix."""
    plugs = np.bitwise_count(~_equal(states, EMPTY) & _ONES).astype(np.int64)
    ranks = plugs << 32 | (states * 0x1E3779B97F4A7C15 >> 32) & 0xFFFFFFFF
    return states[np.argsort(ranks, kind="stable")[:count]]


def _equal(states: States, plug: int) -> States:
    """A one in the lowest bit of each plug that has this value."""
    differences = states ^ plug * _ONES
    differences |= differences >> 2
    return ~(differences | differences >> 1) & _ONES


def _partner_shifts(states: States, shift: int) -> States:
    """Where the other bracket stands. One multiplication sums up the depth at every plug."""
    opens, closes = _equal(states, OPEN), _equal(states, CLOSE)
    depths = ((opens - closes) * _ONES + closes) & 15 * _ONES
    differences = depths ^ (depths >> shift & 15) * _ONES
    level = _equal(differences, 0)
    later = level & closes & -1 << shift
    earlier = (level & opens & (1 << shift) - 1).astype(np.float64)
    nearest = np.where(opens >> shift & 1, later & -later, earlier)
    return np.frexp(nearest)[1].astype(np.int64) - 1
