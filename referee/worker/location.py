"""Which forum and thread a feed is, and what happens when its `url` names another."""

import shlex

from httpx import URL

from referee.channels.base import NeedsMaintainerError
from referee.channels.forums.forum import ThreadAddress
from referee.delivery.context import FeedContext
from referee.errors import UsageError
from referee.settings.forums import ForumFeed, ThreadFeed
from referee.settings.loading import AnyFeed, Settings
from referee.store import accounts, feeds, posts, threads
from referee.store.tables import CatchingUp, FeedProgress

_CHANGED = (
    "The feed's `url` or `filter` names another thread than before, so the feed is stopped: run"
    " `referee relocate {0} --moved` if the forum has moved with its posts, or"
    " `referee relocate {0} --new-thread` if the game continues in a new thread."
)


def shares_its_host(settings: Settings, feed: AnyFeed) -> bool:
    """Whether several of the configured forums are on the feed's host.

    Accounts are kept by host, and each forum numbers its members from 1.
    """
    forums = (each for each in settings.feeds if isinstance(each, ForumFeed))
    return len({_forum_of(each) for each in forums if each.realm == feed.realm}) > 1


def _forum_of(feed: ForumFeed) -> tuple[int | None, str]:
    """The port and path of the forum's root. If no profile tells it, of the thread's folder."""
    url = URL(str(feed.url))
    if isinstance(feed, ThreadFeed) and (address := ThreadAddress.of(url, feed.profile)).number:
        return url.port, address.root.path.rstrip("/")
    return url.port, url.path.rstrip("/").rpartition("/")[0]


def progress_at(feed: FeedContext, location: str | None) -> FeedProgress:
    """The feed's progress. Raises `NeedsMaintainerError` if it has posts of another location."""
    with feed.database.session() as db:
        if not (progress := feeds.progress(db, feed.name)):
            return _before_first_poll(
                feed, FeedProgress(name=feed.name, first_polled=feed.now()), location
            )
        if location and progress.location not in (None, location):
            if posts.any_in(db, feed.name):
                raise NeedsMaintainerError(_CHANGED.format(shlex.quote(feed.name)))
            return _before_first_poll(feed, progress, location)
        progress.location = location or progress.location  # The first release stored none.
        return progress


def relocate(feed: FeedContext, location: str | None, *, new_thread: bool) -> None:
    """Lets a stopped feed go on at its new location."""
    with feed.database.session(locked=True) as db:
        progress = feeds.progress(db, feed.name)
        if not (location and progress and (old := progress.location)) or old == location:
            raise UsageError(
                f"Feed `{feed.name}` names no other thread than before: change `url` first."
            )
        progress.location = location
        feeds.end_waits(db, feed.name)
        if new_thread:
            posts.change_location(db, feed.name, old, location)
            _before_first_poll(feed, progress, location)
            if thread := threads.only(db, feed.name):  # So that the new thread gets the board.
                thread.version, thread.catching_up = thread.version + 1, CatchingUp.ADOPTING
        elif (host := old.partition(" ")[0]) != feed.settings.realm:
            accounts.move_realm(db, host, feed.settings.realm)


def _before_first_poll(
    feed: FeedContext, progress: FeedProgress, location: str | None
) -> FeedProgress:
    progress.first_polled, progress.cursor, progress.location = feed.now(), None, location
    progress.catching_up = CatchingUp.ADOPTING if feed.settings.first_poll == "adopt" else None
    return progress
