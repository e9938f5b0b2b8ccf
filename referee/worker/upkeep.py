"""Changes to a thread that no post brings: a maintainer's, the clock's, catching up, the news."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from referee.delivery.plan import Event, Lookup
from referee.judging import clock
from referee.judging.adoption.history import conclude
from referee.judging.judgement import CaughtUp, Joined, Judgement, Restored
from referee.judging.moderation import Moderation
from referee.store import feeds, threads
from referee.store.database import OUTAGES
from referee.threads.state import ThreadState
from referee.threads.thread import CatchingUp, Thread
from referee.worker.commit import Change, change_thread
from referee.worker.context import FeedContext
from referee.worker.health.alerts import Alert, raise_alert

log = logging.getLogger(__name__)

_ASK = (
    "The posts do not tell where the mouse stands, so the referee follows the thread in silence."
    " Save the current board to a file, and see `referee position --help` (thread {})."
)


def moderate(
    feed: FeedContext, thread_id: int, how: Moderation, maintainer: str
) -> ThreadState | None:
    """Returns the state afterwards, if there is such a thread."""

    def decide(lookup: Lookup, thread: Thread) -> Change:
        judgement = how(thread.state, feed.now(), feed.settings.rules)
        return _planned(feed, lookup, thread, Event(judgement, maintainer=maintainer))

    change = change_thread(feed, thread_id, decide)
    return change.event.judgement.thread if change else None


def keep_time(feed: FeedContext) -> None:
    """Reminders, and the end of a winner's time."""
    now = feed.now()

    def decide(lookup: Lookup, thread: Thread) -> Change:
        seed = f"{thread.token}{thread.state.moment}"
        judgement = clock.tick(thread.state, now, feed.settings.rules, seed)
        change = _planned(feed, lookup, thread, Event(judgement))
        return _still_restoring(change, thread) if feed.is_restoring else change

    with feed.database.reading() as db:
        due = threads.ids_due(db, feed.name, now)
    _change_each(feed, due, decide, "keeping time in")
    if feed.is_restoring:
        write_news(feed, due)


def finish_catching_up(feed: FeedContext) -> None:
    """After a whole poll, tells each thread that was followed or restored where it stands."""
    with feed.database.reading() as db:
        restored_at = feeds.restored_at(db, feed.name)
    if restored_at:
        keep_time(feed.restoring(restored_at))

    def decide(lookup: Lookup, thread: Thread) -> Change | None:
        if thread.catching_up is CatchingUp.RESTORING:
            event = Event(Judgement(thread.state, remarks=(Restored(),)))
            return _planned(feed, lookup, thread, event)
        adopted = thread.catching_up is CatchingUp.ADOPTING
        judgement = conclude(thread.state, feed.settings.rules, Joined() if adopted else CaughtUp())
        state = judgement.thread
        if state.unclear and thread.catching_up is CatchingUp.UNCLEAR:
            return None
        event = Event(judgement, quiet=adopted and not feed.audience.announces_adoption)
        alert = Alert(f"thread {thread.id} needs its position", _ASK.format(thread.id))
        return replace(
            _planned(feed, lookup, thread, event), alert=alert if state.unclear else None
        )

    with feed.database.reading() as db:
        behind = threads.ids_catching_up(db, feed.name)
    _change_each(feed, behind, decide, "catching up with")
    if restored_at:
        with feed.database.writing() as db:
            feeds.end_restore(db, feed.name)


def write_news(feed: FeedContext, only: Collection[int] | None = None) -> None:
    """Turns the stored news of all threads, or `only` of these, into replies in the outbox."""

    def decide(lookup: Lookup, thread: Thread) -> Change | None:
        plan = feed.audience.of(thread).plan_news(lookup, thread)
        return Change(Event(Judgement(thread.state)), plan) if plan else None

    with feed.database.reading() as db:
        due = threads.ids_with_news(db, feed.name, feed.now())
    chosen = [each for each in due if only is None or each in only]
    _change_each(feed, chosen, decide, "writing the news of")


def _planned(feed: FeedContext, lookup: Lookup, thread: Thread, event: Event) -> Change:
    state = event.judgement.thread
    thread = replace(
        thread,
        state=state,
        due_at=None if event.quiet else clock.due_at(state, feed.settings.rules),
        catching_up=CatchingUp.UNCLEAR if state.unclear else None,
    )
    return Change(event, feed.audience.of(thread).plan(lookup, thread, event))


def _still_restoring(change: Change, before: Thread) -> Change:
    """Keeps the thread marked as changed since the backup, or marks it for a board of our own."""
    catching_up = CatchingUp.RESTORING if change.event.judgement.rulings else before.catching_up
    plan = change.plan
    return replace(
        change, plan=plan and replace(plan, thread=replace(plan.thread, catching_up=catching_up))
    )


def _change_each(
    feed: FeedContext,
    thread_ids: Sequence[int],
    decide: Callable[[Lookup, Thread], Change | None],
    doing: str,
) -> None:
    """A crash over one thread holds up no other. The next round tries it again."""
    for thread_id in thread_ids:
        try:
            change_thread(feed, thread_id, decide)
        except OUTAGES:
            raise
        except Exception:
            what = f"{doing} thread {thread_id}"
            log.exception("%s: %s crashed", feed.name, what)
            details = f"It crashed while {what}; see the log. The other threads go on."
            with feed.database.writing() as db:
                raise_alert(feed, db, Alert("a thread is held up", details, daily=True))
