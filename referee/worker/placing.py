"""Finding the thread that a post belongs to."""

from sqlalchemy import bindparam
from sqlmodel import Session, col, or_, select

from referee.game import Player
from referee.matching.which_game import shows_running_game
from referee.posts import Post
from referee.reading.content import PostContent
from referee.reading.subjects import bare_subject
from referee.store.tables import MemberRow, PostRow, ThreadRow
from referee.worker.desk import Desk

# How many of a sender's threads a mail without headers is compared with.
_RECENT_THREADS = 100

_WITH_POSTS = select(ThreadRow).join(PostRow).where(PostRow.feed == bindparam("feed"))
_OF_POST = _WITH_POSTS.where(PostRow.key == bindparam("key"))


def find_thread(
    session: Session, desk: Desk, post: Post, content: PostContent, players: frozenset[Player]
) -> ThreadRow | None:
    """`players` are the author's accounts."""
    feed = desk.feed.name
    if not desk.by_mail:
        return session.exec(select(ThreadRow).where(ThreadRow.feed == feed)).first()
    return (
        _by_headers(session, feed, post)
        or _by_link(session, feed, content)
        or _by_early_answer(session, feed, post)
        or _by_likeness(session, feed, post, content, players)
    )


def _by_headers(session: Session, feed: str, post: Post) -> ThreadRow | None:
    """The answered mail may be unknown (a service replaced its id) while an earlier one is not."""
    for key in filter(None, (post.echo_of, post.reply_to)):
        if thread := session.exec(_OF_POST, params={"feed": feed, "key": key}).first():
            return thread
    if not post.references:
        return None
    earlier = _WITH_POSTS.where(col(PostRow.key).in_(post.references))
    newest = earlier.order_by(col(PostRow.id).desc()).limit(1)
    return session.exec(newest, params={"feed": feed}).first()


def _by_link(session: Session, feed: str, content: PostContent) -> ThreadRow | None:
    if not content.link:
        return None
    query = select(ThreadRow).where(ThreadRow.feed == feed, ThreadRow.token == content.link.thread)
    return session.exec(query).first()


def _by_early_answer(session: Session, feed: str, post: Post) -> ThreadRow | None:
    query = select(ThreadRow).join(PostRow).where(PostRow.feed == feed, PostRow.reply_to == post.id)
    return session.exec(query.limit(1)).first()


def _by_likeness(
    session: Session, feed: str, post: Post, content: PostContent, players: frozenset[Player]
) -> ThreadRow | None:
    """By board, then by subject, among the sender's own: two groups may play the same board."""
    memberships = select(MemberRow.thread_id).where(col(MemberRow.account_id).in_(players))
    familiar = col(ThreadRow.id).in_(memberships)
    if post.mailing_list:
        familiar = or_(familiar, ThreadRow.mailing_list == post.mailing_list)  # type: ignore[assignment]
    query = select(ThreadRow).where(ThreadRow.feed == feed, familiar)
    query = query.order_by(col(ThreadRow.active_at).desc(), col(ThreadRow.id).desc())
    subject = bare_subject(post.subject).casefold()

    def likeness(thread: ThreadRow) -> tuple[bool, bool, bool]:
        same_subject = thread.subject.casefold() == subject
        running = thread.state.running_game is not None
        return shows_running_game(content, thread.state), same_subject, same_subject and running

    best = max(session.exec(query.limit(_RECENT_THREADS)), key=likeness, default=None)
    return best if best and any(likeness(best)) else None
