"""How sure the reading of a step is, and why it is no surer."""

from enum import IntEnum, StrEnum


class Certainty(IntEnum):
    POSSIBLE = 1
    """The player is asked back."""
    LIKELY = 2
    """It counts, unless it would lose the game."""
    CERTAIN = 3


class Doubt(StrEnum):
    BARE_WORD = "bare_word"
    """The word lacks its `!`, or is not the post's only text."""
    DENIED = "denied"
    """Text beside the step denies or questions it."""
    UNSEEN = "unseen"
    """The writer may not have seen the position that the word steps from."""
    FIRST_STEP = "first_step"
    FAULTY_COPY = "faulty_copy"
    SOME_ROWS = "some_rows"
    NOT_RED = "not_red"
    """The waypoint is bold, or in another colour."""
    SUBJECT_ONLY = "subject_only"
    """Nothing but its subject says which round the mail is for."""
    MENTIONED = "mentioned"
    """The text speaks of a step, and may not mean to make it."""
    QUOTED_WORD = "quoted_word"
    QUOTED_BOARD = "quoted_board"


_ONLY_POSSIBLE = (Doubt.MENTIONED, Doubt.QUOTED_WORD, Doubt.QUOTED_BOARD)


def certainty(doubt: Doubt | None) -> Certainty:
    if doubt is None:
        return Certainty.CERTAIN
    return Certainty.POSSIBLE if doubt in _ONLY_POSSIBLE else Certainty.LIKELY


def gravest(*doubts: Doubt | None) -> Doubt | None:
    """The doubt that leaves the least certainty; of equal ones, the first."""
    return min(doubts, key=certainty, default=None)
