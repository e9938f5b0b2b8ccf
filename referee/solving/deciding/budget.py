"""Effort is counted, not timed, so that the same question always gets the same answer."""

from dataclasses import dataclass

from referee.game import Board
from referee.solving.grid import Grid

_USUAL_BOARD_STATES = 30_000_000
_LARGE_BOARD_STATES = 20_000_000
"""Fewer, as each of them takes longer."""


class OutOfBudgetError(Exception):
    pass


@dataclass
class Budget:
    """The effort left, in states of the sweep. Other work is converted to that unit."""

    left: float
    whole: "Budget | None" = None

    @classmethod
    def to_decide(cls, board: Board) -> "Budget":
        """About a second."""
        large = Grid(board.height, board.width).large
        return cls(_LARGE_BOARD_STATES if large else _USUAL_BOARD_STATES)

    def share(self, fraction: float) -> "Budget":
        """A part of what is left. What it spends is gone here too."""
        return Budget(self.left * fraction, self)

    def spend(self, states: int) -> None:
        self.left -= states
        if self.whole:
            self.whole.spend(states)
        if self.left < 0:
            raise OutOfBudgetError
