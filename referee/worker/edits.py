"""Forum posts that are edited after their ruling.

One that was refused or ignored is judged anew if the mouse has not moved. Any other ruling stands.
"""

import hashlib
import json
from dataclasses import replace

from referee.delivery.context import Event, FeedContext
from referee.judging.judgement import DidYouMean, EditIgnored, Judgement
from referee.judging.rulings import Verdict
from referee.matching.edits import cells_off_the_record, shows_last_step
from referee.matching.fingerprints import fingerprint_of
from referee.posts import Post
from referee.reading import read
from referee.reading.content import PostContent
from referee.reading.doubts import Certainty
from referee.store import rulings, threads
from referee.store.database import Session
from referee.store.tables import StoredPost
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.worker.recording import record

_DIGESTED = {Certainty.CERTAIN: False, Certainty.LIKELY: True, Certainty.POSSIBLE: None}
"""How each certainty goes into a digest. Stored digests depend on it."""


def text_digest(post: Post) -> str:
    """A digest that changes when the post is edited."""
    texts = [body.content for body in (*post.bodies, *post.attachments)]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def can_be_overturned(judgement: Judgement) -> bool:
    """Whether an edit has the post judged anew. A mistyped command is as good as refused."""
    if any(isinstance(remark, DidYouMean) for remark in judgement.remarks):
        return judgement.public().silent
    return all(ruling.verdict in (Verdict.REFUSED, Verdict.IGNORED) for ruling in judgement.rulings)


def is_judged_anew(known: StoredPost, content: PostContent, state: ThreadState) -> bool:
    changed = known.content_digest not in (None, content_digest(content))
    return changed and state.moment == known.fingerprint.moment


def content_digest(content: PostContent) -> str:
    """A digest of what bears on a ruling. A new footer is no reason to judge the post anew."""
    boards = [
        [bool(typed.quote), *([row.marks, *sorted(row.red | row.bold)] for row in typed.rows)]
        for typed in content.boards
    ]
    words = [[word.direction.name, _DIGESTED[word.certainty]] for word in content.words]
    asks = content.addresses_referee or content.asks_how
    doubted = content.doubts_step and (words or boards)
    hints = filter(None, (content.named_cell, content.did_you_mean, asks, doubted))
    parts = [boards, words, content.commands, *hints]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def fingerprint_after(
    known: StoredPost, content: PostContent, state: ThreadState
) -> PostFingerprint:
    """What a post whose ruling stands shows after an edit."""
    moment, was_accepted = known.fingerprint.moment, known.content_digest is None
    edited = cells_off_the_record(content, moment, state) if was_accepted else ()
    return replace(fingerprint_of(content, state), moment=moment, edited=edited)


def note_edit(known: StoredPost, post: Post, fingerprint: PostFingerprint) -> None:
    """The ruling stands, but players may quote what the post shows now."""
    known.fingerprint = fingerprint.merged_with(known.fingerprint)
    known.text_digest = text_digest(post)


def let_ruling_stand(
    db: Session, feed: FeedContext, known: StoredPost, post: Post, content: PostContent
) -> None:
    """Notes the edit, and says at once that it does not count if it changes the last step."""
    thread = threads.only(db, feed.name)
    state = thread.state if thread else ThreadState()
    note_edit(known, post, fingerprint_after(known, content, state))
    if not thread or not state.game or known.fingerprint.edit_was_told:
        return
    if not rulings.made_last_step(db, thread, known):
        return
    if known.fingerprint.edited or _has_lost_its_step(feed, known, content, state):
        known.fingerprint = replace(known.fingerprint, edit_was_told=True)
        said = Judgement(state, remarks=(EditIgnored(state.game.moment.step),))
        record(db, feed, thread, Event(said))


def _has_lost_its_step(
    feed: FeedContext, known: StoredPost, content: PostContent, state: ThreadState
) -> bool:
    """Whether the post showed its step, and no longer does. A plain yes never showed one."""
    judged = read(known.content, feed.settings.language) if known.content else PostContent()
    return shows_last_step(judged, state) and not shows_last_step(content, state)
