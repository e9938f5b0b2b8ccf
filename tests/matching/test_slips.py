import pytest

from referee.matching.context import Trouble
from tests.support.games import BOARD, playing, unnumbered, with_o, with_rows, without_rows


@pytest.mark.parametrize(
    "row",
    [
        "05. |x|_|_|_|_|_|3|_|_|_|_|",
        "05. |x|_|_|_|_|_|_|_|3|_|_|_|_|",
        "05. |_|_|_|_|_|_|_|3|_|_|_|_|",
        "05. |x|_|_|_|_|_|_|_|_|_|_|_|",
        "05. |x|_|_|3|_|",
    ],
)
def test_a_slip_far_from_the_mouse_is_mended_and_mentioned(row):
    played = playing("R")
    assert played.post("bernd", with_rows(played.board((1, 3)), row)) == "moved"
    assert played.ruling.slips == (5,)
    assert str(played.game.position.board) == BOARD


@pytest.mark.parametrize(
    ("row", "mouse"),
    [
        ("01. |S|o|o|o|o|_|_|_|_|_|x|", (1, 5)),
        ("01. |S|o|o|o|o|_|_|_|_|_|_|_|x|", (1, 5)),
        ("01. |S|o|_|o|o|o|_|_|_|_|_|_|x|", (1, 5)),
        ("01. |o|o|o|o|_|_|_|_|_|_|x|", (1, 5)),
        ("02. |_|_|o|_|_|_|_|_|_|x|_|", (2, 4)),
        ("02. |_|_|_|_|o|_|_|_|_|_|_|x|_|", (2, 4)),
        ("02. |_|o|_|_|_|_|_|_|x|_|", (2, 4)),
    ],
)
def test_a_lost_or_extra_cell_may_shift_the_trail_or_the_step(row, mouse):
    played = playing("RRR")
    assert played.post("clara", with_rows(played.board(), row)) == "moved"
    assert played.mouse == mouse


def test_a_shifted_trail_is_no_step():
    played = playing("RRRDR")
    shifted = with_rows(played.board(), "02. |_|_|o|o|_|_|_|_|_|x|_|")
    assert played.post("clara", shifted) == "refused no_move"


def test_a_step_below_the_mouse_counts_although_its_row_is_shifted_at_a_waypoint():
    played = playing("RRRRD")
    assert played.post("clara", with_rows(played.board(), "03. |_|1|_|_|o|2|_|_|_|_|x|")) == "moved"
    assert played.mouse == (3, 5)


def test_a_short_row_that_could_mean_left_or_right_is_not_guessed_at():
    played = playing("RRRRD")
    either = with_rows(played.board(), "02. |_|_|_|o|o|_|_|_|_|x|_|")
    assert played.post("clara", either) == "refused unreadable_board"
    assert played.ruling.trouble is Trouble.AMBIGUOUS


def test_red_tells_left_from_right_in_a_short_row():
    played = playing("RRRRD")
    right = with_rows(played.board(), "02. |_|_|_|o|[color=red]o[/color]|_|_|_|_|x|_|")
    assert played.post("clara", right, markup="bbcode") == "moved"
    assert played.mouse == (2, 6)


@pytest.mark.parametrize("dress", [str, unnumbered])
@pytest.mark.parametrize("missing", [1, 2, 4, 7])
def test_a_missing_row_is_mended_with_and_without_numbers(dress, missing):
    played = playing("RRRDD")
    assert played.post("clara", dress(without_rows(played.board((3, 5)), missing))) == "moved"
    assert (played.mouse, played.ruling.slips) == ((3, 5), (missing,))


def test_rows_that_were_numbered_anew_after_one_was_lost_are_told_by_their_marks():
    played = playing("RRRDD")
    rows = unnumbered(without_rows(played.board((3, 5)), 2)).splitlines()
    assert played.post("clara", "\n".join(f"{n}. {r}" for n, r in enumerate(rows, 1))) == "moved"
    assert played.mouse == (3, 5)


def test_a_doubled_row_is_mended():
    played = playing("R")
    rows = unnumbered(played.board((2, 2))).splitlines()
    assert played.post("clara", "\n".join(rows[:5] + rows[4:])) == "moved"


