"""When one feed's rounds run. Intervals are on the monotonic clock, which nobody can set."""

import logging
import math
import time
from contextlib import suppress
from datetime import datetime
from threading import Event, Thread

from referee.settings.forums import ForumFeed
from referee.store import feeds, outbox, threads
from referee.store.database import OUTAGES
from referee.store.locks import FeedLocks
from referee.worker.rounds import FeedWorker

log = logging.getLogger(__name__)

QUICK_FOR_SECONDS = 300
_REST_FACTOR = 3
"""Quick polling keeps a slow forum busy for at most a third of the time."""
_CLOCK_STEP_SECONDS = 10


class FeedSchedule:
    def __init__(self, worker: FeedWorker, locks: FeedLocks, stop: Event) -> None:
        self._worker, self._feed, self._locks, self._stop = worker, worker.feed, locks, stop
        self._woken = Event()
        self._clock_offset: float | None = None
        self._last_post: datetime | None = None
        self._quick_until = -math.inf

    def run(self, first_share: float = 1) -> None:
        """Runs rounds until the stop. The first interval is only `first_share` of a whole one."""
        if watch := self._worker.channel.watch:
            Thread(target=watch, args=(self.wake, self._stop), daemon=True).start()
        share = first_share
        while not self._stop.is_set():
            self._woken.wait(self.run_round(share))
            self._woken.clear()
            share = 1

    def wake(self) -> None:
        """Starts a round now, or right after the one that is under way."""
        self._woken.set()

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
        offset = self._feed.now().timestamp() - time.monotonic()
        if self._clock_offset is not None and offset < self._clock_offset - _CLOCK_STEP_SECONDS:
            log.warning("%s: the clock was set back", self._feed.name)
            with self._feed.database.writing() as db:
                feeds.end_all_waits(db, self._feed.name)
                outbox.make_all_due(db, self._feed.name)
        self._clock_offset = offset
