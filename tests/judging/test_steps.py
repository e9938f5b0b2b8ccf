import pytest

from referee.game import Danger
from referee.matching.context import Trouble
from referee.reading.content import PostContent
from tests.support.games import (
    BOARD,
    INTO_A_TRAP,
    OTHER_BOARD,
    TO_A_CAT,
    TO_THE_GOAL,
    playing,
    walk,
    with_o,
    with_rows,
)
from tests.support.played_thread import PlayedThread


def test_the_one_new_o_is_the_step():
    played = playing("R")
    assert played.post("bernd", with_rows(BOARD, "01. |S|o|o|_|_|_|_|_|_|_|_|x|")) == "moved"
    assert played.mouse == (1, 3)
    assert played.ruling.slips == ()


def test_whoever_steps_on_the_goal_after_the_last_waypoint_wins():
    played = playing(TO_THE_GOAL[:-1])
    assert played.post("clara", played.board((7, 9))) == "won"
    assert played.game.last_mover == "clara"
    assert played.thread.winnable is None


@pytest.mark.parametrize(
    ("danger", "steps", "ruling"),
    [
        (Danger.AROUND, "DDRD", "lost danger"),
        (Danger.BESIDE, "DDRD", "moved"),
        (Danger.BESIDE, "DDD", "lost danger"),
        (Danger.NONE, "DDD", "moved"),
        (Danger.NONE, "DDDD", "lost danger"),
    ],
)
def test_the_danger_setting_says_how_far_a_cat_reaches(danger, steps, ruling):
    played = playing(steps[:-1], danger=danger)
    assert played.post("clara", "!runter") == ruling


def test_a_step_after_which_no_safe_one_is_left_loses():
    played = playing(INTO_A_TRAP[:-1])
    assert played.post("clara", played.board((2, 1))) == "lost trapped"


def test_a_loss_tells_when_the_game_could_last_be_won():
    assert playing(TO_A_CAT).ruling.last_winnable_step == 2
    assert playing(INTO_A_TRAP).ruling.last_winnable_step == 3


@pytest.mark.parametrize(
    ("steps", "cells", "reason"),
    [
        ("R", [], "no_move"),
        ("R", [(1, 3), (1, 4)], "several_moves"),
        ("R", [(1, 3), (2, 2)], "several_moves"),
        ("R", [(1, 3), (6, 11)], "several_moves"),
        ("R", [(2, 3)], "not_adjacent"),
        ("R", [(1, 4)], "not_adjacent"),
        ("R", [(1, 1)], "revisit"),
        ("RRRRRRD", [(3, 7)], "waypoint_order"),
        ("RRRRRRRRDDDDD", [(7, 9)], "goal_too_early"),
    ],
)
def test_a_refusal_names_its_reason_and_changes_nothing(steps, cells, reason):
    played = playing(steps)
    before = played.thread
    assert played.post("clara", played.board(*cells)) == f"refused {reason}"
    assert played.thread == before


def test_a_refusal_is_nobodys_turn():
    played = playing("R")
    assert played.post("bernd", "!hoch") == "refused off_board"
    assert played.post("anna", "!rechts") == "refused out_of_turn"
    assert played.post("bernd", "!rechts") == "moved"


def test_another_account_of_the_last_player_is_out_of_turn_too():
    played = playing("R")
    played.join("anna", "a.berg")
    assert played.post("a.berg", "!rechts") == "refused out_of_turn"


@pytest.mark.parametrize("mark", ["O", "0", "o_", "_o", " o "])
def test_every_way_to_type_an_o_steps(mark):
    played = playing()
    assert played.post("bernd", with_rows(BOARD, f"01. |S|{mark}|_|_|_|_|_|_|_|_|_|x|")) == "moved"


@pytest.mark.parametrize("row", ["03. |_|_|1|o|_|_|2|_|_|_|_|x|", "03. |_|_|o|o|_|_|2|_|_|_|_|x|"])
def test_a_walked_waypoint_may_stand_as_its_digit_or_as_o(row):
    played = playing("RRDD")
    assert played.post("clara", with_rows(played.board(), row)) == "moved"
    assert played.ruling.slips == ()


def test_the_last_of_several_boards_counts():
    played = playing("R")
    post = f"{played.board((1, 3))}\n\nNein, lieber so:\n\n{played.board((2, 2))}"
    assert played.post("bernd", post) == "moved"
    assert played.mouse == (2, 2)


def test_chat_is_never_a_move():
    played = playing("R")
    assert played.post("bernd", "Ich würde ja nach rechts gehen.") == "ignored"
    assert played.judgement.silent


@pytest.mark.parametrize(
    ("proposal", "trouble"),
    [
        (PostContent(has_picture=True), Trouble.PICTURE),
        (PostContent(has_garbled_board=True, has_chat=True), Trouble.GARBLED),
        (PostContent(too_large=True), Trouble.TOO_LARGE),
    ],
)
def test_what_is_meant_as_a_board_but_cannot_be_read_gets_an_answer(proposal, trouble):
    played = playing("R")
    assert played.post("bernd", proposal) == "refused unreadable_board"
    assert played.ruling.trouble is trouble


def test_a_picture_in_chat_or_outside_a_game_is_ignored():
    assert playing().post("bernd", PostContent(has_picture=True, has_chat=True)) == "ignored"
    assert PlayedThread().post("bernd", PostContent(has_picture=True)) == "ignored"


def test_a_step_without_a_game_is_refused():
    assert PlayedThread().post("anna", "!rechts") == "refused no_game"
    played = playing(TO_A_CAT)
    assert played.post("clara", "!rechts") == "refused no_game"
    assert played.post("clara", played.board((4, 2))) == "refused no_game"


def test_a_step_on_a_finished_games_board_is_refused_while_the_next_game_runs():
    played = playing(TO_A_CAT)
    late = with_o(BOARD, (2, 1), (3, 1), (3, 2))
    played.post("clara", OTHER_BOARD)
    walk(played, "R")
    assert played.post("dirk", late) == "refused no_game"


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        (OTHER_BOARD, "game_running"),
        (with_o(BOARD, (1, 2), (2, 1)), "stale_board"),
        (with_o(BOARD, (2, 1), (3, 1)), "no_move"),
        (with_o(BOARD, (2, 1), (3, 1), (4, 1), (4, 2)), "several_moves"),
        (with_o(BOARD, (2, 1), (3, 1), (6, 6)), "out_of_turn"),
        (with_o(BOARD, (2, 1), (3, 1), (4, 1)), "out_of_turn"),
        ("runter", "out_of_turn"),
    ],
)
def test_of_several_reasons_the_higher_is_given_and_any_comes_before_a_loss(post, reason):
    assert playing("DD").post("bernd", post) == f"refused {reason}"


def test_a_jump_onto_a_deadly_cell_is_refused_rather_than_lost():
    played = playing("D")
    assert played.post("clara", played.board((4, 1))) == "refused not_adjacent"
