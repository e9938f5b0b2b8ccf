"""The table of the players' commands.

A new command takes a row here, its action in `judging/commands.py` (a question needs none), and a
test. In each language it takes its spellings in `vocabulary.toml`, its line in the macro
`command_help`, and for a question the macro `answer_NAME`.
"""

from enum import Enum, Flag, StrEnum, auto
from typing import Self


class Phase(Enum):
    """When a command is carried out, in the order of a post's rulings."""

    INSTEAD = auto()
    """In place of all that would change the game."""
    MODERATION = auto()
    BEFORE_THE_STEP = auto()
    NEW_GAME = auto()
    LAST = auto()
    QUESTION = auto()
    """It changes no game, and the macro `answer_NAME` answers it."""


class Trait(Flag):
    NONE = 0
    OF_A_GAME = auto()
    """It is about a round, so a mail that shows none gets its sender's games."""
    PERSONAL = auto()
    """By mail it needs proof of who wrote."""
    FOR_MODERATORS = auto()
    """A moderator can do more with it, which is personal."""
    FOR_THE_OPENER = auto()
    """So can whoever opened the mail round."""
    BY_MAIL = auto()
    """It is meant for a round by mail, so the help of a forum or a list leaves it out."""
    TAKES_TEXT = auto()
    """The rest of its line belongs to it, and holds no step."""
    SOLVES = auto()
    """It runs the solver, so `answers_per_hour` limits it."""
    URGENT = auto()
    """As a post's only word it gets an answer without its `!`."""


_GAME, _SOLVES = Trait.OF_A_GAME, Trait.SOLVES
_OWN_MAIL = Trait.PERSONAL | Trait.BY_MAIL


class Command(StrEnum):
    """In the order in which the help lists them. The value is the English name."""

    BOARD = "board", Phase.QUESTION, _GAME
    HINT = "hint", Phase.QUESTION, _GAME
    RULES = "rules", Phase.QUESTION, _GAME
    SCORES = "scores", Phase.QUESTION, _GAME
    HELP = "help", Phase.QUESTION, _GAME | Trait.URGENT
    NEW = "new", Phase.NEW_GAME, _GAME | _SOLVES
    AGAIN = "again", Phase.NEW_GAME, _GAME | _SOLVES
    BACK = "back", Phase.BEFORE_THE_STEP, _GAME | _SOLVES
    REFEREE = "referee", Phase.LAST, _GAME
    PASS = "pass", Phase.LAST, _GAME
    CHECK = "check", Phase.INSTEAD, _SOLVES
    OK = "ok", Phase.NEW_GAME, _GAME | _SOLVES
    SAY = "say", Phase.QUESTION, _GAME | _OWN_MAIL | Trait.TAKES_TEXT
    WHO = "who", Phase.QUESTION, _GAME | Trait.BY_MAIL
    NAME = "name", Phase.QUESTION, _GAME | _OWN_MAIL | Trait.TAKES_TEXT
    STOP = "stop", Phase.QUESTION, _OWN_MAIL | Trait.URGENT
    DAILY = "daily", Phase.QUESTION, _OWN_MAIL
    START = "start", Phase.QUESTION, _OWN_MAIL
    UNDO = "undo", Phase.MODERATION, _GAME | _SOLVES | Trait.FOR_MODERATORS
    END = "end", Phase.MODERATION, _GAME | Trait.FOR_MODERATORS | Trait.FOR_THE_OPENER
    PAUSE = "pause", Phase.MODERATION, _GAME | Trait.FOR_MODERATORS
    RESUME = "resume", Phase.MODERATION, _GAME | Trait.FOR_MODERATORS
    POSITION = "position", Phase.MODERATION, _GAME | Trait.FOR_MODERATORS

    phase: Phase
    traits: Trait

    def __new__(cls, name: str, phase: Phase = Phase.QUESTION, traits: Trait = Trait.NONE) -> Self:
        command = str.__new__(cls, name)
        command._value_, command.phase, command.traits = name, phase, traits
        return command

    def has(self, traits: Trait) -> bool:
        return traits in self.traits

    @property
    def changes_the_game(self) -> bool:
        return self.phase not in (Phase.INSTEAD, Phase.QUESTION)

    @property
    def is_harmless(self) -> bool:
        """Whether it may be carried out, or suggested, although it may not be meant."""
        return not self.changes_the_game and not self.has(Trait.PERSONAL)

    @property
    def is_subscription(self) -> bool:
        """Whether it says how much mail its writer wants."""
        return self.has(Trait.PERSONAL) and not self.has(Trait.OF_A_GAME)
