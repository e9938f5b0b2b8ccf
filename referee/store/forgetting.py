"""Erasing a person. Games know players by a random key only, so they stay whole."""

import email
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar
from urllib.parse import quote

from sqlalchemy import ColumnElement
from sqlmodel import col, delete, func, select

from referee.languages import DEFAULT_LANGUAGE
from referee.names import SUBJECT_LENGTH
from referee.posts import Post
from referee.reading.encoding import decode
from referee.replies import Writer
from referee.replies.mentions import Mentions, without_chat
from referee.store import accounts
from referee.store.database import Database, Session
from referee.store.posts import masked
from referee.store.tables import (
    Account,
    Health,
    Member,
    News,
    OutboxItem,
    Purpose,
    SetAsidePost,
    StoredPost,
    StoredRuling,
    Thread,
)

_Row = TypeVar("_Row", StoredPost, StoredRuling, Thread, OutboxItem, SetAsidePost, News)
_PAGE = 200
_ERASED = "[erased]"
_SUBJECT_IN_LINK = re.compile(r"(?<=\?subject=)[^&\s]*")


@dataclass
class Erased:
    own_posts: int = 0
    other_posts: int = 0
    set_aside: int = 0


def forget(database: Database, person: Sequence[Account], languages: Mapping[str, str]) -> Erased:
    """Erases the accounts in one transaction. An unstored one is looked for in others' posts.

    A worker on SQLite waits for it. `languages` are by the feeds' names.
    """
    with database.session(locked=True) as db:
        db.autoflush = True  # Each page of rows is written before the next one is read.
        for account in person:
            accounts.keep_opt_outs(db, account)
        return _Erasure(db, person, languages).run()


def wipe_traces(database: Database) -> bool:
    """Clears old rows from SQLite's free space and log. False if a reader prevented that."""
    if not database.is_sqlite:
        return True
    with database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


