from datetime import timedelta

import pytest

from referee.commands import Command
from referee.judging import clock
from referee.judging.judgement import Answer, NotNow, RefereePassed, TooEarly, WinnerPassed
from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    OTHER_BOARD,
    TO_THE_GOAL,
    UNWINNABLE_BOARD,
    playing,
    quoted,
)
from tests.support.played_thread import PlayedThread


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("!hilfe", Command.HELP),
        ("!stand", Command.BOARD),
        ("!regeln", Command.RULES),
        ("!rangliste", Command.SCORES),
        ("!stop", Command.STOP),
        ("!start", Command.START),
        ("!täglich", Command.DAILY),
    ],
)
def test_a_question_is_answered_alone_and_beside_a_step(text, command):
    played = playing("R")
    assert played.post("bernd", text) == "answered"
    assert played.judgement.remarks == (Answer(command),)
    assert played.post("bernd", f"!rechts\n{text}") == "moved"
    assert played.judgement.private().remarks == (Answer(command),)
    assert played.judgement.public().remarks == ()


@pytest.mark.parametrize(
    "text", ["!zurück", "!ok", "!nochmal", "!prüfen", "!undo", "!end", "!abgeben", "!schiri"]
)
def test_a_command_that_does_not_apply_is_answered(text):
    played = PlayedThread()
    assert played.post("anna", text) == "answered"
    assert isinstance(played.judgement.remarks[0], NotNow)


def test_a_command_that_does_not_apply_does_not_hold_up_the_step():
    played = playing("R")
    assert played.post("bernd", "!zurück\n!rechts") == "moved"
    assert played.judgement.remarks == (NotNow(Command.BACK),)


@pytest.mark.parametrize(
    ("board", "winnable"), [(BOARD, True), (quoted(BOARD), True), (UNWINNABLE_BOARD, False)]
)
def test_checking_a_board_starts_nothing_and_gives_no_route_away(board, winnable):
    played = PlayedThread()
    assert played.post("anna", f"!pruefen\n\n{board}") == "answered"
    (checked,) = played.judgement.remarks
    assert (checked.assessment.winnable, checked.assessment.route) == (winnable, None)
    assert played.thread == PlayedThread().thread


def test_a_post_that_asks_for_a_check_makes_no_step():
    played = playing("RRDD")
    assert played.post("clara", f"!prüfen\n!rechts\n{played.board((3, 4))}") == "answered"
    assert played.judgement.remarks[0].assessment.faults == ()
    assert played.mouse == (3, 3)


@pytest.mark.parametrize("command", ["!zurück", "!undo"])
def test_only_the_player_who_made_the_last_step_takes_it_back(command):
    played = playing("RR")
    assert played.post("anna", command) == "answered"
    assert played.post("bernd", command) == "rewound"
    assert played.post("anna", "!runter") == "refused out_of_turn"
    assert played.post("bernd", "!runter") == "moved"
    assert played.mouse == (2, 2)


def test_a_step_is_taken_back_and_made_anew_in_one_post():
    played = playing("RR")
    assert played.post("bernd", "!zurück\n!runter") == "rewound, moved"
    assert played.mouse == (2, 2)


def test_the_second_to_leave_a_dead_end_does_not_take_back_a_good_step():
    played = playing(INTO_A_DEAD_END)
    warned = played.last_id
    assert played.post("clara", "!zurück", reply_to=warned) == "rewound"
    assert played.post(played.game.last_mover, "!zurück", reply_to=warned) == "answered"


def test_the_winner_may_leave_the_next_board_to_anybody():
    played = playing(TO_THE_GOAL)
    played.post("anna", "!abgeben")
    assert played.post("anna", OTHER_BOARD) == "refused not_winner"
    assert played.post("bernd", "!abgeben") == "answered"
    assert played.judgement.public().remarks == (WinnerPassed(),)
    assert clock.due_at(played.thread, played.rules) is None
    assert played.post("anna", OTHER_BOARD) == "started"


def test_the_referee_steps_for_the_last_mover_after_a_day():
    played = playing("R")
    played.now += timedelta(hours=21)
    assert played.post("anna", "!schiri") == "answered"
    assert played.judgement.remarks == (TooEarly(hours_left=3),)
    played.now += timedelta(hours=3)
    assert played.post("bernd", "!schiri") == "answered"
    assert played.post("anna", "!schiri") == "moved"
    assert (played.game.movers, played.thread.winnable) == (("anna", None), True)


def test_the_referee_passes_beside_the_goal():
    played = playing(TO_THE_GOAL[:-1])
    played.now += timedelta(days=1)
    assert played.post("anna", "!referee") == "answered"
    assert played.judgement.public().remarks == (RefereePassed(),)
    assert played.post("anna", "!rechts") == "won"
    assert played.game.last_mover == "anna"


def test_the_referee_does_not_step_in_a_dead_end():
    played = playing(INTO_A_DEAD_END)
    played.now += timedelta(days=1)
    assert played.post("bernd", "!schiri") == "answered"
    assert played.judgement.remarks == (NotNow(Command.REFEREE),)


def test_one_person_can_play_alone_with_a_stand_in_that_does_not_wait():
    played = playing(stand_in_hours=0)
    while played.game.running:
        ahead = played.thread.route[played.game.moment.step + 1]
        word = played.mouse.direction_to(ahead).name.lower()
        assert not played.post("anna", f"!{word}\n!schiri").startswith("refused")
    assert (played.game.outcome, played.game.last_mover) == ("won", "anna")
    assert set(played.game.movers) == {"anna", None}
