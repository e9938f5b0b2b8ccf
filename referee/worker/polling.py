"""One poll of a feed's source."""

import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from propcache import cached_property

from referee.channels.base import ChannelError, Checkpoint, Gap, Source, Trouble
from referee.judging.rulings import Verdict
from referee.posts import Post, RawPost
from referee.store import feeds, set_aside
from referee.store.database import OUTAGES
from referee.store.feeds import FeedProgress
from referee.threads.thread import CatchingUp
from referee.worker import upkeep
from referee.worker.context import FeedContext, Stop
from referee.worker.health.alerts import Alert, raise_alert
from referee.worker.intake import Poll
from referee.worker.postponing import Postponed
from referee.worker.quarantine import InProcess, Quarantine

# One is a kill or a power cut. Two in a row may be a post's doing.
_SUSPICIOUS_POLLS = 2
_SEND_EVERY_SECONDS = 0.25
_FETCH_EVERY_SECONDS = 0.5
"""While postponed posts are worked off."""


class Polling:
    def __init__(
        self,
        feed: FeedContext,
        source: Source,
        stop: Stop,
        quarantine: Quarantine | None,
        progress: FeedProgress,
        send: Callable[[], None],
    ) -> None:
        self._feed, self._source, self._stop = feed, source, stop
        self._quarantine, self._progress, self._send = quarantine, progress, send
        self._started, self._last_sent = feed.now(), time.monotonic()
        self._postponed = Postponed()
        self._cursor = progress.cursor
        """Ahead of the stored one while posts are postponed, so that a crash loses none."""

    def run(self) -> None:
        progress = self._progress
        self._retry_set_aside()
        while self._fetch() and self._postponed:
            self._attend_to_postponed()
        if self._stop.is_set():
            return
        if progress.catching_up or progress.unfinished_polls:
            progress.catching_up, progress.unfinished_polls = None, 0
            self._save()
        upkeep.finish_catching_up(self._feed)
        upkeep.keep_time(self._feed)

    def _fetch(self) -> bool:
        """Takes in or postpones all that is new. False if it was told to stop."""
        batch: list[RawPost] = []
        for event in self._source.fetch(self._cursor):
            if isinstance(event, RawPost):
                batch.append(event)
                continue
            if not self._take_in_all(batch):
                return False
            batch.clear()
            self._note(event)
        return self._take_in_all(batch)

    def _take_in_all(self, raw_posts: Sequence[RawPost]) -> bool:
        """False if it was told to stop."""
        is_behind = self._progress.catching_up or self._is_restoring
        keeps_order = self._feed.audience.is_one_thread or is_behind
        # During a flood most mail will wait, and its headers are enough to decide that.
        headers_only = bool(self._postponed)
        parsed = self._parsed(raw_posts, headers_only=headers_only)
        for post, raw_post in self._feed.audience.in_order(parsed):
            if self._stop.is_set():
                return False
            if not keeps_order and self._postponed.takes(post, raw_post):
                self._work_off(lambda: self._postponed.is_full)
            elif headers_only:
                self._parse_and_take_in(raw_post)
            else:
                self._take_in(post, raw_post)
        return not self._stop.is_set()

    def _parsed(
        self, raw_posts: Sequence[RawPost], *, headers_only: bool = False
    ) -> list[tuple[Post, RawPost]]:
        parsed = []
        for raw_post in raw_posts:
            if self._set_aside and set_aside.digest(raw_post) in self._set_aside:
                continue
            with self._setting_aside_on_a_crash(raw_post) as process:
                # A source parses only the headers of a post that is marked as too large.
                to_parse = replace(raw_post, too_large=True) if headers_only else raw_post
                parsed.append((process.parse(to_parse), raw_post))
        return parsed

    def _attend_to_postponed(self) -> None:
        """Finishes the round for everybody else, and gives the postponed posts a short turn."""
        upkeep.keep_time(self._feed)
        upkeep.write_news(self._feed)
        self._send()
        until = time.monotonic() + _FETCH_EVERY_SECONDS
        self._work_off(lambda: time.monotonic() < until)
        self._started = self._feed.now()

    def _work_off(self, goes_on: Callable[[], bool]) -> None:
        while self._postponed and goes_on() and not self._stop.is_set():
            self._parse_and_take_in(self._postponed.pop())

    def _parse_and_take_in(self, raw_post: RawPost) -> None:
        for post, _ in self._parsed([raw_post]):
            self._take_in(post, raw_post)

    def _take_in(self, post: Post, raw_post: RawPost) -> None:
        began, verdicts = time.thread_time(), frozenset[Verdict]()
        with self._setting_aside_on_a_crash(raw_post) as process:
            verdicts = process.take_in(post, self._poll())
        self._postponed.charge(post, time.thread_time() - began, verdicts)
        is_due = time.monotonic() - self._last_sent >= _SEND_EVERY_SECONDS
        if is_due and not self._feed.audience.is_one_thread:
            self._send()
            self._last_sent = time.monotonic()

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
        self._feed.writer.compile()  # Not at the cost of the first sender's budget.
        return (self._quarantine if suspicious else None) or InProcess(self._feed, self._source)

    @cached_property
    def _set_aside(self) -> set[str]:
        """A channel may bring these again, but only a maintainer has them tried again."""
        with self._feed.database.reading() as db:
            return set_aside.digests(db, self._feed.name)

    @cached_property
    def _is_restoring(self) -> bool:
        with self._feed.database.reading() as db:
            return bool(feeds.restored_at(db, self._feed.name))

    def _poll(self) -> Poll:
        return Poll(self._started, self._progress.first_polled, self._progress.catching_up)

    def _note(self, event: Checkpoint | Gap | Trouble) -> None:
        feed, progress = self._feed, self._progress
        if isinstance(event, Trouble):
            with feed.database.writing() as db:
                raise_alert(feed, db, Alert(event.what, event.details, daily=True))
            return
        if isinstance(event, Gap):
            # Before the first poll nothing was missed, and `first_poll` says what to do.
            if progress.cursor is not None and not progress.catching_up:
                progress.catching_up = CatchingUp.AFTER_GAP
                self._save()
            return
        self._cursor = event.cursor
        if event.cursor != progress.cursor and not self._postponed:
            progress.cursor = event.cursor
            self._save()

    def _save(self) -> None:
        with self._feed.database.writing() as db:
            feeds.store_progress(db, self._feed.name, self._progress)
