"""How each feed is doing, and what is being played there."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from referee.admin.context import AdminContext
from referee.delivery.context import utc_now
from referee.game import Cell
from referee.settings.loading import AnyFeed
from referee.store import accounts, feeds, outbox, posts, threads
from referee.store.database import Session
from referee.store.tables import Duty, Thread
from referee.threads.state import ThreadState
from referee.worker.monitoring import health_of


@dataclass(frozen=True)
class Failure:
    duty: Duty
    since: datetime | None
    error: str | None


@dataclass(frozen=True)
class ThreadStatus:
    thread: int
    subject: str
    game: int | None
    state: str
    steps: int
    mouse: Cell | None
    winnable: bool | None
    last_post: datetime
    page: str | None


@dataclass(frozen=True)
class FeedStatus:
    feed: str
    kind: str
    last_poll: datetime | None
    """The last one that worked."""
    overdue: bool
    """No poll has worked for so long that the worker has probably stopped, or keeps failing."""
    errors: list[Failure]
    outbox: int
    outbox_since: datetime | None
    outbox_error: str | None
    """Why the oldest reply that was put off was not taken."""
    held: int
    """Mails that wait for a cap or for the feed's budget. They are not counted in `outbox`."""
    held_since: datetime | None
    set_aside: int
    blocked: list[str]
    joined: list[list[str]]
    threads: int
    games: list[ThreadStatus]
    """Of the threads with the latest posts."""


def feed_statuses(admin: AdminContext, most_games: int | None) -> Iterator[FeedStatus]:
    site = None
    if web := admin.settings.web:
        site = web.site or f"http://{f'[{web.host}]' if ':' in web.host else web.host}:{web.port}"
    with admin.database.session() as db:
        for feed in admin.settings.feeds:
            yield _feed(db, feed, site, most_games)


def _feed(db: Session, feed: AnyFeed, site: str | None, most_games: int | None) -> FeedStatus:
    duties = {duty: feeds.health(db, feed.name, duty) for duty in Duty}
    queues = outbox.queues(db, feed.name, with_alerts=True)
    held, held_since = outbox.count_held(db, feed.name)
    persons = defaultdict(list)
    for account in accounts.joined(db, feed.realm):
        if account.handle:
            persons[account.person].append(account.handle)
    return FeedStatus(
        feed=feed.name,
        kind=feed.kind,
        last_poll=duties[Duty.POLLING].worked_at,
        overdue=health_of(db, feed, utc_now()).poll_is_overdue,
        errors=[
            Failure(duty, h.failing_since, h.error) for duty, h in duties.items() if h.failures
        ],
        outbox=sum(queue.length for queue in queues),
        outbox_since=min((queue.oldest for queue in queues), default=None),
        outbox_error=outbox.oldest_error(db, feed.name),
        held=held,
        held_since=held_since,
        set_aside=posts.count_set_aside(db, feed.name) + outbox.count_set_aside(db, feed.name),
        blocked=sorted(account.handle or "" for account in accounts.blocked(db, feed.realm)),
        joined=sorted(map(sorted, persons.values())),
        threads=threads.count_in(db, feed.name),
        games=[_thread(thread, site) for thread in threads.latest(db, feed.name, most_games)],
    )


def _thread(thread: Thread, site: str | None) -> ThreadStatus:
    game = thread.state.game
    return ThreadStatus(
        thread=thread.id,
        subject=thread.subject,
        game=game.number if game else None,
        state=state_of(thread.state),
        steps=len(game.position.trail) if game else 0,
        mouse=game.position.mouse if game else None,
        winnable=thread.state.winnable,
        last_post=thread.active_at,
        page=site and f"{site}/t/{thread.token}",
    )


def state_of(thread: ThreadState) -> str:
    if thread.unclear:
        return "unclear"
    if thread.paused:
        return "paused"
    return (thread.game.outcome or "running") if thread.game else "no_game"
