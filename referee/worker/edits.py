"""Edited forum posts. One that was refused or ignored is judged anew if the mouse has not moved.

Any other keeps its ruling, but players may quote what it shows now.
"""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlmodel import Session

from referee.matching.fingerprints import fingerprint_of
from referee.posts import Post
from referee.reading.content import PostContent
from referee.store import direct
from referee.store.tables import PostRow, ThreadRow
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState

_Mark = TypeVar("_Mark")


@dataclass(frozen=True)
class Amendment:
    """An edit that changes no ruling."""

    post_id: int
    shown: PostFingerprint
    wording: str

    def record(self, session: Session) -> None:
        values = {"shown": self.shown, "wording": self.wording}
        direct.update(session, PostRow, {"id": self.post_id}, **values)


def amendment(
    session: Session, known: PostRow, post: Post, content: PostContent
) -> Amendment | None:
    """None if the post is to be judged anew."""
    state = session.get_one(ThreadRow, known.thread_id).state if known.thread_id else ThreadState()
    if known.editable not in (None, digest(content)) and state.moment == known.shown.moment:
        return None
    shown = with_earlier(fingerprint_of(content, state), known.shown)
    return Amendment(known.id, replace(shown, moment=known.shown.moment), wording(post))


def with_earlier(shown: PostFingerprint, earlier: PostFingerprint) -> PostFingerprint:
    """A quote may be of any version of the post."""
    return replace(
        shown,
        boards=_union(shown.boards, earlier.boards),
        rows=_union(shown.rows, earlier.rows),
        red=_union(shown.red, earlier.red),
        phrases=_union(shown.phrases, earlier.phrases),
    )


def _union(some: tuple[_Mark, ...], others: tuple[_Mark, ...]) -> tuple[_Mark, ...]:
    return tuple(dict.fromkeys(some + others))


def wording(post: Post) -> str:
    """A forum brings its last posts at each poll. This tells an edit without reading them."""
    return _hash([body.content for body in (*post.bodies, *post.attachments)])


def digest(content: PostContent) -> str:
    """Of only what bears on a ruling: a new footer or a mended typo is no reason to judge anew."""
    marks = [
        [bool(typed.quote), *([row.marks, *sorted(row.red)] for row in typed.rows)]
        for typed in content.boards
    ]
    words = [[word.direction.name, word.bare] for word in content.words]
    return _hash([marks, words, content.commands])


def _hash(essence: object) -> str:
    return hashlib.sha256(json.dumps(essence).encode()).hexdigest()[:16]
