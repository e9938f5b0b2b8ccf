"""A dry run: the worker's own round, on a copy of the database and with nothing sent."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from threading import Event
from typing import NamedTuple

from referee.channels.base import Channel
from referee.channels.kinds import open_channel
from referee.errors import Finding, UsageError
from referee.posts import Reply
from referee.settings.loading import AnyFeed, Settings
from referee.store import rulings
from referee.store.backups import scratch_copy
from referee.store.database import Database
from referee.store.locks import feed_locks
from referee.store.tables import StoredRuling
from referee.worker.rounds import FeedWorker


class DryRun(NamedTuple):
    feed: str
    worked: bool
    rulings: list[StoredRuling]
    replies: list[Reply]
    """Those that waited in the outbox too, and mail to the maintainer."""


@dataclass
class _KeepingSender:
    replies: list[Reply] = field(default_factory=list)

    def send(self, reply: Reply) -> None:
        self.replies.append(reply)

    def diagnose(self) -> Iterator[Finding]:
        yield from ()

    def close(self) -> None:
        pass


def dry_run(settings: Settings) -> Iterator[DryRun]:
    if not settings.feeds:
        raise UsageError("The configuration has no [[feeds]].")
    channels = [open_channel(feed) for feed in settings.feeds]
    with scratch_copy(settings.database) as copy:
        for feed, channel in zip(settings.feeds, channels, strict=True):
            yield _round(settings, feed, channel, copy)


def _round(settings: Settings, feed: AnyFeed, channel: Channel, copy: Database) -> DryRun:
    kept = _KeepingSender()
    muted = replace(channel, sender=kept if channel.sender else None)
    worker = FeedWorker(settings, feed, copy, muted, kept if settings.maintainer else None)
    with closing(feed_locks(copy)) as locks, copy.session() as db:
        last_ruling = rulings.newest_id(db)
        worked = worker.run_round(locks, Event())
        return DryRun(feed.name, worked, list(rulings.log(db, last_ruling)), kept.replies)
