"""The rows, which are the model.

A change here, or to a value stored as JSON, needs a migration: see docs/architecture.md.
"""

import secrets
from dataclasses import replace
from datetime import datetime
from enum import StrEnum
from typing import Any, Self, get_args

from sqlalchemy import Column, Index, Integer, UniqueConstraint, false, text, true
from sqlmodel import Field, Relationship, SQLModel

from referee.game import Cell, Game, Player
from referee.judging.judgement import Judgement, Newcomer, Remark
from referee.judging.rulings import Ruling, Verdict
from referee.posts import Body, Markup, Post, RawPost, Reply
from referee.reading.codes import NO_ROUND
from referee.store.columns import json_field, strings_field, variants_field, word_field
from referee.threads.history import PostFingerprint
from referee.threads.state import PlayersView, ThreadState


def _serial() -> Any:
    """A key that the database gives out when the row is flushed."""
    return Field(default=None, primary_key=True)


def _added(default: object, in_old_rows: object) -> Any:
    return Field(default=default, sa_column_kwargs={"server_default": in_old_rows})


def _partial_index(name: str, *columns: str, where: str) -> Index:
    return Index(name, *columns, sqlite_where=text(where), postgresql_where=text(where))


def _versioned_by(column: Column[int]) -> dict[str, object]:
    """An update fails if the row's version has changed since it was read. We count it up."""
    return {"version_id_col": column, "version_id_generator": False}


def _final_subclasses(kind: type) -> list[type]:
    children: list[type] = kind.__subclasses__()
    return [final for child in children for final in _final_subclasses(child)] or [kind]


# People and their threads


class CatchingUp(StrEnum):
    """Why a feed or a thread is behind, so that its posts get no replies for now."""

    ADOPTING = "adopting"
    AFTER_GAP = "after_gap"
    UNCLEAR = "unclear"
    RESTORING = "restoring"


_ACCOUNT_VERSION = Column("version", Integer, nullable=False, server_default="0")


class Account(SQLModel, table=True):
    __tablename__ = "account"
    __table_args__ = (
        UniqueConstraint("realm", "handle", name="account_handle"),
        Index("account_number", "realm", "number", unique=True),
    )
    __mapper_args__ = _versioned_by(_ACCOUNT_VERSION)

    id: Player = Field(default_factory=lambda: secrets.token_hex(5), primary_key=True)
    version: int = Field(default=0, sa_column=_ACCOUNT_VERSION)
    realm: str
    """`mail`, or a forum's host."""
    handle: str | None
    """The address or user name; None once the person is forgotten."""
    mailbox: str | None = Field(default=None, index=True)
    """The address without a `+tag`, which blocks and caps go by. None in a forum."""
    name: str
    number: str | None = None
    """A forum's number for the member."""
    person: str | None = Field(default=None, index=True)
    """The same for all accounts that are declared to be one person."""
    blocked: bool = False
    stopped: bool = False
    bounced: bool = False
    daily: bool = _added(False, false())
    """Wants one mail of news a day."""
    proven: bool = _added(False, false())
    """The address has shown that it gets the referee's mail, or has passed DMARC."""
    is_player: bool = _added(False, false())
    """It has made a step or shown its own code, so its replies need none of the feed's budget."""

    @property
    def takes_mail(self) -> bool:
        """Whether the referee may write without having been written to."""
        return bool(self.handle) and not (self.blocked or self.stopped or self.bounced)


class OptOut(SQLModel, table=True):
    """What is left of a forgotten account that was blocked, or had said `!stop`."""

    __tablename__ = "opt_out"

    checksum: str = Field(primary_key=True)


