"""The worker: all feeds, each on its own schedule."""

import logging
from concurrent.futures import ThreadPoolExecutor as Pool
from concurrent.futures import wait
from datetime import UTC, timedelta
from threading import Event

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from referee.channels.mail import open_sender
from referee.channels.opening import open_channel
from referee.errors import UsageError
from referee.settings.loading import Settings
from referee.store.database import OUTAGES, Database, cause
from referee.store.locks import feed_locks
from referee.store.posts import expire
from referee.worker.context import utc_now
from referee.worker.feed_schedule import ClockWatch, FeedSchedule
from referee.worker.health.alerts import DatabaseAlarm
from referee.worker.quarantine import Quarantine
from referee.worker.rounds import FeedWorker

log = logging.getLogger(__name__)

_SIGNAL_SECONDS = 1
"""Linux may hand a signal to any thread, and Python acts on it only once the main one wakes."""


class Worker:
    def __init__(self, settings: Settings) -> None:
        if not settings.feeds:
            raise UsageError("The configuration has no [[feeds]].")
        self.stop = Event()
        """Set it to end after the post in hand."""
        # Channels first: a missing secret is to be named before a database is made.
        channels = [open_channel(feed, self.stop) for feed in settings.feeds]
        maintainer = settings.maintainer
        alert_senders = [
            open_sender(maintainer, self.stop) if maintainer else None for _ in channels
        ]
        alarm = DatabaseAlarm(maintainer, open_sender(maintainer)) if maintainer else None
        self.settings = settings
        self.database = Database.open(settings.database)
        self.feeds = [
            FeedWorker(
                settings,
                feed,
                self.database,
                channel,
                alert_sender,
                alarm=alarm,
                quarantine=Quarantine(settings, feed.name),
            )
            for feed, channel, alert_sender in zip(
                settings.feeds, channels, alert_senders, strict=True
            )
        ]
        self._locks = feed_locks(self.database)

    def run_once(self) -> bool:
        """False if a feed failed."""
        with Pool(len(self.feeds)) as pool:
            rounds = [pool.submit(feed.run_round, self._locks, self.stop) for feed in self.feeds]
            while wait(rounds, _SIGNAL_SECONDS).not_done:
                pass
        self._expire()
        return all(done.result() for done in rounds)

    def run(self) -> None:
        """Until `stop` is set."""
        # A thread for each feed that hangs, and some to spare.
        pool = ThreadPoolExecutor(len(self.feeds) + 2)
        scheduler = BackgroundScheduler(
            timezone=UTC,
            executors={"default": pool},
            # A second instance only notes that another round is wanted.
            job_defaults={"misfire_grace_time": None, "coalesce": True, "max_instances": 2},
        )
        scheduler.add_job(self._expire, "interval", hours=6, next_run_time=utc_now())
        schedules = [FeedSchedule(scheduler, feed, self._locks, self.stop) for feed in self.feeds]
        for number, schedule in enumerate(schedules, 1):
            schedule.start(first_share=number / len(schedules))  # Spreads them over the interval.
        scheduler.start()
        log.info("Refereeing %d feed(s)", len(self.feeds))
        clock = ClockWatch(utc_now)
        while not self.stop.is_set():
            if clock.was_set_back():  # APScheduler counts in times of day, and would wait.
                for schedule in schedules:
                    schedule.wake()
            self.stop.wait(_SIGNAL_SECONDS)
        # While it waits for jobs, the scheduler holds a lock that they need.
        scheduler.shutdown(wait=False)
        pool.shutdown()

    def close(self) -> None:
        self._locks.close()
        self.database.close()

    def _expire(self) -> None:
        try:
            expire(self.database, utc_now() - timedelta(days=self.settings.keep_days))
        except OUTAGES as error:
            log.error("Old posts could not be expired: %s", cause(error))
