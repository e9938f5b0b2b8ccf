"""What a reply needs to know besides the judgement, and what its macros may ask about a thread."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Literal, NamedTuple, Protocol

from referee.game import Cell, Danger, Game, Player, Position
from referee.game.board import FREE
from referee.names import safe_text
from referee.reading.codes import NO_ROUND
from referee.replies.macros import ReadersName
from referee.replies.pictures import Picture
from referee.solving.results import Repair, Stop
from referee.threads.state import DeadEndPolicy, Rules, ThreadState

LISTED_PLAYERS = 10

Subscription = Literal["all", "daily"]


class Score(NamedTuple):
    name: str
    wins: int
    steps: int
    losses: int
    boards: int


@dataclass(frozen=True)
class TapToMove:
    """What the `mailto:` links need."""

    address: str
    subject: str
    thread_token: str
    recipient: str = ""
    signature: str = ""
    """With `recipient`, as in the `Code` that the links carry."""


@dataclass(frozen=True)
class Reader:
    """Who gets a mail, and what it tells them besides the news."""

    player: Player | None = None
    """Who is called "you"."""
    is_list: bool = False
    needs_rules: bool = False
    needs_chat_notice: bool = False
    subscription: Subscription | None = None
    """How much news the reader gets, if `!stop` would end it."""
    is_new: bool = False
    """It is the reader's first mail as a member of the round."""
    is_alone: bool = False
    """Nobody else is in the round, or invited to it."""
    is_newly_daily: bool = False
    is_newly_numbered: bool = False
    """The reader has just joined under a name that was taken."""


class ListedMember(NamedTuple):
    """Somebody whom `!who` names."""

    player: Player
    name: str
    has_joined: bool


class Names(Protocol):
    def get(self, player: Player, /) -> str | None: ...


@dataclass(frozen=True)
class OtherGame:
    """A running game of another round, which a mail of no round shows."""

    subject: str
    thread: ThreadState
    names: Names
    tap_to_move: TapToMove


@dataclass(frozen=True)
class Context:
    names: Names
    """The names of the thread's players, as they wrote them: templates must keep them text."""
    rules: Rules
    tap_to_move: TapToMove | None = None
    """Given in a mail feed, and only there."""
    page: str | None = None
    """The thread's web page."""
    scores: Sequence[Score] = ()
    """Best first. Filled only where a post asks for them."""
    reader: Reader | None = None
    """Who gets the mail. A forum post has none."""
    picture_url: Callable[[Picture], str] | None = None
    """Gives a picture's address. Without it, replies have no pictures."""
    timezone: tzinfo = UTC
    now: datetime | None = None
    shortest_post: int = 0
    """The characters that the forum demands of a post."""
    refuses_repeats: bool = False
    """The forum does not let a member post the same text twice."""
    games: Sequence[OtherGame] = ()
    new_round: TapToMove | None = None
    """For a button that opens a round of its own."""
    passes_on_chat: bool = False
    members: Sequence[ListedMember] = ()
    """Of a mail round, with its guests. Filled only where a post asks for them."""
    mailing_list: str | None = None
    """The list that the thread is on."""
    feed_has_list: bool = False
    """The feed has a list, whose mail no `!stop` ends."""
    editor: str | None = None
    """The board editor, set up for this thread."""
    is_public: bool = False
    public_page: str | None = None
    """Lists the public games."""


def direction_between(source: Cell, target: Cell) -> str | None:
    """The step's direction. None for a jump, which adopted history may hold."""
    return source.direction_to(target).name.lower() if source.distance(target) == 1 else None


