"""One poll of a feed's source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from referee.channels.base import Checkpoint, Gap, RawPost, Source
from referee.posts import Post
from referee.store.tables import CatchingUp, FeedRow
from referee.worker import acts, aside
from referee.worker.clerks import Clerk, Quarantine
from referee.worker.desk import Desk, Stop
from referee.worker.hearing import Poll

_OLDEST_MAIL_TO_ANSWER = timedelta(days=7)
# One is a kill or a power cut. Two in a row may be a post's doing.
_SUSPICIOUS_POLLS = 2


def poll(desk: Desk, source: Source, stop: Stop, quarantine: Quarantine | None) -> None:
    _Polling(desk, source, stop, quarantine).run()


@dataclass
class _Polling:
    desk: Desk
    source: Source
    stop: Stop
    quarantine: Quarantine | None

    def __post_init__(self) -> None:
        self.started = self.desk.now()
        self._clerk: Clerk | Quarantine | None = None
        with self.desk.database.reading() as session:
            self.feed = session.get(FeedRow, self.desk.feed.name) or self._first_poll()

    def run(self) -> None:
        self._retry_set_aside()
        batch: list[RawPost] = []
        for event in self.source.fetch(self.feed.cursor):
            if isinstance(event, RawPost):
                batch.append(event)
                continue
            if not self._take_all(batch):
                return
            batch.clear()
            self._note(event)
        if not self._take_all(batch):
            return
        if self.feed.catching_up or self.feed.unfinished_polls:
            self.feed.catching_up, self.feed.unfinished_polls = None, 0
            self._save()
        acts.finish_catching_up(self.desk)
        acts.keep_time(self.desk)

    def _first_poll(self) -> FeedRow:
        adopting = CatchingUp.ADOPTING if self.desk.feed.first_poll == "adopt" else None
        return FeedRow(name=self.desk.feed.name, first_polled=self.started, catching_up=adopting)

    def _note(self, event: Checkpoint | Gap) -> None:
        if isinstance(event, Gap):
            # Before the first poll nothing was missed, and `first_poll` says what to do.
            if self.feed.cursor is not None and not self.feed.catching_up:
                self.feed.catching_up = CatchingUp.AFTER_GAP
                self._save()
        elif event.cursor != self.feed.cursor:
            self.feed.cursor = event.cursor
            self._save()

    def _save(self) -> None:
        with self.desk.database.writing() as session:
            session.add(self.feed)

    def _choose_clerk(self) -> Clerk | Quarantine:
        """Before the first post is touched, since a post can end the process without a word."""
        if not self._clerk:
            apart = self.quarantine if self.feed.unfinished_polls >= _SUSPICIOUS_POLLS else None
            self.feed.unfinished_polls += 1
            self._save()
            self._clerk = apart or Clerk(self.desk, self.source)
        return self._clerk

    def _take_all(self, raw_posts: Sequence[RawPost]) -> bool:
        """False if it was told to stop."""
        parsed: list[tuple[Post, RawPost]] = []
        for raw_post in raw_posts:
            if aside.digest(raw_post) not in self._set_aside:
                clerk = self._choose_clerk()
                with aside.if_it_crashes(self.desk, raw_post):
                    parsed.append((clerk.parse(raw_post), raw_post))
        for post, raw_post in _answers_last(parsed) if self.desk.by_mail else parsed:
            if self.stop.is_set():
                return False
            with aside.if_it_crashes(self.desk, raw_post):
                self._choose_clerk().take(post, self._poll())
        return not self.stop.is_set()

    @cached_property
    def _set_aside(self) -> set[str]:
        """A channel may bring these again, but only a maintainer has them tried again."""
        return aside.digests(self.desk)

    def _poll(self) -> Poll:
        oldest = self.feed.first_polled - _OLDEST_MAIL_TO_ANSWER if self.desk.by_mail else None
        return Poll(self.started, self.feed.catching_up, oldest)

    def _retry_set_aside(self) -> None:
        for raw_post in aside.to_retry(self.desk):
            clerk = self._choose_clerk()
            with aside.if_it_crashes(self.desk, raw_post):
                clerk.take(clerk.parse(raw_post), self._poll())
                aside.release(self.desk, raw_post)


def _answers_last(mails: Sequence[tuple[Post, RawPost]]) -> Iterator[tuple[Post, RawPost]]:
    """In order of arrival, but an answer that overtook the mail it answers waits for that mail."""
    to_come = {post.id for post, _ in mails}
    waiting: dict[str, list[tuple[Post, RawPost]]] = {}
    for mail in mails:
        if (parent := mail[0].reply_to) in to_come and parent != mail[0].id:
            waiting.setdefault(parent or "", []).append(mail)
            continue
        ready = [mail]
        for post, raw_post in ready:
            yield post, raw_post
            to_come.discard(post.id)
            ready += waiting.pop(post.id, [])
    for circle in waiting.values():
        yield from circle
