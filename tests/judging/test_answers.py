"""Whoever speaks to the referee gets an answer."""

from dataclasses import replace

import pytest

from referee.commands import Command
from referee.game import Direction
from referee.judging import judge
from referee.judging.judgement import Answer, DidYouMean, EditIgnored, ShortHelp, Welcome
from referee.matching.context import PlayerPost
from referee.threads.state import Request
from tests.support.games import TO_A_CAT, UNWINNABLE_BOARD, playing, with_o
from tests.support.played_thread import PlayedThread


@pytest.mark.parametrize(
    ("post", "remark"),
    [
        ("!runetr", DidYouMean("runter", Request(Direction.DOWN))),
        ("!pizza", DidYouMean("")),
        ("Schiri, bist du wach?", ShortHelp()),
        ("Wie funktioniert das denn?", ShortHelp()),
    ],
)
def test_an_unknown_command_or_a_question_is_answered(post, remark):
    played = playing("R")
    assert played.post("clara", post) == "answered"
    assert played.judgement.remarks == (remark,)


def test_a_step_that_addresses_the_referee_needs_no_help():
    played = playing("R")
    assert played.post("clara", "Hallo Schiri!\n!rechts") == "moved"
    assert played.judgement.remarks == ()


@pytest.mark.parametrize(
    ("subject", "body", "is_welcomed"),
    [
        ("Frage", "Meine Enkelin will, dass ich mitspiele. Wie geht das Spiel?", True),
        ("Mäusespiel", "Hallo", True),
        ("", "Hello referee, what now?", True),
        ("Drucker", "Er druckt nicht. Was muss ich tun?", False),
        ("Styles", "color: red\n!important\nThanks for the report.", False),
        ("Sonntag", "Kommt ihr zum Spiel?", False),
    ],
)
def test_a_first_mail_gets_the_rules_unless_it_is_unrelated(subject, body, is_welcomed):
    played = PlayedThread(by_mail=True)
    played.post("anna", body, subject=subject)
    assert played.judgement.remarks == (Welcome(),) * is_welcomed


def test_an_answer_to_an_invitation_gets_the_position():
    played = playing("R", by_mail=True)
    post = PlayerPost("p9", "clara", played.now, played.read("Bin dabei"), by_mail=True)
    for invited, remarks in (False, ()), (True, (Answer(Command.BOARD),)):
        guest = replace(post, is_joining=invited)
        assert judge(played.thread, guest, played.history, played.rules).remarks == remarks


def test_a_plain_ok_accepts_a_repair_only_as_its_authors_next_post():
    played = PlayedThread()
    played.post("anna", UNWINNABLE_BOARD)
    assert played.post("bernd", "ok") == "ignored"
    assert played.post("anna", "Ich schau es mir an") == "ignored"
    assert played.post("anna", "ok") == "ignored"
    played.post("anna", UNWINNABLE_BOARD)
    assert played.post("anna", "Okay, danke!") == "started"


def test_a_small_board_can_be_asked_for():
    played = playing(TO_A_CAT)
    assert played.post("anna", "!neu klein") == "started"
    assert played.game.position.board.width < 25


def test_a_board_that_builds_on_an_edit_is_told_so():
    played = playing("R")
    edited = played.board((2, 2))
    played.post("bernd", played.board((1, 3)))
    assert played.edit("p3", "bernd", edited) is None
    assert played.post("clara", with_o(edited, (3, 2))) == "refused stale_board"
    assert played.judgement.remarks == (EditIgnored(2),)
    assert played.post("clara", played.board((1, 4))) == "moved"
    assert played.judgement.remarks == ()


def test_a_word_that_follows_an_edited_word_is_told_so_and_cannot_lose():
    played = playing("D")
    played.post("bernd", "!runter")
    assert played.edit("p3", "bernd", "!rechts") is None
    assert played.post("clara", "!runter") == "refused unconfirmed"
    assert played.judgement.remarks == (EditIgnored(2),)


def test_an_edit_that_keeps_the_step_troubles_nobody():
    played = playing("D")
    played.post("bernd", "!runter")
    played.edit("p3", "bernd", "!runter\nViel Glück")
    assert played.post("clara", "!runter") == "lost danger"
    assert played.judgement.remarks == ()
