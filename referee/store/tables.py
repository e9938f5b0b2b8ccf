"""The tables. The values that the store's other modules return say what the columns mean.

A change here, or to a value stored as JSON, needs a migration: see docs/architecture.md.
"""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Any, get_args

from sqlalchemy import (
    Connection,
    Enum,
    Index,
    String,
    Table,
    UniqueConstraint,
    event,
    false,
    text,
    true,
)
from sqlmodel import Field, SQLModel

from referee.delivery.plan import Hold, Purpose
from referee.game import Cell, Game, Player
from referee.judging.judgement import Remark
from referee.judging.rulings import Ruling, Verdict
from referee.posts import Body, Markup, Post
from referee.store.sql.columns import RememberedJson, json_field, variants_field
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.threads.thread import CatchingUp


def _word_field(words: type[StrEnum], **options: Any) -> Any:
    """An enum column of plain text, so that a new word needs no migration."""
    column = Enum(words, native_enum=False, length=20, values_callable=lambda _: list(words))
    return Field(sa_type=column, **options)


def _final_subclasses(kind: type) -> list[type]:
    children: list[type] = kind.__subclasses__()
    return [final for child in children for final in _final_subclasses(child)] or [kind]


def _added_field(default: object, in_old_rows: object) -> Any:
    return Field(default=default, sa_column_kwargs={"server_default": in_old_rows})


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def _serial() -> Any:
    """A key that the database gives out when the row is flushed."""
    return Field(default=None, primary_key=True)


class KeyRow(SQLModel, table=True):
    """The one secret key, which signs the codes."""

    __tablename__ = "signing_key"

    key: str = Field(primary_key=True)


@event.listens_for(SQLModel.metadata.tables["signing_key"], "after_create")
def _make_key(table: Table, db: Connection, **_: object) -> None:
    """For a database in memory. Any other gets its key from a migration."""
    db.execute(table.insert().values(key=secrets.token_hex(32)))


class RestoreRow(SQLModel, table=True):
    """A feed that has not been polled to its end since the record was restored."""

    __tablename__ = "restore"

    feed: str = Field(primary_key=True)
    at: datetime


class OptOutRow(SQLModel, table=True):
    """What is left of a forgotten account that was blocked, or had said `!stop`."""

    __tablename__ = "opt_out"

    checksum: str = Field(primary_key=True)


class FeedRow(SQLModel, table=True):
    __tablename__ = "feed"

    name: str = Field(primary_key=True)
    first_polled: datetime
    cursor: str | None = None
    catching_up: CatchingUp | None = _word_field(CatchingUp, default=None)
    unfinished_polls: int = 0
    location: str | None = None


class HealthRow(SQLModel, table=True):
    __tablename__ = "health"

    feed: str = Field(primary_key=True)
    duty: str = Field(sa_type=String(20), primary_key=True)
    worked_at: datetime | None = None
    failing_since: datetime | None = None
    failures: int = 0
    error: str | None = None
    reported: bool = False
    retry_at: datetime | None = None
    busy_until: datetime | None = None


class AccountRow(SQLModel, table=True):
    __tablename__ = "account"
    __table_args__ = (
        UniqueConstraint("realm", "handle", name="account_handle"),
        Index("account_number", "realm", "number", unique=True),
    )

    id: Player = Field(primary_key=True)
    realm: str
    handle: str | None
    mailbox: str | None = Field(default=None, index=True)
    name: str
    number: str | None = None
    person: str | None = Field(default=None, index=True)
    blocked: bool = False
    stopped: bool = False
    bounced: bool = False
    daily: bool = _added_field(False, false())
    proven: bool = _added_field(False, false())
    is_player: bool = _added_field(False, false())


class ThreadRow(SQLModel, table=True):
    __tablename__ = "thread"
    __table_args__ = (
        _partial_index("thread_behind", "feed", "id", where="catching_up IS NOT NULL"),
        _partial_index("thread_due", "feed", "due_at", where="due_at IS NOT NULL"),
        _partial_index(
            "thread_list", "mailing_list", "active_at", where="mailing_list IS NOT NULL"
        ),
        Index("thread_news", "feed", "has_news"),
        Index("thread_opener", "opened_by", "opened"),
    )

    id: int = _serial()
    feed: str
    token: str = Field(unique=True)
    opened: datetime
    opened_by: Player | None = None
    active_at: datetime
    subject: str = ""
    references: tuple[str, ...] = json_field(tuple[str, ...], default=())
    mailing_list: str | None = None
    state: ThreadState = Field(sa_type=RememberedJson(ThreadState))
    version: int
    due_at: datetime | None = None
    has_news: bool = False
    news_waits_until: datetime | None = None
    catching_up: CatchingUp | None = _word_field(CatchingUp, default=None)