class Member(SQLModel, table=True):
    """Somebody who has written in a mail thread (`joined`), or was put on Cc there."""

    __tablename__ = "member"
    __table_args__ = (
        Index("member_account", "account_id", "joined", "thread_id"),
        _partial_index("member_inviter", "invited_by", "since", where="invited_by IS NOT NULL"),
    )

    thread_id: int = Field(default=None, foreign_key="thread.id", primary_key=True)
    account_id: Player = Field(foreign_key="account.id", primary_key=True)
    account: Account = Relationship(sa_relationship_kwargs={"lazy": "joined"})
    name: str = _added("", "")
    """In this thread, where a namesake is `Anna (2)`. Until they join, what the host wrote."""
    chose_name: bool = _added(False, false())
    """By `!name`. Then the name in `From` no longer counts."""
    since: datetime
    invited_by: Player | None = None
    joined: bool = False
    joined_in: int = _added(0, "0")
    """The thread's version after the post with which the member joined."""
    heard: int = 0
    """The thread's version in the last mail to this member; 0 before any."""
    references: tuple[str, ...] = strings_field()
    """Lead to a mail that this member has, so that news lands in the same conversation."""
    wrote_at: datetime | None = None
    mailed_at: datetime | None = None
    told_of_chat: datetime | None = None
    """When a mail explained `!say`."""
    not_invited: tuple[str, ...] = strings_field(sa_column_kwargs={"server_default": "[]"})
    """Checksums of the addresses of which this member was told that they get no invitation."""


_THREAD_VERSION = Column("version", Integer, nullable=False)


class Thread(SQLModel, table=True):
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
    __mapper_args__ = _versioned_by(_THREAD_VERSION)

    id: int = _serial()
    version: int = Field(default=0, sa_column=_THREAD_VERSION)
    feed: str
    token: str = Field(unique=True)
    """Unguessable. It names the thread in codes and in its page's address."""
    opened: datetime
    opened_by: Player | None = None
    active_at: datetime
    subject: str = ""
    references: tuple[str, ...] = strings_field()
    mailing_list: str | None = None
    state: ThreadState = json_field(ThreadState, default=ThreadState())
    due_at: datetime | None = None
    """When the clock next has something to say."""
    has_news: bool = False
    """Somebody is to get a mail or post of stored news."""
    news_waits_until: datetime | None = None
    """Until then it is only for members who have had their mail of the day."""
    catching_up: CatchingUp | None = word_field(CatchingUp, default=None)
    players_view: PlayersView | None = json_field(PlayersView, default=None)
    """It counts only while a forum has yet to get the referee's reply."""
    members: list[Member] = Relationship(sa_relationship_kwargs={"cascade": "all, delete-orphan"})

    @property
    def is_round(self) -> bool:
        """False for the stand-in that a mail of no round is answered in. That is never stored."""
        return self.token != NO_ROUND

    def member(self, account: Account) -> Member | None:
        return next((each for each in self.members if each.account_id == account.id), None)


# What was posted, and what was ruled


class StoredPost(SQLModel, table=True):
    """A player's post or the referee's reply. All but its `content` outlives `keep_days`."""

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
    """The channel's id for the post."""
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    proves_thread: bool = _added(True, true())
    """Whoever answers it is in its thread. Not so if a forger could have placed it there."""
    account_id: Player | None = Field(default=None, foreign_key="account.id")
    """None for a reply as the referee wrote it."""
    arrived: datetime
    reply_to: str | None = None
    url: str | None = None
    game: int = 0
    """The number of the fingerprint's game."""
    fingerprint: PostFingerprint = json_field(
        PostFingerprint, default=PostFingerprint(), sa_column_kwargs={"name": "shown"}
    )
    copy_of: int | None = None
    """The same reply to another reader, which has `fingerprint` and `shown_at` for all of them."""
    shown_at: datetime | None = None
    """When the thread got to see the position after it."""
    text_digest: str | None = Field(default=None, sa_column_kwargs={"name": "wording"})
    """Of a forum post's text as it was last read."""
    content_digest: str | None = Field(default=None, sa_column_kwargs={"name": "editable"})
    """Of what was read from it, if an edit can still have it judged anew."""
    content: Post | None = json_field(Post, default=None)

    def set_fingerprint(self, fingerprint: PostFingerprint) -> None:
        self.fingerprint = fingerprint
        self.game = fingerprint.moment.game if fingerprint.moment else 0


