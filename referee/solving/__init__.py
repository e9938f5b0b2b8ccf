"""Whether a position can be won, by which route and why not; repairs; new boards."""

from referee.solving.explaining import explain
from referee.solving.generating import new_board
from referee.solving.repairing import repair
from referee.solving.results import Change, Difficulty, Repair, Size, Solution
from referee.solving.routes import last_winnable_step, solve

__all__ = [
    "Change",
    "Difficulty",
    "Repair",
    "Size",
    "Solution",
    "explain",
    "last_winnable_step",
    "new_board",
    "repair",
    "solve",
]
