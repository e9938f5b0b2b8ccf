"""What goes into planning a delivery, and what comes out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from referee.game import Player
from referee.judging.judgement import Judgement
from referee.posts import Author, Markup, Post
from referee.threads.thread import Account, Member, Thread


@dataclass(frozen=True)
class Event:
    """A judgement and its cause: a post, a maintainer, or else the clock."""

    judgement: Judgement
    post: Post | None = None
    author: Account | None = None
    maintainer: str | None = None
    quiet: bool = False
    """It is recorded, and nobody is told or invited."""

    @property
    def needs_reply(self) -> bool:
        return not self.quiet and not self.judgement.silent

    def as_news(self, thread: Thread, part: Judgement | None = None) -> "News":
        author = self.author.id if self.author else None
        return News(thread.version, part or self.judgement, author, self.maintainer)


@dataclass(frozen=True)
class News:
    """A judgement that somebody has yet to hear of. It is put into words only when it is sent."""

    version: int
    """The thread's, after the judgement."""
    judgement: Judgement
    author: Player | None = None
    maintainer: str | None = None
    passage: Mapping[Markup, str] | None = None
    """Release 1.0 stored the words instead, and the judgement is empty."""


class Purpose(StrEnum):
    REPLY = "reply"
    NEWS = "news"
    INVITATION = "invitation"
    ALERT = "alert"


@dataclass(frozen=True)
class Message:
    purpose: Purpose
    recipient: str | None
    """None in a forum."""
    references: tuple[str, ...]
    news: tuple[News, ...] = ()
    subject: str = ""
    """In place of the thread's."""
    inviter: Player | None = None


@dataclass(frozen=True)
class Plan:
    thread: Thread
    """As it is to be stored."""
    messages: tuple[Message, ...] = ()
    members: tuple[Member, ...] = ()
    """The new and the changed ones."""
    new_news: News | None = None
    kept_news: tuple[News, ...] | None = None
    """If given, the thread's other stored news is deleted."""


class Lookup(Protocol):
    """What an audience may ask of one feed's record."""

    def only_thread(self) -> Thread | None: ...

    def thread_of_post(self, *keys: str) -> Thread | None:
        """Of the newest of these posts that is known."""

    def thread_of_token(self, token: str) -> Thread | None: ...

    def thread_of_answer_to(self, key: str) -> Thread | None: ...

    def recent_threads(self, players: Collection[Player], on_list: str | None) -> Iterable[Thread]:
        """Those with one of the players as a member, or on that list. The latest first."""

    def account(self, author: Author) -> Account:
        """A new one if the author is unknown."""

    def member(self, thread: Thread, account: Account) -> Member | None: ...

    def members(self, thread: Thread) -> Sequence[Member]: ...

    def news(self, thread: Thread, *, after: int = 0, others: int | None = None) -> Sequence[News]:
        """Oldest first: all milestones, and so many of the newest others (None: all)."""

    def with_unsent_news(self, thread: Thread) -> Collection[str | None]:
        """The recipients for whom a message of news is still in the outbox."""

    def threads_opened(self, account: Account, since: datetime) -> int: ...

    def invitations_made(self, account: Account, since: datetime) -> int: ...
