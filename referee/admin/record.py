"""The configured database, as a maintainer's command works on it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from referee.errors import UsageError
from referee.judging.judgement import Judgement
from referee.judging.moderation import NotPossibleError
from referee.posts import Markup
from referee.replies import Writer
from referee.settings.loading import Settings, load
from referee.store.database import Database, cause
from referee.store.tables import ThreadRow
from referee.threads.rules import Rules
from referee.threads.state import ThreadState
from referee.worker.acts import act
from referee.worker.desk import Desk

LARGEST_NUMBER = 2**31 - 1
"""Of any row: a larger one is an error in a query."""

Intervene = Callable[[ThreadState, datetime, Rules], Judgement]


@dataclass(frozen=True)
class Record:
    settings: Settings
    database: Database

    def thread(self, number: int) -> ThreadRow:
        with self.database.reading() as session:
            if 0 < number <= LARGEST_NUMBER and (thread := session.get(ThreadRow, number)):
                return thread
        raise UsageError(f"There is no thread {number}; `referee status --all` lists them.")

    def desk(self, feed_name: str) -> Desk:
        """It writes in every markup, since only the secrets would open the feed's channel."""
        feed, web = self.settings.feed(feed_name), self.settings.web
        writer = Writer(feed.language, feed.templates)
        site = web.site if web else None
        return Desk(self.database, feed, writer, tuple(Markup), replying=True, site=site)

    def intervene(self, number: int, how: Intervene, by: str) -> ThreadState:
        """The worker tells the thread in its next round."""
        desk = self.desk(self.thread(number).feed)
        try:
            return act(
                desk, number, lambda row: how(row.state, desk.now(), desk.feed.rules), by
            ).thread
        except NotPossibleError as error:
            raise UsageError(f"Thread {number}: {error}") from error


@contextmanager
def opened(config: Path) -> Iterator[Record]:
    settings = load(config)
    with in_use(Database.open(settings.database)) as database:
        yield Record(settings, database)


@contextmanager
def in_use(database: Database) -> Iterator[Database]:
    """Closes it afterwards, and puts its failure into a sentence."""
    with closing(database):
        try:
            yield database
        except DBAPIError as error:
            raise UsageError(f"The database {database} failed: {cause(error)}.") from error