class StoredRuling(SQLModel, table=True):
    __tablename__ = "ruling"
    __table_args__ = (
        Index("ruling_author", "account_id", "at"),
        Index("ruling_game", "thread_id", "game_number"),
    )

    id: int = _serial()
    feed: str
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    post_id: int | None = Field(default=None, foreign_key="post.id", index=True)
    post: StoredPost | None = Relationship()
    account_id: Player | None = Field(default=None, foreign_key="account.id")
    account: Account | None = Relationship()
    maintainer: str | None = None
    at: datetime
    verdict: Verdict = word_field(Verdict)
    reason: str | None = None
    mouse: Cell | None = json_field(Cell, default=None)
    winnable: bool | None = None
    text: str | None = None
    """The reply, as plain text."""
    game_number: int = 0
    game: Game | None = json_field(Game, default=None)
    """The game after the ruling, where the ruling changed it."""

    @property
    def post_key(self) -> str | None:
        return self.post.key if self.post else None

    @property
    def url(self) -> str | None:
        return self.post.url if self.post else None

    @property
    def author(self) -> str | None:
        """The maintainer's name, or the player's address or user name."""
        return self.maintainer or (self.account.handle if self.account else None)


class Tally(SQLModel, table=True):
    """A player's score in a thread's finished games."""

    __tablename__ = "score"
    __table_args__ = (UniqueConstraint("thread_id", "account_id", name="score_player"),)

    id: int = _serial()
    thread_id: int = Field(foreign_key="thread.id")
    account_id: Player
    last_game: int = 0
    wins: int = 0
    steps: int = 0
    losses: int = 0
    boards: int = 0


class SetAsidePost(SQLModel, table=True):
    """A post that could not be judged. It is kept whole, until a maintainer retries or drops it."""

    __tablename__ = "aside"
    __table_args__ = (UniqueConstraint("feed", "digest", name="aside_digest"),)

    id: int = _serial()
    feed: str
    digest: str
    raw: bytes | None
    """None once it is dropped. The digest stays, since a forum brings the post again."""
    arrived: datetime
    too_large: bool = False
    is_junk: bool = _added(False, false())
    error: str
    retry: bool = False

    @property
    def raw_post(self) -> RawPost:
        return RawPost(self.raw or b"", self.arrived, self.too_large, self.is_junk)


class Attempt(SQLModel, table=True):
    """The worker has begun to take in the post, and has not finished."""

    __tablename__ = "attempt"

    feed: str = Field(primary_key=True)
    digest: str = Field(primary_key=True)
    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})


# What is to be told


class News(SQLModel, table=True):
    """A judgement that somebody has yet to hear of. It is put into words only when it is sent."""

    __tablename__ = "news"
    __table_args__ = (Index("news_version", "thread_id", "version"),)

    id: int = _serial()
    thread_id: int = Field(default=None, foreign_key="thread.id")
    thread: Thread = Relationship()
    version: int
    """The thread's, after the judgement."""
    is_essential: bool = Field(sa_column_kwargs={"name": "is_milestone", "server_default": true()})
    """It is told however many steps follow: a start, an end, or who has joined."""
    state: ThreadState | None = json_field(ThreadState, default=None)
    rulings: tuple[Ruling, ...] = variants_field(*_final_subclasses(Ruling))
    remarks: tuple[Remark, ...] = variants_field(*get_args(Remark))
    passage: dict[Markup, str] | None = json_field(dict[Markup, str], default=None)
    """The first release stored the words instead of the judgement."""
    author: Player | None = None
    maintainer: str | None = None
    url: str | None = None
    """Of the post."""
    chat: str | None = None
    """What the author wrote after `!say`."""
    written: datetime | None = None
    """When the chat arrived. It expires with its post."""
    worded_at: datetime | None = None
    """When it went into a forum's reply. It is kept in case that reply must be worded anew."""

    @classmethod
    def of(cls, judgement: Judgement, version: int, **facts: Any) -> Self:
        def trimmed(state: ThreadState) -> ThreadState:
            """Without what only judging needs, which is most of its size."""
            return replace(state, route=None, past=(), undone=(), reminded=(), questions=())

        return cls(
            version=version,
            is_essential=judgement.is_milestone or Newcomer() in judgement.remarks,
            state=None if judgement.silent else trimmed(judgement.thread),
            rulings=tuple(replace(each, thread=trimmed(each.thread)) for each in judgement.rulings),
            remarks=judgement.remarks,
            **facts,
        )

    @property
    def judgement(self) -> Judgement:
        return Judgement(self.state or ThreadState(), self.rulings, self.remarks)

    @property
    def is_milestone(self) -> bool:
        return bool(self.passage) or self.judgement.is_milestone

    @property
    def is_only_chat(self) -> bool:
        return not self.passage and self.judgement.silent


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


