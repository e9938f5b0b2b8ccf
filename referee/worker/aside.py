"""Posts that could not be judged. They are kept whole, until a maintainer retries or drops them."""

import hashlib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from referee.channels.base import ChannelError, RawPost
from referee.store.database import OUTAGES
from referee.store.tables import AsideRow
from referee.worker.alerts import alert
from referee.worker.desk import Desk

_IN_FEED = AsideRow.feed == bindparam("feed")
_DIGESTS = select(AsideRow.digest).where(_IN_FEED)
_TO_RETRY = select(AsideRow).where(_IN_FEED, col(AsideRow.retry)).order_by(col(AsideRow.id))


def digest(raw_post: RawPost) -> str:
    return hashlib.sha256(raw_post.raw).hexdigest()


def digests(desk: Desk) -> set[str]:
    return {row.digest for row in desk.database.ask(_DIGESTS, feed=desk.feed.name)}


def to_retry(desk: Desk) -> list[RawPost]:
    rows = desk.database.ask(_TO_RETRY, feed=desk.feed.name)
    return [RawPost(row.raw, row.arrived, row.too_large) for row in rows if row.raw is not None]


def release(desk: Desk, raw_post: RawPost) -> None:
    own = (col(AsideRow.feed) == desk.feed.name) & (col(AsideRow.digest) == digest(raw_post))
    with desk.database.writing() as session:
        session.exec(delete(AsideRow).where(own))


@contextmanager
def if_it_crashes(desk: Desk, raw_post: RawPost) -> Iterator[None]:
    try:
        yield
    except (*OUTAGES, ChannelError):
        raise
    except Exception:  # noqa: BLE001 (no post may stop the feed)
        _set_aside(desk, raw_post, traceback.format_exc())


def _set_aside(desk: Desk, raw_post: RawPost, error: str) -> None:
    feed = desk.feed.name
    error = error.encode(errors="backslashreplace").decode().replace("\0", "\\0")
    with desk.database.writing() as session:
        query = select(AsideRow).where(AsideRow.feed == feed, AsideRow.digest == digest(raw_post))
        if known := session.exec(query).first():
            known.error, known.retry = error, False
            return
        session.add(
            AsideRow(
                feed=feed,
                digest=digest(raw_post),
                raw=raw_post.raw,
                arrived=raw_post.arrived,
                too_large=raw_post.too_large,
                error=error,
            )
        )
        details = "It could not be judged, and the feed goes on. See `referee aside list`."
        alert(session, desk, "a post was set aside", details, daily=True)
