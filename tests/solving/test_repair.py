from itertools import combinations
from random import Random

import pytest

from referee.game import Board, Cell, Danger, Position
from referee.game.board import STOPS
from referee.game.form import faults
from referee.solving import Change, Repair, repair, repairing, solve
from referee.solving.layout import tidy
from referee.solving.maze import Budget
from referee.solving.results import DeadlyStop, NoRouteFound, RowTooLong, Stop, TooClose
from tests.solving import oracle
from tests.solving.test_explain import is_true
from tests.support.boards import board_from


def repaired(board, danger=Danger.NONE):
    """The repair, checked: valid, winnable, and with changes that lead to it."""
    found = repair(board, danger)
    position = Position(found.board, danger)
    assert not faults(found.board)
    assert oracle.wins(position, solve(position).route)
    marks = dict(board.marks)
    for change in found.changes:
        assert not change.source or marks.pop(change.source) == change.mark
        assert bool(change.cause) == bool(change.source and change.target)
    marks |= {change.target: change.mark for change in found.changes if change.target}
    assert marks == found.board.marks
    return found


def test_a_winnable_board_stays_as_it_is():
    board = board_from("|S|1|2|3|4|5|Z|x|")
    assert repair(board, Danger.NONE) == Repair(board, ())


def test_a_cat_in_a_wall_moves_along_its_row():
    board = board_from("""
        |S|1|2|x|_|_|_|Z|
        |_|_|_|_|x|_|_|5|
        |_|_|_|x|_|3|_|4|
    """)
    (change,) = repaired(board).changes
    assert (change.mark, change.source.distance(change.target)) == ("x", 1)


def test_a_waypoint_leaves_its_dead_end_by_the_shortest_way():
    board = board_from("""
        |x|_|_|_|_|_|_|_|_|
        |_|_|_|_|_|_|_|_|x|
        |_|_|S|2|3|4|5|Z|x|
        |x|_|_|_|_|_|_|_|_|
        |1|_|_|_|_|_|_|_|x|
    """)
    assert repaired(board).changes == (Change("1", Cell(5, 1), Cell(5, 2)),)


def single_moves(board):
    for source, mark in board.marks.items():
        for target in board:
            if target not in board.marks and (mark != "x" or target.row == source.row):
                yield source.distance(target), board.with_marks({source: "_", target: mark})


def test_a_board_spoilt_by_one_move_gets_the_nearest_single_move():
    def winnable(board):
        return oracle.winnable(Position(board, Danger.NONE))

    sound = board_from("""
        |S|_|x|_|3|_|
        |_|1|_|2|_|x|
        |x|_|_|_|4|_|
        |Z|_|5|_|_|x|
    """)
    spoilt = [board for _, board in single_moves(sound) if not winnable(board)]
    checked = 0
    for board in Random(1).sample(spoilt, 15):
        mended = [(far, moved) for far, moved in single_moves(board) if winnable(moved)]
        if spaced := [far for far, moved in mended if not oracle.is_crowded(moved, board)]:
            (change,) = repaired(board).changes
            assert change.source.distance(change.target) == min(spaced), board
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("danger", Danger)
def test_a_usual_board_needs_at_most_four_moves(danger):
    random = Random(2)
    for _ in range(2):
        assert len(repaired(oracle.drawn_board(random, danger), danger).changes) <= 4


def test_seven_stops_each_beside_a_cat_of_its_own_take_seven_moves():
    marks = {Cell(row, 2 * row): "x" for row in range(1, 12)}
    marks |= {Cell(row, 2 * row + 1): mark for row, mark in enumerate(STOPS, 3)}
    board = Board(("_" * 25,) * 11).with_marks(marks)
    assert len(repaired(board, Danger.BESIDE).changes) == 7


def test_a_moved_waypoint_keeps_three_steps_from_the_other_stops():
    board = board_from("""
        |S|_|_|_|1|_|_|_|2|_|_|_|_|x|
        |_|_|_|_|_|_|_|_|_|_|_|_|_|x|
        |_|_|_|_|_|_|_|3|_|_|_|_|_|x|
        |x|_|4|_|_|_|_|_|_|_|_|_|_|_|
        |5|_|_|_|_|_|_|_|_|_|Z|_|_|x|
    """)
    found = repaired(board)
    assert len(found.changes) == 1
    assert min(a.distance(b) for a, b in combinations(found.board.stops, 2)) == 3


def test_stops_that_the_author_drew_close_together_stay_where_they_are():
    board = board_from("""
        |S|1|2|3|_|_|_|_|_|x|
        |_|_|_|_|_|_|_|_|_|x|
        |x|_|_|_|_|_|4|_|_|_|
        |5|_|_|_|_|_|_|_|Z|x|
    """)
    assert repaired(board).board.stops[:5] == board.stops[:5]


def test_missing_stops_are_spread_out():
    stops = repaired(Board(("_" * 25,) * 11), Danger.AROUND).board.stops
    assert min(a.distance(b) for a, b in combinations(stops, 2)) >= 3


