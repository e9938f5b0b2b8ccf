"""A feed's round: poll, write the news, send."""

import logging
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from threading import Event

from referee.channels.base import (
    Channel,
    NeedsMaintainerError,
    Sender,
)
from referee.channels.opening import thread_location
from referee.settings.loading import AnyFeed, Settings
from referee.store import feeds, outbox
from referee.store.database import OUTAGES, Database, cause
from referee.store.feeds import Duty, FeedProgress
from referee.store.locks import FeedLocks
from referee.worker import budget
from referee.worker.context import FeedContext, Stop, utc_now
from referee.worker.health.alerts import DatabaseAlarm
from referee.worker.health.duties import attempt
from referee.worker.health.reading_back import read_back
from referee.worker.location import progress_at
from referee.worker.polling import Polling
from referee.worker.quarantine import Quarantine
from referee.worker.sending import OutboxSender
from referee.worker.upkeep import write_news

log = logging.getLogger(__name__)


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
        quarantine: Quarantine | None = None,
    ) -> None:
        self.channel = channel
        self.feed = FeedContext.of(settings, feed, database, now)
        self._location = thread_location(feed)
        self._replies = channel.sender and OutboxSender(self.feed, channel.sender)
        self._alerts = alert_sender and OutboxSender(self.feed, alert_sender, alerts=True)
        self._quarantine = quarantine
        self._alarm = alarm
        self._just_started = self._can_send = True

    def run_round(self, locks: FeedLocks, stop: Event) -> bool:
        """False if the feed failed."""
        name = self.feed.name
        try:
            with locks.hold(name) as ours, self.feed.database.keeping_a_connection():
                worked = self._do_duties(_RoundStop(stop, locks, name)) if ours else True
        except OUTAGES as error:
            log.error("%s: the database failed: %s", name, cause(error))
            if self._alarm:
                self._alarm.failed(name, cause(error))
            return False
        if self._alarm:
            self._alarm.worked(name)
        return worked

    def _do_duties(self, stop: Stop) -> bool:
        feed = self.feed
        if is_first := self._just_started:
            with feed.database.writing() as db:
                feeds.end_backoff(db, feed.name)
                outbox.make_all_due(db, feed.name)
            self._just_started = False
        try:
            progress = progress_at(feed, self._location)
        except NeedsMaintainerError as error:
            worked = attempt(feed, Duty.POLLING, partial(_raise, error), stop)
        else:
            self._can_send = True
            with closing(self._replies) if self._replies else nullcontext():
                # Send pending replies before the first poll, which may take long or hang.
                if is_first and feed.audience.sends_before_first_poll:
                    self._send_early(stop)
                polled = attempt(feed, Duty.POLLING, lambda: self._poll(progress, stop), stop)
                send_news = partial(self._send_news, stop)
                sent = self._can_send and attempt(feed, Duty.SENDING, send_news, stop)
            if polled:
                read_back(feed, stop)
            worked = polled and sent
        if alerts := self._alerts:
            attempt(feed, Duty.ALERTING, lambda: alerts.send_pending(stop), stop)
        return worked

    def _poll(self, progress: FeedProgress, stop: Stop) -> None:
        quarantine = closing(self._quarantine) if self._quarantine else nullcontext()
        with closing(self.channel.source) as source, quarantine:
            send = partial(self._send_early, stop)
            Polling(self.feed, source, stop, self._quarantine, progress, send).run()

    def _send_early(self, stop: Stop) -> None:
        """Before or between posts. While sending fails, only the end of the round tries it."""
        feed, replies = self.feed, self._replies
        with feed.database.reading() as db:
            is_failing = feeds.health(db, feed.name, Duty.SENDING).failures
        if replies and self._can_send and not is_failing:
            budget.release(feed, invitations=False)
            self._can_send = attempt(feed, Duty.SENDING, lambda: replies.send_some(stop), stop)

    def _send_news(self, stop: Stop) -> None:
        write_news(self.feed)
        budget.release(self.feed, invitations=True)
        if self._replies:
            self._replies.send_pending(stop)


def _raise(error: Exception) -> None:
    raise error
