"""The outbox: what waits, what is held by a cap or the budget, and what an address has got."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, exists, func, select, update

from referee.posts import mailbox_of
from referee.store import accounts
from referee.store.database import Database, Session
from referee.store.tables import (
    Account,
    Hold,
    OutboxItem,
    Purpose,
    StoredPost,
    StoredRuling,
    Thread,
)

_PAGE = 100
_DEAD = "Earlier mail to this address failed for good."

_ID, _RECIPIENT, _PURPOSE = col(OutboxItem.id), col(OutboxItem.recipient), col(OutboxItem.purpose)
_WRITTEN, _SENT_AT, _HOLD = col(OutboxItem.written), col(OutboxItem.sent_at), col(OutboxItem.hold)
_IS_UNSENT = _SENT_AT.is_(None) & ~col(OutboxItem.set_aside)
_IS_PENDING = _IS_UNSENT & _HOLD.is_(None)
_IS_ALERT, _IS_INVITATION = _PURPOSE == Purpose.ALERT, _PURPOSE == Purpose.INVITATION

_NOTE = update(OutboxItem).filter_by(id=bindparam("its_id"), key=bindparam("its_key"))
_OUTDATED = select(OutboxItem).where(
    OutboxItem.thread_id == bindparam("thread"),
    _RECIPIENT.in_(bindparam("addresses")),
    _SENT_AT.is_(None),
    (_HOLD == Hold.CAP) | (_HOLD.is_not(None) & _IS_INVITATION),
)
_NTH_LAST_MAIL = (
    select(_WRITTEN)
    .where(Account.handle == _RECIPIENT, Account.mailbox == bindparam("mailbox"))
    .where(~col(Account.proven), _HOLD.is_distinct_from(Hold.CAP))
    .order_by(_WRITTEN.desc())
    .offset(bindparam("newer"))
    .limit(1)
)


class Queue(NamedTuple):
    """The replies that wait for one recipient in one thread. They leave in order."""

    recipient: str | None
    length: int
    oldest: datetime
    deferred_since: datetime | None


# Sending


def pending(database: Database, feed: str, *, alerts: bool) -> Iterator[OutboxItem]:
    """Oldest first. No session stays open while the caller sends."""
    after = 0
    while True:
        with database.session() as db:
            kind = _IS_ALERT if alerts else ~_IS_ALERT
            page = _items(db, _in(feed), _IS_PENDING, kind, after < _ID, limit=_PAGE)
        yield from page
        if len(page) < _PAGE:
            return
        after = page[-1].id


def note(db: Session, item: OutboxItem, **columns: object) -> None:
    """Updates an item that was read earlier. It may have been dropped, and SQLite reuses ids."""
    db.connection().execute(_NOTE, {"its_id": item.id, "its_key": item.key, **columns})


def note_sent(db: Session, item: OutboxItem, at: datetime) -> None:
    """Keeps only what caps and bounces need, and the subject by which an alert is known."""
    subject = item.subject if item.purpose is Purpose.ALERT else ""
    emptied = {"references": (), "bodies": (), "pictures": (), "sender_name": "", "error": None}
    note(db, item, sent_at=at, subject=subject, **emptied)


def make_all_due(db: Session, feed: str) -> None:
    is_put_off = col(OutboxItem.retry_at).is_not(None)
    db.exec(update(OutboxItem).where(_in(feed), _IS_PENDING, is_put_off).values(retry_at=None))


def note_dead_address(db: Session, feed: str, address: str) -> None:
    """Stops mail to the address until its owner writes again, and sets its replies aside."""
    if not (account := accounts.find(db, "mail", address)):
        return
    account.bounced = True
    for item in _items(db, _in(feed), _IS_UNSENT, ~_IS_ALERT, address == _RECIPIENT):
        if item.purpose is Purpose.REPLY:
            item.set_aside, item.error, item.hold = True, _DEAD, None
        else:
            db.delete(item)


def drop_news_to(db: Session, address: str | None) -> None:
    """Drops what waits for the address in any feed, except the replies to its own mail."""
    unasked = _PURPOSE.in_([Purpose.NEWS, Purpose.INVITATION])
    for item in _items(db, address == _RECIPIENT, _SENT_AT.is_(None), unasked):
        db.delete(item)


def with_unsent_news(db: Session, thread: Thread) -> set[str | None]:
    """The recipients for whom a message of the thread's news is still in the outbox."""
    return set(db.exec(select(_RECIPIENT).where(_is_unsent_news(thread))))


def unsent_news(db: Session, thread: Thread) -> Sequence[OutboxItem]:
    return _items(db, _is_unsent_news(thread))


def note_posted(db: Session, thread: Thread, key: str, at: datetime) -> None:
    """A reply stands in the forum, so it is sent, even if the forum's answer never said so."""
    for item in _items(db, _is_unsent_news(thread), OutboxItem.key == key):
        note_sent(db, item, at)


def _is_unsent_news(thread: Thread) -> Any:
    return (col(OutboxItem.thread_id) == thread.id) & (_PURPOSE == Purpose.NEWS) & _IS_UNSENT


# Held mail


def count_held(db: Session, feed: str) -> tuple[int, datetime | None]:
    """How many mails are held, and since when the oldest is."""
    return db.exec(
        select(func.count(), func.min(_WRITTEN)).where(_in(feed), _HOLD.is_not(None))
    ).one()


