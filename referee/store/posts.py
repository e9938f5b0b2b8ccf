"""Players' posts and the referee's replies, as later rulings need them."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, or_, select

from referee.delivery.caps import MONTH
from referee.game import BEFORE_ANY_GAME, Moment
from referee.posts import Post, Reply
from referee.reading.codes import Code
from referee.store import news, outbox
from referee.store.database import Database
from referee.store.sql import direct
from referee.store.sql.statements import insert, table_of, update
from referee.store.tables import AccountRow, OutboxRow, PostRow
from referee.threads.history import EarlierPost, PostFingerprint

_TABLE, _ACCOUNTS = table_of(PostRow), table_of(AccountRow)
_C = _TABLE.c
_SLICE, _REPLIES_ALIKE = 500, 20
HORIZON = 500
"""How many of a thread's newest posts a quote that names none is looked for in."""
_IN_FEED, _IN_THREAD = _C.feed == bindparam("feed"), _C.thread_id == bindparam("thread")
_KNOWN = select(_C.id, _C.shown, _C.wording, _C.editable).where(
    _IN_FEED, or_(_C.key == bindparam("key"), _C.key == bindparam("masked"))
)
_ORIGINAL = _TABLE.alias("original")
_FINGERPRINT: Any = select(_C.thread_id, _ORIGINAL.c.shown, _C.account_id.is_(None)).where(
    _IN_FEED, _C.key == bindparam("key"), _ORIGINAL.c.id == func.coalesce(_C.copy_of, _C.id)
)
_OF_GAME = (
    select(_C.key, _ACCOUNTS.c.name, _C.shown)
    .outerjoin_from(_TABLE, _ACCOUNTS)
    .where(_IN_THREAD, _C.game == bindparam("game"), _C.copy_of.is_(None))
    .order_by(_C.id.desc())
    .limit(bindparam("most"))
)
_SENT = _TABLE.alias("sent")
_ORIGINAL_OF_SENT = select(func.coalesce(_SENT.c.copy_of, _SENT.c.id)).where(
    _SENT.c.feed == bindparam("in_feed"), _SENT.c.key == bindparam("sent_key")
)
_NOTE_SHOWN = (
    _TABLE.update()
    .where(_C.id == _ORIGINAL_OF_SENT.scalar_subquery(), _C.shown_at.is_(None))
    .values(shown_at=bindparam("at"))
)
_LAST_SHOWN = (
    select(_C.shown)
    .where(_IN_THREAD, _C.shown_at <= bindparam("by"))
    .order_by(_C.game.desc(), _C.id.desc())
    .limit(1)
)


_BELOW = select(_C.id).where(_IN_FEED, _C.key == bindparam("key")).correlate(None)
_BEFORE = (
    select(_C.shown)
    .where(_IN_THREAD, _C.id < _BELOW.scalar_subquery(), _C.account_id.is_not(None))
    .order_by(_C.id.desc())
    .limit(1)
)


@dataclass(frozen=True)
class StoredPost:
    """What is kept of a post besides its text."""

    id: int
    """0 until it is stored."""
    fingerprint: PostFingerprint
    text_digest: str | None = None
    """Of a forum post's text as it was last read."""
    content_digest: str | None = None
    """Of what was read from it, if an edit can still have it judged anew."""
    shown_at: datetime | None = None
    """When the thread got to see the position after it."""
    keeps_text: bool = True
    proves_thread: bool = True
    """Whoever answers it is in its thread. Not so if a forger could have placed it there."""


class AnsweredPost(NamedTuple):
    key: str
    thread_id: int | None
    fingerprint: PostFingerprint
    is_reply: bool


def masked(key: str) -> str:
    """Replaces a Message-ID that holds a forgotten address. The mail still counts as judged."""
    return f"{hashlib.sha256(key.encode()).hexdigest()[:32]}@forgotten.invalid"


def find(db: Connection, feed: str, key: str) -> StoredPost | None:
    row = direct.first(db, _KNOWN, feed=feed, key=key, masked=masked(key))
    return StoredPost(*row) if row else None


def answered(db: Connection, feed: str, key: str) -> AnsweredPost | None:
    """The post that another one names. A reply that several got has one fingerprint for all."""
    row = direct.first(db, _FINGERPRINT, feed=feed, key=key)
    row = row or direct.first(db, _FINGERPRINT, feed=feed, key=masked(key))
    return AnsweredPost(key, *row) if row else None


def replies_showing(db: Connection, thread_id: int, code: Code) -> list[PostFingerprint]:
    """The fingerprints of the thread's newest replies that showed the code's position."""
    query = select(_C.shown).where(
        _C.thread_id == thread_id,
        _C.game == code.moment.game,
        _C.copy_of.is_(None),
        _C.account_id.is_(None),
        _C.key.startswith(code.position_and_round),
    )
    return list(db.scalars(query.order_by(_C.id.desc()).limit(_REPLIES_ALIKE)))


def text_of(db: Connection, post_id: int) -> tuple[str | None, Post | None]:
    """The id of the post that it answers, and the post unless that has expired."""
    row = db.execute(select(_C.reply_to, _C.content).where(_C.id == post_id)).one()
    return row.reply_to, row.content


