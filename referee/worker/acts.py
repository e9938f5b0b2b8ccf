"""Changes to a thread that no post brings: a maintainer's, the clock's, the end of catching up."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import bindparam
from sqlmodel import Session, col, or_, select

from referee.judging import clock, settle
from referee.judging.judgement import CaughtUp, Joined, Judgement
from referee.store import rulings
from referee.store.conflicts import retrying
from referee.store.tables import CatchingUp, ThreadRow
from referee.worker.addressing import Announcement
from referee.worker.alerts import alert, carrying_on
from referee.worker.desk import Desk

_THREADS = select(ThreadRow.id).where(ThreadRow.feed == bindparam("feed"))
_DUE = _THREADS.where(col(ThreadRow.due_at) <= bindparam("now"))
_BEHIND = _THREADS.where(or_(*(ThreadRow.catching_up == cause for cause in CatchingUp)))
_ASK = (
    "The posts do not tell where the mouse stands, so the referee follows the thread in silence."
    " Save the current board to a file, and see `referee position --help` (thread {})."
)


def act(
    desk: Desk,
    thread_id: int,
    decide: Callable[[ThreadRow], Judgement],
    maintainer: str | None = None,
) -> Judgement:
    """Like a post, it is decided outside the transaction, and anew if the thread has moved on."""

    def decide_and_record() -> Judgement:
        thread = _load(desk, thread_id)
        judgement = decide(thread)
        with desk.database.writing() as session:
            _record(session, desk, thread, judgement, maintainer)
        return judgement

    return retrying(decide_and_record)


def keep_time(desk: Desk) -> None:
    """Reminders, and the end of a winner's time."""
    now = desk.now()

    def tick(thread: ThreadRow) -> Judgement:
        return clock.tick(thread.state, now, desk.feed.rules, f"{thread.token}{thread.version}")

    for (thread_id,) in desk.database.ask(_DUE, feed=desk.feed.name, now=now):
        with carrying_on(desk, f"keeping time in thread {thread_id}"):
            act(desk, thread_id, tick)


def finish_catching_up(desk: Desk) -> None:
    for (thread_id,) in desk.database.ask(_BEHIND, feed=desk.feed.name):
        with carrying_on(desk, f"catching up with thread {thread_id}"):
            retrying(partial(_settle, desk, thread_id))


def _settle(desk: Desk, thread_id: int) -> None:
    thread = _load(desk, thread_id)
    cause, state = thread.catching_up, settle(thread.state, desk.feed.rules)
    if state.unclear and cause is CatchingUp.UNCLEAR:
        return
    notice = Joined() if cause is CatchingUp.ADOPTING else CaughtUp()
    # An adopted mailbox may hold years of finished threads, and none is to be woken.
    asleep = desk.by_mail and cause is CatchingUp.ADOPTING
    judgement = Judgement(state, remarks=() if asleep else (notice,))
    with desk.database.writing() as session:
        _record(session, desk, thread, judgement, None)
        if asleep:
            thread.due_at = None
        if state.unclear:
            alert(session, desk, f"thread {thread_id} needs its position", _ASK.format(thread_id))


def _record(
    session: Session, desk: Desk, thread: ThreadRow, judgement: Judgement, maintainer: str | None
) -> None:
    thread.state = judgement.thread
    thread.version += 1
    thread.due_at = clock.due_at(thread.state, desk.feed.rules)
    thread.catching_up = CatchingUp.UNCLEAR if thread.state.unclear else None
    session.add(thread)
    if judgement.silent:
        return
    text = Announcement(session, desk, thread, judgement, maintainer).to_everybody()
    columns = {"thread_id": thread.id, "maintainer": maintainer, "text": text}
    for ruling in judgement.rulings:
        rulings.record(session, ruling, thread.feed, desk.now(), **columns)


def _load(desk: Desk, thread_id: int) -> ThreadRow:
    with desk.database.reading() as session:
        return session.get_one(ThreadRow, thread_id)
