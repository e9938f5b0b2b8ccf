"""What the worker knows of a feed, and what passes between judging a post and telling of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Self

from referee.game import Moment, Player
from referee.judging.judgement import Judgement
from referee.matching.context import Evidence
from referee.posts import Post
from referee.replies import Writer
from referee.replies.template_facts import Reader
from referee.settings.common import FeedSettings
from referee.settings.loading import AnyFeed, Maintainer, Settings
from referee.settings.mail import MailFeed
from referee.store.database import Database
from referee.store.tables import Account, Hold, News, Purpose, Thread


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class FeedContext:
    settings: FeedSettings
    database: Database
    writer: Writer
    is_mail: bool = False
    """Its posts are mails, live or saved, and form many threads. Any other feed is one thread."""
    site: str | None = None
    """The address of the web pages."""
    maintainer: Maintainer | None = None
    now: Callable[[], datetime] = utc_now
    is_restoring: bool = False
    """Replies are worded and recorded, and none is sent: they were before the restore."""

    @classmethod
    def of(
        cls,
        settings: Settings,
        feed: AnyFeed,
        database: Database,
        now: Callable[[], datetime] = utc_now,
    ) -> Self:
        writer, is_mail = Writer(feed.language, feed.templates), isinstance(feed, MailFeed)
        site = settings.web.site if settings.web else None
        return cls(feed, database, writer, is_mail, site, settings.maintainer, now)

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def mailbox(self) -> MailFeed | None:
        """The settings of a live mailbox, where anybody can forge a sender."""
        return self.settings if isinstance(self.settings, MailFeed) else None

    def restoring(self, at: datetime) -> Self:
        """The feed as it does again, in silence, what it did at that time."""
        return replace(self, now=lambda: at, is_restoring=True)


@dataclass(frozen=True)
class Placement:
    """Which thread a post belongs to, and what it proves."""

    thread: Thread | None = None
    """None if the post opens one, or belongs to none."""
    evidence: Evidence = Evidence.CERTAIN
    seen: Moment | None = None
    """The position that the mail's code names."""
    games: tuple[Thread, ...] = ()
    """For a mail of no round: the sender's rounds that it may be meant for."""
    may_open_round: bool = False
    """It is a winner's new board, which may as well be meant for a round of its own."""
    stops: Account | None = None
    """The member whose mail it ends with a `!stop` from outside the round."""

    @property
    def is_shown(self) -> bool:
        """Whether the post shows that it belongs to a known thread."""
        return bool(self.thread) and self.evidence is not Evidence.NONE

    @property
    def opens_thread(self) -> bool:
        return not self.thread and self.evidence is Evidence.CERTAIN


@dataclass(frozen=True)
class Event:
    """A judgement and its cause: a post, a maintainer, or else the clock."""

    judgement: Judgement
    post: Post | None = None
    author: Account | None = None
    maintainer: str | None = None
    placement: Placement = Placement()
    proven: bool = False
    """Nobody but its author can have written the post."""
    chat: str = ""
    """What the post asks to have passed on."""
    name: str = ""
    """What the author asks to be called."""
    quiet: bool = False
    """It is recorded, and nobody is told or invited."""
    muted: bool = False
    """The author gets no reply. The others still hear of what concerns them."""

    @property
    def is_turned_away(self) -> bool:
        """Whether the author is muted and the post concerns nobody else. It joins no round."""
        return self.muted and self.judgement.public().silent

    @property
    def needs_reply(self) -> bool:
        return not (self.quiet or self.judgement.silent or self.is_turned_away)

    def as_news(self, thread: Thread, part: Judgement | None = None, **facts: Any) -> News:
        return News.of(
            part or self.judgement,
            thread.version,
            author=self.author.id if self.author else None,
            maintainer=self.maintainer,
            url=self.post.url if self.post else None,
            **facts,
        )


@dataclass(frozen=True)
class Message:
    """One mail or post, not yet in words."""

    purpose: Purpose
    recipient: str | None
    """None in a forum."""
    references: tuple[str, ...]
    news: tuple[News, ...] = ()
    reader: Reader | None = None
    """None in a forum."""
    subject: str = ""
    """In place of the thread's."""
    chat_from: int | None = None
    """It passes on the chat of the news from this version on. None: no chat."""
    inviter: Player | None = None
    hold: Hold | None = None

    @property
    def is_milestone(self) -> bool:
        return any(each.is_milestone for each in self.news)
