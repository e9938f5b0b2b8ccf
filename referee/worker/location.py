"""Which forum thread a feed is, and what happens when its `url` names another."""

import shlex

from referee.channels.base import NeedsMaintainerError
from referee.errors import UsageError
from referee.store import accounts, feeds, posts, threads
from referee.store.feeds import FeedProgress
from referee.threads.thread import CatchingUp
from referee.worker.commit import next_version
from referee.worker.context import FeedContext

_CHANGED = (
    "The feed's `url` or `filter` names another thread than before, so the feed is stopped: run"
    " `referee relocate {0} --moved` if the forum has moved with its posts, or"
    " `referee relocate {0} --new-thread` if the game continues in a new thread."
)


def progress_at(feed: FeedContext, location: str | None) -> FeedProgress:
    """Raises `NeedsMaintainerError` if the feed has posts of another location."""
    with feed.database.reading() as db:
        progress = feeds.progress(db, feed.name)
        if progress and (not location or progress.location == location):
            return progress
        if progress and progress.location and posts.any_in(db, feed.name):
            raise NeedsMaintainerError(_CHANGED.format(shlex.quote(feed.name)))
    if not progress or progress.location:
        return _before_first_poll(feed, location)
    progress.location = location  # Release 1.0 stored none.
    with feed.database.writing() as db:
        feeds.store_progress(db, feed.name, progress)
    return progress


def relocate(feed: FeedContext, location: str | None, *, new_thread: bool) -> None:
    """Lets a stopped feed go on at its new location."""
    with feed.database.writing() as db:
        progress = feeds.progress(db, feed.name)
        if not (location and progress and (old := progress.location)) or old == location:
            raise UsageError(
                f"Feed `{feed.name}` names no other thread than before: change `url` first."
            )
        if not new_thread:
            progress.location = location
        else:
            posts.change_location(db, feed.name, old, location)
            progress = _before_first_poll(feed, location)
            if thread := threads.only(db, feed.name):  # So that the new thread gets the board.
                threads.store(db, next_version(thread, catching_up=CatchingUp.ADOPTING))
        feeds.store_progress(db, feed.name, progress)
        feeds.end_backoff(db, feed.name)
        if not new_thread and (host := old.partition(" ")[0]) != feed.settings.realm:
            accounts.move_realm(db, host, feed.settings.realm)


def _before_first_poll(feed: FeedContext, location: str | None) -> FeedProgress:
    adopting = CatchingUp.ADOPTING if feed.settings.first_poll == "adopt" else None
    return FeedProgress(feed.now(), catching_up=adopting, location=location)