class MemberRow(SQLModel, table=True):
    __tablename__ = "member"
    __table_args__ = (
        Index("member_account", "account_id", "joined", "thread_id"),
        _partial_index("member_inviter", "invited_by", "since", where="invited_by IS NOT NULL"),
    )

    thread_id: int = Field(foreign_key="thread.id", primary_key=True)
    account_id: Player = Field(foreign_key="account.id", primary_key=True)
    since: datetime
    joined: bool = False
    invited_by: Player | None = None
    heard: int = 0
    references: tuple[str, ...] = json_field(tuple[str, ...], default=())
    wrote_at: datetime | None = None
    mailed_at: datetime | None = None
    told_of_chat: datetime | None = None
    joined_in: int = _added_field(0, "0")
    name: str = _added_field("", "")
    not_invited: tuple[str, ...] = json_field(
        tuple[str, ...], default=(), sa_column_kwargs={"server_default": "[]"}
    )


class PostRow(SQLModel, table=True):
    __tablename__ = "post"
    __table_args__ = (
        UniqueConstraint("feed", "key", name="post_key"),
        _partial_index("post_game", "thread_id", "game", "id", where="copy_of IS NULL"),
        _partial_index("post_shown", "thread_id", "game", "id", where="shown_at IS NOT NULL"),
        _partial_index("post_parent", "feed", "reply_to", where="reply_to IS NOT NULL"),
        _partial_index("post_expiry", "arrived", where="content IS NOT NULL"),
    )

    id: int = _serial()
    feed: str
    key: str
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    account_id: Player | None = Field(default=None, foreign_key="account.id")
    arrived: datetime
    reply_to: str | None = None
    url: str | None = None
    game: int = 0
    shown: PostFingerprint = json_field(PostFingerprint)
    copy_of: int | None = None
    """The same reply to another reader, which has `shown` and `shown_at` for all of them."""
    shown_at: datetime | None = None
    editable: str | None = None
    wording: str | None = None
    content: Post | None = json_field(Post, default=None)
    proves_thread: bool = _added_field(True, true())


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


class ScoreRow(SQLModel, table=True):
    __tablename__ = "score"
    __table_args__ = (UniqueConstraint("thread_id", "account_id", name="score_player"),)

    id: int = _serial()
    thread_id: int = Field(foreign_key="thread.id")
    account_id: Player
    last_game: int
    wins: int
    steps: int
    losses: int
    boards: int


class NewsRow(SQLModel, table=True):
    __tablename__ = "news"
    __table_args__ = (Index("news_version", "thread_id", "version"),)

    id: int = _serial()
    thread_id: int = Field(foreign_key="thread.id")
    version: int
    passage: dict[Markup, str] | None = json_field(dict[Markup, str])
    is_milestone: bool = Field(sa_column_kwargs={"server_default": true()})
    state: ThreadState | None = json_field(ThreadState)
    rulings: tuple[Ruling, ...] = variants_field(*_final_subclasses(Ruling))
    remarks: tuple[Remark, ...] = variants_field(*get_args(Remark))
    author: Player | None = None
    maintainer: str | None = None
    url: str | None = None
    chat: str | None = None
    written: datetime | None = None


class SharedTextRow(SQLModel, table=True):
    """What several replies in the outbox say, until the last of them has left."""

    __tablename__ = "shared_text"

    id: int = _serial()
    bodies: tuple[Body, ...] = json_field(tuple[Body, ...])
    pictures: tuple[str, ...] = json_field(tuple[str, ...])


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        Index("outbox_queue", "feed", "sent_at", "id"),
        Index("outbox_recipient", "recipient", "written"),
        _partial_index("outbox_text", "shared_text", where="shared_text IS NOT NULL"),
        _partial_index("outbox_held", "feed", "hold", "id", where="hold IS NOT NULL"),
        _partial_index("outbox_budget", "feed", "budgeted_at", where="budgeted_at IS NOT NULL"),
        _partial_index("outbox_thread", "thread_id", where="sent_at IS NULL"),
    )

    id: int = _serial()
    feed: str
    key: str
    purpose: Purpose = _word_field(Purpose)
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    recipient: str | None = None
    subject: str = ""
    references: tuple[str, ...] = json_field(tuple[str, ...], default=())
    bodies: tuple[Body, ...] = json_field(tuple[Body, ...])
    written: datetime
    sender_name: str = _added_field("", "")
    pictures: tuple[str, ...] = json_field(
        tuple[str, ...], default=(), sa_column_kwargs={"server_default": "[]"}
    )
    shared_text: int | None = None
    can_unsubscribe: bool = _added_field(False, false())
    sent_at: datetime | None = None
    deferrals: int = 0
    deferred_since: datetime | None = None
    retry_at: datetime | None = None
    error: str | None = None
    set_aside: bool = False
    hold: Hold | None = _word_field(Hold, default=None)
    budgeted_at: datetime | None = None


class AsideRow(SQLModel, table=True):
    __tablename__ = "aside"
    __table_args__ = (UniqueConstraint("feed", "digest", name="aside_digest"),)

    id: int = _serial()
    feed: str
    digest: str
    raw: bytes | None
    arrived: datetime
    too_large: bool = False
    is_junk: bool = _added_field(False, false())
    error: str
    retry: bool = False
