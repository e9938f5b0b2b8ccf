"""A post as the judge gets it: read, and with its author looked up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import IntEnum

from propcache import cached_property

from referee.game import BEFORE_ANY_GAME, Moment, Player
from referee.reading.content import PostContent
from referee.threads.history import EarlierPost, History, PostFingerprint
from referee.threads.state import Offer, Rules, ThreadState


class Evidence(IntEnum):
    """What shows that a post belongs to the thread. Only mail can have less than the most."""

    NONE = 0
    """Nothing. The thread is the sender's likeliest, or there is none."""
    SUBJECT = 1
    BOARD = 2
    """A member's mail shows the running game."""
    CERTAIN = 3
    """It stands in the thread, answers one of its mails, carries its code, or opens it."""


@dataclass(frozen=True)
class PlayerPost:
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
    invited: bool = False
    """The author has had an invitation, and writes for the first time."""

    def is_by(self, player: Player | None) -> bool:
        return player == self.author or player in self.aliases


@dataclass(frozen=True)
class PostContext:
    thread: ThreadState
    post: PlayerPost
    history: History
    rules: Rules
    knows_position: bool = False
    """The post itself has led to the position, or answers a question about it."""

    @property
    def content(self) -> PostContent:
        return self.post.content

    @cached_property
    def answered(self) -> PostFingerprint | None:
        return self.history.post(self.post.reply_to) if self.post.reply_to else None

    @property
    def answers(self) -> Moment | None:
        """The position that the post says it answers, by its header or a code."""
        if self.answered:
            return self.answered.moment or BEFORE_ANY_GAME
        return self.post.seen

    @property
    def since_step(self) -> timedelta | None:
        """How long after the last step a forum dates the post. None in mail, and without dates."""
        changed_at = self.thread.changed_at
        if self.post.by_mail or not changed_at or changed_at.timestamp() <= 0:
            return None
        return self.post.arrived - changed_at

    @property
    def offer(self) -> Offer | None:
        """The repair that the author may accept."""
        return next((each for each in self.thread.offers if self.post.is_by(each.author)), None)

    @cached_property
    def earlier_posts(self) -> list[EarlierPost]:
        """This game's posts, newest first. A long game has hundreds, so few rulings load them."""
        return list(self._posts_of(self._game_number))

    def all_posts(self) -> Iterator[EarlierPost]:
        """The posts of every game, newest first."""
        yield from self.earlier_posts
        for number in reversed(range(self._game_number)):
            yield from self._posts_of(number)

    def on(self, thread: ThreadState) -> "PostContext":
        """The same post, after a ruling on an earlier part of it."""
        return self if thread is self.thread else replace(self, thread=thread)

    def holding(self, content: PostContent) -> "PostContext":
        """The same post, as it is understood."""
        return replace(self, post=replace(self.post, content=content))

    @property
    def _game_number(self) -> int:
        return self.thread.game.number if self.thread.game else 0

    def _posts_of(self, game: int) -> Iterator[EarlierPost]:
        """The game's posts, without this one, which may be judged anew after an edit."""
        return (post for post in self.history.of_game(game) if post.id != self.post.post_id)
