"""The first half of taking in a post: read it, look things up and judge. It writes nothing."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session

from referee.game import Moment, Player
from referee.judging import follow, judge
from referee.judging.judgement import Judgement
from referee.judging.rulings import Ignored
from referee.matching.context import PlayerPost
from referee.matching.fingerprints import fingerprint_of, fingerprint_of_reply
from referee.posts import Origin, Post
from referee.reading import read
from referee.reading.content import PostContent
from referee.reading.subjects import bare_subject
from referee.store import accounts
from referee.store.history import StoredHistory, find_post
from referee.store.tables import AccountRow, CatchingUp, PostRow, ThreadRow
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.worker import admission, edits
from referee.worker.desk import Desk
from referee.worker.edits import Amendment
from referee.worker.placing import find_thread

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Poll:
    started: datetime
    catching_up: CatchingUp | None = None
    answer_since: datetime | None = None
    """What arrived earlier is judged, but gets no reply."""


@dataclass(frozen=True)
class Hearing:
    post: Post
    content: PostContent
    account: AccountRow
    thread: ThreadRow | None
    judgement: Judgement
    shown: PostFingerprint
    admitted: bool
    """False for robots, the referee itself and senders who may not play."""
    followed: bool = False
    before_edit: PostRow | None = None

    @property
    def thread_id(self) -> int | None:
        return self.thread.id if self.thread else None


def hear(session: Session, desk: Desk, post: Post, poll: Poll) -> Hearing | Amendment | None:
    """None if the post has been judged before."""
    known = find_post(session, desk.feed.name, post.id)
    if known and (desk.by_mail or known.wording == edits.wording(post)):
        return None
    content = PostContent() if post.origin is Origin.ROBOT else read(post, desk.feed.language)
    if known and (amendment := edits.amendment(session, known, post, content)):
        return amendment

    account = accounts.find_or_new(session, desk.feed.realm, post.author)
    aliases = accounts.aliases(session, account)
    thread = find_thread(session, desk, post, content, aliases | {account.id})
    history = StoredHistory(session, desk.feed.name, thread.id if thread else None)
    if reason := admission.reason_not_to_hear(session, desk, post, account, thread):
        log.debug("%s: post %r is not judged: %s", desk.feed.name, post.id, reason)
        state = thread.state if thread else ThreadState()
        ignored = Judgement(state, (Ignored(state),))
        showing = fingerprint_of_reply if post.origin is Origin.REFEREE else fingerprint_of
        shown = _as_first_written(history, post) or showing(content, state)
        return Hearing(post, content, account, thread, ignored, shown, False, before_edit=known)

    thread = thread or _new_thread(desk, post, account.id)
    needs_delivery = content.words or not thread.state.on_show
    submission = PlayerPost(
        post_id=post.id,
        author=account.id,
        arrived=poll.started if known else post.arrived,
        content=content,
        reply_to=post.reply_to,
        by_mail=desk.by_mail,
        delivered=_delivered(history, desk, post, poll) if needs_delivery else None,
        aliases=aliases,
        moderator=admission.is_moderator(desk.feed, post, account),
    )
    followed = bool(poll.catching_up or thread.state.unclear)
    judgement = (follow if followed else judge)(thread.state, submission, history, desk.feed.rules)
    shown = fingerprint_of(content, judgement.thread)
    return Hearing(post, content, account, thread, judgement, shown, True, followed, known)


def _new_thread(desk: Desk, post: Post, author: Player) -> ThreadRow:
    return ThreadRow(
        feed=desk.feed.name,
        opened=post.arrived,
        opened_by=author,
        active_at=post.arrived,
        subject=bare_subject(post.subject),
    )


def _as_first_written(history: StoredHistory, post: Post) -> PostFingerprint | None:
    """A reply that comes back shows the position of the time when it was written."""
    return history.post(post.echo_of) if post.echo_of else None


def _delivered(history: StoredHistory, desk: Desk, post: Post, poll: Poll) -> Moment | None:
    if not desk.mailbox:
        return history.delivered(by=poll.started)
    # A mail server tells the arrival in whole seconds.
    return history.delivered(by=min(poll.started, post.arrived + timedelta(seconds=1)))
