from datetime import timedelta

import pytest

from referee.game import Danger
from referee.judging import assess
from referee.judging.rulings import BoardSource
from referee.matching.which_game import shows_running_game
from referee.reading.content import PostContent
from referee.solving.results import Solution
from tests.support.boards import board_from
from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    OTHER_BOARD,
    TO_A_CAT,
    TO_THE_GOAL,
    UNWINNABLE_BOARD,
    playing,
    quoted,
    with_o,
    with_rows,
)
from tests.support.played_thread import PlayedThread

CAT_NEAR_START = with_rows(OTHER_BOARD, "03. |x|_|_|_|_|2|_|_|_|_|_|_|")
BOARD_WITH_A_CAT_MOVED = with_rows(BOARD, "04. |_|_|_|_|_|_|_|_|_|_|_|x|")


def test_the_last_board_in_a_post_is_the_new_one():
    played = PlayedThread()
    post = f"Beispiel:\n{with_o(OTHER_BOARD, (1, 2))}\nUnd los:\n{with_o(BOARD, (2, 1))}"
    assert played.post("anna", post) == "started, moved"
    assert [r.thread.game.position.mouse for r in played.judgement.rulings] == [(1, 1), (2, 1)]
    assert played.game.position.board == board_from(BOARD)


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        (with_o(CAT_NEAR_START, (2, 2)), "not_adjacent"),
        (with_o(CAT_NEAR_START, (1, 2), (1, 3)), "several_moves"),
        (with_o(CAT_NEAR_START, (2, 1)), "unconfirmed"),
        (f"{CAT_NEAR_START}\n!runter", "unconfirmed"),
        (f"{CAT_NEAR_START}\n!hoch", "off_board"),
    ],
)
def test_a_bad_first_step_is_refused_and_its_board_accepted(post, reason):
    played = PlayedThread()
    assert played.post("anna", post) == f"started, refused {reason}"
    assert played.game.position.trail == ()


def test_a_deadly_first_step_that_is_posted_again_loses():
    played = PlayedThread()
    played.post("anna", with_o(CAT_NEAR_START, (2, 1)))
    assert played.post("anna", with_o(CAT_NEAR_START, (2, 1))) == "lost danger"
    assert played.post("bernd", with_o(CAT_NEAR_START, (2, 1))) == "refused no_game"


def test_the_author_may_begin_although_the_last_games_last_step_was_theirs():
    played = playing(TO_A_CAT)
    assert played.post("anna", OTHER_BOARD) == "started"
    assert played.post("anna", "!rechts") == "moved"
    assert played.game.number == 2


def test_a_board_with_faults_of_form_gets_them_all_and_a_repair():
    played = PlayedThread()
    faulty = with_rows(BOARD, "02. |_|_|_|_|_|_|_|_|_|_|_|_|", "05. |x|_|_|_|_|_|_|_|_|_|_|_|")
    assert played.post("anna", with_o(faulty, (1, 2))) == "refused invalid_board"
    assert len(played.ruling.assessment.faults) == 2
    assert played.post("anna", "!ok") == "started"


def test_a_board_that_the_solver_cannot_decide_is_refused(monkeypatch):
    monkeypatch.setattr("referee.solving.solve", lambda position: Solution(None))
    assert PlayedThread().post("anna", with_o(BOARD, (1, 2))) == "refused undecided"


def test_only_its_author_accepts_a_repair_with_ok():
    played = PlayedThread()
    assert played.post("anna", UNWINNABLE_BOARD) == "refused unwinnable"
    repair = played.ruling.assessment.repair.board
    assert played.post("bernd", "!ok") == "answered"
    played.post("bernd", with_rows(BOARD, "02. |_|_|_|_|_|_|_|_|_|_|_|_|"))
    assert played.post("anna", "!ok\n!rechts") == "started, moved"
    assert played.game.position.board == repair
    assert played.judgement.rulings[0].source is BoardSource.REPAIR
    assert played.post("bernd", "!ok") == "answered"


def test_ok_does_not_accept_a_repair_that_nobody_has_seen():
    assert PlayedThread().post("anna", f"{UNWINNABLE_BOARD}\n!ok") == "refused unwinnable"


def test_a_threads_first_board_is_accepted_although_unwinnable_if_play_has_begun():
    played = PlayedThread()
    assert played.post("anna", with_o(UNWINNABLE_BOARD, (1, 2))) == "started, moved"
    assert played.judgement.rulings[0].unwinnable.repair == played.thread.offer.repair
    assert played.thread.winnable is False
    assert played.post("bernd", "!rechts") == "moved"
    assert not played.ruling.spoiled
    assert played.post("clara", "!zurück") == "answered"
    assert played.post("clara", "!nochmal") == "answered"
    assert played.post("anna", "!ok") == "started"


def test_a_later_board_is_not():
    played = playing(TO_A_CAT)
    assert played.post("anna", with_o(UNWINNABLE_BOARD, (1, 2))) == "refused unwinnable"


@pytest.mark.parametrize(("cells", "rulings"), [([], ""), ([(1, 2)], ", moved")])
def test_the_repair_is_never_a_slip(cells, rulings):
    played = playing(board=with_o(UNWINNABLE_BOARD, (1, 2)))
    repair = str(played.thread.offer.repair.board)
    assert played.post("bernd", with_o(repair, *cells)) == f"started{rulings}"
    assert played.post("clara", with_o(UNWINNABLE_BOARD, (1, 2), (1, 3))) == "refused no_game"


def test_a_changed_layout_with_a_longer_trail_is_a_slip():
    played = playing(board=with_o(UNWINNABLE_BOARD, (1, 2)))
    repair = str(played.thread.offer.repair.board)
    assert played.post("bernd", with_o(repair, (1, 2), (1, 3))) == "moved"


