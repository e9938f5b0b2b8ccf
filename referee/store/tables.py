"""The tables. A change here, or to a value stored as JSON, needs a migration."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import Column, Enum, Index, Integer, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from referee.game import Cell, Game, Player
from referee.judging.rulings import Verdict
from referee.posts import Body, Markup, Post
from referee.store.columns import json_field
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState


def _word_field(words: type[StrEnum], **options: Any) -> Any:
    """Stored as plain text, so that a new word needs no migration."""
    column = Enum(words, native_enum=False, length=20, values_callable=lambda _: list(words))
    return Field(sa_type=column, **options)


def _serial() -> Any:
    """A key that the database gives out when the row is flushed."""
    return Field(default=None, primary_key=True)


class CatchingUp(StrEnum):
    """Why posts are followed in silence rather than judged."""

    ADOPTING = "adopting"
    AFTER_GAP = "after_gap"
    UNCLEAR = "unclear"


class FeedRow(SQLModel, table=True):
    __tablename__ = "feed"

    name: str = Field(primary_key=True)
    first_polled: datetime
    cursor: str | None = None
    catching_up: CatchingUp | None = _word_field(CatchingUp, default=None)
    unfinished_polls: int = 0
    """How many in a row began to take in posts and never came to their end."""


class Duty(StrEnum):
    POLLING = "polling"
    SENDING = "sending"
    ALERTING = "alerting"


class HealthRow(SQLModel, table=True):
    __tablename__ = "health"

    feed: str = Field(primary_key=True)
    duty: Duty = _word_field(Duty, primary_key=True)
    worked_at: datetime | None = None
    failing_since: datetime | None = None
    failures: int = 0
    error: str | None = None
    reported: bool = False
    retry_at: datetime | None = None
    """The worker's own backoff, which a restart cuts short."""
    busy_until: datetime | None = None
    """The wait that the server asked for, which a restart does not."""


class AccountRow(SQLModel, table=True):
    __tablename__ = "account"
    __table_args__ = (UniqueConstraint("realm", "handle", name="account_handle"),)

    id: Player = Field(default_factory=lambda: secrets.token_hex(5), primary_key=True)
    realm: str
    handle: str | None
    """The address or user name; None once the person is forgotten."""
    name: str
    person: str | None = Field(default=None, index=True)
    """The same for all accounts that are declared to be one person."""
    blocked: bool = False
    stopped: bool = False
    bounced: bool = False

    @property
    def takes_mail(self) -> bool:
        """Whether the referee may write without having been written to."""
        return bool(self.handle) and not (self.blocked or self.stopped or self.bounced)


_version = Column("version", Integer, nullable=False)


class ThreadRow(SQLModel, table=True):
    __tablename__ = "thread"
    __table_args__ = (
        Index("thread_behind", "feed", "catching_up"),
        Index("thread_due", "feed", "due_at"),
        Index("thread_news", "feed", "has_news"),
        Index("thread_opener", "opened_by", "opened"),
    )
    # An update of a row that somebody else has changed since it was read raises StaleDataError.
    __mapper_args__: ClassVar = {"version_id_col": _version, "version_id_generator": False}

    id: int = _serial()
    feed: str
    token: str = Field(default_factory=lambda: secrets.token_hex(10), unique=True)
    """Unguessable. It names the thread in tap-to-move links and in its page's address."""
    opened: datetime
    opened_by: Player | None = None
    active_at: datetime
    subject: str = ""
    references: tuple[str, ...] = json_field(tuple[str, ...], default=())
    mailing_list: str | None = None
    state: ThreadState = json_field(ThreadState, default=ThreadState())
    version: int = Field(default=0, sa_column=_version)
    due_at: datetime | None = None
    has_news: bool = False
    catching_up: CatchingUp | None = _word_field(CatchingUp, default=None)