class _Erasure:
    def __init__(
        self, db: Session, person: Sequence[Account], languages: Mapping[str, str]
    ) -> None:
        self.db, self.erased = db, Erased()
        self.players = [account.id for account in person]
        self.handles = [account.handle for account in person if account.handle]
        self.writers = {feed: Writer(language) for feed, language in languages.items()}
        self.is_own = col(StoredPost.account_id).in_(self.players)
        self.is_member = col(Member.account_id).in_(self.players)
        threads = select(col(StoredPost.thread_id)).where(self.is_own).distinct()
        self.threads = set(filter(None, db.exec(threads)))
        names = {
            row.content.author.name for row in self._rows(StoredPost, self.is_own) if row.content
        }
        names.update(db.exec(select(Member.name).where(self.is_member)))
        self.names = Mentions([*self.handles, *names, *(account.name for account in person)])
        self.addresses = Mentions(handle for handle in self.handles if "@" in handle)

    def run(self) -> Erased:
        self._set_aside_posts()
        self._posts()
        for thread in self._rows(Thread):
            self._thread(thread)
        self._outbox()
        self._members()
        for health in self.db.exec(select(Health)).all():
            health.error = health.error and self.addresses.replaced(health.error, _ERASED)
        for account in self.db.exec(select(Account).where(col(Account.id).in_(self.players))):
            nobody = Account(realm=account.realm, handle=None, name="", version=account.version + 1)
            account.sqlmodel_update(nobody.model_dump(exclude={"id", "person"}))
        return self.erased

    def _set_aside_posts(self) -> None:
        """Drops those with their address or answering their mail. A name alone is too little."""
        own_posts = self.db.exec(select(StoredPost.feed, StoredPost.key).where(self.is_own)).all()
        own_mail = [f"<{key}>" for _, key in own_posts if "@" in key]
        in_own_feeds = dict.fromkeys((feed for feed, _ in own_posts), Mentions(self.handles))
        for row in self._rows(SetAsidePost):
            texts = list(_readable(row.raw or b""))
            handles = in_own_feeds.get(row.feed, self.addresses)
            is_theirs = handles.are_in(*texts) or any(key in texts[0] for key in own_mail)
            self.erased.set_aside += is_theirs
            if is_theirs or row.raw is None:
                row.raw, row.retry, row.error = None, False, ""

    def _posts(self) -> None:
        """Erases their posts, and all that could quote one: a quote may be past recognition."""
        first_posts = select(col(StoredPost.thread_id), func.min(StoredPost.id)).where(self.is_own)
        since = dict(self.db.exec(first_posts.group_by(col(StoredPost.thread_id))).all())
        for row in self._rows(StoredPost):
            if row.account_id in self.players:
                row.content = row.url = row.content_digest = None
                self.erased.own_posts += 1
            elif row.content:
                could_quote = row.thread_id and row.id > since.get(row.thread_id, row.id)
                if could_quote or self._mentions(row.thread_id).are_in(*_texts(row.content)):
                    row.content = None
                    self.erased.other_posts += 1
            row.key = self._key(row.key)
            row.reply_to = row.reply_to and self._key(row.reply_to)
            if row.url and self._mentions(row.thread_id).are_in(row.url.split("/", 3)[-1]):
                row.url = None

    def _thread(self, thread: Thread) -> None:
        subject = thread.subject
        if thread.opened_by in self.players or self._mentions(thread.id).are_in(subject):
            thread.subject = ""
        thread.references = tuple(map(self._key, thread.references))
        if thread.id in self.threads or thread.subject != subject:
            self._replies(thread, "" if thread.subject else subject)
            # A worker that has read the old rows starts over.
            thread.version += 1

    def _replies(self, thread: Thread, erased_subject: str) -> None:
        writer = self.writers.get(thread.feed) or Writer(DEFAULT_LANGUAGE)
        subject = f"Re: {thread.subject or writer.default_subject()}"

        def cleaned(text: str) -> str:
            text = _SUBJECT_IN_LINK.sub(quote(subject, safe=""), text)
            return self.names.replaced_in_reply(text, writer.anonymous())

        for ruling in self._rows(StoredRuling, col(StoredRuling.thread_id) == thread.id):
            ruling.text = ruling.text and cleaned(ruling.text)
        for news in self._rows(News, col(News.thread_id) == thread.id):
            news.chat = news.url = None  # Like their posts, others' words may quote them.
            news.passage = news.passage and {
                key: cleaned(text) for key, text in news.passage.items()
            }
        in_invitation = Mentions([erased_subject], SUBJECT_LENGTH)
        for row in self._rows(OutboxItem, col(OutboxItem.thread_id) == thread.id):
            row.subject = subject
            if row.purpose is Purpose.INVITATION:
                self._rewrite(row, lambda text: in_invitation.replaced_in_reply(text, "…"))
            self._rewrite(row, lambda text: cleaned(without_chat(text)))

    def _outbox(self) -> None:
        for row in self._rows(OutboxItem):
            if row.recipient in self.handles and row.purpose is not Purpose.ALERT:
                self.db.delete(row)
                continue
            row.references = tuple(map(self._key, row.references))
            row.error = row.error and self.addresses.replaced(row.error, _ERASED)
            self._rewrite(row, lambda text: self.addresses.replaced(text, _ERASED))

    def _rewrite(self, row: OutboxItem, change: Callable[[str], str]) -> None:
        row.bodies = tuple(replace(body, content=change(body.content)) for body in row.bodies)

    def _members(self) -> None:
        self.db.exec(delete(Member).where(self.is_member))
        for member in self.db.exec(select(Member)).all():
            member.references = tuple(map(self._key, member.references))

    def _key(self, key: str) -> str:
        """Masks a Message-ID that holds the address, as some mail programs make them."""
        return masked(key) if self.addresses.are_in(key) else key

    def _mentions(self, thread_id: int | None) -> Mentions:
        """What to look for in a thread: among strangers, the same name is somebody else's."""
        return self.names if thread_id is None or thread_id in self.threads else self.addresses

    def _rows(self, table: type[_Row], *conditions: ColumnElement[bool]) -> Iterator[_Row]:
        """A page at a time, each of which writes the changes to the one before."""
        query = select(table).where(*conditions).order_by(col(table.id)).limit(_PAGE)
        after = 0
        while page := self.db.exec(query.where(table.id > after)).all():
            after = page[-1].id
            yield from page


def _texts(post: Post) -> Iterator[str | None]:
    yield from (post.id, post.subject, post.url, *post.references, *post.bounced)
    yield from (body.content for body in (*post.bodies, *post.attachments))
    yield from (recipient.account for recipient in post.recipients)


def _readable(raw: bytes) -> Iterator[str]:
    """The raw text, and what it says under a mail's transfer encodings."""
    yield re.sub(r"\\[nrt]", " ", decode(raw))  # A forum's post is JSON.
    with suppress(Exception):  # It has crashed one parser already.
        for part in email.message_from_bytes(raw).walk():
            if isinstance(payload := part.get_payload(decode=True), bytes):
                yield decode(payload, part.get_content_charset())
