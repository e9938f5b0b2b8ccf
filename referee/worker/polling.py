"""One poll of a feed's source. Its posts are taken in one by one, in the order of their arrival."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from referee.channels.base import ChannelError, Checkpoint, Deleted, Gap, Source, SourceWarning
from referee.delivery.context import FeedContext
from referee.posts import RawPost
from referee.store import feeds, posts
from referee.store.database import OUTAGES
from referee.store.tables import CatchingUp, Duty, FeedProgress
from referee.worker import deletions, recording
from referee.worker.arrival import Poll
from referee.worker.health import Alert, StopSignal, raise_alert, retry_sending
from referee.worker.intake import take_in

_MOST_ATTEMPTS = 5
_LEAST_OUTAGE = timedelta(minutes=5)
_ENDED_THE_WORKER = (
    f"The worker ended {_MOST_ATTEMPTS} times in a row while it took in this post:"
    " by a crash of the interpreter, for lack of memory, or because it was killed."
)


def poll(
    feed: FeedContext,
    source: Source,
    progress: FeedProgress,
    stop: StopSignal,
    after_each_post: Callable[[], None],
    *,
    by_name: bool,
) -> None:
    """Takes in all that is new, and then lets the threads catch up and the clock speak.

    With `by_name`, a forum's numbers for its members are disregarded.
    """
    started = feed.now()
    with feed.database.session() as db:
        restored_at = feeds.restored_at(db, feed.name)
        last_poll = feeds.health(db, feed.name, Duty.POLLING).worked_at
        set_aside = posts.set_aside_digests(db, feed.name)
        to_retry = [each.raw_post for each in posts.all_set_aside(db, feed=feed.name, retry=True)]
    usual = timedelta(seconds=feed.settings.poll_seconds)
    outage = bool(last_poll and started - last_poll > usual + _LEAST_OUTAGE)

    def take(raw_post: RawPost) -> bool:
        this_poll = Poll(started, progress.first_polled, progress.catching_up, restored_at, outage)
        return _attempt(feed, source, raw_post, this_poll, by_name=by_name)

    for raw_post in to_retry:
        if take(raw_post):
            with feed.database.session() as db:
                posts.take_back_from_aside(db, feed.name, posts.digest(raw_post))
    for event in source.fetch(progress.cursor):
        if stop.is_set():
            return
        if not isinstance(event, RawPost):
            _note(feed, progress, event)
        elif posts.digest(event) not in set_aside:
            take(event)
            after_each_post()
    if stop.is_set():
        return
    if progress.catching_up:
        progress.catching_up = None
        _save(feed, progress)
    recording.finish_catching_up(feed)
    recording.keep_time(feed)


def _attempt(
    feed: FeedContext, source: Source, raw_post: RawPost, poll: Poll, *, by_name: bool
) -> bool:
    """Takes in the post. Returns False if it crashes the reader or keeps ending the worker.

    It is then set aside. A segfault or the OOM killer leaves no chance to note the cause, so
    attempts are counted first.
    """
    digest, error = posts.digest(raw_post), None
    with feed.database.session() as db:
        unfinished = posts.count_attempt(db, feed.name, digest)
    try:
        if unfinished >= _MOST_ATTEMPTS:
            error = _ENDED_THE_WORKER
        else:
            post = source.parse(raw_post)
            if by_name:
                post = replace(post, author=replace(post.author, number=None))
            if poll.restored_at and post.arrived < poll.restored_at:
                feed_then = feed.restoring(post.arrived)
                recording.keep_time(feed_then)
                take_in(feed_then, post, poll)
            else:
                take_in(feed, post, poll)
    except (*OUTAGES, ChannelError):
        with suppress(*OUTAGES), feed.database.session() as db:
            posts.end_attempts(db, feed.name, digest)  # An outage is not the post's doing.
        raise
    except Exception:  # noqa: BLE001 (no post may stop the feed)
        error = traceback.format_exc().encode(errors="backslashreplace").decode()
    with feed.database.session() as db:
        posts.end_attempts(db, feed.name, digest)
        if error and posts.set_aside(db, feed.name, raw_post, error.replace("\0", "\\0")):
            details = "It could not be judged, and the feed goes on. See `referee aside list`."
            raise_alert(feed, db, Alert("a post was set aside", details, daily=True))
    return not error


def _note(
    feed: FeedContext, progress: FeedProgress, event: Checkpoint | Deleted | Gap | SourceWarning
) -> None:
    match event:
        case Checkpoint(cursor) if cursor != progress.cursor:
            progress.cursor = cursor
            _save(feed, progress)
            if feed.settings.replies_come_back:  # Somebody has posted, so a lock may be over.
                retry_sending(feed)
        case Deleted():
            deletions.note_deletion(feed, event)
        # Before the first poll nothing was missed, and `first_poll` says what to do.
        case Gap() if progress.cursor is not None and not progress.catching_up:
            progress.catching_up = CatchingUp.AFTER_GAP
            _save(feed, progress)
        case SourceWarning(what, details):
            with feed.database.session() as db:
                raise_alert(feed, db, Alert(what, details, daily=True))


def _save(feed: FeedContext, progress: FeedProgress) -> None:
    with feed.database.session() as db:
        db.add(progress)
