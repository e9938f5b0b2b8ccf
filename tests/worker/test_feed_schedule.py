import time
from contextlib import closing
from datetime import UTC, timedelta
from threading import Event, Thread
from types import SimpleNamespace

import pytest
from apscheduler.schedulers.background import BackgroundScheduler

from referee.channels.base import BusyError, ChannelError
from referee.settings.loading import load
from referee.worker import feed_schedule
from referee.worker.feed_schedule import FeedSchedule
from referee.worker.schedule import Worker
from tests.support.feed_harness import BOARD
from tests.support.mail_world import dovecot, world
from tests.support.programs import wait_until

__all__ = ["dovecot", "world"]


@pytest.fixture
def clock(monkeypatch):
    """The monotonic one."""
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(feed_schedule, "time", clock)
    return clock


def intervals(harness, clock):
    """Runs a round whenever the next value is asked for, and lets its interval pass."""
    schedule = FeedSchedule(None, harness.worker, harness.locks, Event())
    while True:
        seconds = schedule.run_round()
        clock.seconds += seconds
        harness.wait(seconds=seconds)
        yield seconds


def test_a_forum_is_polled_quickly_for_five_minutes_after_each_new_post(forum, clock):
    forum.post("anna", BOARD)
    forum.wait(days=1)
    rounds = intervals(forum, clock)
    assert next(rounds) == 60
    forum.post("bernd", "Hallo")
    assert [next(rounds) for _ in range(40)] == [8] * 38 + [60] * 2


def test_a_slow_forum_is_left_alone_for_two_thirds_of_the_time(forum, clock, monkeypatch):
    def slowly():
        clock.seconds += 10

    monkeypatch.setattr(forum.inbox, "close", slowly)
    forum.post("anna", BOARD)
    assert next(intervals(forum, clock)) == 20


def test_a_failing_forum_is_not_hurried(forum, clock):
    forum.post("anna", BOARD)
    rounds = intervals(forum, clock)
    assert next(rounds) == 8
    forum.inbox.error = ChannelError("It is down.")
    assert next(rounds) == 60


@pytest.mark.parametrize("error", [ChannelError, BusyError])
def test_polling_goes_on_after_the_clock_is_set_back(forum, clock, error):
    rounds = intervals(forum, clock)
    forum.inbox.error = error("Not now.", wait=timedelta(seconds=30))
    next(rounds)
    forum.inbox.error = None
    forum.wait(hours=-1)
    next(rounds), next(rounds)
    assert forum.inbox.polls == 2


def test_a_wake_up_during_a_round_brings_another(mail, monkeypatch):
    scheduler = BackgroundScheduler(timezone=UTC)
    schedule = FeedSchedule(scheduler, mail.worker, mail.locks, Event())
    monkeypatch.setattr(mail.inbox, "close", lambda: mail.inbox.polls > 1 or schedule.wake())
    schedule.start()
    scheduler.start()
    try:
        wait_until(lambda: mail.inbox.polls == 2, seconds=30)
    finally:
        scheduler.shutdown(wait=False)


def test_the_worker_polls_as_soon_as_the_clock_is_set_back(world, monkeypatch):
    world.feed |= {"poll_seconds": 3600, "idle": False}
    anna = world.player("anna")
    first = anna.write("!hilfe")
    with closing(Worker(load(world.config))) as worker:
        (running := Thread(target=worker.run)).start()
        try:
            anna.reply_to(first)
            second = anna.write("!regeln")
            # The same difference between the two clocks.
            ahead = SimpleNamespace(monotonic=lambda: time.monotonic() + 3600)
            monkeypatch.setattr(feed_schedule, "time", ahead)
            assert anna.reply_to(second)
        finally:
            worker.stop.set()
            running.join()
