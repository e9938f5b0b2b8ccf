"""The configuration and its database, as a maintainer's command works on them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from referee.delivery.context import FeedContext
from referee.errors import UsageError
from referee.judging.moderation import Moderation, NotPossibleError
from referee.settings.loading import Settings, load
from referee.store import threads
from referee.store.database import Database, in_use
from referee.store.tables import Thread
from referee.threads.state import ThreadState


@dataclass(frozen=True)
class AdminContext:
    settings: Settings
    database: Database

    def thread(self, number: int) -> Thread:
        with self.database.session() as db:
            if thread := threads.by_id(db, number):
                return thread
        raise UsageError(f"There is no thread {number}; `referee status --all` lists them.")

    def feed(self, name: str) -> FeedContext:
        return FeedContext.of(self.settings, self.settings.feed(name), self.database)

    def moderate(self, number: int, how: Moderation, by: str) -> ThreadState:
        """The worker tells the thread in its next round."""
        from referee.worker import recording  # It loads the channels, which a report can spare.

        thread = self.thread(number)
        try:
            return recording.moderate(self.feed(thread.feed), number, how, by) or thread.state
        except NotPossibleError as error:
            raise UsageError(f"Thread {number}: {error}") from error


@contextmanager
def opened(config: Path) -> Iterator[AdminContext]:
    settings = load(config)
    with in_use(Database.open(settings.database)) as database:
        yield AdminContext(settings, database)
