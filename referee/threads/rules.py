"""The choices that the rules leave to a maintainer."""

from dataclasses import dataclass
from enum import StrEnum

from referee.game import Danger


class DeadEndPolicy(StrEnum):
    WARN = "warn"
    END = "end"
    REFUSE = "refuse"
    IGNORE = "ignore"


@dataclass(frozen=True)
class Rules:
    danger: Danger = Danger.AROUND
    dead_end: DeadEndPolicy = DeadEndPolicy.WARN
    winner_days: float = 3
    remind_days: float | None = None
    own_board: bool = False
    """Start a board of the referee's own when the winner's time runs out."""