def test_a_changed_layout_is_a_slip_while_the_game_can_be_won():
    played = playing()
    assert played.post("bernd", with_o(BOARD_WITH_A_CAT_MOVED, (1, 2))) == "moved"
    assert played.game.number == 1


def test_a_variation_that_cannot_be_won_either_replaces_nothing():
    played = playing(board=with_o(UNWINNABLE_BOARD, (1, 2)))
    variation = with_rows(UNWINNABLE_BOARD, "03. |_|_|_|_|_|_|_|_|_|_|x|_|")
    assert played.post("bernd", variation) == "refused unwinnable"
    assert played.post("bernd", "!runter") == "moved"


@pytest.mark.parametrize("post", [OTHER_BOARD, UNWINNABLE_BOARD, "!neu", "!nochmal"])
def test_a_winnable_game_cannot_be_replaced(post):
    assert playing("R").post("bernd", post) == "refused game_running"


@pytest.mark.parametrize("steps", [TO_A_CAT, INTO_A_DEAD_END])
@pytest.mark.parametrize("post", [OTHER_BOARD, BOARD_WITH_A_CAT_MOVED, "!neu", "!nochmal"])
def test_anybody_may_follow_a_lost_or_spoiled_game_with_another(steps, post):
    played = playing(steps)
    assert played.post("dirk", post) == "started"
    assert (played.game.moment[:2], played.thread.winnable) == ((2, 0), True)


def test_the_lost_board_may_be_posted_again():
    assert playing(TO_A_CAT).post("dirk", BOARD) == "started"
    assert playing(TO_A_CAT).post("dirk", with_o(BOARD, (1, 2))) == "started, moved"


def test_a_very_late_first_step_does_not_start_the_lost_board_again():
    played = playing(TO_A_CAT)
    assert played.post("dirk", with_o(BOARD, (1, 2)), reply_to="p1") == "refused no_game"


def test_the_lost_position_beside_a_command_is_no_step():
    played = playing(TO_A_CAT)
    assert played.post("dirk", f"{played.board()}\n!nochmal") == "started"


@pytest.mark.parametrize("post", [OTHER_BOARD, "!neu"])
def test_the_winner_alone_brings_the_next_board_until_their_time_is_over(post):
    played = playing(TO_THE_GOAL, winner_days=2)
    won_at = played.now
    assert played.post("clara", post) == "refused not_winner"
    assert played.ruling.until == won_at + timedelta(days=2)
    played.now += timedelta(days=2)
    assert played.post("clara", post) == "started"
    assert playing(TO_THE_GOAL).post("bernd", post) == "started"


def test_the_winners_time_comes_before_the_boards_faults():
    assert playing(TO_THE_GOAL).post("clara", UNWINNABLE_BOARD) == "refused not_winner"


def test_a_won_board_is_not_replayed():
    assert playing(TO_THE_GOAL).post("bernd", "!nochmal") == "answered"


def test_the_post_that_wins_may_bring_the_next_board():
    last, next_board = playing(TO_THE_GOAL).board(), with_o(OTHER_BOARD, (1, 2))
    for win in (last, quoted(last), "!rechts"):
        played = playing(TO_THE_GOAL[:-1])
        assert played.post("clara", f"{win}\n\nWeiter:\n\n{next_board}") == "won, started, moved"
    assert playing(TO_THE_GOAL[:-1]).post("clara", "!rechts\n!neu") == "won, started"


def test_a_board_after_a_step_that_does_not_win_is_refused():
    played = playing(TO_THE_GOAL[:-1])
    assert played.post("anna", f"{played.board((7, 9))}\n\n{OTHER_BOARD}") == "refused game_running"


def test_a_board_asked_for_depends_on_the_post_and_the_difficulty_alone():
    def board_for(*posts):
        played = PlayedThread()
        for post in posts:
            played.post("anna", post)
        return played.game.position.board

    assert board_for("!neu") == board_for("!new")
    assert board_for("!neu") != board_for("Hallo", "!neu")
    assert board_for("!neu leicht") != board_for("!neu schwer")


def test_an_assessment_has_a_route_or_else_a_reason_and_a_repair():
    assert assess(board_from(BOARD), Danger.AROUND).route[-1] == (7, 9)
    unwinnable = assess(board_from(UNWINNABLE_BOARD), Danger.AROUND)
    assert unwinnable.obstacle.stop.mark == "5"
    assert assess(unwinnable.repair.board, Danger.AROUND).winnable
    assert assess(board_from(UNWINNABLE_BOARD), Danger.AROUND, with_repair=False).repair is None


def test_a_mail_is_known_by_the_running_games_board_even_in_a_quote():
    played = playing("R")
    assert shows_running_game(played.read(quoted(played.board((1, 3)))), played.thread)
    assert not shows_running_game(played.read(OTHER_BOARD), played.thread)
    assert not shows_running_game(played.read(BOARD), playing(TO_A_CAT).thread)


def test_a_picture_in_answer_to_a_finished_games_board_is_not_passed_over():
    played = playing(TO_A_CAT)
    assert played.post("clara", PostContent(has_picture=True)) == "ignored"
    assert played.post("clara", PostContent(has_picture=True), reply_to="p4") == (
        "refused unreadable_board"
    )


def test_a_first_step_does_not_get_an_unwinnable_board_past_its_refusal():
    played = PlayedThread()
    assert played.post("anna", UNWINNABLE_BOARD) == "refused unwinnable"
    assert played.post("anna", with_o(UNWINNABLE_BOARD, (1, 2))) == "refused unwinnable"
