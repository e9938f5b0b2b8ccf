"""What goes into matching, a post and its thread, and what comes out: the intended step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum, StrEnum

from referee.game import BEFORE_ANY_GAME, Cell, Direction, Moment, Player
from referee.reading.content import PostContent
from referee.reading.doubts import Doubt, gravest
from referee.threads.history import EarlierPost, History, PostFingerprint
from referee.threads.state import Rules, ThreadState


class Evidence(IntEnum):
    """What shows that a post belongs to the thread. Only mail can have less than the most."""

    NONE = 0
    """Nothing. The thread is the sender's likeliest, or there is none."""
    SUBJECT = 1
    BOARD = 2
    """A member's mail shows the running game."""
    CERTAIN = 3
    """The post stands in the thread, answers one of its mails, carries its code, or opens it."""


@dataclass(frozen=True)
class PlayerPost:
    """A post as the judge gets it: read, and with its author looked up."""

    post_id: str
    author: Player
    arrived: datetime
    content: PostContent
    reply_to: str | None = None
    """The id of the answered post, which the history may not know."""
    by_mail: bool = False
    """In mail the quoted post is the answered one; in a forum the quote must tell."""
    delivered: Moment | None = None
    """The newest position that a reply had brought to the thread when the post was written."""
    seen: Moment | None = None
    """The position that the writer is known to have seen, if the answered post is unknown."""
    aliases: frozenset[Player] = frozenset()
    """The author's other accounts."""
    moderator: bool = False
    evidence: Evidence = Evidence.CERTAIN
    proven: bool = True
    """Nobody else can have written it: it has a code to the author's address, or a DMARC pass."""
    opened_round: bool = False
    """The author has opened this mail round."""
    is_joining: bool = False
    """The author writes for the first time, after an invitation or with the round's code."""
    to_referee_alone: bool = False
    """It is a member's mail that goes to nobody else, so all in it is meant for the referee."""
    on_list: bool = False
    """The round is played on a mailing list."""

    @property
    def accounts(self) -> frozenset[Player]:
        return self.aliases | {self.author}

    def is_by(self, player: Player | None) -> bool:
        return player in self.accounts

    def may_replace(self, thread: ThreadState) -> bool:
        """Whether the thread's game is no reason to refuse the author a new one."""
        return (
            thread.takes_new_board
            or thread.may_be_swapped_by(self.accounts)
            or thread.is_abandoned(self.arrived)
        )


class EarlierPosts:
    """A thread's posts, without the one that is judged, which is among them after an edit.

    A long game has hundreds of posts and few rulings need them, so a game's are loaded on demand.
    """

    def __init__(self, history: History, judged_id: str) -> None:
        self._history, self._judged_id = history, judged_id
        self._by_game: dict[int, list[EarlierPost]] = {}

    def named(self, post_id: str) -> PostFingerprint | None:
        return self._history.post(post_id)

    def of_current_game(self, thread: ThreadState) -> list[EarlierPost]:
        """The posts of the thread's running or last game, newest first."""
        return self._of_game(thread.game.number if thread.game else 0)

    def of_all_games(self, thread: ThreadState) -> Iterator[EarlierPost]:
        """The posts of every game, newest first."""
        for number in range(thread.game.number if thread.game else 0, -1, -1):
            yield from self._of_game(number)

    def _of_game(self, number: int) -> list[EarlierPost]:
        if number not in self._by_game:
            posts = self._history.of_game(number)
            self._by_game[number] = [post for post in posts if post.id != self._judged_id]
        return self._by_game[number]


@dataclass(frozen=True)
class PostContext:
    """A post, and the record that it is judged by."""

    thread: ThreadState
    post: PlayerPost
    rules: Rules
    earlier: EarlierPosts
    answered: PostFingerprint | None
    """The post that this one replies to, if the thread knows it."""
    answers: Moment | None
    """The position that the post says it answers, by its header or a code."""
    knows_position: bool
    """The post itself has led to the position, or answers a question about it."""

    @property
    def content(self) -> PostContent:
        return self.post.content

    def on(self, thread: ThreadState) -> "PostContext":
        """The same post in another state of the thread, with which it is not yet compared."""
        return PostContext(
            thread,
            self.post,
            self.rules,
            self.earlier,
            self.answered,
            self.answers,
            self.knows_position,
        )


def context_of(
    thread: ThreadState, post: PlayerPost, history: History, rules: Rules
) -> PostContext:
    """Looks up what the post answers."""
    answered = history.post(post.reply_to) if post.reply_to else None
    answers = (answered.moment or BEFORE_ANY_GAME) if answered else post.seen
    earlier = EarlierPosts(history, post.post_id)
    return PostContext(thread, post, rules, earlier, answered, answers, knows_position=False)


class Trouble(StrEnum):
    """Why no step can be read from a board."""

    PICTURE = "picture"
    GARBLED = "garbled"
    FAULTY_ROWS = "faulty_rows"
    AMBIGUOUS = "ambiguous"
    TOO_LARGE = "too_large"


@dataclass(frozen=True)
class IntendedStep:
    """What a player tried to do, as read from a board or a word, before it is ruled on."""

    cells: tuple[Cell, ...] = ()
    """The cells stepped on: one, if all is well."""
    directions: tuple[Direction, ...] = ()
    """The words that the step was made with."""
    on_board: bool = False
    """The post shows the step on a board."""
    on_finished_board: bool = False
    trouble: Trouble | None = None
    stale: bool = False
    seen_step: int | None = None
    """For a stale step: the step of the running game that it builds on."""
    faulty_rows: tuple[int, ...] = ()
    misled: bool = False
    """The step is deadly or illegal, but the faults of the copy hid that."""
    doubt: Doubt | None = None
    """Why the step is less than certain."""

    def doubted(self, doubt: Doubt | None) -> "IntendedStep":
        """The step with this doubt, unless its own doubt is as grave."""
        return replace(self, doubt=gravest(self.doubt, doubt)) if doubt else self
