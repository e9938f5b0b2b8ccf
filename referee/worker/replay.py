"""Judging a saved thread with the worker's own intake, on a database in memory."""

from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from typing import Literal

from referee.channels.saved.files import SavedThread
from referee.game import Danger
from referee.replies import Writer
from referee.settings.common import FeedSettings
from referee.store import rulings
from referee.store.database import Database
from referee.worker.desk import Desk, utc_now
from referee.worker.hearing import Poll
from referee.worker.intake import take


class _SavedFeed(FeedSettings):
    name: str = "replay"
    first_poll: Literal["judge"] = "judge"
    by_mail: bool

    @property
    def realm(self) -> str:
        return "mail" if self.by_mail else "forum"


def replay(
    saved: SavedThread, danger: Danger, language: Literal["de", "en"], *, holds_replies: bool
) -> Iterator[rulings.LogEntry]:
    """Each post is a poll of its own, so unless the file holds them, replies count as seen."""
    feed = _SavedFeed(by_mail=saved.by_mail, danger=danger, language=language)
    start, last_entry = utc_now(), 0
    with closing(Database.in_memory()) as database:
        desk = Desk(database, feed, Writer(language), echoes=holds_replies)
        for number, post in enumerate(saved.posts):
            take(desk, post, Poll(start + timedelta(seconds=number)))
            with database.reading() as session:
                for entry in rulings.log(session, after=last_entry):
                    last_entry = entry.id
                    yield entry
