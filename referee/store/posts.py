"""Players' posts and the referee's replies, as later rulings need them; and set-aside posts."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlalchemy.orm import aliased, defer
from sqlmodel import col, delete, func, insert, select, update

from referee.game import BEFORE_ANY_GAME, Moment
from referee.posts import Post, RawPost
from referee.reading.codes import Code
from referee.replies.mentions import without_chat
from referee.store.database import Database, Session
from referee.store.tables import Account, Attempt, News, OutboxItem, SetAsidePost, StoredPost
from referee.threads.history import EarlierPost, PostFingerprint

HORIZON = 500
"""How many of a thread's newest posts a quote that names none is looked for in."""
_SLICE, _REPLIES_ALIKE = 500, 20
_SENT_NOTES_STAY = timedelta(days=31)
_NEWEST_FIRST = col(StoredPost.id).desc()
_ORIGINAL = aliased(StoredPost)
_IS_ITS_ORIGINAL = _ORIGINAL.id == func.coalesce(StoredPost.copy_of, StoredPost.id)
_HAS_KEY = (col(StoredPost.feed) == bindparam("feed")) & col(StoredPost.key).in_(
    [bindparam("key"), bindparam("masked")]
)

_FIND = select(StoredPost).where(_HAS_KEY).options(defer(StoredPost.content))  # type: ignore[arg-type]
_ANSWERED = select(
    StoredPost.thread_id, col(_ORIGINAL.fingerprint), col(StoredPost.account_id).is_(None)
).where(_HAS_KEY, _IS_ITS_ORIGINAL)
_FINGERPRINT = (
    select(col(StoredPost.fingerprint)).where(StoredPost.thread_id == bindparam("thread")).limit(1)
)
_LAST_SHOWN = _FINGERPRINT.where(col(StoredPost.shown_at) <= bindparam("by")).order_by(
    col(StoredPost.game).desc(), _NEWEST_FIRST
)
_ID_OF_ORIGINAL = select(func.coalesce(_ORIGINAL.copy_of, _ORIGINAL.id)).where(
    _ORIGINAL.feed == bindparam("in_feed"), _ORIGINAL.key == bindparam("reply")
)
_NOTE_SHOWN = update(StoredPost).where(
    col(StoredPost.id) == _ID_OF_ORIGINAL.scalar_subquery(), col(StoredPost.shown_at).is_(None)
)


class AnsweredPost(NamedTuple):
    key: str
    thread_id: int | None
    fingerprint: PostFingerprint
    is_reply: bool


def masked(key: str) -> str:
    """Replaces a Message-ID that holds a forgotten address. The mail still counts as judged."""
    return f"{hashlib.sha256(key.encode()).hexdigest()[:32]}@forgotten.invalid"


def find(db: Session, feed: str, key: str) -> StoredPost | None:
    return db.exec(_FIND, params={"feed": feed, "key": key, "masked": masked(key)}).first()


def answered(db: Session, feed: str, key: str) -> AnsweredPost | None:
    """The post that another one names. A reply that several got has one fingerprint for all."""
    row = db.exec(_ANSWERED, params={"feed": feed, "key": key, "masked": masked(key)}).first()
    return AnsweredPost(key, *row) if row else None


def replies_showing(db: Session, thread_id: int, code: Code) -> Sequence[PostFingerprint]:
    """The fingerprints of the thread's newest replies that showed the code's position."""
    query = select(col(StoredPost.fingerprint)).where(
        _is_of_game(thread_id, code.moment.game),
        col(StoredPost.account_id).is_(None),
        col(StoredPost.key).startswith(code.position_and_round),
    )
    return db.exec(query.order_by(_NEWEST_FIRST).limit(_REPLIES_ALIKE)).all()


def content_of(db: Session, post_id: int) -> Post | None:
    """The post as it came, unless its text has expired."""
    return db.exec(select(col(StoredPost.content)).where(StoredPost.id == post_id)).one()


def any_in(db: Session, feed: str) -> bool:
    return (
        db.exec(select(StoredPost.id).where(StoredPost.feed == feed).limit(1)).first() is not None
    )


def note_shown(db: Session, feed: str, key: str, at: datetime) -> None:
    """Notes that the first of a reply's readers has got it."""
    db.connection().execute(_NOTE_SHOWN, {"in_feed": feed, "reply": key, "shown_at": at})


def free_key(post: StoredPost) -> None:
    """Sets a deleted forum post apart, so that a post under the same number is judged."""
    post.feed = f"{post.feed} deleted {post.id}"


def change_location(db: Session, feed: str, old: str, new: str) -> None:
    """Frees the numbers of the old forum thread's posts, and knows the new one's if it had any."""
    for source, target in (feed, f"{feed} at {old}"), (f"{feed} at {new}", feed):
        own = (col(StoredPost.feed) == source) & col(StoredPost.account_id).is_not(None)
        db.exec(update(StoredPost).where(own).values(feed=target))


def expire(database: Database, before: datetime) -> None:
    """Deletes the text of old posts, unsent chat too, and a month later the notes of sent mail."""
    with database.session() as db:
        is_old = col(News.chat).is_not(None) & (col(News.written) < before)
        db.exec(update(News).where(is_old).values(chat=None))
        unsent = select(OutboxItem).where(col(OutboxItem.sent_at).is_(None))
        for item in db.exec(unsent.where(OutboxItem.written < before)):
            item.bodies = tuple(replace(b, content=without_chat(b.content)) for b in item.bodies)
    has_old_text = (col(StoredPost.arrived) < before) & col(StoredPost.content).is_not(None)
    _in_slices(database, update(StoredPost).values(content=None), StoredPost, has_old_text)
    is_old_note = col(OutboxItem.sent_at) < before - _SENT_NOTES_STAY
    _in_slices(database, delete(OutboxItem), OutboxItem, is_old_note)


