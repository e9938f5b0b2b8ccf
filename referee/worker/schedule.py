"""The worker: all feeds, each on its own schedule."""

import logging
from concurrent.futures import ThreadPoolExecutor as Pool
from datetime import UTC, timedelta
from functools import partial
from threading import Event, Thread

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from referee.channels.mail import open_sender
from referee.channels.opening import open_channel
from referee.errors import UsageError
from referee.settings.loading import Settings
from referee.store.database import OUTAGES, Database, cause
from referee.store.locks import feed_locks
from referee.store.posts import expire
from referee.worker.alerts import DatabaseAlarm
from referee.worker.context import utc_now
from referee.worker.quarantine import Quarantine
from referee.worker.rounds import FeedWorker

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, settings: Settings) -> None:
        if not settings.feeds:
            raise UsageError("The configuration has no [[feeds]].")
        # Channels first: a missing secret is to be named before a database is made.
        channels = [open_channel(feed) for feed in settings.feeds]
        maintainer = settings.maintainer
        alert_senders = [open_sender(maintainer) if maintainer else None for _ in channels]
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
        self.stop = Event()
        """Set it to end after the post in hand."""
        self._locks = feed_locks(self.database)

    def run_once(self) -> bool:
        """False if a feed failed."""
        with Pool(len(self.feeds)) as pool:
            rounds = [pool.submit(feed.run_round, self._locks, self.stop) for feed in self.feeds]
        self._expire()
        return all(done.result() for done in rounds)

    def run(self) -> None:
        """Until `stop` is set."""
        scheduler = BackgroundScheduler(
            timezone=UTC,
            # A thread for each feed that hangs, and some to spare.
            executors={"default": ThreadPoolExecutor(len(self.feeds) + 2)},
            # A second instance only notes that another round is wanted.
            job_defaults={"misfire_grace_time": None, "coalesce": True, "max_instances": 2},
        )
        scheduler.add_job(self._expire, "interval", hours=6, next_run_time=utc_now())
        for number, worker in enumerate(self.feeds, 1):
            wake = partial(worker.wake, self._locks, self.stop)
            seconds = worker.feed.settings.poll_seconds
            # All at once at the start, and then spread over the interval.
            second_poll = utc_now() + timedelta(seconds=seconds * number / len(self.feeds))
            scheduler.add_job(wake)
            scheduler.add_job(wake, "interval", seconds=seconds, next_run_time=second_poll)
            if watch := worker.channel.watch:
                on_new_posts = partial(scheduler.add_job, wake)
                Thread(target=watch, args=(on_new_posts, self.stop), daemon=True).start()
        scheduler.start()
        log.info("Refereeing %d feed(s)", len(self.feeds))
        self.stop.wait()
        scheduler.shutdown()

    def close(self) -> None:
        self._locks.close()
        self.database.close()

    def _expire(self) -> None:
        try:
            expire(self.database, utc_now() - timedelta(days=self.settings.keep_days))
        except OUTAGES as error:
            log.error("Old posts could not be expired: %s", cause(error))
