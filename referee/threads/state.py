"""The rules of a thread, and all that the judge remembers of it. The state is stored as JSON."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from referee.commands import Command
from referee.game import Board, Cell, Danger, Direction, Game, Moment, Outcome, Player
from referee.solving.results import Repair, Size, Solution

KEPT = 3
"""How many earlier games, undone trails and offers a thread remembers."""
_KEPT_QUESTIONS = 20
ABANDONED_AFTER = timedelta(days=14)

Trail = tuple[Cell, ...]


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
    stand_in_hours: float = 24
    """How long the last mover waits before the referee may be asked to step."""


@dataclass(frozen=True)
class Offer:
    """A repaired board that its author may accept with `!ok`."""

    repair: Repair
    author: Player
    has_posted_since: bool = False
    """Until then a plain "ok" accepts it too."""


@dataclass(frozen=True)
class Request:
    """What a post asks for, in a form that a yes or a button can repeat."""

    direction: Direction | None = None
    commands: tuple[Command, ...] = ()
    difficulty: str | None = None
    size: str | None = None
    board: Board | None = None
    """A new one with the `o` of its first step, or the one below `!position`."""
    steps: int | None = None
    """The number after `!undo`."""
    said: str = ""
    name: str = ""
    """What follows `!say`, and `!name`. Only a button repeats these, and they are never stored."""


@dataclass(frozen=True)
class Question:
    """The referee has asked whether the author means the request. It holds for their next post."""

    author: Player
    request: Request


@dataclass(frozen=True)
class UnverifiedSteps:
    """The position was taken from posts that nobody ruled on."""

    ruled: int = 0
    """The first so many steps were ruled on, and stand."""
    loose: int = 0
    """The last so many steps broke a rule, and count only if the players go on from them."""
    unplaced: tuple[Cell, ...] = ()
    """The newest board's `o`s that could not be joined to the trail for certain."""


@dataclass(frozen=True)
class ThreadState:
    game: Game | None = None
    """The running game, else the last one."""
    winnable: bool | None = None
    """Whether the running game can still be won. None if no game runs, or it is undecided."""
    route: Trail | None = None
    offers: tuple[Offer, ...] = ()
    """At most one for each author, newest first."""
    changed_at: datetime | None = None
    """When the position last changed. Waiting times run from here."""
    on_show: bool = False
    """An accepted board shows the position, so players need no reply to see it."""
    past: tuple[Game, ...] = ()
    """The games before `game`, newest first."""
    undone: tuple[Trail, ...] = ()
    """The game's trail as it was each time before it was taken back, newest first."""
    reminded: tuple[Moment, ...] = ()
    """The game's positions about which the clock has already spoken."""
    paused: bool = False
    unclear: bool = False
    """History was adopted, but the mouse could not be found in it."""
    unverified: UnverifiedSteps | None = field(default=None, metadata={"alias": "hearsay"})
    """Set while posts are followed. The alias is the field's key in stored JSON."""
    winner_passed: bool = False
    """The winner has given up the right to the next board."""
    questions: tuple[Question, ...] = ()
    """The open questions about this position. At most one for each author, newest first."""
    size: Size = Size.NORMAL
    """Of the boards that the referee makes: the one that the thread last asked for."""
    starter: Player | None = None
    """Who began the game by a command. The starter of a posted board is the game's author."""

    @property
    def running_game(self) -> Game | None:
        return self.game if self.game and self.game.running else None

    @property
    def replayed_trails(self) -> tuple[Trail, ...]:
        """The trails of earlier games on the same board."""
        board = self.game.position.board if self.game else None
        return tuple(past.position.trail for past in self.past if past.position.board == board)

    @property
    def abandoned_trails(self) -> tuple[Trail, ...]:
        return (*self.undone, *self.replayed_trails)

    @property
    def moment(self) -> Moment | None:
        return self.game.moment if self.game else None

    @property
    def offer(self) -> Offer | None:
        return self.offers[0] if self.offers else None

    @property
    def takes_new_board(self) -> bool:
        """Whether anybody may bring a board at any time, the winner's right aside."""
        return not self.running_game or self.winnable is False

    def may_be_swapped_by(self, players: Container[Player | None]) -> bool:
        """Whether the game awaits its first step, and one of these players has started it."""
        game = self.running_game
        return bool(game and not game.position.trail and (self.starter or game.author) in players)

    def is_abandoned(self, now: datetime) -> bool:
        since = self.changed_at  # An undated post counts as of 1970.
        return bool(since and since.timestamp() > 0 and now - since >= ABANDONED_AFTER)

    def winner_until(self, rules: Rules) -> datetime | None:
        """The end of the time in which only the winner may bring a board."""
        game = self.game
        if game and game.outcome is Outcome.WON and game.last_mover and self.changed_at:
            return self.changed_at + timedelta(days=0 if self.winner_passed else rules.winner_days)
        return None

    def beginning(self, game: Game, solution: Solution, now: datetime) -> "ThreadState":
        """The state with a new game in place of the last one."""
        past = (self.game, *self.past)[:KEPT] if self.game else ()
        game = replace(game, number=past[0].number + 1 if past else 1)
        return ThreadState(past=past, paused=self.paused, size=self.size).at(game, solution, now)

    def at(self, game: Game, solution: Solution, now: datetime) -> "ThreadState":
        """The state with the same game in another position."""
        if not game.running:
            solution = Solution(None)
        old, new = self.game.position.trail if self.game else (), game.position.trail
        goes_on = new[: len(old)] == old
        return replace(
            self,
            game=game,
            winnable=solution.winnable,
            route=solution.route,
            offers=() if solution.winnable else self.offers,
            changed_at=now,
            on_show=False,
            undone=self.undone if goes_on else (old, *self.undone)[:KEPT],
            unclear=False,
            unverified=None,
            winner_passed=False,
            questions=(),
        )

    def offering(self, repair: Repair | None, author: Player) -> "ThreadState":
        """The state with this repair in place of the one that the author was last offered."""
        offers = [Offer(repair, author)] if repair else []
        offers += [offer for offer in self.offers if offer.author != author]
        return replace(self, offers=tuple(offers[:KEPT]))

    def asking(self, author: Player, request: Request | None) -> "ThreadState":
        """The state with this question in place of the last one to the author."""
        asked = [Question(author, request)] if request else []
        asked += [question for question in self.questions if question.author != author]
        questions = tuple(asked[:_KEPT_QUESTIONS])
        return self if questions == self.questions else replace(self, questions=questions)

    def after_post_by(self, offer: Offer | None) -> "ThreadState":
        """The state after a post by the offer's author, to whom a plain "ok" is then chat."""
        if not offer or offer.has_posted_since:
            return self
        offers = (replace(o, has_posted_since=True) if o is offer else o for o in self.offers)
        return replace(self, offers=tuple(offers))


@dataclass(frozen=True)
class PlayersView:
    """The game as a forum's players see it, while the refusal of a step has not reached them."""

    state: ThreadState
    last_author: Player
    built: int = 0
    """How many steps they have built on the refused one."""
