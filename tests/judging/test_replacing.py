"""When a game that can still be won gives way to another, and what the next one keeps."""

from datetime import timedelta

import pytest

from referee.game import Cell, Danger
from referee.solving import Difficulty, Size, new_board
from referee.store import games
from tests.support.games import (
    BOARD,
    OTHER_BOARD,
    TO_A_CAT,
    TO_THE_GOAL,
    UNWINNABLE_BOARD,
    playing,
    quoted,
    walk,
    with_o,
    with_rows,
)
from tests.support.played_thread import PlayedThread

DAY = timedelta(days=1).total_seconds()
VARIATION = with_rows(BOARD, "01. |S|_|_|_|_|_|_|_|_|_|x|_|")


@pytest.mark.parametrize("post", [OTHER_BOARD, VARIATION, "!neu"])
def test_only_the_starter_swaps_a_board_and_only_before_the_first_step(post):
    played = playing()
    assert played.post("bernd", post).startswith("refused")
    assert played.post("anna", post) == "started"
    assert played.game.number == 2

    played = playing("R")
    assert played.post("anna", post).startswith("refused")


def test_whoever_asked_for_the_board_is_its_starter():
    played = playing(TO_A_CAT)
    assert played.post("clara", "!nochmal") == "started"
    assert played.post("anna", "!neu") == "refused game_running"
    assert played.post("clara", "!neu") == "started"


def test_the_starters_first_step_swaps_nothing():
    played = playing()
    assert played.post("anna", with_o(BOARD, (1, 2))) == "moved"


@pytest.mark.parametrize("post", [OTHER_BOARD, "!neu"])
def test_anybody_replaces_a_game_after_two_weeks_without_a_step(post):
    played = playing("RR")
    assert played.post("clara", post, after_seconds=14 * DAY - 1) == "refused game_running"
    assert "14 Tagen" in played.text
    assert played.post("clara", post, after_seconds=1) == "started"


def test_a_step_with_a_slip_takes_an_abandoned_game_up_again():
    played = playing()
    assert played.post("clara", with_o(VARIATION, (1, 2)), after_seconds=20 * DAY) == "moved"
    assert played.game.number == 1


def test_a_thread_keeps_the_size_that_it_last_asked_for():
    played, sizes = PlayedThread(), []
    for post in ("!neu", "!neu klein", "!neu schwer", "!new large", "!neu"):
        assert played.post("anna", post) == "started"
        sizes.append(played.game.position.board.width)
    assert sizes == [25, 12, 12, 25, 25]


@pytest.mark.parametrize(("before", "width"), [((), 12), (("!neu groß",), 25)])
def test_a_thread_that_opens_with_a_board_of_the_small_size_stays_small(before, width):
    played, small = PlayedThread(), new_board(1, Difficulty.NORMAL, Danger.AROUND, Size.SMALL)
    for post in (*before, str(small), "!neu"):
        assert played.post("anna", post) == "started"
    assert played.game.position.board.width == width


def begun_in_vain(steps):
    played = PlayedThread()
    assert played.post("anna", with_o(UNWINNABLE_BOARD, (1, 2))) == "started, moved"
    walk(played, steps)
    return played


def test_the_repair_keeps_two_steps_with_their_turn_and_scores_them_once():
    played = begun_in_vain("R")
    assert played.post("anna", "!ok") == "started"
    assert (played.mouse, played.game.number, played.thread.winnable) == (Cell(1, 3), 2, True)
    assert "eure 2 Züge bleiben" in played.text
    assert played.post("bernd", "!rechts") == "refused out_of_turn"
    assert played.post("anna", "!rechts") == "moved"
    with played.feed.database.session() as db:
        assert {each.name: each.steps for each in games.scores(db, [1])} == {"anna": 2, "bernd": 1}


@pytest.mark.parametrize(
    "steps", ["", "RRRRDDLL"], ids=["one step", "steps that spoil the repair too"]
)
def test_otherwise_the_repair_begins_at_the_start(steps):
    played = begun_in_vain(steps)
    assert played.post("anna", "!ok") == "started"
    assert played.mouse == Cell(1, 1)


def test_the_repair_of_another_board_keeps_no_steps():
    played = begun_in_vain("R")
    other = with_rows(OTHER_BOARD, "07. |_|_|x|_|_|_|_|_|_|_|_|_|")
    assert played.post("clara", other) == "refused invalid_board"
    assert played.post("clara", "!ok") == "started"
    assert played.mouse == Cell(1, 1)


def test_the_winner_gets_an_empty_board_that_counts_once_it_is_filled_in():
    played = playing(TO_THE_GOAL)
    empty = str(played.game.position.board.emptied())
    assert played.text.endswith(empty.replace("\n", "\n  ") + "\n")
    reply = played.reply(played.text)
    for post in (empty, f"Danke!\n{quoted(empty)}"):
        assert played.post("bernd", post, reply_to=reply) == "ignored"
    assert played.post("bernd", quoted(OTHER_BOARD), reply_to=reply) == "started"


def test_a_faulty_board_that_is_typed_into_the_empty_one_gets_its_faults():
    played = playing(TO_THE_GOAL, by_mail=True)
    reply = played.reply(played.text)
    faulty = quoted(OTHER_BOARD.replace("|5|", "|_|"))
    assert played.post("bernd", faulty, reply_to=reply) == "refused invalid_board"


def test_a_loss_ends_with_the_last_position():
    assert playing(TO_A_CAT).text.splitlines()[-4] == "  04. |O|_|_|_|_|_|_|_|_|_|x|_|"
