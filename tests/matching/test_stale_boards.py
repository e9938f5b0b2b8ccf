import pytest

from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    TO_A_CAT,
    playing,
    walk,
    with_o,
    with_rows,
    without_rows,
)


@pytest.mark.parametrize("reply_to", [None, "p2", "p3"])
def test_a_step_from_an_earlier_position_is_stale(reply_to):
    played = playing("RR")
    assert played.post("clara", with_o(BOARD, (1, 2), (2, 2)), reply_to=reply_to) == (
        "refused stale_board"
    )
    assert played.ruling.seen_step == 1


def test_the_same_step_as_the_quicker_players_is_stale():
    played = playing("RR")
    assert played.post("clara", played.board(), reply_to="p2") == "refused stale_board"
    assert played.post("clara", played.board(), reply_to="p3") == "refused no_move"


def test_the_same_step_is_stale_while_the_quicker_word_is_not_yet_shown():
    played = playing("R", delivers=False)
    played.post("bernd", "!rechts")
    assert played.post("clara", played.board(), after_seconds=5) == "refused stale_board"


@pytest.mark.parametrize(("seconds", "reason"), [(29, "stale_board"), (30, "no_move")])
def test_in_a_forum_the_same_board_is_stale_for_half_a_minute(seconds, reason):
    played = playing("RR")
    assert played.post("clara", played.board(), after_seconds=seconds) == f"refused {reason}"


def test_a_step_from_the_middle_of_a_trail_that_was_taken_back_is_stale():
    played = playing(INTO_A_DEAD_END)
    warned, late = played.last_id, played.board((4, 5))
    played.post("clara", "!links")
    assert played.post("dirk", "!zurück") == "rewound"
    assert played.post("emil", late, reply_to=warned) == "refused stale_board"
    assert played.post("emil", late) == "refused stale_board"


def test_an_earlier_position_without_a_step_is_stale():
    assert playing("RRR").post("clara", with_o(BOARD, (1, 2))) == "refused stale_board"


def test_a_current_board_counts_whichever_post_it_answers():
    played = playing("RR")
    assert played.post("clara", played.board((2, 3)), reply_to="p1") == "moved"


@pytest.mark.parametrize(
    ("reply_to", "ruling"),
    [("p5", "moved"), ("p3", "refused stale_board"), (None, "refused stale_board")],
)
@pytest.mark.parametrize(
    "post",
    [
        with_o(BOARD, (1, 2), (1, 3), (2, 3)),
        with_rows(with_o(BOARD, (1, 2), (1, 3)), "02. |_|_|o|_|_|_|_|_|_|_|x|"),
    ],
)
def test_the_answered_post_decides_between_lost_os_and_an_earlier_position(post, reply_to, ruling):
    assert playing("RRRD").post("clara", post, reply_to=reply_to) == ruling


def test_a_missing_row_that_hides_the_mouse_can_be_read_both_ways():
    played = playing("RRDDRRU")
    hidden = without_rows(played.board((1, 5)), 2)
    assert played.post("clara", hidden) == "moved"
    played = playing("RRDR")
    hidden = without_rows(played.board((1, 4)), 2)
    assert played.post("clara", hidden) == "refused stale_board"
    assert played.post("clara", hidden, reply_to="p5") == "moved"


def test_a_step_from_the_mouse_counts_although_its_o_was_lost():
    assert playing("RR").post("clara", with_o(BOARD, (1, 2), (2, 3))) == "moved"


def test_a_step_from_the_start_is_not_taken_for_the_newest_o():
    played = playing("RD")
    assert played.post("clara", with_o(BOARD, (2, 1))) == "refused stale_board"
    assert played.post("clara", with_o(BOARD, (2, 1)), reply_to="p3") == "moved"


def test_the_answered_post_tells_where_a_lone_o_came_from():
    played = playing("RRRD")
    assert played.post("clara", with_o(BOARD, (2, 3)), reply_to="p3") == "refused stale_board"
    assert played.post("clara", with_o(BOARD, (1, 5))) == "refused stale_board"
    assert played.post("clara", with_o(BOARD, (1, 5)), reply_to="p5") == "refused not_adjacent"


def test_a_board_from_before_the_step_onto_a_waypoint_is_stale():
    played = playing("RRDD")
    before = with_o(BOARD, (1, 2), (1, 3), (2, 3), (2, 4))
    assert played.post("clara", before, reply_to="p4") == "refused stale_board"


def test_a_stale_step_onto_a_deadly_cell_does_not_lose():
    played = playing("DDR")
    assert played.post("clara", with_o(BOARD, (2, 1), (3, 1), (4, 1))) == "refused stale_board"


def test_a_board_with_steps_that_were_taken_back_is_stale():
    played = playing(INTO_A_DEAD_END)
    spoiled, going_on = played.board(), played.board((4, 5))
    played.post("clara", "!zurück")
    assert played.post("dirk", going_on) == "refused stale_board"
    assert played.post("dirk", spoiled, reply_to="p7") == "refused stale_board"
    assert played.post("dirk", spoiled, reply_to="p8") == "moved"


def test_a_replayed_game_may_take_the_same_way():
    played = playing(TO_A_CAT)
    played.post("clara", "!nochmal")
    walk(played, "DDR")
    assert played.game.moment[:2] == (2, 3)


def test_the_lost_games_trail_is_not_taken_for_steps_of_the_replay():
    played = playing(TO_A_CAT)
    lost = played.board()
    played.post("clara", "!nochmal")
    assert played.post("dirk", lost) == "refused no_game"
    walk(played, "DD")
    assert played.post("dirk", lost, reply_to="p4") == "refused no_game"


def test_being_too_slow_in_a_replay_is_stale_even_on_the_old_trail():
    played = playing(TO_A_CAT)
    played.post("clara", "!nochmal")
    walk(played, "DR")
    assert played.post("dirk", with_o(BOARD, (2, 1), (3, 1))) == "refused stale_board"
