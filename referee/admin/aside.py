"""Posts that could not be judged, replies that could not be sent, and replies that still wait."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from referee.errors import UsageError
from referee.store import outbox, posts
from referee.store.database import Session
from referee.store.tables import Hold, OutboxItem, Purpose, SetAsidePost


@dataclass(frozen=True)
class SetAsideLine:
    """What `referee aside list` prints of a post or a reply."""

    id: str
    feed: str
    at: datetime
    recipient: str | None
    error: str
    """Of a traceback, the last line."""
    retrying: bool = False


@dataclass(frozen=True)
class OutboxLine:
    """What `referee outbox list` prints of a reply."""

    id: str
    feed: str
    at: datetime
    purpose: Purpose
    recipient: str | None
    retry_at: datetime | None
    error: str | None
    hold: Hold | None


def set_aside(db: Session) -> list[SetAsideLine]:
    """Oldest first."""
    return sorted(map(line_of, _all_set_aside(db)), key=lambda line: line.at)


def line_of(row: SetAsidePost | OutboxItem) -> SetAsideLine:
    if isinstance(row, OutboxItem):
        return SetAsideLine(_id(row), row.feed, row.written, row.recipient, row.error or "")
    error = _last_exception(row.error)
    return SetAsideLine(_id(row), row.feed, row.arrived, None, error, row.retry)


def find(db: Session, item_id: str) -> SetAsidePost | OutboxItem:
    for row in _all_set_aside(db):
        if _id(row) == item_id.lower():
            return row
    raise UsageError(f"Nothing is set aside as {item_id!r}; `referee aside list` has the ids.")


def retry(db: Session, item_ids: Iterable[str]) -> None:
    for row in [find(db, item_id) for item_id in item_ids]:
        if isinstance(row, SetAsidePost):
            row.retry = True
        else:
            row.set_aside, row.deferrals = False, 0
            row.deferred_since = row.retry_at = row.error = None


def drop(db: Session, item_ids: Iterable[str]) -> None:
    """Deletes replies. Of a post it deletes the bytes, and the error, which may quote them."""
    for row in [find(db, item_id) for item_id in item_ids]:
        if isinstance(row, SetAsidePost):
            row.raw, row.retry, row.error = None, False, ""
        else:
            db.delete(row)


def waiting(db: Session) -> list[OutboxLine]:
    return [
        OutboxLine(_id(r), r.feed, r.written, r.purpose, r.recipient, r.retry_at, r.error, r.hold)
        for r in outbox.waiting(db)
    ]


def drop_waiting(db: Session, ids_or_addresses: Iterable[str]) -> int:
    """Returns how many replies were dropped. Drops none if one of the names fits nothing."""
    rows, chosen = outbox.waiting(db), dict[int, OutboxItem]()
    for name in ids_or_addresses:
        found = {row.id: row for row in rows if name.strip().lower() in (_id(row), row.recipient)}
        if not found:
            raise UsageError(f"Nothing waits as or for {name!r}; see `referee outbox list`.")
        chosen |= found
    for row in chosen.values():
        db.delete(row)
    return len(chosen)


def _all_set_aside(db: Session) -> list[SetAsidePost | OutboxItem]:
    return [*posts.all_set_aside(db), *outbox.all_set_aside(db)]


def _id(row: SetAsidePost | OutboxItem) -> str:
    return f"{'post' if isinstance(row, SetAsidePost) else 'reply'}-{row.id}"


def _last_exception(traceback: str) -> str:
    """The line that names the last exception, whose message may go on below it."""
    last = traceback.rpartition("Traceback (most recent call last):\n")[2]
    return next((line[:200] for line in last.splitlines() if not line.startswith(" ")), "")
