"""Sending what waits in a feed's outbox."""

import logging
from contextlib import closing
from dataclasses import dataclass, field
from datetime import timedelta

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    RejectedError,
    Sender,
)
from referee.store import outbox, posts
from referee.store.outbox import OutboxItem
from referee.worker.alerts import Alert, raise_alert
from referee.worker.context import FeedContext, Stop
from referee.worker.health import doubling_wait

log = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(hours=4)
_GIVE_UP_AFTER = timedelta(days=5)
_LOOK_AGAIN_AFTER = timedelta(minutes=5)


@dataclass
class OutboxSender:
    feed: FeedContext
    sender: Sender
    alerts: bool = False
    """It sends the mail to the maintainer, instead of the replies."""
    _unrecorded: set[str] = field(default_factory=set)
    """Sent, while the database could not take note. A full disk must not repeat a mail."""

    def send_pending(self, stop: Stop) -> None:
        """In order for each thread and recipient: one full mailbox holds up nobody else."""
        held_up: set[tuple[int | None, str | None]] = set()
        with closing(self.sender):
            for item in outbox.pending(self.feed.database, self.feed.name, alerts=self.alerts):
                if stop.is_set():
                    return
                queue = (item.thread_id, item.recipient)
                too_early = item.retry_at is not None and item.retry_at > self.feed.now()
                if queue in held_up or too_early or not self._send(item):
                    held_up.add(queue)

    def _send(self, item: OutboxItem) -> bool:
        if item.key not in self._unrecorded:
            self._keep_to_limits()
            try:
                self.sender.send(item.reply)
            except ChannelError:
                raise
            except Exception as error:  # noqa: BLE001 (no reply may block the outbox)
                self._not_taken(item, error)
                return False
            self._unrecorded.add(item.key)
        now = self.feed.now()
        with self.feed.database.writing() as db:
            outbox.note_sent(db, item, now)
            if not self.feed.audience.replies_come_back:
                posts.note_shown(db, item.feed, item.key, now)
        self._unrecorded.remove(item.key)
        return True

    def _keep_to_limits(self) -> None:
        feed = self.feed
        limits = {
            timedelta(minutes=1): feed.settings.sends_per_minute,
            timedelta(days=1): feed.settings.sends_per_day,
        }
        for period, limit in limits.items():
            if self.alerts or not limit:
                continue
            with feed.database.reading() as db:
                oldest = outbox.nth_last_sent(db, feed.name, limit)
            if oldest and (wait := oldest + period - feed.now()) > timedelta():
                # A wait outlasts a restart, and the maintainer may have raised the limit.
                wait = min(wait, _LOOK_AGAIN_AFTER)
                raise BusyError(f"The feed's sending limit of {limit} is reached.", wait=wait)

    def _not_taken(self, item: OutboxItem, error: Exception) -> None:
        feed, now = self.feed, self.feed.now()
        expected = isinstance(error, DeferredError | RejectedError)
        reason = str(error) if expected else f"Unexpected {type(error).__name__}; see the log."
        trace = None if expected else error
        log.warning("%s: reply %s was not taken: %s", item.feed, item.key, reason, exc_info=trace)
        with feed.database.writing() as db:
            if (
                isinstance(error, DeferredError)
                and now - (item.deferred_since or now) < _GIVE_UP_AFTER
            ):
                outbox.defer(
                    db, item, reason, now, doubling_wait(feed, item.deferrals + 1, _LONGEST_WAIT)
                )
                return
            outbox.set_aside(db, item, reason)
            if self.alerts:
                return
            if isinstance(error, RejectedError) and error.dead_address and item.recipient:
                outbox.note_dead_address(db, item.feed, item.recipient)
            details = f"{reason}\nSee `referee aside list`."
            raise_alert(feed, db, Alert("a reply was set aside", details, daily=True))