def test_where_there_is_no_room_stops_may_touch():
    assert repaired(board_from("|S|1|2|3|_|5|Z|x|")).board == board_from("|S|1|2|3|4|5|Z|x|")


def test_each_cause_is_true_of_the_repair_without_that_move():
    random, checked = Random(4), 0
    for _ in range(6):
        board = oracle.drawn_board(random, Danger.NONE, 4, 6)
        found = repaired(board)
        for change in found.changes:
            if change.source in found.board.marks:
                continue
            back = found.board.with_marks({change.target: "_", change.source: change.mark})
            if isinstance(change.cause, TooClose):
                assert change.source.distance(change.cause.stop.cell) < 3
            else:
                assert is_true(change.cause, Position(back, Danger.NONE)), board
                checked += 1
    assert checked > 5


def test_a_stop_or_its_cat_moves_because_they_are_neighbours():
    (change,) = repaired(board_from("|S|1|2|3|4|5|Z|x|_|"), Danger.AROUND).changes
    assert change.cause == DeadlyStop(Stop("Z", Cell(1, 7)), cat=Cell(1, 8))


def with_causes(drawn, moved, states):
    home, layout = (tidy(board_from(board), Danger.NONE) for board in (drawn, moved))
    return repairing.with_causes(board_from(drawn), home, layout, Budget(states))


def test_a_needless_move_is_taken_back():
    drawn = "|S|1|2|3|4|5|Z|x|_|"
    assert with_causes(drawn, "|S|1|2|3|4|5|Z|_|x|", 10**6) == Repair(board_from(drawn), ())


def test_past_the_budget_a_cause_claims_no_obstacle():
    (change,) = with_causes("|S|1|2|3|4|5|Z|x|_|", "|S|1|2|3|4|5|Z|_|x|", 0).changes
    assert change.cause == NoRouteFound()


def test_a_move_that_only_makes_room_names_the_other_stop():
    found = with_causes("|S|1|2|3|4|_|_|_|Z|_|_|5|x|", "|S|1|2|3|4|_|_|5|_|_|_|Z|x|", 10**6)
    causes = {change.mark: change.cause for change in found.changes}
    assert causes["Z"] == TooClose(Stop("5", Cell(1, 8)))


def test_with_little_budget_pieces_are_fitted_to_one_route(monkeypatch):
    monkeypatch.setattr(repairing, "_TO_FIND", 0)
    monkeypatch.setattr(repairing, "_TO_FALL_BACK", 1_000_000)
    board = oracle.drawn_board(Random(2), Danger.AROUND)
    assert 1 <= len(repaired(board, Danger.AROUND).changes) <= 4


def test_a_waypoint_that_was_typed_twice_becomes_the_missing_one():
    found = repaired(board_from("|S|1|2|3|3|5|Z|x|"))
    assert found.board == board_from("|S|1|2|3|4|5|Z|x|")


def test_of_two_cats_in_a_row_the_harmless_one_stays():
    found = repaired(board_from("|x|S|1|2|3|4|5|Z|_|x|"), Danger.AROUND)
    assert found.changes == (Change("x", Cell(1, 1), None),)


def test_uneven_rows_are_evened_out_and_keep_their_marks():
    board = board_from("""
        |S|1|2|3|_|x|
        |x|_|
        |x|_|_|4|_|_|
        |x|_|_|_|5|_|_|Z|
    """)
    found = repaired(board)
    assert found.board.rows == ("S123_x", "x_____", "x__4__", "x___5Z")
    assert [change.cause for change in found.changes] == [RowTooLong(4)]


@pytest.mark.parametrize(("height", "width"), [(11, 25), (30, 60), (1, 9), (4, 4)])
def test_an_empty_grid_gets_all_its_marks(height, width):
    found = repaired(Board(("_" * width,) * height), Danger.AROUND)
    assert (found.board.height, found.board.width) == (height, width)


def test_a_narrow_board_gets_its_cats_along_one_edge():
    assert {cat.column for cat in repaired(Board(("___",) * 8), Danger.AROUND).board.cats} in (
        {1},
        {3},
    )


def test_a_board_past_the_limit_is_cut_down_to_it():
    found = repaired(Board(("x" + "_" * 69,) * 33))
    assert (found.board.height, found.board.width) == (30, 60)


@pytest.mark.parametrize("rows", [(), ("",), ("S_Zx",), ("S12345Zx",), ("x",) * 11])
def test_a_board_too_small_for_a_game_has_no_repair(rows):
    assert repair(Board(rows), Danger.AROUND) is None


def test_any_scribble_gets_a_repair():
    random = Random(3)
    for _ in range(6):
        rows = [random.choices("S12345Zxx?" + "_" * 40, k=random.randint(9, 11)) for _ in range(5)]
        assert repaired(Board(tuple(map("".join, rows))), random.choice(list(Danger))).changes
