"""One game: a position, who made each step, and how it ended."""

import hashlib
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from referee.game.board import Board, Cell, Direction
from referee.game.illegal import IllegalStep
from referee.game.position import Position

Player = str
"""An opaque key, never a name or an address: a person can be forgotten and the game stay whole."""


class Outcome(StrEnum):
    WON = "won"
    CAUGHT = "caught"
    TRAPPED = "trapped"
    DEAD_END = "dead_end"
    CALLED_OFF = "called_off"


class Moment(NamedTuple):
    """Names one position of one game in a thread."""

    game: int
    step: int
    digest: str
    """Of the trail: after going back, the same step number can be another position."""


BEFORE_ANY_GAME = Moment(0, 0, "000000")


class IllegalStepError(ValueError):
    def __init__(self, objection: IllegalStep) -> None:
        super().__init__(objection)
        self.objection = objection


@dataclass(frozen=True)
class Game:
    position: Position
    number: int = 1
    author: Player | None = None
    """Who brought the board, if not the referee."""
    movers: tuple[Player | None, ...] = ()
    """One for each step of the trail; None where the referee did not see it made."""
    outcome: Outcome | None = None
    turn_is_free: bool = False
    """The referee has passed, so whoever made the last step may make the next one too."""
    kept: int = 0
    """The first so many steps were made in the game before, whose board was repaired."""

    @property
    def running(self) -> bool:
        return self.outcome is None

    @property
    def is_lost(self) -> bool:
        return self.outcome in (Outcome.CAUGHT, Outcome.TRAPPED, Outcome.DEAD_END)

    @property
    def last_mover(self) -> Player | None:
        """Who must wait for another player's step, or who ended the game."""
        return self.movers[-1] if self.movers and not self.turn_is_free else None

    @property
    def cat(self) -> Cell | None:
        """The cat that caught the mouse."""
        caught = self.outcome is Outcome.CAUGHT
        return self.position.deadly[self.position.mouse] if caught else None

    @property
    def moment(self) -> Moment:
        trail = self.position.trail
        digest = hashlib.sha256(bytes(number for cell in trail for number in cell))
        return Moment(self.number, len(trail), digest.hexdigest()[:6])

    def step(self, player: Player | None, to: Cell | Direction) -> "Game":
        """The game one step on. Whose turn it is, is for the judge to say."""
        cell = self.position.mouse.towards(to) if isinstance(to, Direction) else to
        if objection := self.position.objection(cell):
            raise IllegalStepError(objection)
        position = self.position.after(cell)
        movers = (*self.movers, player)
        return Game(
            position, self.number, self.author, movers, outcome_of(position), kept=self.kept
        )

    def back_to(self, step: int) -> "Game":
        """The game running again, as it was after so many steps."""
        position, movers = self.position.at_step(step), self.movers[:step]
        return Game(position, self.number, self.author, movers, kept=min(self.kept, step))

    def moved_to(self, board: Board) -> "Game | None":
        """The game with its steps made on another board. None unless it runs on there."""
        game = Game(Position(board, self.position.danger), author=self.author)
        if game.position.mouse != self.position.walk[0]:
            return None
        for player, cell in zip(self.movers, self.position.trail, strict=True):
            if game.position.objection(cell) or not (game := game.step(player, cell)).running:
                return None
        return replace(game, kept=len(game.movers))

    def has_passed(self, moment: Moment) -> bool:
        """Whether that is the position now, or was on the way to it."""
        return self.back_to(moment.step).moment == moment


def outcome_of(position: Position) -> Outcome | None:
    if position.mouse in position.deadly:
        return Outcome.CAUGHT
    if not position.stops_ahead:
        return Outcome.WON
    return None if position.safe_steps() else Outcome.TRAPPED
