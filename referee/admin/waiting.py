"""Replies that wait in the outbox."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from referee.delivery.plan import Hold, Purpose
from referee.errors import UsageError
from referee.store import outbox
from referee.store.database import Connection
from referee.store.outbox import OutboxItem


@dataclass(frozen=True)
class Item:
    id: str
    feed: str
    at: datetime
    purpose: Purpose
    recipient: str | None
    retry_at: datetime | None
    error: str | None
    hold: Hold | None


def items(db: Connection) -> list[Item]:
    return [
        Item(
            _id(row),
            row.feed,
            row.written,
            row.purpose,
            row.recipient,
            row.retry_at,
            row.error,
            row.hold,
        )
        for row in outbox.waiting(db)
    ]


def drop(db: Connection, ids_or_addresses: Iterable[str]) -> int:
    """Returns how many were dropped. Drops none if one of the names fits nothing."""
    rows, chosen = outbox.waiting(db), dict[int, OutboxItem]()
    for name in ids_or_addresses:
        found = {row.id: row for row in rows if name.strip().lower() in (_id(row), row.recipient)}
        if not found:
            raise UsageError(f"Nothing waits as or for {name!r}; see `referee outbox list`.")
        chosen |= found
    for row in chosen.values():
        outbox.drop(db, row)
    return len(chosen)


def _id(row: OutboxItem) -> str:
    return f"reply-{row.id}"
