from itertools import combinations
from statistics import median

import pytest

from referee.game import Danger, Position
from referee.game.form import faults
from referee.solving import Difficulty, Size, new_board, solve
from tests.solving import oracle


@pytest.mark.parametrize("danger", Danger)
def test_new_boards_are_valid_winnable_varied_and_longer_with_each_level(danger):
    lengths = []
    for difficulty in Difficulty:
        boards = {new_board(seed, difficulty, danger) for seed in range(7)}
        assert len({board.cats for board in boards}) == 7
        routes = {board: solve(Position(board, danger)).route for board in boards}
        for board, route in routes.items():
            assert (board.height, board.width, faults(board)) == (11, 25, ())
            assert oracle.wins(Position(board, danger), route)
        lengths.append(median(map(len, routes.values())))
    easy, normal, hard = lengths
    assert easy + 10 < normal < hard - 10


@pytest.mark.parametrize("danger", Danger)
def test_small_boards_take_about_25_steps_and_keep_their_stops_apart(danger):
    medians = []
    for difficulty in Difficulty:
        steps = []
        for seed in range(7):
            board = new_board(seed, difficulty, danger, Size.SMALL)
            route = solve(Position(board, danger)).route
            assert (board.height, board.width, faults(board)) == (7, 12, ())
            assert oracle.wins(Position(board, danger), route)
            assert min(a.distance(b) for a, b in combinations(board.stops, 2)) >= 3
            steps.append(len(route) - 1)
        medians.append(median(steps))
    easy, normal, hard = medians
    assert 21 <= easy <= normal <= 27
    assert easy < hard <= 29


def test_a_seed_may_be_any_text():
    first, again, other = (
        new_board(seed, Difficulty.EASY, Danger.AROUND) for seed in ("<ä@host>", "<ä@host>", "")
    )
    assert first == again != other
