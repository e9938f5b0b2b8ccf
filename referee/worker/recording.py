"""The one way to change a thread: for posts, maintainers, the clock, catching up and the news."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from referee.channels.mail.composing import MAX_REFERENCES
from referee.channels.mail.ids import trimmed
from referee.delivery import wording
from referee.delivery.audience import Audience
from referee.delivery.by_mail import ByMail
from referee.delivery.context import Event, FeedContext, Message
from referee.delivery.room import Room
from referee.delivery.wording import WordedReply
from referee.judging import clock
from referee.judging.adoption.history import conclude
from referee.judging.judgement import CaughtUp, Joined, Judgement, Restored
from referee.judging.moderation import Moderation
from referee.store import feeds, outbox, rulings, threads
from referee.store.database import OUTAGES, Session, retrying
from referee.store.tables import CatchingUp, OutboxItem, Purpose, StoredPost, Thread
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.worker.health import Alert, raise_alert

log = logging.getLogger(__name__)

_ASK_FOR_POSITION = (
    "The posts do not tell where the mouse stands, so the referee follows the thread in silence."
    " A moderator can post `!position` above the current board. Or save that board to a file, and"
    " see `referee position --help` (thread {})."
)


def record(
    db: Session, feed: FeedContext, thread: Thread, event: Event, post: StoredPost | None = None
) -> None:
    """Stores the event with the thread's new state and the replies, in one transaction.

    Raises `StaleDataError` if the thread has changed since it was read.
    """
    judgement = event.judgement
    thread.version, thread.state = thread.version + 1, judgement.thread
    thread.due_at = None if event.quiet else clock.due_at(thread.state, feed.settings.rules)
    if not event.post:  # A maintainer, the clock, an edit or a deletion ends the following.
        thread.players_view = None
    if thread.catching_up is CatchingUp.UNCLEAR and not (thread.state.unclear or event.quiet):
        thread.catching_up = None
    if feed.is_restoring and judgement.public().rulings:
        thread.catching_up = thread.catching_up or CatchingUp.RESTORING

    audience = audience_of(db, feed, thread)
    has_reply = event.needs_reply and not audience.has_seen(event)
    messages = audience.tell(event)
    replies = _in_words(db, feed, thread, event, messages)
    text = _text_for_the_log(db, feed, thread, event, replies) if has_reply else None

    # From here on the session may hold the write lock.
    db.add_all(filter(None, (thread if thread.is_round else None, event.author)))
    if any(row in db.new for row in (thread, event.author) if row):
        db.flush()  # The other rows refer to them.
    owners = {"thread_id": thread.id, "account_id": event.author.id if event.author else None}
    if post:
        db.add(post.sqlmodel_update(owners))
    at = event.post.arrived if event.post else feed.now()
    facts = {"post": post, "maintainer": event.maintainer, "text": text}
    for ruling in judgement.rulings:
        rulings.add(db, feed.name, ruling, at, **owners, **facts)
    _queue(db, feed, thread, replies)
    db.commit()
    if feed.is_restoring and thread.has_news:
        _write_news(feed, db, thread)


def send_messages(db: Session, feed: FeedContext, thread: Thread, messages: list[Message]) -> None:
    """Stores messages that no new event causes, and what they have changed in the thread."""
    replies = _in_words(db, feed, thread, Event(Judgement(thread.state)), messages)
    if replies or db.is_modified(thread):
        thread.version += 1
    _queue(db, feed, thread, replies)
    db.commit()


def audience_of(db: Session, feed: FeedContext, thread: Thread) -> Audience:
    is_by_mail = feed.mailbox and not thread.mailing_list
    return ByMail(db, feed, thread) if is_by_mail else Room(db, feed, thread)


def change_thread(
    feed: FeedContext, thread_id: int, change: Callable[[FeedContext, Session, Thread], None]
) -> ThreadState | None:
    """Makes the change, anew after a conflict. Returns the thread's state, if it exists."""

    def attempt() -> ThreadState | None:
        with feed.database.session() as db:
            if thread := threads.by_id(db, thread_id):
                change(feed, db, thread)
            return thread.state if thread else None

    return retrying(attempt)


def moderate(
    feed: FeedContext, thread_id: int, how: Moderation, maintainer: str
) -> ThreadState | None:
    """Carries out a maintainer's act. Returns the state afterwards, if there is such a thread."""

    def act(feed: FeedContext, db: Session, thread: Thread) -> None:
        judgement = how(thread.state, feed.now(), feed.settings.rules)
        thread.catching_up = CatchingUp.UNCLEAR if judgement.thread.unclear else None
        record(db, feed, thread, Event(judgement, maintainer=maintainer))

    return change_thread(feed, thread_id, act)


def keep_time(feed: FeedContext) -> None:
    """Gives the reminders that are due, and ends the winners' times that are over."""
    with feed.database.session() as db:
        due = threads.ids_due(db, feed.name, feed.now())
    _change_each(feed, due, _tick, "keeping time in")


