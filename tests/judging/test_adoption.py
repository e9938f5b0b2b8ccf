import pytest

from referee.game import Outcome
from referee.judging.adoption.history import conclude
from referee.judging.judgement import Joined
from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    OTHER_BOARD,
    TO_A_CAT,
    TO_THE_GOAL,
    UNWINNABLE_BOARD,
    playing,
    quoted,
    reddened,
    walk,
    with_o,
    with_rows,
    without_rows,
)
from tests.support.played_thread import PlayedThread

TANGLE = [(1, 2), (1, 3), (1, 4), (1, 5), (2, 4), (2, 5)]


def history(steps="", board=BOARD):
    played = PlayedThread()
    played.follow("anna", board)
    walk(played, steps, follow=True)
    return played


def test_history_gives_the_mouse_and_the_last_mover_with_one_solve(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("referee.judging.adoption.history.solve", None)
        played = history("RRDDR")
    played.settle()
    assert (played.mouse, played.thread.winnable) == ((3, 4), True)
    assert played.post("anna", "!rechts") == "refused out_of_turn"
    assert played.post("bernd", "!rechts") == "moved"


def test_the_latest_of_many_games_is_the_one_that_runs():
    played = history(TO_THE_GOAL)
    for board, steps in ((OTHER_BOARD, "DD"), (BOARD, TO_A_CAT), (BOARD, "RD")):
        assert played.follow("clara", board) == "started"
        walk(played, steps, follow=True)
    assert (played.game.number, played.mouse) == (4, (2, 2))


def test_a_post_may_win_and_bring_the_next_board():
    played = history(TO_THE_GOAL[:-1])
    assert played.follow("clara", f"{played.board((7, 9))}\n\n{OTHER_BOARD}") == "won, started"


def test_chat_quotes_checks_and_slips_change_nothing():
    played = history("R")
    assert played.follow("clara", f"Hm.\n\n{quoted(played.board())}") == "ignored"
    assert played.follow("clara", f"!prüfen\n{OTHER_BOARD}") == "ignored"
    assert played.follow("clara", without_rows(played.board((2, 2)), 6)) == "moved"
    assert str(played.game.position.board) == BOARD


def test_words_and_steps_typed_into_quotes_count():
    played = history("R")
    for player, post in (("bernd", "!rechts"), ("clara", "rechts")):
        assert played.follow(player, post) == "moved"
    assert played.follow("dirk", quoted(played.board((2, 4)))) == "moved"
    assert played.mouse == (2, 4)


def test_a_bare_word_that_the_players_took_for_chat_was_chat():
    played = history("R")
    step = played.board((2, 2))
    played.follow("bernd", "Rechts.")
    played.follow("clara", step)
    assert played.game.position.trail == ((1, 2), (2, 2))


@pytest.mark.parametrize(
    ("player", "cells", "then"),
    [
        ("bernd", [(2, 2), (2, 3)], (2, 4)),
        ("anna", [(2, 2)], (2, 3)),
        ("bernd", [(2, 3)], (2, 4)),
        ("bernd", [(2, 3)], (2, 2)),
        ("bernd", [(1, 4)], (1, 5)),
    ],
)
def test_a_wrong_step_counts_if_the_players_went_on_from_it(player, cells, then):
    played = history("R")
    next_post = played.board(*cells, then)
    played.follow(player, played.board(*cells))
    played.follow("clara", next_post)
    played.settle()
    assert (played.mouse, played.game.last_mover, played.thread.unclear) == (then, "clara", False)
    assert played.game.position.visited == {(1, 1), (1, 2), *cells, then}


@pytest.mark.parametrize(
    ("player", "cells"),
    [("bernd", [(2, 2), (2, 3)]), ("anna", [(2, 2)]), ("anna", [(1, 3)]), ("bernd", [(2, 3)])],
)
def test_and_does_not_if_they_went_on_without_it(player, cells):
    played = history("R")
    next_post = played.board((1, 3))
    played.follow(player, played.board(*cells))
    played.follow("clara", next_post)
    assert (played.game.position.trail, played.game.last_mover) == (((1, 2), (1, 3)), "clara")


def test_of_two_steps_from_one_position_the_first_counts_unless_they_went_on_from_the_second():
    played = history("RR")
    played.follow("clara", with_o(BOARD, (1, 2), (2, 2)))
    assert played.mouse == (1, 3)
    played.follow("dirk", with_o(BOARD, (1, 2), (2, 2), (3, 2)))
    assert played.game.position.trail == ((1, 2), (2, 2), (3, 2))


def test_a_deadly_step_ends_the_game_unless_they_played_on():
    played = history(TO_A_CAT)
    assert played.game.outcome is Outcome.CAUGHT
    walk(played, "RR", follow=True)
    played.settle()
    assert played.thread.winnable
    assert played.post("clara", "!hoch") == "moved"


def test_a_waypoint_that_they_let_pass_out_of_turn_stays_walked():
    played = history("RRRRRRD")
    assert played.follow("bernd", played.board((3, 7))) == "ignored"
    assert played.follow("anna", played.board((3, 7), (3, 6))) == "moved"
    played.settle()
    assert played.post("clara", "!links") == "moved"


@pytest.mark.parametrize(
    "board",
    [
        UNWINNABLE_BOARD,
        with_rows(BOARD, "02. |_|_|_|_|_|_|_|_|_|_|_|_|", "04. |_|_|_|_|_|_|_|_|_|x|x|"),
        with_rows(BOARD, "06. |_|x|_|_|_|_|_|_|_|_|_|_|"),
    ],
)
def test_a_board_that_the_referee_would_have_refused_is_played_on(board):
    played = history("RR", board)
    played.settle()
    assert played.post("clara", "!runter") == "moved"


def test_a_new_board_that_nobody_played_on_gives_way_to_the_game_before():
    played = history("RR")
    next_post = played.board((2, 3))
    played.follow("clara", OTHER_BOARD)
    played.follow("dirk", next_post)
    assert played.game.movers == ("anna", "bernd", "dirk")


def test_a_repair_replaces_the_board():
    played = history("RR", UNWINNABLE_BOARD)
    repair = with_rows(UNWINNABLE_BOARD, "06. |_|_|x|_|_|_|_|4|5|_|_|_|")
    assert played.follow("clara", repair) == "started"


@pytest.mark.parametrize("waypoint", ["o", "1"])
def test_history_may_begin_in_mid_game(waypoint):
    played = PlayedThread()
    trail = with_o(BOARD, (1, 2), (1, 3), (2, 3))
    first_seen = with_rows(trail, f"03. |_|_|{waypoint}|o|o|_|2|_|_|_|_|x|")
    played.follow("anna", first_seen)
    played.settle()
    assert (played.mouse, played.game.last_mover, played.thread.winnable) == ((3, 5), "anna", True)
    assert played.post("bernd", with_o(first_seen, (3, 6))) == "moved"
    assert played.post("anna", with_o(first_seen, (3, 6), (3, 7))) == "moved"


@pytest.mark.parametrize("length", [120, 128, 150, 198])
def test_a_board_that_is_cut_off_starts_no_game(length):
    played = PlayedThread()
    assert played.follow("anna", playing("RRDD").board()[:length] + "...") == "ignored"
    assert played.game is None


def test_a_board_that_is_cut_off_moves_the_mouse_and_never_ends_the_game():
    played = history("D")
    assert played.follow("bernd", played.board((3, 1))[:135] + "...") == "moved"
    assert played.follow("anna", played.board((4, 1))[:165] + "...") == "ignored"
    assert (played.mouse, played.game.running) == ((3, 1), True)


def test_an_adopted_board_that_cannot_be_won_gets_its_reason_and_a_repair():
    played = history("R", UNWINNABLE_BOARD)
    played.take(conclude(played.thread, played.rules, Joined()))
    _, hopeless = played.judgement.public().remarks
    assert hopeless.unwinnable.obstacle.stop.mark == "5"
    assert played.post("anna", "ok") == "started"
    assert played.game.position.board == hopeless.unwinnable.repair.board


@pytest.mark.parametrize(("steps", "is_warned"), [("RR", False), (INTO_A_DEAD_END, True)])
def test_an_adopted_dead_end_is_announced(steps, is_warned):
    played = history(steps)
    remarks = conclude(played.thread, played.rules, Joined()).remarks
    assert [remark.obstacle is not None for remark in remarks[1:]] == [True] * is_warned


def test_a_trail_that_could_end_in_two_cells_is_unclear_until_the_next_step():
    played = PlayedThread()
    played.follow("anna", with_o(BOARD, *TANGLE))
    played.settle()
    assert played.thread.unclear
    assert played.follow("bernd", "!runter") == "ignored"
    played.follow("bernd", with_o(BOARD, *TANGLE, (1, 6)))
    played.settle()
    assert (played.thread.unclear, played.mouse, played.thread.winnable) == (False, (1, 6), True)


def test_red_tells_where_such_a_trail_ends():
    played = PlayedThread()
    played.follow("anna", reddened(with_o(BOARD, *TANGLE), (2, 4)), markup="bbcode")
    assert (played.thread.unclear, played.mouse) == (False, (2, 4))


def test_a_lone_o_far_from_the_start_is_unclear():
    played = PlayedThread()
    played.follow("anna", with_o(BOARD, (4, 6)))
    assert played.thread.unclear


def test_after_a_gap_the_newest_consistent_board_is_taken_up():
    played = playing("RR")
    played.follow("dirk", played.board((2, 3), (3, 3), (3, 4), (3, 5)))
    played.follow("emil", with_o(BOARD, (1, 2), (1, 3), (1, 4)))
    played.settle()
    assert played.game.movers == ("anna", "bernd", None, None, None, "dirk")
    assert (played.mouse, played.thread.winnable) == ((3, 5), True)


def test_a_word_right_after_a_gap_steps_from_nowhere_known():
    played = playing("RR")
    assert played.follow("clara", "!runter") == "ignored"
    assert played.follow("clara", "!runter", reply_to="missed") == "ignored"
    assert played.follow("clara", "!runter", reply_to="p3") == "moved"


def test_rulings_from_before_a_gap_stand():
    played = playing("RR")
    assert played.follow("clara", with_o(BOARD, (2, 1), (3, 1), (3, 2))) == "ignored"
    played = playing(TO_A_CAT)
    assert played.follow("clara", played.board((4, 2))) == "ignored"


def test_a_gap_may_hide_the_end_of_one_game_and_the_start_of_the_next():
    played = playing("RR")
    played.follow("clara", with_o(OTHER_BOARD, (1, 2), (1, 3), (2, 3)))
    assert (played.game.number, played.mouse) == (2, (2, 3))


def test_a_cat_that_a_faulty_copy_hid_catches_nobody():
    played = history("DD")
    assert played.follow("clara", without_rows(played.board((4, 1)), 5, 6, 7)) == "ignored"


def test_a_step_out_of_turn_gives_way_to_a_word_that_answers_the_post_before():
    played = history("R")
    played.follow("anna", played.board((1, 3)))
    played.follow("bernd", "!runter", reply_to="p2")
    assert played.game.position.trail == ((1, 2), (2, 2))


def test_a_step_out_of_turn_onto_a_waypoint_gives_way_too():
    played = history("RRD")
    next_post = played.board((2, 4))
    played.follow("anna", played.board((3, 3)))
    played.follow("bernd", next_post)
    assert played.game.position.trail[-2:] == ((2, 3), (2, 4))


def test_going_back_and_playing_again_are_followed():
    assert history(INTO_A_DEAD_END).follow("clara", "!zurück") == "rewound"
    assert history(TO_A_CAT).follow("clara", "!nochmal") == "started"
    assert history("R").follow("clara", "!nochmal") == "ignored"