def test_faults_in_three_rows_are_mended_but_not_in_four():
    played = playing("R")
    three = with_rows(
        played.board((1, 3)),
        "04. |_|_|_|_|_|_|_|_|_|x|_|",
        "05. |x|_|_|_|_|_|_|3|_|_|_|",
        "06. |_|_|_|_|4|_|_|_|_|_|_|_|",
    )
    assert played.post("bernd", without_rows(three, 2)) == "refused unreadable_board"
    assert played.ruling.rows == (2, 4, 5, 6)
    assert played.post("bernd", three) == "moved"


def test_a_copy_that_lost_its_spacing_is_unreadable_rather_than_another_board():
    ragged = """
        |S|o|o|_|x|
        |_|_|_|x|_|_|_|
        |_|1|_|_|2|_|_|x|_|
        |_|_|_|_|x|_|_|
        |_|x|_|_|3|_|_|
        |x|_|4|_|_|_|
        |_|x|_|5|_|Z|_|
    """
    assert playing("R").post("bernd", ragged) == "refused unreadable_board"


def test_a_strange_mark_in_place_of_an_o_is_unreadable():
    played = playing("R")
    post = with_rows(BOARD, "01. |S|o|m|_|_|_|_|_|_|_|_|x|")
    assert played.post("bernd", post) == "refused unreadable_board"


@pytest.mark.parametrize(
    "row", ["05. |_|_|_|_|_|_|_|3|_|_|_|_|", "05. |_|_|_|x|_|_|_|3|_|_|_|_|", None]
)
def test_a_deadly_step_that_looks_safe_on_a_faulty_copy_does_not_lose(row):
    played = playing("DD")
    step = played.board((4, 1))
    post = with_rows(step, row) if row else without_rows(step, 5, 6, 7)
    assert played.post("clara", post) == "refused board_altered"
    assert played.ruling.cell == (4, 1)


def test_a_deadly_step_loses_if_the_copy_shows_the_cat():
    played = playing("DD")
    post = with_rows(played.board((4, 1)), "01. |S|_|_|_|_|_|_|_|_|_|_|_|")
    assert played.post("clara", post) == "lost danger"


def test_a_step_from_where_a_shifted_row_shows_the_mouse_is_altered():
    played = playing("RRRRD")
    post = with_rows(played.board((3, 4)), "02. |_|_|_|o|_|_|_|_|_|x|_|")
    assert played.post("clara", post) == "refused board_altered"


def test_a_step_across_a_missing_row_is_altered():
    played = playing("RRRD")
    post = unnumbered(without_rows(played.board((4, 4)), 3))
    assert played.post("clara", post) == "refused board_altered"


def test_a_step_onto_a_waypoint_that_the_copy_has_elsewhere_is_altered():
    played = playing("RRRRRRD")
    post = with_rows(played.board(), "03. |_|_|1|_|_|_|o|2|_|_|_|x|")
    assert played.post("clara", post) == "refused board_altered"


def test_an_illegal_step_stays_illegal_beside_an_unrelated_slip():
    played = playing("R")
    assert played.post("clara", without_rows(played.board((2, 3)), 7)) == "refused not_adjacent"


def test_a_cell_lost_and_another_added_in_the_mouses_row_never_lose_the_game():
    played = playing("RRDDD")
    right_but_looks_left = with_rows(played.board(), "04. |_|o|o|_|_|_|_|_|_|x|_|_|")
    assert played.post("clara", right_but_looks_left) == "refused unconfirmed"


def test_a_copy_that_keeps_only_the_newest_o_is_no_slip():
    played = playing("RRRD")
    assert played.post("clara", with_o(BOARD, (2, 3))) == "moved"
    assert played.ruling.slips == ()
    assert played.post("dirk", with_o(BOARD, (2, 3), (2, 2))) == "moved"
    assert played.ruling.slips == ()


def test_a_lost_o_of_the_trail_is_a_slip():
    played = playing("RRR")
    assert played.post("clara", with_o(BOARD, (1, 2), (1, 4), (1, 5))) == "moved"
    assert played.ruling.slips == (1,)


def test_a_copy_without_the_row_that_the_step_may_be_in_is_unreadable():
    played = playing("RR")
    assert played.post("clara", without_rows(played.board(), 2)) == "refused unreadable_board"
    assert played.post("clara", without_rows(played.board(), 7)) == "refused no_move"


@pytest.mark.parametrize(("lost", "left"), [("x", "_"), ("|x|", "|")])
def test_a_copy_that_has_lost_all_its_cats_is_unreadable_and_no_other_board(lost, left):
    played = playing("R")
    copy = played.board((1, 3)).replace(lost, left)
    assert played.post("clara", copy) == "refused unreadable_board"
