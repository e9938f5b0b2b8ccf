"""How far each feed has been read, and whether its duties work."""

from datetime import datetime

from sqlmodel import select

from referee.store.database import Session
from referee.store.tables import Duty, FeedProgress, Health, Restore


def progress(db: Session, feed: str) -> FeedProgress | None:
    return db.get(FeedProgress, feed)


def health(db: Session, feed: str, duty: Duty) -> Health:
    """The duty's health. Before its first note, that is not yet in the session."""
    return db.get(Health, (feed, duty)) or Health(feed=feed, duty=duty)


def end_waits(db: Session, feed: str, *, also_asked_for: bool = False) -> None:
    """Ends the backoff of the feed's duties, and perhaps the waits that a server has asked for."""
    for each in db.exec(select(Health).where(Health.feed == feed)):
        each.retry_at, each.busy_until = None, None if also_asked_for else each.busy_until


def end_short_wait(db: Session, feed: str, duty: Duty, until: datetime) -> None:
    """Ends the duty's backoff, unless it lasts beyond that time."""
    failing = db.get(Health, (feed, duty))
    if failing and failing.retry_at and failing.retry_at <= until:
        failing.retry_at = None


def restored_at(db: Session, feed: str) -> datetime | None:
    """When the record was restored, until the feed has been polled to its end since."""
    restore = db.get(Restore, feed)
    return restore.at if restore else None


def end_restore(db: Session, feed: str) -> None:
    if restore := db.get(Restore, feed):
        db.delete(restore)
