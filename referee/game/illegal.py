"""The kinds of step that the rules forbid, in the order in which they are looked for."""

from dataclasses import dataclass
from typing import Literal

from referee.game.board import Cell


@dataclass(frozen=True)
class NotAdjacent:
    cell: Cell
    reason: Literal["not_adjacent"] = "not_adjacent"


@dataclass(frozen=True)
class OffBoard:
    cell: Cell
    reason: Literal["off_board"] = "off_board"


@dataclass(frozen=True)
class Revisit:
    cell: Cell
    reason: Literal["revisit"] = "revisit"


@dataclass(frozen=True)
class WaypointOrder:
    cell: Cell
    waypoint: str
    due: str
    reason: Literal["waypoint_order"] = "waypoint_order"


@dataclass(frozen=True)
class GoalTooEarly:
    cell: Cell
    due: str
    reason: Literal["goal_too_early"] = "goal_too_early"


IllegalStep = NotAdjacent | OffBoard | Revisit | WaypointOrder | GoalTooEarly
