"""Storing rulings, and reading them back."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.orm import defer, joinedload
from sqlmodel import and_, col, distinct, func, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from referee.game import Game, Player
from referee.judging.rulings import Ruling, Verdict
from referee.store import games
from referee.store.database import LARGEST_ID, Session
from referee.store.tables import Account, StoredPost, StoredRuling, Thread

_PAGE = 500
_PLAY = [verdict for verdict in Verdict if verdict.concerns_everybody]
_STEPS = (Verdict.MOVED, Verdict.WON, Verdict.LOST)
_MAY_BEGIN_A_GAME = (Verdict.STARTED, Verdict.MODERATED)
_ID, _VERDICT, _GAME_NUMBER = (
    col(StoredRuling.id),
    col(StoredRuling.verdict),
    col(StoredRuling.game_number),
)
_OF_MAILBOX = select(Account.id).where(
    or_(Account.id == bindparam("account"), Account.mailbox == bindparam("mailbox"))
)
_COUNT_ANSWERS = select(func.count(distinct(col(StoredRuling.post_id)))).where(
    col(StoredRuling.account_id).in_(_OF_MAILBOX),
    col(StoredRuling.at) > bindparam("since"),
    StoredRuling.feed == bindparam("feed"),
    col(StoredRuling.text).is_not(None),
    or_(
        _VERDICT.in_([Verdict.REFUSED, Verdict.ANSWERED, Verdict.LOST, Verdict.REWOUND]),
        and_(_VERDICT == Verdict.STARTED, _GAME_NUMBER > 1),
    ),
)


def add(db: Session, feed: str, ruling: Ruling, at: datetime, **columns: Any) -> None:
    """`columns` are `thread_id`, `post`, `account_id`, `maintainer` and `text`."""
    game = ruling.thread.game
    if game and game.number > 1 and ruling.verdict in _MAY_BEGIN_A_GAME:
        db.flush()  # The same post may have won the game before.
        games.add_up(db, columns["thread_id"], before=game.number)
    stored = StoredRuling(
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
    db.add(stored)


def log(db: Session, after: int = 0) -> Iterator[StoredRuling]:
    """Oldest first, a page at a time, so that years of rulings need no more memory than a day's."""
    while page := db.exec(_with_authors(after < _ID).order_by(_ID).limit(_PAGE)).all():
        yield from page
        after = page[-1].id


def newest_id(db: Session) -> int:
    return db.exec(select(func.max(_ID))).one() or 0


def by_id(db: Session, number: int) -> Sequence[StoredRuling]:
    """That ruling and the others on its post."""
    if not 0 < number <= LARGEST_ID or not (ruling := db.get(StoredRuling, number)):
        return []
    is_alike = StoredRuling.post_id == ruling.post_id if ruling.post_id else number == _ID
    db.expunge(ruling)
    return db.exec(_with_authors(is_alike).order_by(_ID)).all()


def on_posts(db: Session, keys: Collection[str]) -> Sequence[StoredRuling]:
    post_ids = select(StoredPost.id).where(col(StoredPost.key).in_(keys))
    return db.exec(_with_authors(col(StoredRuling.post_id).in_(post_ids)).order_by(_ID)).all()


def of_play(
    db: Session, thread_id: int, game: int | None, limit: int | None, refusals: int = 0
) -> list[StoredRuling]:
    """The newest rulings of one game or of all, oldest first and without their texts.

    Up to `limit` concern everybody, and up to `refusals` are refusals from the same time.
    """
    # Game numbers grow with the ids, and the index has this order.
    query = _with_authors(StoredRuling.thread_id == thread_id)
    query = query.order_by(_GAME_NUMBER.desc(), _ID.desc()).options(defer(StoredRuling.text))  # type: ignore[arg-type]
    query = query if game is None else query.where(game == _GAME_NUMBER)
    found = list(db.exec(query.where(_VERDICT.in_(_PLAY)).limit(limit)))
    if len(found) == limit:
        query = query.where(found[-1].game_number <= _GAME_NUMBER, found[-1].id < _ID)
    found += db.exec(query.where(_VERDICT == Verdict.REFUSED).limit(refusals))
    return sorted(found, key=lambda ruling: ruling.id)


def game_before(db: Session, ruling: StoredRuling) -> Game | None:
    if not ruling.thread_id:
        return None
    earlier = (
        select(col(StoredRuling.game)).filter_by(thread_id=ruling.thread_id).where(ruling.id > _ID)
    )
    has_game = col(StoredRuling.game).is_not(None)
    return db.exec(earlier.where(has_game).order_by(_ID.desc()).limit(1)).first()


def made_last_step(db: Session, thread: Thread, post: StoredPost) -> bool:
    """Whether the thread's position is the one to which this post's step has led."""
    moment = thread.state.moment
    if not moment or not moment.step or post.fingerprint.moment != moment:
        return False
    query = select(StoredRuling.post_id, _VERDICT).filter_by(thread_id=thread.id)
    query = query.where(moment.game == _GAME_NUMBER, _VERDICT.in_([*_STEPS, Verdict.REWOUND]))
    newest = db.exec(query.order_by(_ID.desc()).limit(1)).first()
    return bool(newest and newest[0] == post.id and newest[1] in _STEPS)


def counts(db: Session) -> Sequence[tuple[str, Verdict, int]]:
    """How many rulings there are of each feed and verdict."""
    query = select(StoredRuling.feed, _VERDICT, func.count())
    return db.exec(query.group_by(StoredRuling.feed, _VERDICT)).all()


def answers_to(db: Session, feed: str, account: Account, since: datetime) -> int:
    """Counts a mailbox's replied posts: questions, refusals, losses, take-backs and new starts."""
    params = {"account": account.id, "mailbox": account.mailbox, "since": since, "feed": feed}
    return db.exec(_COUNT_ANSWERS, params=params).one()


def has_posted_since(db: Session, feed: str, player: Player, time: datetime) -> bool:
    is_theirs = (col(StoredRuling.account_id) == player) & (col(StoredRuling.feed) == feed)
    return db.count(is_theirs, StoredRuling.at >= time) > 0


def _with_authors(*conditions: Any) -> SelectOfScalar[StoredRuling]:
    """A query for rulings with their accounts, and of their posts only the ids and the address."""
    post, account, of_post = StoredRuling.post, StoredRuling.account, StoredPost
    ids = joinedload(post).load_only(of_post.key, of_post.url, of_post.reply_to)  # type: ignore[arg-type]
    return select(StoredRuling).where(*conditions).options(ids, joinedload(account))  # type: ignore[arg-type]
