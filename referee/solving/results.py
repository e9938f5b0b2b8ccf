"""What the solver answers with: routes, repairs, and reasons with the cells that show them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from referee.game import Board, Cell


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Size(StrEnum):
    SMALL = "small"
    NORMAL = "normal"


@dataclass(frozen=True)
class Solution:
    winnable: bool | None
    """None if the budget ran out."""
    route: tuple[Cell, ...] | None = None
    """Every cell from the start to the goal, beginning with those already walked."""


class Stop(NamedTuple):
    mark: str
    """`S`, `Z`, a waypoint's digit, or `o` for the mouse in mid-game."""
    cell: Cell


class Leg(NamedTuple):
    source: Stop
    target: Stop


@dataclass(frozen=True)
class DeadlyStop:
    stop: Stop
    cat: Cell


@dataclass(frozen=True)
class WalledOff:
    """No way at all joins the two ends of this leg."""

    leg: Leg
    wall: tuple[Cell, ...]


@dataclass(frozen=True)
class SingleWayIn:
    """A waypoint needs one way in and another out."""

    stop: Stop
    way: Cell


@dataclass(frozen=True)
class NarrowPassage:
    """Each of the legs needs one of the cells, and there are more legs than cells."""

    cells: tuple[Cell, ...]
    legs: tuple[Leg, ...]


@dataclass(frozen=True)
class CrossingLegs:
    """A smallest set of legs that cannot all be walked."""

    legs: tuple[Leg, ...]


Obstacle = DeadlyStop | WalledOff | SingleWayIn | NarrowPassage | CrossingLegs


@dataclass(frozen=True)
class TooClose:
    """A moved stop would crowd this one."""

    stop: Stop


@dataclass(frozen=True)
class RowTooLong:
    """The mark stood beyond the board's edge."""

    row: int


@dataclass(frozen=True)
class NoRouteFound:
    """The budget ran out before a route or an obstacle was found."""


Cause = Obstacle | TooClose | RowTooLong | NoRouteFound


@dataclass(frozen=True)
class Change:
    """A mark that was moved, added (no `source`) or taken away (no `target`)."""

    mark: str
    source: Cell | None
    target: Cell | None
    cause: Cause | None = field(default=None, compare=False)
    """What would be wrong if this move alone were left out. Release 1.0 stored none."""


@dataclass(frozen=True)
class Repair:
    board: Board
    changes: tuple[Change, ...]
