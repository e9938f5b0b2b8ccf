"""Finding threads, their unheard news, and what an account has done in them."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam
from sqlalchemy.orm import load_only
from sqlmodel import col, exists, func, or_, select

from referee.game import Player
from referee.store.database import LARGEST_ID, Session
from referee.store.tables import Account, Member, News, StoredPost, StoredRuling, Thread

CHAT_PER_MAIL = 10
_RECENT = 50
_LATEST_FIRST = select(Thread).order_by(col(Thread.active_at).desc(), col(Thread.id).desc())
_OF_NEWEST_POST = (
    select(Thread)
    .where(StoredPost.thread_id == Thread.id, StoredPost.feed == bindparam("feed"))
    .where(StoredPost.proves_thread)
    .order_by(col(StoredPost.id).desc())
    .limit(1)
)
_OF_POST = _OF_NEWEST_POST.where(col(StoredPost.key).in_(bindparam("keys")))
_OF_ANSWER = _OF_NEWEST_POST.where(StoredPost.reply_to == bindparam("key"))

_VERSION = col(News.version)
_IS_UNHEARD = (col(News.thread_id) == bindparam("thread")) & (bindparam("after") < _VERSION)


def _is_among_newest(most: Any, kind: Any) -> Any:
    newest_first = select(_VERSION).where(_IS_UNHEARD, kind).order_by(_VERSION.desc())
    first_left_out = newest_first.offset(most).limit(1).correlate(None).scalar_subquery()
    return kind & (func.coalesce(first_left_out, 0) < _VERSION)


_ALL_NEWS = select(News).where(_IS_UNHEARD).order_by(_VERSION)
_SOME_NEWS = _ALL_NEWS.where(
    col(News.is_essential)
    | _is_among_newest(bindparam("steps"), ~col(News.is_essential) & col(News.state).is_not(None))
    | _is_among_newest(CHAT_PER_MAIL, col(News.chat).is_not(None))
)


def by_id(db: Session, number: int) -> Thread | None:
    return db.get(Thread, number) if 0 < number <= LARGEST_ID else None


def by_token(db: Session, token: str) -> Thread | None:
    return db.exec(select(Thread).where(Thread.token == token)).first()


def only(db: Session, feed: str) -> Thread | None:
    """The thread of a feed that has only one."""
    return db.exec(select(Thread).where(Thread.feed == feed).limit(1)).first()


def of_post(db: Session, feed: str, keys: Sequence[str]) -> Thread | None:
    """The thread of the newest of these posts that is known, and was certain to belong there."""
    return db.exec(_OF_POST, params={"feed": feed, "keys": keys}).first()


def of_answer_to(db: Session, feed: str, key: str) -> Thread | None:
    return db.exec(_OF_ANSWER, params={"feed": feed, "key": key}).first()


def recent(
    db: Session, feed: str, players: Collection[Player], on_list: str | None = None
) -> list[Thread]:
    """The latest of the players' threads and the list's. Invitations crowd out no others."""
    queries: list[Any] = []
    if on_list:
        of_list = select(Thread.id).where(Thread.mailing_list == on_list)
        queries.append(of_list.order_by(col(Thread.active_at).desc()))
    for player in players:
        written_in = select(StoredRuling.thread_id).where(StoredRuling.account_id == player)
        queries.append(written_in.order_by(col(StoredRuling.at).desc()))
        for joined in (True, False):
            of_member = select(Member.thread_id).filter_by(account_id=player, joined=joined)
            queries.append(of_member.order_by(col(Member.thread_id).desc()))
    numbers = {number for query in queries for number in db.exec(query.limit(_RECENT)) if number}
    found = db.exec(_LATEST_FIRST.where(col(Thread.id).in_(numbers))) if numbers else ()
    return [thread for thread in found if thread.feed == feed]


def latest(db: Session, feed: str, limit: int | None) -> Sequence[Thread]:
    return db.exec(_LATEST_FIRST.where(Thread.feed == feed).limit(limit)).all()


def with_games(db: Session, feeds: Collection[str], offset: int, limit: int) -> Sequence[Thread]:
    """The latest first."""
    has_game = exists().where(
        col(StoredRuling.thread_id) == Thread.id, col(StoredRuling.game_number) > 0
    )
    query = _LATEST_FIRST.where(col(Thread.feed).in_(feeds), has_game)
    return db.exec(query.offset(offset).limit(limit)).all()


def written_in(
    db: Session, feeds: Collection[str], players: Collection[Player]
) -> Sequence[Thread]:
    of_posts = select(StoredPost.thread_id).where(col(StoredPost.account_id).in_(players))
    query = select(Thread).where(col(Thread.id).in_(of_posts), col(Thread.feed).in_(feeds))
    return db.exec(query).all()


def ids(db: Session, feeds: Collection[str]) -> Sequence[int]:
    return _ids(db, col(Thread.feed).in_(feeds))


def ids_due(db: Session, feed: str, now: datetime) -> Sequence[int]:
    return _ids(db, Thread.feed == feed, col(Thread.due_at) <= now)


def ids_catching_up(db: Session, feed: str) -> Sequence[int]:
    return _ids(db, Thread.feed == feed, col(Thread.catching_up).is_not(None))


def ids_with_news(db: Session, feed: str, now: datetime) -> Sequence[int]:
    until = col(Thread.news_waits_until)
    return _ids(db, Thread.feed == feed, Thread.has_news, or_(until.is_(None), until <= now))


def count_in(db: Session, feed: str) -> int:
    return db.count(Thread.feed == feed)


def news(
    db: Session, thread: Thread, *, after: int = 0, steps: int | None = None
) -> Sequence[News]:
    """Oldest first: what is essential, the newest chat, and so many other steps (None: all)."""
    query = _ALL_NEWS if steps is None else _SOME_NEWS
    return db.exec(query, params={"thread": thread.id, "after": after, "steps": steps}).all()


def drop_news(db: Session, thread: Thread, *, but: Collection[int] = ()) -> None:
    """Deletes the thread's stored news, but for that of these versions."""
    others = select(News).where(News.thread_id == thread.id, col(News.version).not_in(but))
    for each in db.exec(others.options(load_only(News.id))):  # type: ignore[arg-type]
        db.delete(each)


def opened_by(db: Session, account: Account, since: datetime) -> int:
    """How many threads the account's mailbox has opened since then."""
    return db.count(col(Thread.opened_by).in_(_of_mailbox(account)), Thread.opened > since)


def invitations_by(db: Session, account: Account, since: datetime) -> int:
    return db.count(col(Member.invited_by).in_(_of_mailbox(account)), Member.since > since)


def invitations_of(db: Session, account: Account, since: datetime) -> int:
    """How often the unproven addresses of the account's mailbox were invited since then."""
    unproven = _of_mailbox(account).where(~col(Account.proven))
    was_invited = col(Member.invited_by).is_not(None) & (col(Member.since) > since)
    return db.count(col(Member.account_id).in_(unproven), was_invited)


def _of_mailbox(account: Account) -> Any:
    """A query for the account's id, and for those of `anna+x@` if it is `anna@`."""
    is_it = Account.mailbox == account.mailbox if account.mailbox else Account.id == account.id
    return select(Account.id).where(is_it)


def _ids(db: Session, *conditions: Any) -> Sequence[int]:
    return db.exec(select(Thread.id).where(*conditions).order_by(col(Thread.id))).all()
