"""What a player tried to do, as read from a board or a word, before it is ruled on."""

from dataclasses import dataclass, replace
from enum import StrEnum

from referee.game import Cell, Direction
from referee.reading.doubts import Doubt, gravest


class Trouble(StrEnum):
    PICTURE = "picture"
    GARBLED = "garbled"
    FAULTY_ROWS = "faulty_rows"
    AMBIGUOUS = "ambiguous"
    TOO_LARGE = "too_large"


@dataclass(frozen=True)
class IntendedStep:
    cells: tuple[Cell, ...] = ()
    """The cells stepped on: one, if all is well."""
    directions: tuple[Direction, ...] = ()
    """The words that it was made with."""
    on_board: bool = False
    """The post shows the step on a board."""
    on_finished_board: bool = False
    trouble: Trouble | None = None
    stale: bool = False
    seen_step: int | None = None
    """For a stale one: the step of the running game that it builds on."""
    faulty_rows: tuple[int, ...] = ()
    misled: bool = False
    """The step is deadly or illegal, but the faults of the copy hid that."""
    doubt: Doubt | None = None
    """Why the step is less than certain."""

    def doubted(self, doubt: Doubt | None) -> "IntendedStep":
        """With this doubt, unless its own is as grave."""
        return replace(self, doubt=gravest(self.doubt, doubt)) if doubt else self
