from datetime import timedelta
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from referee.channels.base import BusyError, ChannelError
from referee.worker import feed_schedule
from referee.worker.feed_schedule import FeedSchedule
from tests.support.feed_harness import BOARD
from tests.support.programs import wait_until


@pytest.fixture
def clock(monkeypatch):
    """The monotonic one."""
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(feed_schedule, "time", clock)
    return clock


def intervals(harness, clock):
    """Runs a round whenever the next value is asked for, and lets its interval pass."""
    schedule = FeedSchedule(harness.worker, harness.locks, Event())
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
    stop = Event()
    schedule = FeedSchedule(mail.worker, mail.locks, stop)
    monkeypatch.setattr(mail.inbox, "close", lambda: mail.inbox.polls > 1 or schedule.wake())
    loop = Thread(target=schedule.run)
    loop.start()
    try:
        wait_until(lambda: mail.inbox.polls == 2, seconds=30)
    finally:
        stop.set()
        schedule.wake()
        loop.join()
