from referee.game import Danger, Position
from referee.game.form import faults
from referee.solving import solve
from tests.support.boards import board_from
from tests.support.command import json_lines, referee


def test_boards_are_valid_and_winnable_with_an_empty_line_between_two():
    done = referee(
        "new", "--count", 3, "--danger", "beside", "--language", "en", env={"COLUMNS": "20"}
    )
    boards = [board_from(text) for text in done.stdout.split("\n\n")]
    assert done.stdout == "\n\n".join(map(str, boards)) + "\n"
    assert len(set(boards)) == 3
    for board in boards:
        assert not faults(board)
        assert solve(Position(board, Danger.BESIDE)).winnable


def test_a_small_board_is_read_back_as_a_short_game():
    board = referee("new", "--size", "small", "--seed", 1).stdout
    (result,) = json_lines(referee("check", "--json", "-", stdin=board))
    assert 20 <= len(result["route"]) - 1 <= 30


def test_the_same_seed_gives_the_same_boards_in_every_process():
    one = referee("new", "--seed", 0, "--difficulty", "hard", env={"PYTHONHASHSEED": "1"})
    two = referee(
        "new", "--seed", 0, "--difficulty", "hard", "--count", 2, env={"PYTHONHASHSEED": "2"}
    )
    assert one.returncode == 0
    assert two.stdout.startswith(one.stdout + "\n")


def test_without_a_seed_each_run_gives_another_board():
    assert referee("new").stdout != referee("new").stdout


def test_a_count_below_one_is_bad_usage():
    done = referee("new", "--count", 0)
    assert (done.returncode, done.stdout) == (2, "")