@dataclass(frozen=True)
class TemplateFacts:
    thread: ThreadState
    context: Context
    anonymous: str
    """The word for a player without a name."""
    author_name: str | None = None
    author: Player | None = None

    def name_of(self, player: Player | None) -> str:
        return self._shown(self.context.names.get(player) if player else None, player)

    def author_of(self, repair: Repair) -> str | None:
        """The name of the player who may accept the repair."""
        authors = [offer.author for offer in self.thread.offers if offer.repair == repair]
        return self.name_of(authors[-1]) if authors else None

    def is_reader(self, player: Player | None) -> bool:
        return bool(player and self.context.reader and self.context.reader.player == player)

    def is_for(self, player: Player | None) -> bool:
        """Whether the player reads the reply, alone or with a whole forum or list."""
        reader = self.context.reader
        return not reader or reader.is_list or self.is_reader(player)

    def _shown(self, name: str | None, player: Player | None = None) -> str:
        shown = safe_text(name or "") or self.anonymous
        return ReadersName(shown) if self.is_reader(player) else shown

    @property
    def game(self) -> Game:
        if not self.thread.game:
            raise LookupError("the thread has had no game")
        return self.thread.game

    @property
    def name(self) -> str:
        return self._shown(self.author_name, self.author)

    @property
    def last_mover(self) -> str | None:
        player = self.thread.game and self.thread.game.last_mover
        return self.name_of(player) if player else None

    @property
    def running(self) -> bool:
        return self.thread.running_game is not None

    @property
    def position(self) -> Position | None:
        """The running game's position, if the referee knows it."""
        return self.game.position if self.running and not self.unclear else None

    @property
    def unclear(self) -> bool:
        return self.thread.unclear

    @property
    def hopeless(self) -> bool:
        """The running game cannot be won, and the referee is meant to tell."""
        told = self.context.rules.dead_end is not DeadEndPolicy.IGNORE
        return told and self.running and self.thread.winnable is False

    @property
    def is_winners_time(self) -> bool:
        until, now = self.thread.winner_until(self.context.rules), self.context.now
        return bool(until and (not now or now < until))

    @property
    def outcome(self) -> str | None:
        return self.thread.game.outcome if self.thread.game else None

    @property
    def number(self) -> int:
        return self.game.number

    @property
    def step(self) -> int:
        return len(self.game.position.trail)

    @property
    def mouse(self) -> Cell:
        return self.game.position.mouse

    @property
    def direction(self) -> str | None:
        return direction_between(*self.game.position.walk[-2:])

    @property
    def reached(self) -> str | None:
        """The mark under the mouse."""
        mark = self.game.position.board[self.mouse]
        return None if mark == FREE else mark

    @property
    def target(self) -> Stop | None:
        """The next stop. None on an adopted board that lacks its goal."""
        position = self.game.position
        return next((Stop(position.board[cell], cell) for cell in position.stops_ahead), None)

    @property
    def waypoints(self) -> int:
        """How many waypoints have been walked."""
        position = self.game.position
        return sum(position.board[cell].isdigit() for cell in position.trail)

    @property
    def cat(self) -> Cell | None:
        return self.game.cat

    @property
    def players(self) -> list[tuple[str, int]]:
        """Names and steps, the busiest first."""
        steps = Counter(filter(None, self.game.movers)).most_common()
        return [(self.name_of(player), count) for player, count in steps]

    @property
    def members(self) -> list[str]:
        """Who is in the mail round. In a forum, who has moved in this game."""
        joined = [each for each in self.context.members if each.has_joined]
        if not joined and self.thread.game:
            return [name for name, _ in self.players]
        return [self._shown(each.name, each.player) for each in joined]

    @property
    def guests(self) -> list[str]:
        invited = (each for each in self.context.members if not each.has_joined)
        return [self._shown(each.name, each.player) for each in invited if each.name]

    @property
    def unnamed_guests(self) -> int:
        return sum(not each.has_joined and not each.name for each in self.context.members)

    @property
    def scores(self) -> list[Score]:
        best = self.context.scores[:LISTED_PLAYERS]
        return [score._replace(name=self._shown(score.name)) for score in best]

    @property
    def danger(self) -> Danger:
        game = self.thread.running_game
        return game.position.danger if game else self.context.rules.danger

    @property
    def winner_days(self) -> float:
        return 0 if self.thread.winner_passed else self.context.rules.winner_days

    @property
    def by_mail(self) -> bool:
        return self.context.tap_to_move is not None

    @property
    def has_round(self) -> bool:
        tap = self.context.tap_to_move
        return not tap or tap.thread_token != NO_ROUND

    @property
    def passes_on_chat(self) -> bool:
        return self.context.passes_on_chat