def any_in(db: Connection, feed: str) -> bool:
    return db.scalar(select(_C.id).where(_C.feed == feed).limit(1)) is not None


def store(db: Connection, feed: str, stored: StoredPost, post: Post, **owners: object) -> int:
    """Adds the post, or replaces it after an edit. `owners` are `thread_id` and `account_id`."""
    values = {
        **_fingerprint_columns(stored.fingerprint),
        "wording": stored.text_digest,
        "editable": stored.content_digest,
        "shown_at": stored.shown_at,
        "content": post if stored.keeps_text else _without_text(post),
    }
    if stored.id:
        update(db, _TABLE, {"id": stored.id}, **values)
        return stored.id
    values["proves_thread"] = stored.proves_thread
    values |= {"arrived": post.arrived, "reply_to": post.reply_to, "url": post.url}
    return insert(db, _TABLE, feed=feed, key=post.id, **owners, **values)


def note_edit(db: Connection, stored: StoredPost) -> None:
    update(db, _TABLE, {"id": stored.id}, shown=stored.fingerprint, wording=stored.text_digest)


def add_replies(
    db: Connection,
    feed: str,
    thread_id: int | None,
    alike: Sequence[Reply],
    fingerprint: PostFingerprint,
) -> None:
    """Stores replies that say the same as posts, since players will answer them and quote them."""
    place = {"feed": feed, "thread_id": thread_id, "arrived": alike[0].written}
    first = insert(db, _TABLE, key=alike[0].id, **place, **_fingerprint_columns(fingerprint))
    for reply in alike[1:]:
        insert(db, _TABLE, key=reply.id, **place, shown=PostFingerprint(), copy_of=first)


def note_shown(db: Connection, feed: str, key: str, at: datetime) -> None:
    direct.change(db, _NOTE_SHOWN, {"in_feed": feed, "sent_key": key, "at": at})


def change_location(db: Connection, feed: str, old: str, new: str) -> None:
    """Frees the numbers of the old forum thread's posts, and knows the new one's if it had any."""
    for source, target in (feed, f"{feed} at {old}"), (f"{feed} at {new}", feed):
        own = (_C.feed == source) & _C.account_id.is_not(None)
        db.execute(_TABLE.update().where(own).values(feed=target))


def expire(database: Database, before: datetime) -> None:
    """Deletes the text of old posts, and a month later the notes of sent mail, which caps count.

    A post's id and fingerprint stay.
    """
    with database.writing() as db:
        news.expire_chat(db, before)
        outbox.expire_chat(db, before)
    sent = table_of(OutboxRow)
    for change, key, is_due in (
        (
            _TABLE.update().values(content=None),
            _C.id,
            (_C.arrived < before) & _C.content.is_not(None),
        ),
        (sent.delete(), sent.c.id, sent.c.sent_at < before - MONTH),
    ):
        while True:  # In slices, so that the feeds never wait long for the database.
            with database.reading() as db:
                keys = db.scalars(select(key).where(is_due).limit(_SLICE)).all()
            if not keys:
                break
            with database.writing() as db:
                db.execute(change.where(key.in_(keys)))


def _without_text(post: Post) -> Post:
    return replace(post, bodies=(), attachments=(), subject="", recipients=(), references=())


def _fingerprint_columns(fingerprint: PostFingerprint) -> dict[str, object]:
    return {"shown": fingerprint, "game": fingerprint.moment.game if fingerprint.moment else 0}


@dataclass(frozen=True)
class StoredHistory:
    db: Connection
    feed: str
    thread_id: int
    fetched: AnsweredPost | None = None
    """A post that need not be fetched again."""
    _games: dict[int, list[EarlierPost]] = field(default_factory=dict)

    def post(self, post_id: str) -> PostFingerprint | None:
        found = self.fetched
        if not found or found.key != post_id:
            found = answered(self.db, self.feed, post_id)
        if not found or (found.thread_id is None and not found.is_reply):
            return None
        return found.fingerprint if (found.thread_id or 0) == self.thread_id else None

    def of_game(self, number: int) -> Iterable[EarlierPost]:
        """Of all games that are asked for, it gives no more than `HORIZON` posts."""
        if number not in self._games and (left := HORIZON - sum(map(len, self._games.values()))):
            rows = self._run(_OF_GAME, game=number, most=left)
            self._games[number] = list(map(EarlierPost._make, rows))
        return self._games.get(number, ())

    def last_shown(self, by: datetime) -> Moment | None:
        """The newest position that the thread had got to see by then."""
        rows = self._run(_LAST_SHOWN, by=by)
        return rows[0].shown.moment if rows else None

    def before(self, post_id: str) -> Moment:
        """The position in which that post was judged. Before any game, if it is unknown."""
        rows = self._run(_BEFORE, feed=self.feed, key=post_id)
        return (rows[0].shown.moment if rows else None) or BEFORE_ANY_GAME

    def _run(self, query: Any, **values: object) -> Sequence[Any]:
        return direct.rows(self.db, query, thread=self.thread_id, **values)
