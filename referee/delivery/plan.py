"""What goes into planning a delivery, and what comes out."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from referee.delivery.signing import Signer
from referee.game import Moment, Player
from referee.judging.judgement import Judgement
from referee.matching.context import Evidence
from referee.posts import Author, Markup, Post
from referee.replies.template_facts import Reader
from referee.threads.thread import Account, Member, Thread

CHAT_PER_MAIL = 10


@dataclass(frozen=True)
class Placement:
    """Which thread a post belongs to, and what it proves."""

    thread: Thread | None = None
    """None if the post opens one, or belongs to none."""
    evidence: Evidence = Evidence.CERTAIN
    seen: Moment | None = None
    """The position that the mail's code names."""
    has_own_code: bool = False
    """It has the code of a mail to its sender's address."""
    games: tuple[Thread, ...] = ()
    """For a mail of no round: the sender's rounds that it may be meant for."""
    may_open_round: bool = False
    """It is a winner's new board, which may as well be meant for a round of its own."""
    stops: Account | None = None
    """The member whose mail it ends with a `!stop` from outside the round."""


@dataclass(frozen=True)
class Event:
    """A judgement and its cause: a post, a maintainer, or else the clock."""

    judgement: Judgement
    post: Post | None = None
    author: Account | None = None
    maintainer: str | None = None
    quiet: bool = False
    """It is recorded, and nobody is told or invited."""
    placement: Placement = Placement()
    proven: bool = False
    """Nobody but its author can have written the post."""
    chat: str = ""
    """What the post asks to have passed on."""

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
    """What the author wrote after `!say`."""
    written: datetime | None = None
    """When the chat arrived. It expires with its post."""

    @property
    def is_worth_a_message(self) -> bool:
        return bool(self.passage or self.chat) or not self.judgement.silent

    @property
    def is_milestone(self) -> bool:
        return bool(self.passage) or self.judgement.is_milestone


class Purpose(StrEnum):
    REPLY = "reply"
    NEWS = "news"
    INVITATION = "invitation"
    ALERT = "alert"
    STOP_BUTTON = "stop_button"
    START_BUTTON = "start_button"


class Hold(StrEnum):
    """What a mail in the outbox waits for."""

    CAP = "cap"
    """Its recipient is unproven, and has had a day's mail."""
    BUDGET = "budget"
    """It counts against the feed's `stranger_mails_per_day`."""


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
    hold: Hold | None = None

    @property
    def is_milestone(self) -> bool:
        return any(each.is_milestone for each in self.news)


@dataclass(frozen=True)
class Plan:
    thread: Thread
    """As it is to be stored."""
    messages: tuple[Message, ...] = ()
    members: tuple[Member, ...] = ()
    """The new and the changed ones."""
    former_members: tuple[Member, ...] = ()
    """Guests whose invitation is given up."""
    new_news: News | None = None
    kept_news: tuple[News, ...] | None = None
    """If given, the thread's other stored news is deleted."""
    unanswered: bool = False
    """The post gets no reply, since its own board says it all."""


class Lookup(Protocol):
    """What an audience may ask of one feed's record."""

    @property
    def now(self) -> datetime: ...

    @property
    def signer(self) -> Signer: ...

    def only_thread(self) -> Thread | None: ...

    def thread_of_post(self, *post_ids: str) -> Thread | None:
        """Of the newest of these posts that is known, and was certain to belong there."""

    def thread_of_token(self, token: str) -> Thread | None: ...

    def thread_of_answer_to(self, key: str) -> Thread | None: ...

    def recent_threads(self, players: Collection[Player], on_list: str | None) -> Iterable[Thread]:
        """Those with one of the players as a member, or on that list. The latest first."""

    def latest_threads(self) -> Iterable[Thread]: ...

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

    def invitations_got(self, account: Account, since: datetime) -> int: ...

    def nth_last_mail(self, account: Account, n: int) -> datetime | None:
        """When the unproven addresses of its mailbox got their nth last mail."""

    def has_got(self, account: Account, purpose: Purpose, since: datetime) -> bool: ...

    def has_stopped_mailbox(self, account: Account) -> bool:
        """Whether it is `anna+x@`, unproven, and `anna@` has said `!stop`."""
