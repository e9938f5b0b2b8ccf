"""Edited forum posts. One that was refused or ignored is judged anew if the mouse has not moved."""

import hashlib
import json
from dataclasses import replace
from typing import TypeVar

from referee.judging.rulings import Verdict
from referee.reading.content import PostContent
from referee.store.posts import StoredPost
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState

VERDICTS = {Verdict.REFUSED, Verdict.IGNORED}
"""Those that an edit can overturn."""

T = TypeVar("T")


def is_judged_anew(known: StoredPost, content: PostContent, state: ThreadState) -> bool:
    changed = known.content_digest not in (None, content_digest(content))
    return changed and state.moment == known.fingerprint.moment


def content_digest(content: PostContent) -> str:
    """Of only what bears on a ruling: a new footer or a mended typo is no reason to judge anew."""
    boards = [
        [bool(typed.quote), *([row.marks, *sorted(row.red)] for row in typed.rows)]
        for typed in content.boards
    ]
    words = [[word.direction.name, word.bare] for word in content.words]
    return hashlib.sha256(json.dumps([boards, words, content.commands]).encode()).hexdigest()[:16]


def merged(now: PostFingerprint, earlier: PostFingerprint) -> PostFingerprint:
    """A quote may be of any version of the post."""
    return replace(
        now,
        boards=_union(now.boards, earlier.boards),
        rows=_union(now.rows, earlier.rows),
        red=_union(now.red, earlier.red),
        phrases=_union(now.phrases, earlier.phrases),
    )


def _union(some: tuple[T, ...], others: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(some + others))
