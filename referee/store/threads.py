"""Threads and their members."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, exists, or_, select

from referee.game import Player
from referee.store import accounts
from referee.store.database import ConflictError
from referee.store.sql import direct
from referee.store.sql.statements import LARGEST_ID, count, insert, select_as, table_of, update
from referee.store.tables import AccountRow, MemberRow, PostRow, RulingRow, ThreadRow
from referee.threads.thread import Account, Member, Thread

_TABLE, _MEMBERS, _ACCOUNTS = table_of(ThreadRow), table_of(MemberRow), table_of(AccountRow)
_C, _MEMBER, _POST, _RULING = _TABLE.c, _MEMBERS.c, table_of(PostRow).c, table_of(RulingRow).c
_RECENT = 50
_FIXED = ("feed", "token", "opened", "opened_by")
"""Writing them again would rewrite their indexes."""

_ALL = select_as(Thread, _TABLE)
_LATEST_FIRST = _ALL.order_by(_C.active_at.desc(), _C.id.desc())
_IN_FEED = _C.feed == bindparam("feed")
_BY_ID = _ALL.where(_C.id == bindparam("id"))
_BY_TOKEN = _ALL.where(_C.token == bindparam("token"))
_ONLY = _ALL.where(_IN_FEED).limit(1)
_WITH_POST = _ALL.where(
    _POST.thread_id == _C.id, _POST.feed == bindparam("feed"), _POST.proves_thread
).limit(1)
_OF_POST = _WITH_POST.where(_POST.key.in_(bindparam("keys"))).order_by(_POST.id.desc())
_OF_ANSWER = _WITH_POST.where(_POST.reply_to == bindparam("key"))
_AMONG = _LATEST_FIRST.where(_C.id.in_(bindparam("ids")))
_ON_LIST = (
    select(_C.id)
    .where(_C.mailing_list == bindparam("list"))
    .order_by(_C.active_at.desc())
    .limit(_RECENT)
)
_LAST_WRITTEN_IN = (
    select(_RULING.thread_id)
    .where(_RULING.account_id == bindparam("account"))
    .order_by(_RULING.at.desc())
    .limit(_RECENT)
)
_OF_MEMBER = (
    select(_MEMBER.thread_id)
    .where(_MEMBER.account_id == bindparam("account"), _MEMBER.joined == bindparam("joined"))
    .order_by(_MEMBER.thread_id.desc())
    .limit(_RECENT)
)
_IDS = select(_C.id).where(_IN_FEED).order_by(_C.id)
_DUE = _IDS.where(_C.due_at <= bindparam("now"))
_CATCHING_UP = _IDS.where(_C.catching_up.is_not(None))
_WITH_NEWS = _IDS.where(
    _C.has_news, or_(_C.news_waits_until.is_(None), _C.news_waits_until <= bindparam("now"))
)
_MEMBER_FIELDS = [field.name for field in fields(Member)][1:]
_ALL_MEMBERS = (
    select_as(Account, _ACCOUNTS)
    .add_columns(*(_MEMBER[name] for name in _MEMBER_FIELDS))
    .where(_MEMBER.account_id == _ACCOUNTS.c.id, _MEMBER.thread_id == bindparam("thread"))
    .order_by(_ACCOUNTS.c.handle)
)
_ONE_MEMBER = _ALL_MEMBERS.where(_MEMBER.account_id == bindparam("account")).order_by(None)


def by_id(db: Connection, number: int) -> Thread | None:
    return _first(db, _BY_ID, id=number) if 0 < number <= LARGEST_ID else None


def by_token(db: Connection, token: str) -> Thread | None:
    return _first(db, _BY_TOKEN, token=token)


def only(db: Connection, feed: str) -> Thread | None:
    return _first(db, _ONLY, feed=feed)


def of_post(db: Connection, feed: str, keys: Sequence[str]) -> Thread | None:
    return _first(db, _OF_POST, feed=feed, keys=list(keys))


def of_answer_to(db: Connection, feed: str, key: str) -> Thread | None:
    return _first(db, _OF_ANSWER, feed=feed, key=key)


def recent(
    db: Connection, feed: str, players: Collection[Player], on_list: str | None
) -> list[Thread]:
    """The latest of the players' threads and the list's. Invitations crowd out no others."""
    numbers = set(db.scalars(_ON_LIST, {"list": on_list})) if on_list else set()
    for player in players:
        numbers.update(filter(None, db.scalars(_LAST_WRITTEN_IN, {"account": player})))
        for joined in (True, False):
            numbers.update(db.scalars(_OF_MEMBER, {"account": player, "joined": joined}))
    found = _all(db, _AMONG, ids=list(numbers)) if numbers else []
    return [thread for thread in found if thread.feed == feed]


def latest(db: Connection, feed: str, limit: int | None) -> list[Thread]:
    return _all(db, _LATEST_FIRST.where(_C.feed == feed).limit(limit))


def with_games(db: Connection, feeds: Collection[str], offset: int, limit: int) -> list[Thread]:
    """The latest first."""
    has_game = exists().where(_RULING.thread_id == _C.id, _RULING.game_number > 0)
    return _all(db, _LATEST_FIRST.where(_C.feed.in_(feeds), has_game).offset(offset).limit(limit))


def written_in(db: Connection, feeds: Collection[str], players: Collection[Player]) -> list[Thread]:
    of_posts = select(_POST.thread_id).where(_POST.account_id.in_(players))
    return _all(db, _ALL.where(_C.id.in_(of_posts), _C.feed.in_(feeds)))


def ids(db: Connection, feeds: Collection[str]) -> Sequence[int]:
    return db.scalars(select(_C.id).where(_C.feed.in_(feeds))).all()


def ids_due(db: Connection, feed: str, now: datetime) -> Sequence[int]:
    return db.scalars(_DUE, {"feed": feed, "now": now}).all()


def ids_catching_up(db: Connection, feed: str) -> Sequence[int]:
    return db.scalars(_CATCHING_UP, {"feed": feed}).all()


def ids_with_news(db: Connection, feed: str, now: datetime) -> Sequence[int]:
    return db.scalars(_WITH_NEWS, {"feed": feed, "now": now}).all()


def count_in(db: Connection, feed: str) -> int:
    return count(db, _C.feed == feed)


def store(db: Connection, thread: Thread) -> int:
    """Returns its id. Raises `ConflictError` unless it follows the stored version."""
    values = {name: value for name, value in vars(thread).items() if name != "id"}
    if not thread.id:
        return insert(db, _TABLE, **values)
    values = {name: value for name, value in values.items() if name not in _FIXED}
    if not update(db, _TABLE, {"id": thread.id, "version": thread.version - 1}, **values):
        raise ConflictError
    return thread.id


def members(db: Connection, thread_id: int, only: Player | None = None) -> list[Member]:
    query, split = _ONE_MEMBER if only else _ALL_MEMBERS, -len(_MEMBER_FIELDS)
    rows = direct.rows(db, query, thread=thread_id, account=only)
    return [
        Member(Account(**dict(zip(row._fields, row[:split], strict=False))), *row[split:])
        for row in rows
    ]


def store_member(db: Connection, thread_id: int, member: Member) -> None:
    key = {"thread_id": thread_id, "account_id": member.account.id}
    values = {name: getattr(member, name) for name in _MEMBER_FIELDS}
    if not update(db, _MEMBERS, key, **values):
        accounts.store(db, member.account)
        insert(db, _MEMBERS, **key, **values)


def remove_member(db: Connection, thread_id: int, member: Member) -> None:
    is_it = (_MEMBER.thread_id == thread_id) & (_MEMBER.account_id == member.account.id)
    db.execute(_MEMBERS.delete().where(is_it))


def _all(db: Connection, query: Any, **values: object) -> list[Thread]:
    return [Thread(**row._asdict()) for row in db.execute(query, values)]


def _first(db: Connection, query: Any, **values: object) -> Thread | None:
    row = direct.first(db, query, **values)
    return Thread(**row._asdict()) if row else None