def _in_slices(database: Database, change: Any, table: Any, is_due: Any) -> None:
    """Changes few rows at a time, so that the feeds never wait long for the database."""
    while True:
        with database.session() as db:
            if not (keys := db.exec(select(table.id).where(is_due).limit(_SLICE)).all()):
                return
            db.exec(change.where(table.id.in_(keys)))


def _is_of_game(thread_id: int, game: int) -> Any:
    is_in_game = (col(StoredPost.thread_id) == thread_id) & (col(StoredPost.game) == game)
    return is_in_game & col(StoredPost.copy_of).is_(None)


@dataclass(frozen=True)
class StoredHistory:
    """The earlier posts of one thread, as the judge asks for them."""

    db: Session
    feed: str
    thread_id: int | None
    """None for a thread that is not stored yet, and for a mail of no round."""
    answered: AnsweredPost | None = None
    _games: dict[int, list[EarlierPost]] = field(default_factory=dict)

    def post(self, post_id: str) -> PostFingerprint | None:
        found = self.answered
        if not found or found.key != post_id:
            found = answered(self.db, self.feed, post_id)
        is_ours = found and found.thread_id == self.thread_id and (self.thread_id or found.is_reply)
        return found.fingerprint if found and is_ours else None

    def of_game(self, number: int) -> Iterable[EarlierPost]:
        """The game's posts. Of all games that are asked for, it gives no more than `HORIZON`."""
        left = HORIZON - sum(map(len, self._games.values()))
        if self.thread_id and number not in self._games and left:
            query = select(StoredPost.key, Account.name, col(StoredPost.fingerprint))
            query = query.outerjoin_from(StoredPost, Account).where(
                _is_of_game(self.thread_id, number)
            )
            rows = self.db.exec(query.order_by(_NEWEST_FIRST).limit(left))
            self._games[number] = list(map(EarlierPost._make, rows))
        return self._games.get(number, ())

    def last_shown(self, by: datetime) -> Moment | None:
        """The newest position that the thread had got to see by then."""
        found = self.db.exec(_LAST_SHOWN, params={"thread": self.thread_id, "by": by}).first()
        return found.moment if found else None

    def before(self, post_id: str) -> Moment:
        """The position in which that post was judged. Before any game, if it is unknown."""
        it = select(_ORIGINAL.id).where(_ORIGINAL.feed == self.feed, _ORIGINAL.key == post_id)
        is_earlier = col(StoredPost.id) < it.scalar_subquery()
        query = _FINGERPRINT.where(is_earlier, col(StoredPost.account_id).is_not(None))
        found = self.db.exec(
            query.order_by(_NEWEST_FIRST), params={"thread": self.thread_id}
        ).first()
        return (found and found.moment) or BEFORE_ANY_GAME


# Posts that could not be judged

_IS_AT_POST = (col(Attempt.feed) == bindparam("feed")) & (
    col(Attempt.digest) == bindparam("digest")
)
_COUNT_ATTEMPTS = select(func.count()).where(_IS_AT_POST)
_ADD_ATTEMPT, _END_ATTEMPTS = insert(Attempt), delete(Attempt).where(_IS_AT_POST)


def digest(raw_post: RawPost) -> str:
    return hashlib.sha256(raw_post.raw).hexdigest()


def count_attempt(db: Session, feed: str, digest: str) -> int:
    """Notes that the worker begins with the post. Returns how often it has not finished it."""
    post = {"feed": feed, "digest": digest}
    unfinished: int = db.connection().execute(_COUNT_ATTEMPTS, post).scalar_one()
    db.connection().execute(_ADD_ATTEMPT, {**post, "number": unfinished + 1})
    return unfinished


def end_attempts(db: Session, feed: str, digest: str) -> None:
    db.connection().execute(_END_ATTEMPTS, {"feed": feed, "digest": digest})


def set_aside(db: Session, feed: str, raw_post: RawPost, error: str) -> bool:
    """Sets the post aside. Returns False if it was there already."""
    if known := db.exec(select(SetAsidePost).filter_by(feed=feed, digest=digest(raw_post))).first():
        known.error, known.retry = error, False
    else:
        db.add(SetAsidePost(feed=feed, digest=digest(raw_post), error=error, **vars(raw_post)))
    return not known


def take_back_from_aside(db: Session, feed: str, digest: str) -> None:
    db.connection().execute(delete(SetAsidePost).filter_by(feed=feed, digest=digest))


def set_aside_digests(db: Session, feed: str) -> set[str]:
    """Those of dropped posts too, which a forum may bring again."""
    return set(db.exec(select(SetAsidePost.digest).where(SetAsidePost.feed == feed)))


def all_set_aside(db: Session, **only: object) -> Sequence[SetAsidePost]:
    """The posts that are not dropped, oldest first. `only` gives values of their columns."""
    query = select(SetAsidePost).filter_by(**only).where(col(SetAsidePost.raw).is_not(None))
    query = query.options(defer(SetAsidePost.raw))  # type: ignore[arg-type]
    return db.exec(query.order_by(col(SetAsidePost.id))).all()


def count_set_aside(db: Session, feed: str) -> int:
    return db.count(SetAsidePost.feed == feed, col(SetAsidePost.raw).is_not(None))
