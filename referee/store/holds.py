"""Mail in the outbox that waits for its recipient's cap, or for the feed's budget."""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, exists, func, select

from referee.delivery.plan import Hold, Purpose
from referee.store import outbox
from referee.store.sql import direct
from referee.store.sql.statements import count, table_of
from referee.store.tables import AccountRow, OutboxRow

_TABLE = table_of(OutboxRow)
_C, _ACCOUNT = _TABLE.c, table_of(AccountRow).c
_IS_INVITATION = _C.purpose == Purpose.INVITATION
_ANY = select(_C.id).where(_C.feed == bindparam("feed"), _C.hold.is_not(None)).limit(1)
_OUTDATED = select(_C.id).where(
    _C.thread_id == bindparam("thread"),
    _C.sent_at.is_(None),
    _C.recipient == bindparam("address"),
    (_C.hold == Hold.CAP) | (_C.hold.is_not(None) & _IS_INVITATION),
)


class Waiting(NamedTuple):
    mails: int
    since: datetime | None


def any_in(db: Connection, feed: str) -> bool:
    return bool(direct.rows(db, _ANY, feed=feed))


def waiting(db: Connection, feed: str) -> Waiting:
    return Waiting(*db.execute(select(func.count(), func.min(_C.written)).where(_held(feed))).one())


def capped_addresses(db: Connection, feed: str) -> list[str]:
    return list(db.scalars(select(_C.recipient).where(_held(feed, Hold.CAP)).distinct()))


def end_cap(db: Connection, feed: str, address: str) -> None:
    """Passes the address's mail on to the budget."""
    its = _held(feed, Hold.CAP) & (_C.recipient == address)
    db.execute(_TABLE.update().where(its).values(hold=Hold.BUDGET))


def release_replies_to_players(db: Connection, feed: str, now: datetime) -> None:
    is_player = exists().where(
        _ACCOUNT.realm == "mail", _ACCOUNT.handle == _C.recipient, _ACCOUNT.is_player
    )
    free = _held(feed, Hold.BUDGET) & ~_IS_INVITATION & is_player
    db.execute(_TABLE.update().where(free).values(hold=None, written=now))


def budget_spent(db: Connection, feed: str, since: datetime) -> int:
    return count(db, _C.feed == feed, _C.budgeted_at > since)


def release(db: Connection, feed: str, most: int, now: datetime, *, invitations: bool) -> int:
    """Lets the oldest replies or invitations go at the budget's cost. Returns how many."""
    kind = _IS_INVITATION if invitations else ~_IS_INVITATION
    oldest = select(_C.id).where(_held(feed, Hold.BUDGET), kind).order_by(_C.id).limit(most)
    chosen = _TABLE.update().where(_C.id.in_(oldest.correlate(None)))
    return db.execute(chosen.values(hold=None, written=now, budgeted_at=now)).rowcount


def invited_before(db: Connection, feed: str, time: datetime) -> dict[int, set[str]]:
    """The addresses whose invitation has waited since before that time, by thread."""
    query = select(_C.thread_id, _C.recipient).where(_held(feed), _IS_INVITATION, _C.written < time)
    found: dict[int, set[str]] = {}
    for thread_id, address in db.execute(query):
        found.setdefault(thread_id, set()).add(address)
    return found


def drop_before(db: Connection, feed: str, time: datetime) -> int:
    """Returns how many mails were dropped."""
    return outbox.delete(db, _held(feed), _C.written < time)


def drop_outdated(db: Connection, thread_id: int, address: str) -> None:
    """Drops the invitation and the capped replies that a newer mail in the thread replaces."""
    if rows := direct.rows(db, _OUTDATED, thread=thread_id, address=address):
        outbox.delete(db, _C.id.in_([row.id for row in rows]))


def _held(feed: str, hold: Hold | None = None) -> Any:
    return (_C.feed == feed) & (_C.hold == hold if hold else _C.hold.is_not(None))
