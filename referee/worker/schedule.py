"""The worker: an APScheduler job for each feed's round."""

import logging
import math
import time
from concurrent import futures
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Event, Thread

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from referee.channels.kinds import open_channel
from referee.channels.mail import open_sender
from referee.delivery.context import utc_now
from referee.errors import UsageError
from referee.settings.forums import ForumFeed
from referee.settings.loading import Settings
from referee.store import feeds, outbox, posts, threads
from referee.store.database import OUTAGES, Database, cause
from referee.store.locks import feed_locks
from referee.worker.health import DatabaseAlarm
from referee.worker.rounds import FeedWorker

log = logging.getLogger(__name__)

_SIGNAL_SECONDS = 1
"""Linux may hand a signal to any thread, and Python acts on it only once the main one wakes."""
_CLOCK_STEP_SECONDS = 10
_QUICK_FOR_SECONDS = 300
_REST_FACTOR = 3
"""Quick polling keeps a slow forum busy for at most a third of the time."""


class QuickPolling:
    """A forum is polled every `quick_poll_seconds` for five minutes after a player's post."""

    def __init__(self, worker: FeedWorker) -> None:
        self._feed = worker.feed
        self._last_post: datetime | None = None
        self._until = -math.inf

    def seconds_to_wait(self, round_took: float) -> float | None:
        """How long after a round the next one is due. None if the ordinary interval holds."""
        settings = self._feed.settings
        if not isinstance(settings, ForumFeed):
            return None
        with self._feed.database.session() as db:
            thread = threads.only(db, settings.name)
        if thread and thread.active_at != self._last_post:  # A forum's dates may be hours off.
            age = (self._feed.now() - thread.active_at).total_seconds()
            if self._last_post or age < _QUICK_FOR_SECONDS:
                self._until = time.monotonic() + _QUICK_FOR_SECONDS
            self._last_post = thread.active_at
        interval = max(settings.quick_poll_seconds, _REST_FACTOR * round_took)
        is_quick = time.monotonic() < self._until and interval < settings.poll_seconds
        return interval - round_took if is_quick else None


class Worker:
    def __init__(self, settings: Settings) -> None:
        if not settings.feeds:
            raise UsageError("The configuration has no [[feeds]].")
        self.stop = Event()
        """Set it to end after the post in hand."""
        # Channels first: a missing secret is to be named before a database is made.
        channels = [open_channel(feed, self.stop) for feed in settings.feeds]
        maintainer = settings.maintainer
        alerts = [open_sender(maintainer, self.stop) if maintainer else None for _ in channels]
        alarm = DatabaseAlarm(maintainer, open_sender(maintainer)) if maintainer else None
        self.settings = settings
        self.database = Database.open(settings.database)
        self.feeds = [
            FeedWorker(settings, feed, self.database, channel, alert_sender, alarm=alarm)
            for feed, channel, alert_sender in zip(settings.feeds, channels, alerts, strict=True)
        ]
        self._locks = feed_locks(self.database)
        # A second run of a job waits for the first, so a wake-up during a round is not lost.
        defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 2}
        self._scheduler = BackgroundScheduler(timezone=UTC, job_defaults=defaults)

    def run_once(self) -> bool:
        """Runs one round of each feed. Returns False if a feed failed."""
        with futures.ThreadPoolExecutor(len(self.feeds)) as pool:
            rounds = [pool.submit(feed.run_round, self._locks, self.stop) for feed in self.feeds]
            while futures.wait(rounds, _SIGNAL_SECONDS).not_done:
                pass
        self._expire()
        return all(done.result() for done in rounds)

    def run(self) -> None:
        """Runs the feeds' rounds until `stop` is set."""
        scheduler = self._scheduler
        logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)  # Of each skipped run.
        scheduler.add_job(self._expire, "interval", hours=6, next_run_time=utc_now())
        executors = [self._schedule(worker) for worker in self.feeds]
        scheduler.start()
        log.info("Refereeing %d feed(s)", len(self.feeds))
        offset = _clock_offset()
        while not self.stop.wait(_SIGNAL_SECONDS):
            before, offset = offset, _clock_offset()
            if offset < before - _CLOCK_STEP_SECONDS:
                self._end_waits()
        # While it waits for jobs, the scheduler holds a lock that they need.
        scheduler.shutdown(wait=False)
        for executor in executors:
            executor.shutdown()

    def close(self) -> None:
        self._locks.close()
        self.database.close()

    def _schedule(self, worker: FeedWorker) -> ThreadPoolExecutor:
        """Adds the feed's job, with a thread of its own, so that one that hangs delays no other."""
        name, executor = worker.feed.name, ThreadPoolExecutor(1)
        self._scheduler.add_executor(executor, alias := f"feed {name}")
        self._scheduler.add_job(
            partial(self._run_round, worker, QuickPolling(worker)),
            "interval",
            seconds=worker.feed.settings.poll_seconds,
            next_run_time=utc_now(),
            id=name,
            name=name,
            executor=alias,
        )
        if watch := worker.channel.watch:
            Thread(target=watch, args=(partial(self._wake, name), self.stop), daemon=True).start()
        return executor

    def _run_round(self, worker: FeedWorker, quick: QuickPolling) -> None:
        began = time.monotonic()
        if self.stop.is_set() or not worker.run_round(self._locks, self.stop):
            return
        with suppress(*OUTAGES):  # The next round reports them.
            if seconds := quick.seconds_to_wait(time.monotonic() - began):
                self._wake(worker.feed.name, seconds)

    def _wake(self, feed: str, in_seconds: float = 0) -> None:
        with suppress(JobLookupError):  # The scheduler has shut down.
            due = utc_now() + timedelta(seconds=in_seconds)
            self._scheduler.modify_job(feed, next_run_time=due)

    def _end_waits(self) -> None:
        """After the clock was set back. All waits are times of day, and would last that longer."""
        log.warning("The clock was set back")
        for worker in self.feeds:
            with suppress(*OUTAGES), self.database.session() as db:
                feeds.end_waits(db, worker.feed.name, also_asked_for=True)
                outbox.make_all_due(db, worker.feed.name)
            self._wake(worker.feed.name)

    def _expire(self) -> None:
        try:
            posts.expire(self.database, utc_now() - timedelta(days=self.settings.keep_days))
        except OUTAGES as error:
            log.error("Old posts could not be expired: %s", cause(error))


def _clock_offset() -> float:
    """The time of day less the monotonic clock, which nobody can set."""
    return time.time() - time.monotonic()
