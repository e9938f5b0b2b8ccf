"""Posts that could not be judged. They are kept whole, until a maintainer retries or drops them."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from referee.posts import RawPost
from referee.store.sql.statements import count, insert, select_as, table_of, update
from referee.store.tables import AsideRow

_TABLE = table_of(AsideRow)
_C = _TABLE.c
_IS_KEPT = _C.raw.is_not(None)
_IN_FEED = _C.feed == bindparam("feed")
_DIGESTS = select(_C.digest).where(_IN_FEED)
_RAW = select(_C.raw, _C.arrived, _C.too_large, _C.is_junk).where(_IS_KEPT).order_by(_C.id)
_TO_RETRY = _RAW.where(_IN_FEED, _C.retry)


@dataclass(frozen=True)
class SetAsidePost:
    id: int
    feed: str
    arrived: datetime
    error: str
    retry: bool


def digest(post: RawPost) -> str:
    return hashlib.sha256(post.raw).hexdigest()


def digests(db: Connection, feed: str) -> set[str]:
    """The digests of all set-aside posts, dropped ones too, which a forum may bring again."""
    return set(db.scalars(_DIGESTS, {"feed": feed}))


def to_retry(db: Connection, feed: str) -> list[RawPost]:
    return [RawPost(*row) for row in db.execute(_TO_RETRY, {"feed": feed})]


def add(db: Connection, feed: str, post: RawPost, error: str) -> bool:
    """Sets the post aside. False if it was there already."""
    key = {"feed": feed, "digest": digest(post)}
    if update(db, _TABLE, key, error=error, retry=False):
        return False
    insert(db, _TABLE, **key, **vars(post), error=error)
    return True


def remove(db: Connection, feed: str, post: RawPost) -> None:
    db.execute(_TABLE.delete().where(_C.feed == feed, _C.digest == digest(post)))


def kept(db: Connection, only: int | None = None) -> list[SetAsidePost]:
    query = select_as(SetAsidePost, _TABLE).where(_IS_KEPT).order_by(_C.id)
    rows = db.execute(query if only is None else query.where(_C.id == only))
    return [SetAsidePost(**row._asdict()) for row in rows]


def raw_bytes(db: Connection, post: SetAsidePost) -> bytes:
    return db.scalar(select(_C.raw).where(_C.id == post.id)) or b""


def count_kept(db: Connection, feed: str) -> int:
    return count(db, _C.feed == feed, _IS_KEPT)


def retry(db: Connection, post: SetAsidePost) -> None:
    update(db, _TABLE, {"id": post.id}, retry=True)


def drop(db: Connection, post: SetAsidePost) -> None:
    """Deletes the post's bytes, and its error, which may quote it."""
    update(db, _TABLE, {"id": post.id}, raw=None, retry=False, error="")
