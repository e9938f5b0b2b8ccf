"""Storing rulings, and reading them back."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from referee.game import Cell, Game, Player
from referee.judging.rulings import Ruling, Verdict
from referee.store import games
from referee.store.sql.statements import LARGEST_ID, insert, table_of
from referee.store.tables import AccountRow, PostRow, RulingRow

_TABLE, _POSTS, _ACCOUNTS = table_of(RulingRow), table_of(PostRow), table_of(AccountRow)
_C = _TABLE.c
_PAGE = 500
_PLAY = [verdict for verdict in Verdict if verdict.concerns_everybody]
_MAY_BEGIN_A_GAME = (Verdict.STARTED, Verdict.MODERATED)


class LogEntry(NamedTuple):
    id: int
    feed: str
    thread: int | None
    at: datetime
    verdict: Verdict
    reason: str | None
    mouse: Cell | None
    winnable: bool | None
    game_number: int
    game: Game | None
    """The game after the ruling, where the ruling changed it."""
    maintainer: str | None
    account_id: Player | None
    handle: str | None
    name: str | None
    post_id: int | None
    post: str | None
    """The channel's id for the post."""
    url: str | None
    text: str | None = None

    @property
    def author(self) -> str | None:
        return self.maintainer or self.handle


_ELSEWHERE = {
    "thread": _C.thread_id,
    "handle": _ACCOUNTS.c.handle,
    "name": _ACCOUNTS.c.name,
    "post": _POSTS.c.key,
    "url": _POSTS.c.url,
}
_WITHOUT_TEXT = select(
    *(_ELSEWHERE[name] if name in _ELSEWHERE else _C[name] for name in LogEntry._fields[:-1])
).select_from(_TABLE.outerjoin(_POSTS).outerjoin(_ACCOUNTS, _ACCOUNTS.c.id == _C.account_id))
_ALL = _WITHOUT_TEXT.add_columns(_C.text).order_by(_C.id)
_NEXT_PAGE = _ALL.where(_C.id > bindparam("after")).limit(_PAGE)


def add(db: Connection, feed: str, ruling: Ruling, at: datetime, **columns: Any) -> None:
    """Stores it. `columns` are `thread_id`, `post_id`, `account_id`, `maintainer` and `text`."""
    game = ruling.thread.game
    if game and game.number > 1 and ruling.verdict in _MAY_BEGIN_A_GAME:
        games.add_up(db, columns["thread_id"], before=game.number)
    insert(
        db,
        _TABLE,
        feed=feed,
        at=at,
        verdict=ruling.verdict,
        reason=ruling.reason,
        mouse=game.position.mouse if game else None,
        winnable=ruling.thread.winnable if ruling.thread.running_game else None,
        game_number=game.number if game else 0,
        game=game if ruling.verdict.concerns_everybody else None,
        **columns,
    )


def log(db: Connection, after: int = 0) -> Iterator[LogEntry]:
    """Oldest first, a page at a time, so that years of rulings need no more memory than a day's."""
    while page := _entries(db, _NEXT_PAGE, after=after):
        yield from page
        after = page[-1].id


def newest_id(db: Connection) -> int:
    return db.scalar(select(func.max(_C.id))) or 0


def by_id(db: Connection, number: int) -> list[LogEntry]:
    """That ruling and the others on its post."""
    if not 0 < number <= LARGEST_ID:
        return []
    post = select(_C.post_id).where(_C.id == number).correlate(None).scalar_subquery()
    return _entries(db, _ALL.where((_C.id == number) | (_C.post_id == post)))


def on_posts(db: Connection, keys: Collection[str]) -> list[LogEntry]:
    return _entries(db, _ALL.where(_POSTS.c.key.in_(keys)))


def of_play(
    db: Connection, thread_id: int, game: int | None, limit: int | None, refusals: int = 0
) -> list[LogEntry]:
    """The newest rulings of one game or of all, oldest first and without their texts.

    Up to `limit` concern everybody, and up to `refusals` are refusals from the same time.
    """
    # Game numbers grow with the ids, and the index has this order.
    query = _WITHOUT_TEXT.order_by(_C.game_number.desc(), _C.id.desc())
    query = query.where(_C.thread_id == thread_id)
    query = query if game is None else query.where(_C.game_number == game)
    found = _entries(db, query.where(_C.verdict.in_(_PLAY)).limit(limit))
    if len(found) == limit:
        query = query.where(_C.game_number >= found[-1].game_number, _C.id > found[-1].id)
    found += _entries(db, query.where(_C.verdict == Verdict.REFUSED).limit(refusals))
    return sorted(found, key=lambda entry: entry.id)


def game_before(db: Connection, entry: LogEntry) -> Game | None:
    earlier = select(_C.game).where(_C.thread_id == entry.thread, _C.id < entry.id)
    return db.scalars(earlier.where(_C.game.is_not(None)).order_by(_C.id.desc()).limit(1)).first()


def counts(db: Connection) -> list[tuple[str, Verdict, int]]:
    """How many rulings there are of each feed and verdict."""
    query = select(_C.feed, _C.verdict, func.count()).group_by(_C.feed, _C.verdict)
    return [(feed, verdict, number) for feed, verdict, number in db.execute(query)]


def _entries(db: Connection, query: Any, **values: object) -> list[LogEntry]:
    return [LogEntry(*row) for row in db.execute(query, values)]
