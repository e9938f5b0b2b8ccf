"""What goes into planning a delivery, and what comes out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from referee.game import Player
from referee.judging.judgement import Judgement
from referee.posts import Author, Markup, Post
from referee.replies.template_facts import Reader
from referee.threads.thread import Account, Member, Thread

CHAT_PER_MAIL = 10


@dataclass(frozen=True)
class Event:
    """A judgement and its cause: a post, a maintainer, or else the clock."""

    judgement: Judgement
    post: Post | None = None
    author: Account | None = None
    maintainer: str | None = None
    quiet: bool = False
    """It is recorded, and nobody is told or invited."""
    chat: str = ""
    """What the post says besides its step."""

    @property
    def needs_reply(self) -> bool:
        return not self.quiet and not self.judgement.silent

    def as_news(self, thread: Thread, part: Judgement | None = None) -> "News":
        author = self.author.id if self.author else None
        url = self.post.url if self.post else None
        return News(thread.version, part or self.judgement, author, self.maintainer, url=url)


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
    url: str | None = None
    """Of the post."""
    chat: str | None = None
    """What the author wrote to the other players."""
    written: datetime | None = None
    """When the chat arrived. It expires with its post."""

    @property
    def is_worth_a_message(self) -> bool:
        """Chat alone is not. It goes along with the next one."""
        return bool(self.passage) or not self.judgement.silent

    @property
    def is_milestone(self) -> bool:
        return bool(self.passage) or self.judgement.is_milestone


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
    reader: Reader | None = None
    """None in a forum."""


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
    unanswered: bool = False
    """The post gets no reply, since its own board says it all."""


class Lookup(Protocol):
    """What an audience may ask of one feed's record."""

    @property
    def now(self) -> datetime: ...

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

    def news(self, thread: Thread, *, after: int = 0, steps: int | None = None) -> Sequence[News]:
        """Oldest first: the milestones, the newest chat, and so many other steps (None: all)."""

    def with_unsent_news(self, thread: Thread) -> Collection[str | None]:
        """The recipients for whom a message of news is still in the outbox."""

    def threads_opened(self, account: Account, since: datetime) -> int: ...

    def invitations_made(self, account: Account, since: datetime) -> int: ...
