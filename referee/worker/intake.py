"""Taking in one post. It, its rulings, the thread's state and its reply are one transaction."""

import logging
from datetime import datetime, timedelta

from sqlmodel import Session

from referee.judging import clock
from referee.judging.rulings import Verdict
from referee.posts import Origin, Post
from referee.store import direct, rulings
from referee.store.conflicts import retrying
from referee.store.tables import AccountRow, PostRow, ThreadRow
from referee.worker import admission, edits, members
from referee.worker.addressing import Announcement
from referee.worker.desk import Desk
from referee.worker.hearing import Hearing, Poll, hear

log = logging.getLogger(__name__)

_OPEN_TO_EDITS = {Verdict.REFUSED, Verdict.IGNORED}


def take(desk: Desk, post: Post, poll: Poll) -> None:
    if hearing := retrying(lambda: _hear_and_record(desk, post, poll)):
        verdicts = (f"{r.verdict} {r.reason or ''}".strip() for r in hearing.judgement.rulings)
        log.info("%s: post %r: %s", desk.feed.name, post.id, ", ".join(verdicts))


def _hear_and_record(desk: Desk, post: Post, poll: Poll) -> Hearing | None:
    with desk.database.reading() as session:
        hearing = hear(session, desk, post, poll)
    if not hearing:
        return None
    with desk.database.writing() as session:
        if isinstance(hearing, Hearing):
            _record(session, desk, hearing, poll)
            return hearing
        hearing.record(session)
    return None


def _record(session: Session, desk: Desk, hearing: Hearing, poll: Poll) -> None:
    post, account, judgement = hearing.post, hearing.account, hearing.judgement
    thread = hearing.thread if hearing.admitted else None
    too_old = poll.answer_since is not None and post.arrived < poll.answer_since
    quiet = hearing.followed or too_old
    if thread:
        _advance(thread, hearing, poll)
        thread.due_at = None if quiet else clock.due_at(thread.state, desk.feed.rules)
        members.note_wishes(account, post, judgement)
    _store_parents(session, account, thread)
    post_id = _store_post(session, desk, hearing, _shown_at(desk, hearing, poll, quiet=quiet))

    text = None
    if thread:
        reply_is_due = not quiet and _deserves_reply(session, desk, hearing)
        if desk.by_mail:
            members.join(session, thread, account, post, answered=reply_is_due)
        if not quiet:
            members.note_guests(session, desk, thread, account, post)
        if reply_is_due:
            text = Announcement(session, desk, thread, judgement, account.name).answer(post)
        session.add(thread)
    elif hearing.thread and post.origin is Origin.REFEREE and not desk.mailbox:
        # In a replay only the referee's own mail tells whom a thread was sent to.
        members.note_guests(session, desk, hearing.thread, account, post)
    columns = {"thread_id": hearing.thread_id, "post_id": post_id, "account_id": account.id}
    for ruling in judgement.rulings:
        rulings.record(session, ruling, desk.feed.name, post.arrived, **columns, text=text)
    for address in post.bounced:
        members.note_dead_address(session, desk.feed.name, address)


def _store_parents(session: Session, account: AccountRow, thread: ThreadRow | None) -> None:
    """What other rows refer to. A known thread is written last, and so only once."""
    session.add(account)
    if thread and not thread.id:
        session.add(thread)
    session.flush()


def _advance(thread: ThreadRow, hearing: Hearing, poll: Poll) -> None:
    post = hearing.post
    thread.state = hearing.judgement.thread
    thread.version += 1
    thread.active_at = post.arrived
    thread.references = members.references_to(post)
    thread.mailing_list = thread.mailing_list or post.mailing_list
    thread.catching_up = thread.catching_up or poll.catching_up


def _store_post(session: Session, desk: Desk, hearing: Hearing, shown_at: datetime | None) -> int:
    post, shown = hearing.post, hearing.shown
    verdicts = {ruling.verdict for ruling in hearing.judgement.rulings}
    editable = hearing.admitted and not desk.by_mail and verdicts <= _OPEN_TO_EDITS
    values = {
        "editable": edits.digest(hearing.content) if editable else None,
        "game": shown.moment.game if shown.moment else 0,
        "shown": shown,
        "shown_at": shown_at,
        "wording": None if desk.by_mail else edits.wording(post),
        "content": post,
    }
    if known := hearing.before_edit:
        values["shown"] = edits.with_earlier(shown, known.shown)
        direct.update(session, PostRow, {"id": known.id}, **values)
        return known.id
    return direct.insert(
        session,
        PostRow,
        feed=desk.feed.name,
        key=post.id,
        thread_id=hearing.thread_id,
        account_id=hearing.account.id,
        arrived=post.arrived,
        reply_to=post.reply_to,
        url=post.url,
        **values,
    )


def _shown_at(desk: Desk, hearing: Hearing, poll: Poll, *, quiet: bool) -> datetime | None:
    """None where it takes a delivered reply to show the position after this post."""
    if hearing.followed or (desk.echoes and hearing.post.origin is Origin.REFEREE):
        return poll.started
    if quiet or not (desk.replying or desk.echoes):
        return poll.started + timedelta(microseconds=1)  # From the next poll on.
    return None


def _deserves_reply(session: Session, desk: Desk, hearing: Hearing) -> bool:
    if hearing.judgement.silent:
        return False
    if not desk.replying or not hearing.judgement.public().silent:
        return True
    post = hearing.post
    if capped := admission.answered_too_often(session, desk.feed, hearing.account, post.arrived):
        log.warning("%s: no reply to post %r: answers_per_hour reached", desk.feed.name, post.id)
    return not capped
