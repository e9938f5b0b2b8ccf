"""Forum posts that are edited or deleted after their ruling.

One that was refused or ignored is judged anew if the mouse has not moved. Any other ruling stands,
but the last step is taken back if its post is deleted.
"""

import hashlib
import json
from dataclasses import replace

from referee.channels.base import Deleted
from referee.delivery.context import Event, FeedContext
from referee.judging import moderation
from referee.judging.judgement import DidYouMean, EditIgnored, Judgement, StepStands
from referee.judging.rulings import Verdict
from referee.matching.edits import cells_off_the_record, shows_last_step
from referee.matching.fingerprints import fingerprint_of
from referee.posts import Post
from referee.reading import read
from referee.reading.content import PostContent
from referee.reading.doubts import Certainty
from referee.store import posts, rulings, threads
from referee.store.database import Session, retrying
from referee.store.tables import Account, StoredPost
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


def note_deletion(feed: FeedContext, deleted: Deleted) -> None:
    """Takes back the last step if this was its post, and frees the number if it may be reused."""

    def note() -> None:
        with feed.database.session() as db:
            known, thread = posts.find(db, feed.name, deleted.id), threads.only(db, feed.name)
            if not known:
                return
            known.shown_at = None  # A word no longer steps from what it showed.
            is_last_step = thread and rulings.made_last_step(db, thread, known)
            if deleted.was_at_the_end or is_last_step:
                posts.free_key(known)
            if not thread or not is_last_step or thread.catching_up or thread.state.unclear:
                return
            judgement = Judgement(thread.state, remarks=(StepStands(),))
            if deleted.above_stands:
                judgement = moderation.undo_deleted(thread.state, feed.now(), feed.settings.rules)
            record(db, feed, thread, Event(judgement))

    retrying(note)


def is_another_post(known: StoredPost, post: Post, author: Account) -> bool:
    """Whether the known post was deleted, and somebody else's has got its number since."""
    if known.account_id == author.id or not known.content:
        return False
    before, now = known.content.author, post.author
    has_other_name = before.account != now.account
    has_other_text = known.text_digest != text_digest(post)
    if before.number and now.number:  # A forum that has moved may have renumbered its members.
        return before.number != now.number and (has_other_name or has_other_text)
    return has_other_name and has_other_text
