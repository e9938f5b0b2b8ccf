"""Judging a saved thread with the worker's own intake, on a database in memory."""

from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from typing import Literal

from referee.channels.saved.files import SavedThread
from referee.delivery.replay import replay_audience
from referee.game import Danger
from referee.replies import Writer
from referee.settings.common import FeedSettings
from referee.store import rulings
from referee.store.database import Database
from referee.worker.context import FeedContext, utc_now
from referee.worker.intake import Poll, take_in


class ReplaySettings(FeedSettings):
    name: str = "replay"
    first_poll: Literal["judge"] = "judge"
    user: str | None = None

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
) -> Iterator[rulings.LogEntry]:
    """Each post is a poll of its own."""
    settings = ReplaySettings(danger=danger, language=language, user=referee)
    audience = replay_audience(settings, by_mail=saved.by_mail, holds_replies=holds_replies)
    start, last_entry = utc_now(), 0
    with closing(Database.in_memory()) as database:
        feed = FeedContext(settings, database, audience, Writer(language))
        for number, post in enumerate(saved.posts):
            take_in(feed, post, Poll(start + timedelta(seconds=number), start))
            with database.reading() as db:
                for entry in rulings.log(db, after=last_entry):
                    last_entry = entry.id
                    yield entry
