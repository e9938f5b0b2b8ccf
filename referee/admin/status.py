"""How each feed is doing, and what is being played there."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from referee.admin import aside
from referee.admin.record import Record
from referee.game import Cell
from referee.settings.loading import AnyFeed
from referee.store import outbox
from referee.store.tables import AccountRow, AsideRow, Duty, HealthRow, OutboxRow, ThreadRow
from referee.threads.state import ThreadState
from referee.worker.desk import utc_now

_SLOW_POLL_SECONDS = 600


@dataclass(frozen=True)
class Failure:
    duty: Duty
    since: datetime | None
    error: str | None


@dataclass(frozen=True)
class GameStatus:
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
    set_aside: int
    blocked: list[str]
    joined: list[list[str]]
    threads: int
    games: list[GameStatus]
    """Of the threads with the latest posts."""


def feeds(record: Record, most_games: int | None) -> Iterator[FeedStatus]:
    site = None
    if web := record.settings.web:
        site = web.site or f"http://{f'[{web.host}]' if ':' in web.host else web.host}:{web.port}"
    with record.database.reading() as session:
        for feed in record.settings.feeds:
            yield _feed(session, feed, site, most_games)


def _feed(session: Session, feed: AnyFeed, site: str | None, most_games: int | None) -> FeedStatus:
    health = session.exec(select(HealthRow).where(HealthRow.feed == feed.name)).all()
    pending, in_feed = outbox.is_pending(feed.name), col(ThreadRow.feed) == feed.name
    errors = select(col(OutboxRow.error)).where(pending, col(OutboxRow.error).is_not(None))
    threads = select(ThreadRow).where(in_feed).order_by(col(ThreadRow.active_at).desc())
    blocked = select(AccountRow).where(AccountRow.realm == feed.realm, col(AccountRow.blocked))
    last_poll = next((row.worked_at for row in health if row.duty is Duty.POLLING), None)
    patience = 2 * feed.poll_seconds + _SLOW_POLL_SECONDS
    return FeedStatus(
        feed=feed.name,
        kind=feed.kind,
        last_poll=last_poll,
        overdue=not last_poll or (utc_now() - last_poll).total_seconds() > patience,
        errors=[Failure(row.duty, row.failing_since, row.error) for row in health if row.failures],
        outbox=_count(session, pending),
        outbox_since=session.exec(select(func.min(OutboxRow.written)).where(pending)).one(),
        outbox_error=session.exec(errors.order_by(col(OutboxRow.id)).limit(1)).first(),
        set_aside=_count(session, aside.KEPT_POSTS & (col(AsideRow.feed) == feed.name))
        + _count(session, aside.KEPT_REPLIES & (col(OutboxRow.feed) == feed.name)),
        blocked=sorted(account.handle or "" for account in session.exec(blocked)),
        joined=_joined(session, feed.realm),
        threads=_count(session, in_feed),
        games=[_game(thread, site) for thread in session.exec(threads.limit(most_games))],
    )


def _count(session: Session, condition: ColumnElement[bool]) -> int:
    return session.exec(select(func.count()).where(condition)).one()


def _joined(session: Session, realm: str) -> list[list[str]]:
    persons = select(AccountRow.person).where(AccountRow.realm == realm)
    handles = defaultdict(list)
    for account in session.exec(select(AccountRow).where(col(AccountRow.person).in_(persons))):
        if account.handle:
            handles[account.person].append(account.handle)
    return sorted(map(sorted, handles.values()))


def _game(thread: ThreadRow, site: str | None) -> GameStatus:
    game = thread.state.game
    return GameStatus(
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
