"""What a player tried to do, as read from a board or a word, before it is ruled on."""

from dataclasses import dataclass
from enum import StrEnum

from referee.game import Cell, Direction


class Trouble(StrEnum):
    PICTURE = "picture"
    GARBLED = "garbled"
    FAULTY_ROWS = "faulty_rows"
    AMBIGUOUS = "ambiguous"
    TOO_LARGE = "too_large"


class Doubt(StrEnum):
    BARE_WORD = "bare_word"
    FIRST_STEP = "first_step"
    QUOTED_BOARD = "quoted_board"
    FAULTY_COPY = "faulty_copy"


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
    """Why the step must not lose the game."""
