"""A plain yes answers the referee's question, and a loser may take the step back."""

import pytest

from tests.support.games import INTO_A_DEAD_END, playing

SAFE, DEADLY = "D", "DD"
"""After these steps, the next one down is safe, or deadly."""
POSSIBLE = "Dann laufe ich mal nach unten"


@pytest.mark.parametrize("yes", ["ja", "Genau!", "ok", "👍", "Ja, das war mein Zug", "Yes please"])
def test_a_yes_makes_the_step_that_was_asked_about(yes):
    played = playing(SAFE)
    assert played.post("clara", POSSIBLE) == "refused unconfirmed"
    assert "verloren" not in played.text
    assert (played.post("clara", yes), played.mouse) == ("moved", (3, 1))


@pytest.mark.parametrize("post", [POSSIBLE, "!runter\nWar nur Spaß!"])
def test_the_question_says_that_the_step_would_lose_and_a_yes_does(post):
    played = playing(DEADLY)
    played.post("clara", post)
    assert "wäre das Spiel verloren" in played.text
    assert played.post("clara", "ja") == "lost danger"


@pytest.mark.parametrize(
    "between", [("clara", "Ach, egal"), ("clara", "!stand"), ("dirk", "!rechts"), ("clara", "nein")]
)
def test_a_yes_is_chat_after_another_post_of_the_player_or_a_step(between):
    played = playing(SAFE)
    played.post("clara", POSSIBLE)
    played.post(*between)
    assert played.post("clara", "ja") == "ignored"


def test_each_player_answers_their_own_question():
    played = playing(SAFE)
    played.post("clara", POSSIBLE)
    played.post("dirk", "Ich gehe nach rechts")
    assert played.post("erna", "ja") == "ignored"
    assert (played.post("clara", "ja"), played.mouse) == ("moved", (3, 1))


def test_a_yes_in_answer_to_an_older_position_is_chat():
    played = playing(SAFE, by_mail=True)
    played.post("clara", POSSIBLE)
    assert played.post("clara", "ja", reply_to="p1") == "ignored"


def test_a_bare_right_is_asked_back():
    played = playing(SAFE, language="en")
    assert played.post("clara", "Right.") == "refused unconfirmed"
    assert played.post("clara", "My move: right") == "moved"


@pytest.mark.parametrize("command", ["!zurück", "!undo", ',,!zurück"'])
def test_the_loser_alone_takes_the_losing_step_back(command):
    played = playing(DEADLY)
    assert played.post("clara", "!runter") == "lost danger"
    assert "kann clara ihn mit „!zurück“ zurücknehmen" in played.text
    assert played.post("dirk", command) == "answered"
    assert (played.post("clara", command), played.mouse) == ("rewound", (3, 1))
    assert played.post("clara", "!rechts") == "moved"


def test_a_loss_stands_once_the_next_game_has_begun():
    played = playing(DEADLY)
    played.post("clara", "!runter")
    played.post("dirk", "!nochmal")
    assert played.post("clara", "!zurück") == "answered"


@pytest.mark.parametrize("command", ["!neu", "!nochmal"])
def test_a_command_replaces_a_dead_end_only_from_its_newest_position(command):
    played = playing(INTO_A_DEAD_END, by_mail=True)
    newest = played.last_id
    assert played.post("clara", command, reply_to="p2") == "refused stale_board"
    assert played.post("clara", command, reply_to=newest) == "started"
