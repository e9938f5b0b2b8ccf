"""Looking up earlier posts."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import CursorResult, Executable, bindparam
from sqlalchemy.orm import defer
from sqlmodel import Session, col, or_, select

from referee.game import Moment
from referee.store import direct
from referee.store.tables import AccountRow, PostRow
from referee.threads.history import EarlierPost, PostFingerprint

_IN_FEED = PostRow.feed == bindparam("feed")
_IN_THREAD = PostRow.thread_id == bindparam("thread")
_ID = select(PostRow.id).where(
    _IN_FEED, or_(PostRow.key == bindparam("key"), PostRow.key == bindparam("veiled"))
)
_WITHOUT_TEXT = defer(PostRow.content)  # type: ignore[arg-type]
_SHOWN = select(col(PostRow.shown)).where(_IN_FEED, PostRow.key == bindparam("key"), _IN_THREAD)
_OF_GAME = (
    select(PostRow.key, AccountRow.name, col(PostRow.shown))
    .outerjoin(AccountRow)
    .where(_IN_THREAD, PostRow.game == bindparam("game"))
    .order_by(col(PostRow.id).desc())
)
_LAST_DELIVERED = (
    select(col(PostRow.shown))
    .where(_IN_THREAD, col(PostRow.shown_at) <= bindparam("by"))
    .order_by(col(PostRow.game).desc(), col(PostRow.id).desc())
    .limit(1)
)


def veiled(key: str) -> str:
    """Replaces a Message-ID that holds a forgotten address. The mail still counts as judged."""
    return f"{hashlib.sha256(key.encode()).hexdigest()[:32]}@forgotten.invalid"


def find_post(session: Session, feed: str, key: str) -> PostRow | None:
    found = direct.run(session, _ID, feed=feed, key=key, veiled=veiled(key)).scalar()
    return session.get(PostRow, found, options=[_WITHOUT_TEXT]) if found else None


@dataclass(frozen=True)
class StoredHistory:
    session: Session
    feed: str
    thread_id: int | None

    def post(self, post_id: str) -> PostFingerprint | None:
        return self._run(_SHOWN, feed=self.feed, key=post_id).scalar()

    def of_game(self, number: int) -> Iterable[EarlierPost]:
        return list(map(EarlierPost._make, self._run(_OF_GAME, game=number)))

    def delivered(self, by: datetime) -> Moment | None:
        """The newest position that the thread had got to see by then."""
        shown: PostFingerprint | None = self._run(_LAST_DELIVERED, by=by).scalar()
        return shown.moment if shown else None

    def _run(self, query: Executable, **values: object) -> CursorResult[Any]:
        """Without a thread it finds nothing, as nothing equals NULL."""
        return direct.run(self.session, query, thread=self.thread_id, **values)
