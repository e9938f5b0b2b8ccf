"""How a route can pass one cell, given what enters it from the left and from above.

A plug says what crosses the side of a cell. It names the leg if the strand comes from a stop.
A strand that has met no stop yet has both of its ends on the front, and as strands never cross,
such ends pair up like brackets.

If there is any route, there is a shortest one that lies as low as it can, and only that kind is
looked for. That spares most states:

- A bend that leads down has something in its inner corner, or it could be pressed down. Where
  that corner is a free cell, the cell is marked as due: some strand must use it.
- A leg never passes a line twice with only unused cells between, or it could cut across. So a
  strand casts a shadow to the right, and a state is dropped where the shadow falls on the same leg.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

EMPTY, DUE, OPEN, CLOSE = range(4)
LEGS = range(4, 10)
# Shadows only ever point right, and DUE only down, so one value can stand for both.
_SHADOW = {OPEN: DUE} | {leg: leg + len(LEGS) for leg in LEGS}
_CAST_BY = {shadow: plug for plug, shadow in _SHADOW.items()}


class Square(NamedTuple):
    """All that matters about a cell and what is around it."""

    legs: tuple[int, ...]
    """Those that end here, if this is a stop."""
    leads_down: bool
    leads_right: bool
    bends_from_left: bool
    bends_from_right: bool
    stop_on_left: bool
    free_below: bool
    free_below_left: bool


class Move(NamedTuple):
    down: int = EMPTY
    right: int = EMPTY
    left_partner: int = EMPTY
    """What the other end of the bracket that came from the left turns into."""
    up_partner: int = EMPTY
    down_left: int = EMPTY
    """Set to DUE, if the move makes that cell due."""


def moves(square: Square, down_left: int, left: int, up: int) -> Iterator[Move]:
    """The ways through one cell. `down_left` is the plug below its left neighbour."""
    shading = _CAST_BY.get(left, EMPTY)
    if shading:
        left = EMPTY
        if (shading, up) == (OPEN, CLOSE) or (shading in LEGS and shading in (up, *square.legs)):
            return
    after_bend = bool(left) and down_left > DUE and not square.stop_on_left
    due, up = (True, EMPTY) if up == DUE else (False, up)
    if not (left or up or due or square.legs):
        yield Move(right=_shadow(square, shading))
    for move in _at_stop(square, left, up) if square.legs else _on_free_cell(square, left, up):
        if (move.down and not square.leads_down) or (move.right and not square.leads_right):
            continue
        if left and move.down and not square.legs:
            if after_bend or not square.bends_from_left:
                continue
            if square.free_below_left and not down_left:
                move = move._replace(down_left=DUE)
        leg = max(left, up) if max(left, up) in LEGS else EMPTY
        yield move._replace(
            down=move.down or (DUE if after_bend and square.free_below else EMPTY),
            right=move.right or _shadow(square, move.down or leg),
        )


def _shadow(square: Square, plug: int) -> int:
    return _SHADOW.get(plug, EMPTY) if square.leads_right else EMPTY


def _on_free_cell(square: Square, left: int, up: int) -> list[Move]:
    if left and up:
        return _joined(left, up)
    if plug := left or up:
        return [Move(down=plug), Move(right=plug)]
    return [Move(OPEN, CLOSE)] if square.bends_from_right else []


def _joined(left: int, up: int) -> list[Move]:
    if left in LEGS and up in LEGS:
        return [Move()] if left == up else []
    if (left, up) == (OPEN, CLOSE):
        return []
    # Each strand's far end now stands for the other strand, unless it is the right bracket already.
    if left in LEGS or left == up == OPEN:
        return [Move(up_partner=left)]
    if up in LEGS or left == up == CLOSE:
        return [Move(left_partner=up)]
    return [Move()]


def _at_stop(square: Square, left: int, up: int) -> list[Move]:
    """Each leg that ends here takes one of the four sides, and no other strand may enter."""
    if (left, up) == (OPEN, CLOSE):
        return []
    return [
        Move(down, right, EMPTY if left in LEGS else on_left, EMPTY if up in LEGS else on_top)
        for on_left, on_top, down, right in _on_four_sides(square.legs)
        if _fits(left, on_left) and _fits(up, on_top)
    ]


@cache
def _on_four_sides(legs: tuple[int, ...]) -> list[tuple[int, ...]]:
    return sorted(set(permutations((*legs, EMPTY, EMPTY, EMPTY)[:4])))


def _fits(plug: int, leg: int) -> bool:
    return plug == leg or (plug in (OPEN, CLOSE) and leg != EMPTY)
