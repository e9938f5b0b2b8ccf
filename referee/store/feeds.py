"""How far each feed has been read, and whether its duties work."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Connection, bindparam, select

from referee.game import Player
from referee.store.sql.statements import save, select_as, table_of, update
from referee.store.tables import FeedRow, HealthRow, OutboxRow, RestoreRow, RulingRow
from referee.threads.thread import CatchingUp

_FEEDS, _HEALTH, _RESTORES = table_of(FeedRow), table_of(HealthRow), table_of(RestoreRow)


@dataclass
class FeedProgress:
    first_polled: datetime
    cursor: str | None = None
    catching_up: CatchingUp | None = None
    unfinished_polls: int = 0
    """How many in a row began to take in posts and never came to their end."""
    location: str | None = None
    """Which forum thread it is: see `channels.opening.thread_location`."""


class Duty(StrEnum):
    POLLING = "polling"
    SENDING = "sending"
    ALERTING = "alerting"
    READING_BACK = "reading back"
    """Seeing that replies by mail reach a feed's thread."""


@dataclass
class Health:
    worked_at: datetime | None = None
    failing_since: datetime | None = None
    failures: int = 0
    error: str | None = None
    reported: bool = False
    retry_at: datetime | None = None
    """The worker's own backoff, which a restart cuts short."""
    busy_until: datetime | None = None
    """The wait that the server asked for, which a restart does not. It is always a short one."""


_PROGRESS = select_as(FeedProgress, _FEEDS).where(_FEEDS.c.name == bindparam("feed"))
_OF_DUTY = select_as(Health, _HEALTH).where(
    _HEALTH.c.feed == bindparam("feed"), _HEALTH.c.duty == bindparam("duty")
)
_RESTORED_AT = select(_RESTORES.c.at).where(_RESTORES.c.feed == bindparam("feed"))


def progress(db: Connection, feed: str) -> FeedProgress | None:
    row = db.execute(_PROGRESS, {"feed": feed}).first()
    return FeedProgress(*row) if row else None


def store_progress(db: Connection, feed: str, progress: FeedProgress) -> None:
    save(db, _FEEDS, {"name": feed}, **vars(progress))


def restored_at(db: Connection, feed: str) -> datetime | None:
    """When the record was restored, until the feed has been polled to its end since."""
    return db.scalars(_RESTORED_AT, {"feed": feed}).first()


def note_restore(db: Connection, feed: str, at: datetime) -> None:
    save(db, _RESTORES, {"feed": feed}, at=at)


def end_restore(db: Connection, feed: str) -> None:
    db.execute(_RESTORES.delete().where(_RESTORES.c.feed == feed))


def health(db: Connection, feed: str, duty: Duty) -> Health:
    return Health(*db.execute(_OF_DUTY, {"feed": feed, "duty": duty.value}).first() or ())


def store_health(db: Connection, feed: str, duty: Duty, health: Health) -> None:
    save(db, _HEALTH, {"feed": feed, "duty": duty.value}, **vars(health))


def last_sent_before(db: Connection, feed: str, time: datetime) -> datetime | None:
    """When the last reply to a thread went out before that time."""
    sent = table_of(OutboxRow).c
    is_reply = (sent.feed == feed) & sent.thread_id.is_not(None)
    query = select(sent.sent_at).where(is_reply, sent.sent_at < time)
    return db.scalars(query.order_by(sent.sent_at.desc()).limit(1)).first()


def has_posted_since(db: Connection, feed: str, account: Player, time: datetime) -> bool:
    ruled = table_of(RulingRow).c
    query = select(ruled.id).where(
        ruled.account_id == account, ruled.at >= time, ruled.feed == feed
    )
    return db.scalar(query.limit(1)) is not None


def end_backoff(db: Connection, feed: str) -> None:
    update(db, _HEALTH, {"feed": feed}, retry_at=None)


def end_all_waits(db: Connection, feed: str) -> None:
    update(db, _HEALTH, {"feed": feed}, retry_at=None, busy_until=None)
