"""Judging a saved thread with the worker's own intake, on a database in memory."""

from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from typing import Literal

from referee.channels.saved.files import SavedThread
from referee.delivery.context import FeedContext, utc_now
from referee.game import Danger
from referee.replies import Writer
from referee.settings.common import FeedSettings
from referee.store import rulings
from referee.store.database import Database
from referee.store.tables import StoredRuling
from referee.worker.arrival import Poll
from referee.worker.intake import take_in


class ReplaySettings(FeedSettings):
    name: str = "replay"
    first_poll: Literal["judge"] = "judge"
    user: str | None = None
    holds_replies: bool = False

    @property
    def replies_come_back(self) -> bool:
        return self.holds_replies

    @property
    def realm(self) -> str:
        return "replay"


def replay(
    saved: SavedThread,
    danger: Danger,
    language: str,
    *,
    holds_replies: bool,
    referee: str | None = None,
) -> Iterator[StoredRuling]:
    """Judges each post as a poll of its own. A reply counts as seen unless the file has replies."""
    settings = ReplaySettings(
        danger=danger, language=language, user=referee, holds_replies=holds_replies
    )
    start = utc_now()
    with closing(Database.in_memory()) as database:
        feed = FeedContext(settings, database, Writer(language), saved.by_mail)
        for number, post in enumerate(saved.posts):
            take_in(feed, post, Poll(start + timedelta(seconds=number), start))
        with database.session() as db:
            yield from rulings.log(db)
