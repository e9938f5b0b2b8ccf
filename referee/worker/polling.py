"""One poll of a feed's source."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from referee.channels.base import ChannelError, Checkpoint, Gap, Source
from referee.posts import Post, RawPost
from referee.store import feeds, set_aside
from referee.store.database import OUTAGES
from referee.store.feeds import FeedProgress
from referee.threads.thread import CatchingUp
from referee.worker import upkeep
from referee.worker.alerts import Alert, raise_alert
from referee.worker.context import FeedContext, Stop
from referee.worker.intake import Poll
from referee.worker.quarantine import InProcess, Quarantine

# One is a kill or a power cut. Two in a row may be a post's doing.
_SUSPICIOUS_POLLS = 2


class Polling:
    def __init__(
        self,
        feed: FeedContext,
        source: Source,
        stop: Stop,
        quarantine: Quarantine | None,
        progress: FeedProgress,
    ) -> None:
        self._feed, self._source, self._stop = feed, source, stop
        self._quarantine, self._progress = quarantine, progress
        self._started = feed.now()

    def run(self) -> None:
        progress = self._progress
        self._retry_set_aside()
        batch: list[RawPost] = []
        for event in self._source.fetch(progress.cursor):
            if isinstance(event, RawPost):
                batch.append(event)
                continue
            if not self._take_in_all(batch):
                return
            batch.clear()
            self._note(event)
        if not self._take_in_all(batch):
            return
        if progress.catching_up or progress.unfinished_polls:
            progress.catching_up, progress.unfinished_polls = None, 0
            self._save()
        upkeep.finish_catching_up(self._feed)
        upkeep.keep_time(self._feed)

    def _take_in_all(self, raw_posts: Sequence[RawPost]) -> bool:
        """False if it was told to stop."""
        parsed: list[tuple[Post, RawPost]] = []
        for raw_post in raw_posts:
            if set_aside.digest(raw_post) not in self._set_aside:
                with self._setting_aside_on_a_crash(raw_post) as process:
                    parsed.append((process.parse(raw_post), raw_post))
        for post, raw_post in self._feed.audience.in_order(parsed):
            if self._stop.is_set():
                return False
            with self._setting_aside_on_a_crash(raw_post) as process:
                process.take_in(post, self._poll())
        return not self._stop.is_set()

    def _retry_set_aside(self) -> None:
        database, name = self._feed.database, self._feed.name
        with database.reading() as db:
            raw_posts = set_aside.to_retry(db, name)
        for raw_post in raw_posts:
            with self._setting_aside_on_a_crash(raw_post) as process:
                process.take_in(process.parse(raw_post), self._poll())
                with database.writing() as db:
                    set_aside.remove(db, name, raw_post)

    @contextmanager
    def _setting_aside_on_a_crash(self, raw_post: RawPost) -> Iterator[InProcess | Quarantine]:
        feed, process = self._feed, self._process
        try:
            yield process
        except (*OUTAGES, ChannelError):
            raise
        except Exception:  # noqa: BLE001 (no post may stop the feed)
            error = traceback.format_exc().encode(errors="backslashreplace").decode()
            details = "It could not be judged, and the feed goes on. See `referee aside list`."
            with feed.database.writing() as db:
                if set_aside.add(db, feed.name, raw_post, error.replace("\0", "\\0")):
                    raise_alert(feed, db, Alert("a post was set aside", details, daily=True))

    @cached_property
    def _process(self) -> InProcess | Quarantine:
        """Counts the poll as unfinished before any post is touched, which may end the process."""
        suspicious = self._progress.unfinished_polls >= _SUSPICIOUS_POLLS
        self._progress.unfinished_polls += 1
        self._save()
        return (self._quarantine if suspicious else None) or InProcess(self._feed, self._source)

    @cached_property
    def _set_aside(self) -> set[str]:
        """A channel may bring these again, but only a maintainer has them tried again."""
        with self._feed.database.reading() as db:
            return set_aside.digests(db, self._feed.name)

    def _poll(self) -> Poll:
        return Poll(self._started, self._progress.first_polled, self._progress.catching_up)

    def _note(self, event: Checkpoint | Gap) -> None:
        progress = self._progress
        if isinstance(event, Gap):
            # Before the first poll nothing was missed, and `first_poll` says what to do.
            if progress.cursor is not None and not progress.catching_up:
                progress.catching_up = CatchingUp.AFTER_GAP
                self._save()
        elif event.cursor != progress.cursor:
            progress.cursor = event.cursor
            self._save()

    def _save(self) -> None:
        with self._feed.database.writing() as db:
            feeds.store_progress(db, self._feed.name, self._progress)
