"""Putting a reply into the outbox."""

import secrets
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from referee.matching.fingerprints import fingerprint_of
from referee.posts import Author, Body, Markup, Post
from referee.reading import read
from referee.store import direct
from referee.store.tables import OutboxRow, PostRow, Purpose, ThreadRow
from referee.threads.history import PostFingerprint
from referee.worker.desk import Desk


def new_key(address: str | None) -> str:
    """A Message-ID for mail from this address; without one, a marker for a forum post."""
    if not address:
        return secrets.token_hex(6)
    domain = address.rpartition("@")[2]
    return f"{secrets.token_hex(12)}@{domain if domain.isascii() else 'referee.invalid'}"


@dataclass(frozen=True)
class Letter:
    """A reply that is written, and may go to several recipients."""

    desk: Desk
    thread: ThreadRow
    purpose: Purpose
    bodies: tuple[Body, ...]
    subject: str = ""

    def queue(self, session: Session, recipient: str | None, references: tuple[str, ...]) -> None:
        desk, thread, now = self.desk, self.thread, self.desk.now()
        key = new_key(desk.mailbox.address if desk.mailbox else None)
        both = {"feed": desk.feed.name, "key": key, "thread_id": thread.id}
        direct.insert(
            session,
            OutboxRow,
            **both,
            purpose=self.purpose,
            recipient=recipient,
            subject=desk.subject(thread, self.subject),
            references=references,
            bodies=self.bodies,
            written=now,
        )
        # Kept as a post too: players will answer it and quote it.
        game = thread.state.game.number if thread.state.game else 0
        direct.insert(session, PostRow, **both, arrived=now, game=game, shown=self._shown)

    @cached_property
    def _shown(self) -> PostFingerprint:
        # A mail's two bodies show the same, but only the HTML has the colours.
        richest = max(self.bodies, key=lambda body: body.markup is not Markup.TEXT)
        as_post = Post("", Author("", ""), self.desk.now(), (richest,))
        return fingerprint_of(read(as_post, self.desk.feed.language), self.thread.state)
