"""Replies and alerts that wait to be sent, were sent, or were set aside."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, exists, func, select

from referee.delivery.plan import Hold, Purpose
from referee.delivery.signing import with_its_code
from referee.posts import Body, Reply
from referee.replies.mentions import without_chat
from referee.store import accounts
from referee.store.database import Database
from referee.store.sql import direct
from referee.store.sql.statements import count, insert, table_of, update
from referee.store.tables import OutboxRow, SharedTextRow

_TABLE, _TEXTS = table_of(OutboxRow), table_of(SharedTextRow)
_C = _TABLE.c
_PAGE = 100
_DEAD = "Earlier mail to this address failed for good."
_IS_ALERT = _C.purpose == Purpose.ALERT


@dataclass(frozen=True)
class OutboxItem:
    id: int
    feed: str
    key: str
    purpose: Purpose
    thread_id: int | None
    recipient: str | None
    subject: str
    references: tuple[str, ...]
    bodies: tuple[Body, ...]
    """Emptied once it is sent."""
    written: datetime
    sender_name: str
    pictures: tuple[str, ...]
    shared_text: int | None
    can_unsubscribe: bool
    deferrals: int
    deferred_since: datetime | None
    retry_at: datetime | None
    error: str | None
    hold: Hold | None

    @property
    def reply(self) -> Reply:
        reply = Reply(
            self.key,
            self.bodies,
            self.written,
            self.recipient,
            self.subject,
            self.references,
            self.sender_name,
            self.pictures,
            self.can_unsubscribe,
        )
        return with_its_code(reply)


class Queue(NamedTuple):
    """The replies that wait for one recipient in one thread. They leave in order."""

    recipient: str | None
    length: int
    oldest: datetime
    deferred_since: datetime | None


def _is_unsent(feed: object) -> Any:
    return and_(_C.feed == feed, _C.sent_at.is_(None), ~_C.set_aside)


def _is_pending(feed: object) -> Any:
    return _is_unsent(feed) & _C.hold.is_(None)


_COLUMNS = {column.name: column for column in _C} | {
    name: func.coalesce(_TEXTS.c[name], _C[name]).label(name) for name in ("bodies", "pictures")
}
_ALL = (
    select(*(_COLUMNS[field.name] for field in fields(OutboxItem)))
    .select_from(_TABLE.outerjoin(_TEXTS, _TEXTS.c.id == _C.shared_text))
    .order_by(_C.id)
)
_DROP_UNUSED_TEXTS = _TEXTS.delete().where(~exists().where(_C.shared_text == _TEXTS.c.id))
_DROP_TEXT_IF_UNUSED = _DROP_UNUSED_TEXTS.where(_TEXTS.c.id == bindparam("text"))
_NEXT_PAGE = _ALL.where(_is_pending(bindparam("feed")), _C.id > bindparam("after")).limit(_PAGE)
_ALERTS, _REPLIES = _NEXT_PAGE.where(_IS_ALERT), _NEXT_PAGE.where(~_IS_ALERT)
_UNSENT_NEWS = select(_C.recipient).where(
    _C.thread_id == bindparam("thread"),
    _C.sent_at.is_(None),
    ~_C.set_aside,
    _C.purpose == Purpose.NEWS,
)


def add(
    db: Connection,
    feed: str,
    thread_id: int | None,
    purpose: Purpose,
    reply: Reply,
    shared_text: int | None = None,
    hold: Hold | None = None,
) -> None:
    values = {name: value for name, value in vars(reply).items() if name in _C}
    values["key"], values["shared_text"] = values.pop("id"), shared_text
    if shared_text:
        values |= {"bodies": (), "pictures": ()}
    insert(db, _TABLE, feed=feed, thread_id=thread_id, purpose=purpose, hold=hold, **values)


def share_text(db: Connection, reply: Reply) -> int:
    """Stores the reply's text for several, which `add` is to be given in the same transaction."""
    return insert(db, _TEXTS, bodies=reply.bodies, pictures=reply.pictures)


def pending(database: Database, feed: str, *, alerts: bool) -> Iterator[OutboxItem]:
    """Oldest first. No connection stays open while the caller sends."""
    query, after = _ALERTS if alerts else _REPLIES, 0
    while True:
        with database.reading() as db:
            page = direct.rows(db, query, feed=feed, after=after)
        yield from (OutboxItem(**row._asdict()) for row in page)
        if len(page) < _PAGE:
            return
        after = page[-1].id


def with_unsent_news(db: Connection, thread_id: int) -> set[str | None]:
    return set(db.scalars(_UNSENT_NEWS, {"thread": thread_id}))


def queues(db: Connection, feed: str, *, with_alerts: bool = False) -> list[Queue]:
    query = select(_C.recipient, func.count(), func.min(_C.written), func.min(_C.deferred_since))
    query = query.where(_is_pending(feed)).group_by(_C.thread_id, _C.recipient)
    return list(map(Queue._make, db.execute(query if with_alerts else query.where(~_IS_ALERT))))