class MemberRow(SQLModel, table=True):
    """Somebody who has written in a mail thread, or was put on Cc there."""

    __tablename__ = "member"
    __table_args__ = (Index("member_inviter", "invited_by", "since"),)

    thread_id: int = Field(foreign_key="thread.id", primary_key=True)
    account_id: Player = Field(foreign_key="account.id", primary_key=True, index=True)
    since: datetime
    joined: bool = False
    invited_by: Player | None = None
    heard: int = 0
    """The thread's version in the last mail to this member; 0 before any."""
    references: tuple[str, ...] = json_field(tuple[str, ...], default=())
    """Lead to a mail that this member has, so that news lands in the same conversation."""


_unexpired = text("content IS NOT NULL")


class PostRow(SQLModel, table=True):
    """A player's post, or a reply of the referee's."""

    __tablename__ = "post"
    __table_args__ = (
        UniqueConstraint("feed", "key", name="post_key"),
        Index("post_game", "thread_id", "game"),
        Index("post_parent", "feed", "reply_to"),
        Index("post_expiry", "arrived", sqlite_where=_unexpired, postgresql_where=_unexpired),
    )

    id: int = _serial()
    feed: str
    key: str
    """The channel's id for it."""
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    account_id: Player | None = Field(default=None, foreign_key="account.id")
    arrived: datetime
    reply_to: str | None = None
    url: str | None = None
    game: int = 0
    shown: PostFingerprint = json_field(PostFingerprint)
    shown_at: datetime | None = None
    """When the thread got to see the position after this post."""
    editable: str | None = None
    """A digest of what was read from a refused or ignored forum post."""
    wording: str | None = None
    """A digest of a forum post's text as it was last read."""
    content: Post | None = json_field(Post, default=None)
    """None once it has expired."""


class RulingRow(SQLModel, table=True):
    __tablename__ = "ruling"
    __table_args__ = (
        Index("ruling_author", "account_id", "at"),
        Index("ruling_game", "thread_id", "game_number"),
    )

    id: int = _serial()
    feed: str
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    post_id: int | None = Field(default=None, foreign_key="post.id", index=True)
    account_id: Player | None = Field(default=None, foreign_key="account.id")
    maintainer: str | None = None
    at: datetime
    verdict: Verdict = _word_field(Verdict)
    reason: str | None = None
    mouse: Cell | None = json_field(Cell, default=None)
    winnable: bool | None = None
    text: str | None = None
    game_number: int = 0
    game: Game | None = json_field(Game, default=None)
    """The game after the ruling, where the ruling changed it."""


class NewsRow(SQLModel, table=True):
    """A passage that waits for the end of the poll, to go out together with others."""

    __tablename__ = "news"

    id: int = _serial()
    thread_id: int = Field(foreign_key="thread.id", index=True)
    version: int
    passage: dict[Markup, str] = json_field(dict[Markup, str])


class Purpose(StrEnum):
    REPLY = "reply"
    NEWS = "news"
    INVITATION = "invitation"
    ALERT = "alert"


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        Index("outbox_queue", "feed", "sent_at", "id"),
        Index("outbox_thread", "thread_id", "recipient", "sent_at"),
    )

    id: int = _serial()
    feed: str
    key: str
    """The Message-ID or marker."""
    purpose: Purpose = _word_field(Purpose)
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    recipient: str | None = None
    subject: str = ""
    references: tuple[str, ...] = json_field(tuple[str, ...], default=())
    bodies: tuple[Body, ...] = json_field(tuple[Body, ...])
    """Emptied once it is sent."""
    written: datetime
    sent_at: datetime | None = None
    deferrals: int = 0
    deferred_since: datetime | None = None
    retry_at: datetime | None = None
    error: str | None = None
    set_aside: bool = False


class AsideRow(SQLModel, table=True):
    """A post that could not be judged, as it arrived."""

    __tablename__ = "aside"
    __table_args__ = (UniqueConstraint("feed", "digest", name="aside_digest"),)

    id: int = _serial()
    feed: str
    digest: str
    raw: bytes | None
    """None once it is dropped. The row stays, or a forum would bring the post back."""
    arrived: datetime
    too_large: bool = False
    error: str
    retry: bool = False
