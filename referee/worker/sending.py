"""Sending what waits in a feed's outbox."""

import logging
import time
from collections.abc import Iterable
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
from referee.channels.unclear import UnclearError
from referee.store import outbox, posts
from referee.store.outbox import OutboxItem
from referee.threads.thread import mailbox_of
from referee.worker.context import FeedContext, Stop
from referee.worker.health.alerts import Alert, raise_alert
from referee.worker.health.duties import doubling_wait

log = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(hours=4)
_LOOK_AGAIN_AFTER = timedelta(minutes=5)
_DEFERRALS_IN_SILENCE = 4
_MOST_NEW_FAILURES, _MOST_FAILING_SECONDS = 20, 60
"""How long further recipients are tried while it looks as if the account is at fault."""


@dataclass
class _Pass:
    """What one pass over the outbox has found out so far."""

    held_up: set[tuple[int | None, str | None]] = field(default_factory=set)
    any_taken: bool = False
    unclear: list[tuple[OutboxItem, UnclearError]] = field(default_factory=list)
    """The failures since the last mail that was taken."""
    failing_seconds: float = 0

    @property
    def suspicious(self) -> list[tuple[OutboxItem, ChannelError]]:
        """Those that speak against the account. A reply that was put off by itself does not."""
        return [
            (item, error.if_all)
            for item, error in self.unclear
            if error.if_all and not item.deferred_since
        ]

    @property
    def blames_account(self) -> bool:
        return _mailboxes(item for item, _ in self.suspicious) > 1

    @property
    def took_too_long(self) -> bool:
        return self.failing_seconds >= _MOST_FAILING_SECONDS

    @property
    def has_tried_enough(self) -> bool:
        new = sum(not item.error for item, _ in self.suspicious)
        return self.took_too_long or (new >= _MOST_NEW_FAILURES and self.blames_account)


@dataclass
class OutboxSender:
    feed: FeedContext
    sender: Sender
    alerts: bool = False
    """It sends the mail to the maintainer, instead of the replies."""
    _unrecorded: set[str] = field(default_factory=set)
    """Sent, while the database could not take note. A full disk must not repeat a mail."""
    _pass: _Pass = field(default_factory=_Pass)

    def send_pending(self, stop: Stop) -> None:
        """Makes a pass over the outbox, or finishes the one that `send_some` has begun."""
        with closing(self):
            self.send_some(stop)
            self._settle_unclear()

    def send_some(self, stop: Stop) -> None:
        """In order for each thread and recipient: one full mailbox holds up nobody else."""
        held_up = self._pass.held_up
        for item in outbox.pending(self.feed.database, self.feed.name, alerts=self.alerts):
            if stop.is_set() or self._pass.has_tried_enough:
                return
            queue = (item.thread_id, item.recipient)
            too_early = item.retry_at is not None and item.retry_at > self.feed.now()
            if queue in held_up or too_early or not self._send(item):
                held_up.add(queue)

    def close(self) -> None:
        self._pass = _Pass()
        self.sender.close()

    def _send(self, item: OutboxItem) -> bool:
        if item.key not in self._unrecorded:
            self._keep_to_limits()
            began = time.monotonic()
            try:
                self.sender.send(item.reply)
            except ChannelError:
                raise
            except UnclearError as error:
                self._pass.unclear.append((item, error))
                self._pass.failing_seconds += time.monotonic() - began
                return False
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
        unclear, self._pass = self._pass.unclear, _Pass(self._pass.held_up, any_taken=True)
        for other, failure in unclear:
            self._not_taken(other, failure.if_alone)
        return True

    def _settle_unclear(self) -> None:
        """Deals with the failures that no mail has followed. In doubt, nothing is set aside."""
        found, feed = self._pass, self.feed
        is_alone = found.any_taken and _mailboxes(item for item, _ in found.unclear) == 1
        # Replies on which the server hangs are put off, or those behind them would never be tried.
        keep_place = found.blames_account and not found.took_too_long
        for item, error in found.unclear:
            if keep_place and not item.deferred_since:
                with feed.database.writing() as db:
                    outbox.note_error(db, item, str(error))
            else:
                self._not_taken(item, error.if_alone if is_alone else error)
        if found.blames_account:
            raise found.suspicious[-1][1]
        if found.suspicious and not found.any_taken:
            # Nobody else was there to try. A first failure without a wait delays no other mail.
            raise ChannelError(str(found.suspicious[-1][1]))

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
                and now - (item.deferred_since or now) < error.patience
            ):
                outbox.defer(
                    db, item, reason, now, doubling_wait(feed, item.deferrals + 1, _LONGEST_WAIT)
                )
                if isinstance(error, UnclearError) and item.deferrals >= _DEFERRALS_IN_SILENCE:
                    details = (
                        f"{reason}\nIt may concern the whole account. See `referee outbox list`."
                    )
                    raise_alert(feed, db, Alert("replies keep being refused", details, daily=True))
                return
            outbox.set_aside(db, item, reason)
            if self.alerts:
                return
            if isinstance(error, RejectedError) and error.dead_address and item.recipient:
                outbox.note_dead_address(db, item.feed, item.recipient)
            details = f"{reason}\nSee `referee aside list`."
            raise_alert(feed, db, Alert("a reply was set aside", details, daily=True))


def _mailboxes(items: Iterable[OutboxItem]) -> int:
    return len({mailbox_of(item.recipient or "") for item in items})
