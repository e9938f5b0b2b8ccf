"""Suggestions and their yes, hints, and what gets an answer where."""

import pytest

from referee.commands import Command
from referee.game import Cell
from referee.judging.judgement import Answer, NotNow, NotRead, ShortHelp, WantsOut
from tests.support.games import INTO_A_DEAD_END, TO_A_CAT, TO_THE_GOAL, playing
from tests.support.played_thread import TO_ALL


@pytest.mark.parametrize(
    "yes", ["ja", "Jaaa!", "ganz genau", "ja, nach rechts", "!ja", "!ok", "👍"]
)
def test_a_yes_answers_did_you_mean(yes):
    played = playing("R")
    assert played.post("clara", "!rehcts") == "answered"
    assert "verloren" not in played.text
    assert played.post("clara", yes) == "moved"
    assert played.mouse == Cell(1, 3)


@pytest.mark.parametrize("other", ["nein", "ja, nach unten", "ok warte", "ja?"])
def test_nothing_else_does(other):
    played = playing("R")
    played.post("clara", "!rehcts")
    played.post("clara", other)
    assert played.mouse == Cell(1, 2)


def test_the_suggestion_says_when_its_step_would_lose():
    played = playing(TO_A_CAT[:-1])
    played.post("clara", "!rutner")
    assert "wäre das Spiel verloren" in played.text
    assert played.post("bernd", "ja") == "ignored"
    assert played.post("clara", "ja") == "lost danger"


def test_a_suggestion_for_an_older_position_shows_the_new_one():
    played = playing("RR")
    played.post("clara", "!rehcts", reply_to="p2")
    assert ("weitergelaufen" in played.text, "01. |S|o|O|" in played.text) == (True, True)


def test_a_yes_carries_out_a_suggested_command():
    played = playing("R")
    played.post("clara", "!rangliset")
    played.post("clara", "ja")
    assert played.judgement.remarks == (Answer(Command.SCORES),)


@pytest.mark.parametrize(
    ("post", "has_board"),
    [
        ("!hilfe", False),
        ("!pizza", False),
        ("!rehcts", False),
        ("!regeln", False),
        ("!stand", True),
        ("!tipp", True),
    ],
)
def test_only_an_answer_about_the_position_has_a_board(post, has_board):
    played = playing("R")
    played.post("clara", post)
    assert ("01. |" in played.text) == has_board


def test_hints_lead_to_the_goal_and_make_no_step():
    played = playing()
    while played.game.running:
        player, before = ("anna", "bernd")[played.game.moment.step % 2], played.mouse
        assert played.post(player, "!tipp") == "answered"
        (hint,) = played.judgement.remarks
        assert played.post(player, "ok") == "ignored"
        assert played.mouse == before
        ruled = played.post(player, f"!{hint.direction.name}")
    assert ruled == "won"


def test_a_hint_beside_a_step_is_for_the_step_after_it():
    played = playing(TO_THE_GOAL[:-2])
    assert played.post("clara", "!rechts\n!hint") == "moved"
    (hint,) = played.judgement.remarks
    assert played.mouse.towards(hint.direction) == played.game.position.board.stops[-1]


def test_in_a_dead_end_the_hint_is_to_go_back():
    played = playing(INTO_A_DEAD_END)
    played.post("clara", "!tipp")
    assert played.judgement.remarks == (NotNow(Command.HINT),)
    assert "„!zurück“" in played.text


def test_a_waypoint_is_asked_back_only_beside_the_mouse():
    assert playing("RR").post("clara", "Ich geh auf die 1") == "ignored"
    played = playing("RRD")
    assert played.post("clara", "Ich geh auf die 1") == "refused unconfirmed"
    assert played.ruling.cell == Cell(3, 3)


@pytest.mark.parametrize(
    ("text", "fields", "remark"),
    [
        ("Wer ist dran?", {}, ShortHelp()),
        ("wie lange dauert das noch", {}, ShortHelp()),
        ("Hat Oma schon gezogen", {}, ShortHelp()),
        ("Bitte keine Mails mehr.", {}, WantsOut()),
        ("Ich mag das nicht mehr.", {}, WantsOut()),
        ("", {"has_unread_content": True}, NotRead()),
    ],
)
def test_a_mail_to_the_referee_alone_gets_an_answer(text, fields, remark):
    played = playing("R", by_mail=True)
    assert played.post("bernd", text, recipients=TO_ALL, **fields) == "ignored"
    assert played.post("bernd", text, **fields) == "answered"
    assert played.judgement.remarks == (remark,)
    assert playing("R").post("bernd", text, **fields) == "ignored"


def test_a_bare_stop_is_chat_in_a_forum():
    assert playing("R").post("clara", "Stop") == "ignored"
    assert playing("R", by_mail=True).post("clara", "Stop") == "answered"
