import time
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Thread
from types import SimpleNamespace

import pytest

from referee.channels.base import BusyError, ChannelError
from referee.settings.loading import load
from referee.worker import schedule
from referee.worker.schedule import QuickPolling, Worker
from tests.support.feed_harness import BOARD
from tests.support.mail_world import dovecot, world
from tests.support.programs import wait_until

__all__ = ["dovecot", "world"]


@pytest.fixture
def clock(monkeypatch):
    """The monotonic one."""
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(schedule, "time", clock)
    return clock


def waits(harness, clock):
    """Runs a round whenever the next value is asked for, and lets its wait pass."""
    quick = QuickPolling(harness.worker)
    while True:
        harness.round()
        seconds = quick.seconds_to_wait(0) or harness.worker.feed.settings.poll_seconds
        clock.seconds += seconds
        harness.wait(seconds=seconds)
        yield seconds


@contextmanager
def running(world):
    world.feed |= {"poll_seconds": 3600, "idle": False}
    with closing(Worker(load(world.config))) as worker:
        thread = Thread(target=worker.run)
        try:
            yield worker, thread.start
        finally:
            worker.stop.set()
            thread.join()


def test_a_forum_is_polled_quickly_for_five_minutes_after_each_new_post(forum, clock):
    forum.post("anna", BOARD)
    forum.wait(days=1)
    rounds = waits(forum, clock)
    assert next(rounds) == 60
    forum.post("bernd", "Hallo")
    assert [next(rounds) for _ in range(40)] == [8] * 38 + [60] * 2


def test_a_slow_forum_is_left_alone_for_two_thirds_of_the_time(forum):
    forum.post("anna", BOARD)
    forum.round()
    assert QuickPolling(forum.worker).seconds_to_wait(round_took=10) == 20


def test_a_wake_up_during_a_round_brings_another(world):
    rounds = []
    with running(world) as (worker, start):
        (feed,) = worker.feeds

        def run_round(*_):
            rounds.append(feed)
            if len(rounds) == 1:
                worker._wake(feed.feed.name)
                time.sleep(0.2)

        feed.run_round = run_round
        start()
        wait_until(lambda: len(rounds) == 2, seconds=30)


@pytest.mark.parametrize("error", [ChannelError, BusyError])
def test_a_clock_that_is_set_back_ends_all_waits(world, monkeypatch, error):
    anna, failed = world.player("anna"), []
    question = anna.write("!hilfe")
    with running(world) as (worker, start):
        source = worker.feeds[0].channel.source

        def fail_once(cursor):
            del source.fetch
            failed.append(cursor)
            raise error("Not now.", wait=timedelta(hours=1))

        source.fetch = fail_once
        start()
        wait_until(lambda: failed)
        time.sleep(0.5)  # Until the failure is on record.
        earlier = SimpleNamespace(time=lambda: time.time() - 3600, monotonic=time.monotonic)
        monkeypatch.setattr(schedule, "time", earlier)
        assert anna.reply_to(question)
