"""Sending what waits in a feed's outbox, and letting go what a cap or the budget has held."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from referee.channels.base import BusyError, ChannelError, DeferredError, RejectedError, Sender
from referee.delivery import caps
from referee.delivery.by_mail import ByMail
from referee.delivery.context import FeedContext
from referee.posts import Author
from referee.store import accounts, outbox, posts
from referee.store.database import Session
from referee.store.tables import Hold, OutboxItem, Purpose, Thread
from referee.worker.health import Alert, StopSignal, doubling_wait, raise_alert
from referee.worker.recording import change_thread, send_messages

log = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(hours=4)
_LOOK_AGAIN_AFTER = timedelta(minutes=5)
_DEFERRALS_IN_SILENCE = 4
_MOST_FAILING_SECONDS = 60
"""A pass ends after so much time on replies that were not taken. Those then wait their turn."""


@dataclass
class OutboxSender:
    feed: FeedContext
    sender: Sender
    alerts: bool = False
    """It sends the mail to the maintainer, instead of the replies."""
    _unrecorded: set[str] = field(default_factory=set)
    """Sent, while the database could not take note. A full disk must not repeat a mail."""

    def send_pending(self, stop: StopSignal) -> None:
        """Sends in order for each thread and recipient, so that one holds up nobody else.

        Raises `ChannelError` for a failure of the whole feed, which counts against no reply.
        """
        held_up, failing_seconds = set(), 0.0
        for item in outbox.pending(self.feed.database, self.feed.name, alerts=self.alerts):
            if stop.is_set() or failing_seconds >= _MOST_FAILING_SECONDS:
                return
            queue, began = (item.thread_id, item.recipient), time.monotonic()
            if queue in held_up or (item.retry_at and item.retry_at > self.feed.now()):
                held_up.add(queue)
            elif not self._send(item):
                held_up.add(queue)
                failing_seconds += time.monotonic() - began

    def _send(self, item: OutboxItem) -> bool:
        feed = self.feed
        if item.key not in self._unrecorded:
            self._keep_to_limits()
            try:
                self.sender.send(item.reply)
            except ChannelError:
                raise
            except Exception as error:  # noqa: BLE001 (no reply may block the outbox)
                self._note_not_taken(item, error)
                return False
            self._unrecorded.add(item.key)
        with feed.database.session() as db:
            outbox.note_sent(db, item, feed.now())
            if not feed.settings.replies_come_back:
                posts.note_shown(db, feed.name, item.key, feed.now())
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
            with feed.database.session() as db:
                oldest = outbox.nth_last_sent(db, feed.name, limit)
            if oldest and (wait := oldest + period - feed.now()) > timedelta():
                # A wait outlasts a restart, and the maintainer may have raised the limit.
                wait = min(wait, _LOOK_AGAIN_AFTER)
                raise BusyError(f"The feed's sending limit of {limit} is reached.", wait=wait)

    def _note_not_taken(self, item: OutboxItem, error: Exception) -> None:
        """Puts the reply off, or sets it aside. A mail waits on while the server takes no other."""
        feed, now = self.feed, self.feed.now()
        expected = isinstance(error, DeferredError | RejectedError)
        reason = str(error) if expected else f"Unexpected {type(error).__name__}; see the log."
        trace = None if expected else error
        log.warning("%s: reply %s was not taken: %s", item.feed, item.key, reason, exc_info=trace)
        with feed.database.session() as db:
            since, last_sent = item.deferred_since or now, outbox.nth_last_sent(db, feed.name)
            may_be_the_account = item.recipient and not (last_sent and last_sent >= since)
            if isinstance(error, DeferredError) and (
                now - since < error.patience or may_be_the_account
            ):
                tries = item.deferrals + 1
                retry = {"retry_at": now + doubling_wait(feed, tries, _LONGEST_WAIT)}
                outbox.note(db, item, error=reason, deferrals=tries, deferred_since=since, **retry)
                if may_be_the_account and tries > _DEFERRALS_IN_SILENCE and not self.alerts:
                    advice = "It may concern the whole account. See `referee outbox list`."
                    alert = Alert("replies keep being refused", f"{reason}\n{advice}", daily=True)
                    raise_alert(feed, db, alert)
                return
            outbox.note(db, item, error=reason, set_aside=True)
            if self.alerts:
                return
            if isinstance(error, RejectedError) and error.dead_address and item.recipient:
                outbox.note_dead_address(db, item.feed, item.recipient)
            details = f"{reason}\nSee `referee aside list`."
            raise_alert(feed, db, Alert("a reply was set aside", details, daily=True))


def release_held(feed: FeedContext, *, invitations: bool) -> None:
    """Lets held mail go as far as the caps and the budget allow, and drops it after three days.

    Replies go first, so invitations are released only once a poll is over.
    """
    if not feed.mailbox:
        return
    now = feed.now()
    with feed.database.session() as db:
        _, since = outbox.count_held(db, feed.name)
    if not since:
        return
    if since < now - caps.LONGEST_HOLD:
        _drop_lapsed(feed)
    with feed.database.session() as db:
        db.autoflush = True
        for item in outbox.past_the_cap(db, feed.name):
            recipient = accounts.of_author(db, "mail", Author(item.recipient or "", ""))
            item.hold = Hold.CAP if caps.capped_until(db, recipient, now) else Hold.BUDGET
        for item in outbox.held_for_players(db, feed.name):
            item.hold, item.written = None, now
        for kind in (False, True) if invitations else (False,):
            spent = outbox.budget_spent(db, feed.name, now - caps.DAY)
            left = max(feed.mailbox.stranger_mails_per_day - spent, 0)
            for item in outbox.past_the_budget(db, feed.name, left, invitations=kind):
                item.hold, item.written, item.budgeted_at = None, now, now


def _drop_lapsed(feed: FeedContext) -> None:
    def tell_hosts(
        guests: Collection[str | None], feed: FeedContext, db: Session, thread: Thread
    ) -> None:
        send_messages(db, feed, thread, ByMail(db, feed, thread).give_up_invitations(guests))

    before, invited = feed.now() - caps.LONGEST_HOLD, defaultdict(set)
    with feed.database.session() as db:
        for item in outbox.held_since_before(db, feed.name, before):
            if item.purpose is Purpose.INVITATION and item.thread_id:
                invited[item.thread_id].add(item.recipient)
    for thread_id, guests in invited.items():
        change_thread(feed, thread_id, partial(tell_hosts, guests))
    with feed.database.session() as db:
        lapsed = outbox.held_since_before(db, feed.name, before)
        for item in lapsed:
            db.delete(item)
        advice = "If they were for real players, raise `stranger_mails_per_day`."
        details = f"{len(lapsed)} had waited for three days. {advice}"
        raise_alert(feed, db, Alert("mails past the budget were dropped", details, daily=True))