def held_since_before(db: Session, feed: str, time: datetime) -> Sequence[OutboxItem]:
    return _items(db, _in(feed), _HOLD.is_not(None), time > _WRITTEN)


def past_the_cap(db: Session, feed: str) -> Sequence[OutboxItem]:
    return _items(db, _in(feed), _HOLD == Hold.CAP)


def held_for_players(db: Session, feed: str) -> Sequence[OutboxItem]:
    """The replies past the budget whose recipients have since made a step or shown their code."""
    is_player = exists().where(
        col(Account.realm) == "mail", col(Account.handle) == _RECIPIENT, col(Account.is_player)
    )
    return _items(db, _in(feed), _HOLD == Hold.BUDGET, ~_IS_INVITATION, is_player)


def past_the_budget(
    db: Session, feed: str, most: int, *, invitations: bool
) -> Sequence[OutboxItem]:
    """The oldest replies, or the oldest invitations, that wait for the budget."""
    kind = _IS_INVITATION if invitations else ~_IS_INVITATION
    return _items(db, _in(feed), _HOLD == Hold.BUDGET, kind, limit=most)


def budget_spent(db: Session, feed: str, since: datetime) -> int:
    return db.count(_in(feed), col(OutboxItem.budgeted_at) > since)


def drop_outdated(db: Session, thread: Thread, addresses: Collection[str | None]) -> None:
    """Drops the invitations and capped replies that newer mail to these addresses replaces."""
    for item in db.exec(_OUTDATED, params={"thread": thread.id, "addresses": list(addresses)}):
        db.delete(item)


# What an address has got


def nth_last_mail(db: Session, account: Account, n: int) -> datetime | None:
    """When the unproven addresses of the account's mailbox got their nth last mail."""
    return db.exec(_NTH_LAST_MAIL, params={"mailbox": account.mailbox, "newer": n - 1}).first()


def has_got(db: Session, account: Account, purpose: Purpose, since: datetime) -> bool:
    return db.count(account.handle == _RECIPIENT, since < _WRITTEN, purpose == _PURPOSE) > 0


def was_sent_after_last_post(db: Session, address: str, keys: Collection[str]) -> bool:
    """Whether one of these replies went to that mailbox, and nothing has come from there since.

    An answer to all shows our Message-ID to everybody on Cc, and a list to every subscriber.
    """
    has_posted_since = exists().where(
        col(StoredRuling.account_id) == Account.id, col(StoredRuling.post_id) > StoredPost.id
    )
    return (
        bool(keys)
        and db.count(
            _to_mailbox(mailbox_of(address)),
            col(OutboxItem.key).in_(keys),
            StoredPost.feed == OutboxItem.feed,
            StoredPost.key == OutboxItem.key,
            ~has_posted_since,
            ~exists().where(col(Thread.mailing_list) == _RECIPIENT),
        )
        > 0
    )


def nth_last_sent(db: Session, feed: str, n: int = 1) -> datetime | None:
    query = select(_SENT_AT).where(_in(feed), ~_IS_ALERT, _SENT_AT.is_not(None))
    return db.exec(query.order_by(_SENT_AT.desc()).offset(n - 1).limit(1)).first()


def last_sent_before(db: Session, feed: str, time: datetime) -> datetime | None:
    query = select(_SENT_AT).where(_in(feed), ~_IS_ALERT, time > _SENT_AT)
    return db.exec(query.order_by(_SENT_AT.desc()).limit(1)).first()


def has_alert(db: Session, feed: str, subject: str, since: datetime) -> bool:
    return db.count(_in(feed), _IS_ALERT, OutboxItem.subject == subject, since < _WRITTEN) > 0


# For maintainers


def queues(db: Session, feed: str, *, with_alerts: bool = False) -> list[Queue]:
    query = select(
        _RECIPIENT, func.count(), func.min(_WRITTEN), func.min(OutboxItem.deferred_since)
    )
    query = query.where(_in(feed), _IS_PENDING).group_by(col(OutboxItem.thread_id), _RECIPIENT)
    return list(map(Queue._make, db.exec(query if with_alerts else query.where(~_IS_ALERT))))


def oldest_error(db: Session, feed: str) -> str | None:
    failed = _items(db, _in(feed), _IS_PENDING, col(OutboxItem.error).is_not(None), limit=1)
    return failed[0].error if failed else None


def waiting(db: Session) -> Sequence[OutboxItem]:
    """What waits in all feeds, oldest first."""
    return _items(db, _IS_UNSENT)


def all_set_aside(db: Session) -> Sequence[OutboxItem]:
    return _items(db, OutboxItem.set_aside)


def count_set_aside(db: Session, feed: str) -> int:
    return db.count(_in(feed), OutboxItem.set_aside)


def _in(feed: str) -> Any:
    return OutboxItem.feed == feed


def _to_mailbox(mailbox: str | None) -> Any:
    return (col(Account.handle) == _RECIPIENT) & (col(Account.mailbox) == mailbox)


def _items(db: Session, *conditions: Any, limit: int | None = None) -> Sequence[OutboxItem]:
    return db.exec(select(OutboxItem).where(*conditions).order_by(_ID).limit(limit)).all()
