"""When one feed's rounds run."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Event, Lock, Thread

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.base import BaseScheduler

from referee.settings.forums import ForumFeed
from referee.store import feeds, outbox, threads
from referee.store.database import OUTAGES
from referee.store.locks import FeedLocks
from referee.worker.context import utc_now
from referee.worker.rounds import FeedWorker

log = logging.getLogger(__name__)

QUICK_FOR_SECONDS = 300
_REST_FACTOR = 3
"""Quick polling keeps a slow forum busy for at most a third of the time."""
_CLOCK_STEP_SECONDS = 10


class ClockWatch:
    """Compares the time of day with the monotonic clock, which nobody can set."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        self._now = now
        self._offset = -math.inf

    def was_set_back(self) -> bool:
        """Since the last call."""
        before, self._offset = self._offset, self._now().timestamp() - time.monotonic()
        return self._offset < before - _CLOCK_STEP_SECONDS


class FeedSchedule:
    def __init__(
        self, scheduler: BaseScheduler, worker: FeedWorker, locks: FeedLocks, stop: Event
    ) -> None:
        self._scheduler, self._worker, self._locks, self._stop = scheduler, worker, locks, stop
        self._feed, self._clock = worker.feed, ClockWatch(worker.feed.now)
        self._busy, self._wanted, self._share = Lock(), False, 1.0
        self._last_post: datetime | None = None
        self._quick_until = -math.inf

    def start(self, first_share: float = 1) -> None:
        """Runs a round at once. The first interval is only `first_share` of a whole one."""
        self._share, seconds = first_share, self._feed.settings.poll_seconds
        self._scheduler.add_job(self._run, "interval", id=self._feed.name, seconds=seconds)
        self.wake()
        if watch := self._worker.channel.watch:
            Thread(target=watch, args=(self.wake, self._stop), daemon=True).start()

    def wake(self) -> None:
        """Starts a round now, or right after the one that is under way."""
        self._scheduler.add_job(self._run)

    def _run(self) -> None:
        self._wanted = True
        while self._wanted and not self._stop.is_set() and self._busy.acquire(blocking=False):
            try:
                self._wanted, share, self._share = False, self._share, 1
                wait = timedelta(seconds=self.run_round(share))
                with suppress(JobLookupError):  # The scheduler has shut down.
                    self._scheduler.modify_job(self._feed.name, next_run_time=utc_now() + wait)
            finally:
                self._busy.release()

    def run_round(self, share: float = 1) -> float:
        """Returns the seconds until the next one."""
        settings, started = self._feed.settings, time.monotonic()
        interval = settings.poll_seconds * share
        try:
            worked = self._worker.run_round(self._locks, self._stop)
            with suppress(*OUTAGES):  # The rounds report them.
                self._end_waits_if_clock_went_back()
                if worked and isinstance(settings, ForumFeed) and self._is_lively():
                    rest = _REST_FACTOR * (time.monotonic() - started)
                    interval = min(interval, max(settings.quick_poll_seconds, rest))
        except Exception:
            log.exception("%s: the round crashed", self._feed.name)
        return max(started + interval - time.monotonic(), 0)

    def _is_lively(self) -> bool:
        """Whether a round of the last few minutes has found a player's new post."""
        with self._feed.database.reading() as db:
            thread = threads.only(db, self._feed.name)
        if thread and thread.active_at != self._last_post:
            is_recent = (self._feed.now() - thread.active_at).total_seconds() < QUICK_FOR_SECONDS
            if self._last_post or is_recent:
                self._quick_until = time.monotonic() + QUICK_FOR_SECONDS
            self._last_post = thread.active_at
        return time.monotonic() < self._quick_until

    def _end_waits_if_clock_went_back(self) -> None:
        """Waits are stored as times of day, and would last that much longer."""
        if self._clock.was_set_back():
            log.warning("%s: the clock was set back", self._feed.name)
            with self._feed.database.writing() as db:
                feeds.end_all_waits(db, self._feed.name)
                outbox.make_all_due(db, self._feed.name)
