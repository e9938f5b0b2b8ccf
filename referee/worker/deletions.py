"""Forum posts that are deleted after their ruling. Only the last step is taken back for that."""

from referee.channels.base import Deleted
from referee.delivery.context import Event, FeedContext
from referee.judging import moderation
from referee.judging.judgement import Judgement, StepStands
from referee.posts import Post
from referee.store import posts, rulings, threads
from referee.store.database import retrying
from referee.store.tables import Account, StoredPost
from referee.worker.edits import text_digest
from referee.worker.recording import record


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
