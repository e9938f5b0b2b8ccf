import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from referee.game import Board, Cell, Danger, Position
from referee.solving import (
    Difficulty,
    Solution,
    explain,
    last_winnable_step,
    maze,
    new_board,
    solve,
)
from tests.solving import oracle
from tests.support.boards import board_from, game_from

SAMPLES = Path(__file__).parents[2] / "bench" / "boards.jsonl"


def test_small_positions_get_the_answer_of_brute_force():
    random, answers = Random(1), []
    for _ in range(600):
        position = oracle.small_position(random)
        solution = solve(position)
        assert solution.winnable is oracle.winnable(position), position
        assert not solution.winnable or oracle.wins(position, solution.route), position
        answers.append(solution.winnable)
    assert 150 < sum(answers) < 450


def test_the_sample_boards_get_their_known_answers():
    for sample in map(json.loads, SAMPLES.read_text().splitlines()):
        position = Position(board_from(sample["board"]), Danger(sample["danger"]))
        solution = solve(position)
        assert solution.winnable is sample["winnable"], position
        assert not solution.winnable or oracle.wins(position, solution.route), position


def test_legs_that_are_each_possible_may_not_be_possible_together():
    game = game_from("""
        |_|_|S|_|_|
        |2|_|_|_|Z|
        |_|_|1|_|_|
    """)
    assert solve(game.position) == Solution(winnable=False)


def test_a_deadly_start_cannot_be_left():
    game = game_from("""
        |S|_|_|_|Z|
        |x|_|_|_|_|
    """)
    assert solve(game.position).winnable is False


def test_a_won_game_has_its_walk_as_the_route():
    won = game_from("|S|o|Z|").step("anna", Cell(1, 3)).position
    assert solve(won) == Solution(True, won.walk)


def test_what_players_let_pass_earlier_in_the_trail_does_not_count():
    board = board_from("""
        |S|_|_|_|_|_|Z|
        |_|x|_|_|_|_|_|
    """)
    position = Position(board, Danger.BESIDE, (Cell(1, 2), Cell(1, 5)))
    assert solve(position).route == (*position.walk, Cell(1, 6), Cell(1, 7))


def test_a_hint_that_still_wins_is_kept_though_it_is_not_the_shortest():
    game = game_from("""
        |S|o|_|Z|
        |_|_|_|_|
    """)
    hint = tuple(map(Cell._make, [(1, 1), (1, 2), (2, 2), (2, 3), (2, 4), (1, 4)]))
    assert solve(game.position, hint).route == hint


@pytest.mark.parametrize(
    "hint",
    [
        [(1, 1), (1, 2), (1, 3), (1, 4)],
        [(1, 1), (1, 2), (2, 2), (2, 3), (1, 3), (1, 4)],
        [(1, 1), (2, 1), (1, 4)],
        [(1, 1), (2, 1), (1, 1), (1, 2), (1, 3), (1, 4)],
        [(1, 1), (2, 1), (3, 1), (3, 2), (2, 2), (1, 2), (1, 3), (1, 4)],
        [(1, 1), (2, 1), (2, 2), (2, 3), (2, 4), (1, 4)],
        [(1, 1), (2, 1)],
        [(0, -7)],
    ],
    ids=["no waypoint", "other walk", "jump", "revisit", "off board", "cat", "short", "nonsense"],
)
def test_a_wrong_hint_does_no_harm(hint):
    board = board_from("""
        |S|_|_|Z|
        |1|_|_|x|
    """)
    position = Position(board, Danger.NONE)
    assert oracle.wins(position, solve(position, tuple(map(Cell._make, hint))).route)


@pytest.mark.parametrize("danger", Danger)
def test_a_hint_never_changes_the_answer_as_players_stray(danger):
    random = Random(danger)
    position = Position(new_board(1, Difficulty.NORMAL, danger), danger)
    route = solve(position).route
    while position.stops_ahead:
        stray = position.after(random.choice(position.safe_steps()))
        mended = solve(stray, route)
        assert mended.winnable is solve(stray).winnable
        if mended.winnable and random.random() < 0.3:
            assert oracle.wins(stray, mended.route)
            route = mended.route
        position = position.after(route[len(position.walk)])


def test_the_last_winnable_step_is_the_one_before_the_mistake():
    game = game_from("""
        |S|o|o|o|o|Z|
        |_|_|_|_|o|_|
        |1|_|_|_|o|_|
    """)
    assert last_winnable_step(game.position) == 5
    assert last_winnable_step(game.position.at_step(2)) == 2


def test_a_board_that_never_was_winnable_has_no_last_winnable_step():
    assert last_winnable_step(game_from("|1|S|o|Z|").position) is None


def test_the_last_winnable_step_agrees_with_brute_force():
    random = Random(2)
    for _ in range(200):
        position = oracle.small_position(random)
        steps = range(len(position.trail) + 1)
        winnable = [step for step in steps if oracle.winnable(position.at_step(step))]
        assert last_winnable_step(position) == max(winnable, default=None), position


@pytest.mark.parametrize(("height", "width"), [(30, 60), (30, 9), (14, 60)])
def test_large_and_tall_boards_get_routes(height, width):
    random = Random(3)
    boards = [oracle.drawn_board(random, Danger.NONE, height, width) for _ in range(4)]
    routes = {board: solve(Position(board, Danger.NONE)).route for board in boards}
    assert any(routes.values())
    for board, route in routes.items():
        assert not route or oracle.wins(Position(board, Danger.NONE), route)


def test_legs_that_cross_from_rim_to_rim_are_seen_on_the_largest_board():
    marks = {Cell(1, 1): "S", Cell(15, 9): "1", Cell(30, 30): "2", Cell(30, 5): "3"}
    board = Board(("_" * 60,) * 30).with_marks(marks | {Cell(30, 60): "Z"})
    assert solve(Position(board)).winnable is False


def test_a_large_board_is_left_undecided_when_its_own_budget_runs_out(monkeypatch):
    monkeypatch.setattr(maze, "_LARGE_BOARD_STATES", 10)
    large, usual, tall = (
        Position(oracle.drawn_board(Random(4), Danger.NONE, *size), Danger.NONE)
        for size in ((12, 25), (11, 25), (25, 11))
    )
    assert solve(large) == Solution(winnable=None)
    assert explain(large) is None
    assert last_winnable_step(large) is None
    assert solve(usual).winnable is not None
    assert solve(tall).winnable is not None


def test_a_usual_board_has_a_budget_too(monkeypatch):
    monkeypatch.setattr(maze, "_USUAL_BOARD_STATES", 10)
    assert solve(Position(oracle.drawn_board(Random(4), Danger.NONE), Danger.NONE)).winnable is None


def test_threads_get_the_same_answers():
    random = Random(5)
    positions = [Position(oracle.drawn_board(random, Danger.AROUND)) for _ in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, positions)) == list(map(solve, positions))
