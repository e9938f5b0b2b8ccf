from datetime import timedelta

from referee.judging import moderation
from referee.judging.clock import due_at, tick
from referee.judging.judgement import Reminder, WinnersTimeOver
from referee.judging.rulings import BoardSource
from tests.support.games import TO_A_CAT, TO_THE_GOAL, playing, walk
from tests.support.played_thread import PlayedThread


def wait(played, days):
    played.now += timedelta(days=days)
    played.take(tick(played.thread, played.now, played.rules, seed="seed"))
    return played.judgement.remarks


def test_one_reminder_comes_after_the_quiet_days_and_never_a_second():
    played = playing("R", remind_days=5)
    assert due_at(played.thread, played.rules) == played.now + timedelta(days=5)
    assert wait(played, 4) == ()
    played.post("anna", "!rechts")
    assert wait(played, 1) == (Reminder(quiet_days=5),)
    assert wait(played, 100) == ()


def test_each_position_gets_its_own_reminder_and_only_one_even_after_an_undo():
    played = playing("R", remind_days=5)
    wait(played, 5)
    walk(played, "R")
    assert wait(played, 6) == (Reminder(quiet_days=6),)
    played.take(moderation.undo(played.thread, played.now, played.rules))
    assert wait(played, 6) == ()


def test_nothing_is_due_unasked_between_games_or_in_a_pause():
    paused = playing("R", remind_days=5)
    paused.take(moderation.pause(paused.thread, paused.now, paused.rules))
    for played in (
        playing("R"),
        PlayedThread(remind_days=5),
        playing(TO_A_CAT, remind_days=5),
        paused,
    ):
        assert due_at(played.thread, played.rules) is None


def test_the_thread_is_told_once_that_the_winners_time_is_over():
    played = playing(TO_THE_GOAL)
    assert wait(played, 2) == ()
    assert wait(played, 1) == (WinnersTimeOver(),)
    assert played.judgement.rulings == ()
    assert wait(played, 3) == ()


def test_the_referee_then_starts_a_board_of_its_own_if_so_configured():
    played = playing(TO_THE_GOAL, own_board=True)
    assert wait(played, 3) == (WinnersTimeOver(),)
    assert played.ruling.source is BoardSource.REFEREE
    assert (played.game.number, played.game.author, played.thread.winnable) == (2, None, True)
