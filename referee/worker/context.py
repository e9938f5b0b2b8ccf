"""What every part of the worker needs to know of a feed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Protocol, Self

from referee.delivery import audience_of
from referee.delivery.audience import Audience
from referee.replies import Writer
from referee.settings.common import FeedSettings
from referee.settings.loading import AnyFeed, Maintainer, Settings
from referee.store.database import Connection, Database
from referee.store.lookup import StoredLookup


class Stop(Protocol):
    """Asked before each post and each reply. A `threading.Event` will do."""

    def is_set(self) -> bool: ...


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class FeedContext:
    settings: FeedSettings
    database: Database
    audience: Audience
    writer: Writer
    site: str | None = None
    """The address of the web pages."""
    maintainer: Maintainer | None = None
    now: Callable[[], datetime] = utc_now
    is_restoring: bool = False
    """Replies are worded and recorded, and none is sent: they were before the restore."""

    @classmethod
    def of(
        cls,
        settings: Settings,
        feed: AnyFeed,
        database: Database,
        now: Callable[[], datetime] = utc_now,
    ) -> Self:
        writer = Writer(feed.language, feed.templates)
        site = settings.web.site if settings.web else None
        return cls(feed, database, audience_of(feed), writer, site, settings.maintainer, now)

    @property
    def name(self) -> str:
        return self.settings.name

    def restoring(self, at: datetime) -> Self:
        """The feed as it does again, in silence, what it did at that time."""
        return replace(self, now=lambda: at, is_restoring=True)

    def lookup(self, db: Connection) -> StoredLookup:
        return StoredLookup(db, self.name, self.settings.realm, self.now())