def finish_catching_up(feed: FeedContext) -> None:
    """After a whole poll, tells each thread that was followed or restored where it stands."""
    with feed.database.session() as db:
        restored_at = feeds.restored_at(db, feed.name)
    if restored_at:
        keep_time(feed.restoring(restored_at))
    with feed.database.session() as db:
        behind = threads.ids_catching_up(db, feed.name)
        feeds.end_restore(db, feed.name)
    _change_each(feed, behind, _catch_up, "catching up with")


def write_news(feed: FeedContext) -> None:
    """At the end of a poll, turns the stored news into replies in the outbox."""
    with feed.database.session() as db:
        with_news = threads.ids_with_news(db, feed.name, feed.now())
    _change_each(feed, with_news, _write_news, "writing the news of")


def _tick(feed: FeedContext, db: Session, thread: Thread) -> None:
    seed = f"{thread.token}{thread.state.moment}"
    record(db, feed, thread, Event(clock.tick(thread.state, feed.now(), feed.settings.rules, seed)))


def _catch_up(feed: FeedContext, db: Session, thread: Thread) -> None:
    why, is_adopted = thread.catching_up, thread.catching_up is CatchingUp.ADOPTING
    if why is CatchingUp.RESTORING:
        judgement = Judgement(thread.state, remarks=(Restored(),))
    else:
        notice = Joined() if is_adopted else CaughtUp()
        judgement = conclude(thread.state, feed.settings.rules, notice)
    is_unclear = judgement.thread.unclear
    if is_unclear and why is CatchingUp.UNCLEAR:
        return
    thread.catching_up = CatchingUp.UNCLEAR if is_unclear else None
    if is_unclear:
        what = f"thread {thread.id} needs its position"
        raise_alert(feed, db, Alert(what, _ASK_FOR_POSITION.format(thread.id)))
    # A mailbox may hold years of finished threads, whose players are not woken.
    record(db, feed, thread, Event(judgement, quiet=is_adopted and feed.is_mail))


def _write_news(feed: FeedContext, db: Session, thread: Thread) -> None:
    send_messages(db, feed, thread, audience_of(db, feed, thread).tell_news())


def _change_each(
    feed: FeedContext,
    thread_ids: Sequence[int],
    change: Callable[[FeedContext, Session, Thread], None],
    doing: str,
) -> None:
    """A crash over one thread holds up no other. The next round tries it again."""
    for thread_id in thread_ids:
        try:
            change_thread(feed, thread_id, change)
        except OUTAGES:
            raise
        except Exception:
            what = f"{doing} thread {thread_id}"
            log.exception("%s: %s crashed", feed.name, what)
            details = f"It crashed while {what}; see the log. The other threads go on."
            with feed.database.session() as db:
                raise_alert(feed, db, Alert("a thread is held up", details, daily=True))


def _text_for_the_log(
    db: Session, feed: FeedContext, thread: Thread, event: Event, replies: Sequence[WordedReply]
) -> str:
    """The event's own reply, without the news and the chat that may go out with it."""
    if len(replies) == 1 and replies[0].text and _holds_only_the_event(replies[0].message):
        return replies[0].text
    reader = replies[0].message.reader if replies else None
    own = Message(Purpose.REPLY, None, (), (event.as_news(thread),), reader)
    return wording.plain_text(db, feed, thread, event, own)


def _holds_only_the_event(message: Message) -> bool:
    return message.purpose is Purpose.REPLY and len(message.news) == 1 and not message.news[0].chat


def _in_words(
    db: Session, feed: FeedContext, thread: Thread, event: Event, messages: Iterable[Message]
) -> list[WordedReply]:
    replies_for = partial(wording.replies_for, db, feed, thread, event)
    return [reply for message in messages for reply in replies_for(message)]


def _queue(db: Session, feed: FeedContext, thread: Thread, replies: Sequence[WordedReply]) -> None:
    """Puts the replies into the outbox. They are stored as posts too, since players answer them."""
    originals: dict[PostFingerprint, StoredPost] = {}
    for _, reply, fingerprint, _ in replies:
        post = StoredPost(feed=feed.name, key=reply.id, thread_id=thread.id, arrived=reply.written)
        db.add(post)
        if (original := originals.setdefault(fingerprint, post)) is post:
            post.set_fingerprint(fingerprint)
        else:
            if not original.id:
                db.flush()
            post.copy_of = original.id
    if feed.is_restoring:
        return
    newer = [m.recipient for m, *_ in replies if m.purpose is Purpose.REPLY or m.is_milestone]
    if feed.mailbox and thread.id and newer:
        outbox.drop_outdated(db, thread, newer)
    for message, reply, *_ in replies:
        item = OutboxItem.of(reply, feed=feed.name, thread_id=thread.id, purpose=message.purpose)
        item.references, item.hold = trimmed(list(reply.references), MAX_REFERENCES), message.hold
        db.add(item)
