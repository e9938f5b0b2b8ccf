"""Each method by itself, since in `solve` the cheap ones answer for the others."""

import math
from dataclasses import replace
from itertools import combinations
from random import Random

from referee.game import Board, Danger, Position
from referee.solving.maze import Budget, Maze
from referee.solving.methods import must_cross, narrowest_passage, quick_route
from referee.solving.sweep import sweep
from tests.solving import oracle


def safe_positions(seed, count):
    random = Random(seed)
    for position in (oracle.small_position(random) for _ in range(count)):
        stops = (position.mouse, *position.stops_ahead)
        if position.stops_ahead and position.deadly.keys().isdisjoint(stops):
            yield position


def swept(position):
    maze = Maze.of(position)
    touching = [leg for leg in maze.legs if maze.grid.beside(leg.source) & leg.target]
    apart = replace(maze, legs=tuple(leg for leg in maze.legs if leg not in touching))
    ways = sweep(apart, Budget(math.inf))
    if ways is not None:
        route = maze.route(dict.fromkeys(touching, 0) | ways)
        assert oracle.wins(position, (*position.walk, *map(maze.grid.cell, route[1:]))), position
    return ways is not None


def test_the_sweep_agrees_with_brute_force():
    for position in safe_positions(1, 400):
        assert swept(position) is oracle.winnable(position), position


def test_the_sweep_gives_one_answer_however_the_board_is_turned():
    """Which routes it looks for depends on the board's bearing, so a wrong pruning shows."""
    random, answers = Random(2), []
    for _ in range(40):
        board = oracle.drawn_board(random, Danger.NONE, 8, 8)
        mirrored = Board(tuple(row[::-1] for row in board.rows))
        turned = Board(tuple(map("".join, zip(*board.rows, strict=True))))
        (answer,) = {swept(Position(each, Danger.NONE)) for each in (board, mirrored, turned)}
        assert answer or not quick_route(
            Maze.of(Position(board, Danger.NONE)), Budget(math.inf), {}, 9
        )
        answers.append(answer)
    assert 5 < sum(answers) < 35


def test_legs_that_must_cross_on_the_rim_have_no_route():
    crossing = [position for position in safe_positions(3, 500) if must_cross(Maze.of(position))]
    assert len(crossing) > 20
    assert not any(map(oracle.winnable, crossing))


def test_a_passage_of_one_cell_is_never_missed():
    narrow = 0
    for position in safe_positions(4, 400):
        free, legs = oracle.free_cells(position), oracle.legs_of(position)
        if all(oracle.joined(*leg, free) for leg in legs):
            needs = [
                {cell for cell in free if not oracle.joined(*leg, free - {cell})} for leg in legs
            ]
            if any(one & other for one, other in combinations(needs, 2)):
                narrow += 1
                assert narrowest_passage(Maze.of(position)), position
    assert narrow > 10
