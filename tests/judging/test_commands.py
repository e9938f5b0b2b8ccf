import pytest

from referee.judging.judgement import Answer, NotNow
from referee.reading.content import Command
from tests.support.games import BOARD, UNWINNABLE_BOARD, playing, quoted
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
    ],
)
def test_a_question_is_answered_alone_and_beside_a_step(text, command):
    played = playing("R")
    assert played.post("bernd", text) == "answered"
    assert played.judgement.remarks == (Answer(command),)
    assert played.post("bernd", f"!rechts\n{text}") == "moved"
    assert played.judgement.private().remarks == (Answer(command),)
    assert played.judgement.public().remarks == ()


@pytest.mark.parametrize("text", ["!zurück", "!ok", "!nochmal", "!prüfen", "!undo", "!end"])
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
