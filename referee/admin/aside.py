"""Posts that could not be judged, and replies that could not be sent."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from referee.errors import UsageError
from referee.store import outbox, set_aside
from referee.store.database import Connection
from referee.store.outbox import OutboxItem
from referee.store.set_aside import SetAsidePost

_ID = re.compile(r"(post|reply)-([0-9]{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    id: str
    feed: str
    at: datetime
    recipient: str | None
    error: str
    """Of a traceback, the last line."""
    retrying: bool = False


def items(db: Connection) -> list[Item]:
    """Oldest first."""
    found: list[SetAsidePost | OutboxItem] = [*set_aside.kept(db), *outbox.all_set_aside(db)]
    return sorted(map(item_of, found), key=lambda item: item.at)


def item_of(row: SetAsidePost | OutboxItem) -> Item:
    if isinstance(row, OutboxItem):
        return Item(f"reply-{row.id}", row.feed, row.written, row.recipient, row.error or "")
    return Item(
        f"post-{row.id}", row.feed, row.arrived, None, _last_exception(row.error), row.retry
    )


def _last_exception(traceback: str) -> str:
    """The line that names the last exception, whose message may go on below it."""
    last = traceback.rpartition("Traceback (most recent call last):\n")[2]
    return next((line[:200] for line in last.splitlines() if not line.startswith(" ")), "")


def find(db: Connection, item_id: str) -> SetAsidePost | OutboxItem:
    if parts := _ID.fullmatch(item_id):
        look_up = set_aside.kept if parts[1].lower() == "post" else outbox.all_set_aside
        for found in look_up(db, int(parts[2])):
            return found
    raise UsageError(f"Nothing is set aside as {item_id!r}; `referee aside list` has the ids.")


def retry(db: Connection, item_ids: Iterable[str]) -> None:
    for found in [find(db, item_id) for item_id in item_ids]:
        outbox.retry(db, found) if isinstance(found, OutboxItem) else set_aside.retry(db, found)


def drop(db: Connection, item_ids: Iterable[str]) -> None:
    for found in [find(db, item_id) for item_id in item_ids]:
        outbox.drop(db, found) if isinstance(found, OutboxItem) else set_aside.drop(db, found)