class OutboxItem(SQLModel, table=True):
    """A reply or an alert that waits, was set aside, or was sent and is only a note of that."""

    __tablename__ = "outbox"
    __table_args__ = (
        Index("outbox_queue", "feed", "sent_at", "id"),
        Index("outbox_recipient", "recipient", "written"),
        _partial_index("outbox_held", "feed", "hold", "id", where="hold IS NOT NULL"),
        _partial_index("outbox_budget", "feed", "budgeted_at", where="budgeted_at IS NOT NULL"),
        _partial_index("outbox_thread", "thread_id", where="sent_at IS NULL"),
    )

    id: int = _serial()
    feed: str
    key: str
    """The reply's id."""
    purpose: Purpose = word_field(Purpose)
    thread_id: int | None = Field(default=None, foreign_key="thread.id")
    recipient: str | None = None
    subject: str = ""
    references: tuple[str, ...] = strings_field()
    bodies: tuple[Body, ...] = json_field(tuple[Body, ...])
    written: datetime
    sender_name: str = _added("", "")
    pictures: tuple[str, ...] = strings_field(sa_column_kwargs={"server_default": "[]"})
    can_unsubscribe: bool = _added(False, false())
    hold: Hold | None = word_field(Hold, default=None)
    budgeted_at: datetime | None = None
    sent_at: datetime | None = None
    deferrals: int = 0
    deferred_since: datetime | None = None
    retry_at: datetime | None = None
    error: str | None = None
    set_aside: bool = False

    @classmethod
    def of(cls, reply: Reply, **facts: Any) -> Self:
        return cls(key=reply.id, **{name: getattr(reply, name) for name in _OF_A_REPLY}, **facts)

    @property
    def reply(self) -> Reply:
        return Reply(self.key, **{name: getattr(self, name) for name in _OF_A_REPLY})


_OF_A_REPLY = (
    "bodies",
    "written",
    "recipient",
    "subject",
    "references",
    "sender_name",
    "pictures",
    "can_unsubscribe",
)


# The feeds and the record itself


class FeedProgress(SQLModel, table=True):
    __tablename__ = "feed"

    name: str = Field(primary_key=True)
    first_polled: datetime
    cursor: str | None = None
    catching_up: CatchingUp | None = word_field(CatchingUp, default=None)
    location: str | None = None
    """Which forum thread it is: see `channels.kinds.thread_location`."""


class Duty(StrEnum):
    POLLING = "polling"
    SENDING = "sending"
    ALERTING = "alerting"
    READING_BACK = "reading back"
    """Seeing that replies by mail reach a feed's thread."""


class Health(SQLModel, table=True):
    """How one of a feed's duties is doing."""

    __tablename__ = "health"

    feed: str = Field(primary_key=True)
    duty: Duty = word_field(Duty, primary_key=True)
    worked_at: datetime | None = None
    failing_since: datetime | None = None
    failures: int = 0
    error: str | None = None
    reported: bool = False
    retry_at: datetime | None = None
    """The worker's own backoff, which a restart cuts short."""
    busy_until: datetime | None = None
    """The wait that the server asked for, which a restart does not. It is always a short one."""


class Restore(SQLModel, table=True):
    """A feed that has not been polled to its end since the record was restored."""

    __tablename__ = "restore"

    feed: str = Field(primary_key=True)
    at: datetime


class SigningKey(SQLModel, table=True):
    """The one secret key, which signs the codes."""

    __tablename__ = "signing_key"

    key: str = Field(default_factory=lambda: secrets.token_hex(32), primary_key=True)