def oldest_error(db: Connection, feed: str) -> str | None:
    query = select(_C.error).where(_is_pending(feed), _C.error.is_not(None))
    return db.scalars(query.order_by(_C.id).limit(1)).first()


def nth_last_sent(db: Connection, feed: str, n: int) -> datetime | None:
    query = select(_C.sent_at).where(_C.feed == feed, ~_IS_ALERT, _C.sent_at.is_not(None))
    return db.scalars(query.order_by(_C.sent_at.desc()).offset(n - 1).limit(1)).first()


def has_alert(db: Connection, feed: str, subject: str, since: datetime) -> bool:
    return count(db, _C.feed == feed, _IS_ALERT, _C.subject == subject, _C.written > since) > 0


def note_sent(db: Connection, item: OutboxItem, at: datetime) -> None:
    """Keeps only what caps and bounces need, and the subject by which an alert is known."""
    subject = item.subject if item.purpose is Purpose.ALERT else ""
    emptied = {"references": (), "bodies": (), "pictures": (), "sender_name": "", "error": None}
    _update(db, item, sent_at=at, subject=subject, shared_text=None, **emptied)
    if item.shared_text:
        db.execute(_DROP_TEXT_IF_UNUSED, {"text": item.shared_text})


def defer(db: Connection, item: OutboxItem, error: str, now: datetime, wait: timedelta) -> None:
    since, deferrals = item.deferred_since or now, item.deferrals + 1
    _update(db, item, error=error, deferrals=deferrals, deferred_since=since, retry_at=now + wait)


def note_error(db: Connection, item: OutboxItem, error: str) -> None:
    _update(db, item, error=error)


def make_all_due(db: Connection, feed: str) -> None:
    db.execute(_TABLE.update().where(_is_pending(feed)).values(retry_at=None))


def note_dead_address(db: Connection, feed: str, address: str) -> None:
    """Stops mail to the address until its owner writes again, and sets its replies aside."""
    if account := accounts.find(db, "mail", address):
        accounts.store(db, replace(account, bounced=True), "bounced")
        waiting = _is_unsent(feed) & (_C.recipient == address)
        replies = waiting & (_C.purpose == Purpose.REPLY)
        db.execute(_TABLE.update().where(replies).values(set_aside=True, error=_DEAD, hold=None))
        delete(db, waiting, ~_IS_ALERT)


def drop_news_to(db: Connection, address: str | None) -> None:
    """Drops what waits for the address in any feed, except the replies to its own mail."""
    unasked = _C.purpose.in_([Purpose.NEWS, Purpose.INVITATION])
    delete(db, _C.recipient == address, _C.sent_at.is_(None), unasked)


def set_aside(db: Connection, item: OutboxItem, error: str) -> None:
    _update(db, item, error=error, set_aside=True)


def all_set_aside(db: Connection, only: int | None = None) -> list[OutboxItem]:
    query = _ALL.where(_C.set_aside) if only is None else _ALL.where(_C.set_aside, _C.id == only)
    return [OutboxItem(**row._asdict()) for row in db.execute(query)]


def waiting(db: Connection) -> list[OutboxItem]:
    """Of all feeds, oldest first."""
    query = _ALL.where(_C.sent_at.is_(None), ~_C.set_aside)
    return [OutboxItem(**row._asdict()) for row in db.execute(query)]


def count_set_aside(db: Connection, feed: str) -> int:
    return count(db, _C.feed == feed, _C.set_aside)


def retry(db: Connection, item: OutboxItem) -> None:
    _update(db, item, set_aside=False, deferrals=0, deferred_since=None, retry_at=None, error=None)


def drop(db: Connection, item: OutboxItem) -> None:
    delete(db, _C.id == item.id)


def expire_chat(db: Connection, before: datetime) -> None:
    """Takes players' words out of old replies that are still unsent."""
    for row in db.execute(_ALL.where(_C.sent_at.is_(None), _C.written < before)).all():
        item = OutboxItem(**row._asdict())
        bodies = tuple(replace(body, content=without_chat(body.content)) for body in item.bodies)
        if bodies != item.bodies and item.shared_text:
            update(db, _TEXTS, {"id": item.shared_text}, bodies=bodies)
        elif bodies != item.bodies:
            _update(db, item, bodies=bodies)


def drop_unused_texts(db: Connection) -> None:
    db.execute(_DROP_UNUSED_TEXTS)


def delete(db: Connection, *conditions: Any) -> int:
    """Returns how many rows were deleted."""
    deleted = db.execute(_TABLE.delete().where(*conditions)).rowcount
    drop_unused_texts(db)
    return deleted


def _update(db: Connection, item: OutboxItem, **values: object) -> None:
    """Updates by id and key: the row may have been dropped, and SQLite reuses ids."""
    update(db, _TABLE, {"id": item.id, "key": item.key}, **values)
