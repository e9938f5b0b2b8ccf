"""The board and the mouse's walk: immutable values, with no I/O and no wording."""

from referee.game.board import Board, Cell, Danger, Direction
from referee.game.game import BEFORE_ANY_GAME, Game, IllegalStepError, Moment, Outcome, Player
from referee.game.position import Position

__all__ = [
    "BEFORE_ANY_GAME",
    "Board",
    "Cell",
    "Danger",
    "Direction",
    "Game",
    "IllegalStepError",
    "Moment",
    "Outcome",
    "Player",
    "Position",
]
