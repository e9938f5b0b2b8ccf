"""News that somebody has yet to hear."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from referee.delivery.plan import CHAT_PER_MAIL, News
from referee.judging.judgement import Judgement, Newcomer
from referee.store.sql import direct
from referee.store.sql.statements import insert, table_of
from referee.store.tables import NewsRow
from referee.threads.state import ThreadState

_TABLE = table_of(NewsRow)
_C = _TABLE.c
_UNHEARD = (_C.thread_id == bindparam("thread")) & (_C.version > bindparam("after"))


def _among_newest(most: Any, kind: Any) -> Any:
    """Compares versions, since for a list of ids SQLite would build a table each time."""
    newest_first = select(_C.version).where(_UNHEARD, kind).order_by(_C.version.desc())
    first_left_out = newest_first.offset(most).limit(1).correlate(None).scalar_subquery()
    return kind & (_C.version > func.coalesce(first_left_out, 0))


_ALL = select(_TABLE).where(_UNHEARD).order_by(_C.version)
_SOME = _ALL.where(
    _C.is_milestone
    | _among_newest(bindparam("steps"), ~_C.is_milestone & _C.state.is_not(None))
    | _among_newest(CHAT_PER_MAIL, _C.chat.is_not(None))
)


def of_thread(db: Connection, thread_id: int, after: int, steps: int | None) -> list[News]:
    values = {"thread": thread_id, "after": after, "steps": steps}
    return [
        News(
            row.version,
            Judgement(row.state or ThreadState(), row.rulings, row.remarks),
            row.author,
            row.maintainer,
            row.passage,
            row.url,
            row.chat,
            row.written,
        )
        for row in direct.rows(db, _ALL if steps is None else _SOME, **values)
    ]


def add(db: Connection, thread_id: int, news: News) -> None:
    judgement = news.judgement
    insert(
        db,
        _TABLE,
        thread_id=thread_id,
        version=news.version,
        # However many steps follow, nobody may miss who has joined.
        is_milestone=judgement.is_milestone or Newcomer() in judgement.remarks,
        state=None if judgement.silent else _trimmed(judgement.thread),
        rulings=[replace(each, thread=_trimmed(each.thread)) for each in judgement.rulings],
        remarks=judgement.remarks,
        author=news.author,
        maintainer=news.maintainer,
        url=news.url,
        chat=news.chat,
        written=news.written,
    )


def keep_only(db: Connection, thread_id: int, kept: Iterable[News]) -> None:
    versions = [news.version for news in kept]
    db.execute(_TABLE.delete().where(_C.thread_id == thread_id, _C.version.not_in(versions)))


def expire_chat(db: Connection, before: datetime) -> None:
    db.execute(_TABLE.update().where(_C.chat.is_not(None), _C.written < before).values(chat=None))


def _trimmed(state: ThreadState) -> ThreadState:
    """Without what only judging needs, which is most of its size."""
    return replace(state, route=None, past=(), undone=(), reminded=(), questions=())
