"""A feed's round: poll, write the news, send."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Event

from referee.channels.base import Channel, NeedsMaintainerError, Sender
from referee.channels.kinds import thread_location
from referee.delivery.context import FeedContext, utc_now
from referee.settings.loading import AnyFeed, Settings
from referee.store import feeds, outbox
from referee.store.database import OUTAGES, Database, cause
from referee.store.locks import FeedLocks
from referee.store.tables import Duty
from referee.worker.health import DatabaseAlarm, StopSignal, attempt, read_back
from referee.worker.location import progress_at, shares_its_host
from referee.worker.polling import poll
from referee.worker.recording import write_news
from referee.worker.sending import OutboxSender, release_held

log = logging.getLogger(__name__)

_SEND_EVERY_SECONDS = 1
"""How often the replies are sent during a long poll of a mailbox."""


@dataclass(frozen=True)
class _RoundStop:
    """A round ends early when the worker stops, or when another one may have the feed."""

    stop: Event
    locks: FeedLocks
    feed: str

    def is_set(self) -> bool:
        return self.stop.is_set() or not self.locks.holds(self.feed)


class FeedWorker:
    def __init__(
        self,
        settings: Settings,
        feed: AnyFeed,
        database: Database,
        channel: Channel,
        alert_sender: Sender | None = None,
        now: Callable[[], datetime] = utc_now,
        *,
        alarm: DatabaseAlarm | None = None,
    ) -> None:
        self.channel = channel
        self.feed = FeedContext.of(settings, feed, database, now)
        self._location = thread_location(feed)
        self._by_name = shares_its_host(settings, feed)
        self._replies = OutboxSender(self.feed, channel.sender) if channel.sender else None
        self._alerts = OutboxSender(self.feed, alert_sender, alerts=True) if alert_sender else None
        self._alarm = alarm
        self._just_started, self._can_send, self._sent_at = True, True, 0.0

    def run_round(self, locks: FeedLocks, stop: Event) -> bool:
        """Runs one round, unless another worker has the feed. Returns False if the feed failed."""
        name = self.feed.name
        try:
            with locks.hold(name) as is_ours, ExitStack() as connections:
                for each in filter(None, (self._replies, self._alerts)):
                    connections.enter_context(closing(each.sender))
                worked = not is_ours or self._round(_RoundStop(stop, locks, name))
        except OUTAGES as error:
            log.error("%s: the database failed: %s", name, cause(error))
            if self._alarm:
                self._alarm.failed(name, cause(error))
            return False
        if self._alarm:
            self._alarm.worked(name)
        return worked

    def _round(self, stop: StopSignal) -> bool:
        feed, is_first = self.feed, self._just_started
        if is_first:  # A restart tries everything again at once.
            with feed.database.session() as db:
                feeds.end_waits(db, feed.name)
                outbox.make_all_due(db, feed.name)
        self._just_started, self._can_send, self._sent_at = False, True, time.monotonic()

        try:
            progress = progress_at(feed, self._location)
        except NeedsMaintainerError as error:
            worked = attempt(feed, Duty.POLLING, partial(_raise, error), stop)
        else:
            if is_first and feed.is_mail:  # The poll may hang.
                self._send_early(stop)
            with closing(self.channel.source) as source:
                after = partial(self._after_post, stop)
                work = partial(poll, feed, source, progress, stop, after, by_name=self._by_name)
                polled = attempt(feed, Duty.POLLING, work, stop)
            if not polled and feed.settings.replies_come_back:
                self._can_send = False  # A forum's reply must fit what the thread shows now.
            sent = self._can_send and attempt(feed, Duty.SENDING, partial(self._send, stop), stop)
            if polled:
                read_back(feed, stop)
            worked = polled and sent

        if self._alerts:
            attempt(feed, Duty.ALERTING, partial(self._alerts.send_pending, stop), stop)
        return worked

    def _send(self, stop: StopSignal) -> None:
        write_news(self.feed)
        release_held(self.feed, invitations=True)
        if self._replies:
            self._replies.send_pending(stop)

    def _after_post(self, stop: StopSignal) -> None:
        if self.feed.is_mail and time.monotonic() - self._sent_at >= _SEND_EVERY_SECONDS:
            self._send_early(stop)
            self._sent_at = time.monotonic()

    def _send_early(self, stop: StopSignal) -> None:
        """Sends before or between posts. While sending fails, only the round's end tries it."""
        feed, replies = self.feed, self._replies
        with feed.database.session() as db:
            is_failing = feeds.health(db, feed.name, Duty.SENDING).failures
        if replies and self._can_send and not is_failing:
            release_held(feed, invitations=False)
            self._can_send = attempt(feed, Duty.SENDING, partial(replies.send_pending, stop), stop)


def _raise(error: Exception) -> None:
    raise error
