"""Forums keep a picture's code for ever, so every real one is accepted. Made-up ones are not."""

import random
from itertools import permutations, product

import pytest

from referee.game import Board, Cell, Danger, Game, Position
from referee.game.board import MAX_COLUMNS, MAX_ROWS, STOPS
from referee.judging.adoption.reconstruction import walked_on
from referee.judging.assessment import assess
from referee.replies.pictures import Picture
from referee.replies.reasons import marked_cells
from referee.solving import Difficulty, new_board, solve
from referee.solving.results import Change

seeded = pytest.mark.parametrize("seed", range(6))


def assert_accepted(picture):
    assert Picture.from_code(picture.code) == picture


def danger_of(seed):
    return list(Danger)[seed % 3]


def stray_games(position, dice):
    """Each position of a game of random legal steps, deadly ones too."""
    game = Game(position)
    while game.running:
        position = game.position
        legal = [cell for cell in position.mouse.neighbours() if not position.objection(cell)]
        if not legal:
            return
        game = game.step(None, dice.choice(position.safe_steps() * 9 + legal))
        yield game


@seeded
def test_every_position_of_a_won_or_lost_game_is_accepted(seed):
    dice, danger = random.Random(seed), danger_of(seed)
    start = Position(new_board(seed, Difficulty.NORMAL, danger), danger)
    won = Position(start.board, danger, solve(start).route[1:])
    for step in range(len(won.trail) + 1):
        assert_accepted(Picture.of(won.at_step(step)))
    for _ in range(5):
        for game in stray_games(start, dice):
            marked = [game.cat or game.position.mouse, *dice.sample(list(start.board), 30)]
            assert_accepted(Picture.of(game.position, marked))


@seeded
def test_a_game_on_an_unwinnable_board_is_accepted_with_its_reason_and_repair(seed):
    dice, danger = random.Random(seed), danger_of(seed)
    cats = Board(tuple(("_" * dice.randrange(7) + "x").ljust(7, "_") for _ in range(5)))
    free = [cell for cell in cats if cell not in cats.marks]
    while True:
        board = cats.with_marks(dict(zip(dice.sample(free, len(STOPS)), STOPS, strict=True)))
        if (assessment := assess(board, danger)).obstacle:
            break
    start, marked = Position(board, danger), marked_cells(assessment)
    assert_accepted(Picture.of(start, marked, assessment.repair.changes, with_mouse=False))
    for game in Game(start), *stray_games(start, dice):
        assert_accepted(Picture.of(game.position, marked, assessment.repair.changes))


@seeded
def test_a_board_of_noise_is_accepted_with_its_faults(seed):
    dice = random.Random(seed)
    widths = [dice.randint(0, MAX_COLUMNS) for _ in range(MAX_ROWS)]
    board = Board(tuple("".join(dice.choices("________SZx12345?#", k=n)) for n in widths))
    marked = marked_cells(assess(board, danger_of(seed), with_repair=False))
    assert_accepted(Picture.of(Position(board, danger_of(seed)), marked, with_mouse=False))


@seeded
def test_the_largest_adopted_game_is_accepted_with_jumps_and_every_mark_moved(seed):
    dice = random.Random(seed)
    empty = Board(("_" * MAX_COLUMNS,) * MAX_ROWS)
    cells = list(empty)
    marks = dict(zip(dice.sample(cells, 200), STOPS.ljust(200, "x"), strict=True))
    start = Position(empty.with_marks(marks), danger_of(seed))
    walk, left = [start.mouse], set(cells) - {start.mouse}
    while left:
        beside = [cell for cell in walk[-1].neighbours() if cell in left]
        walk.append(dice.choice(beside) if beside else min(left))
        left.remove(walk[-1])
    moved = list(marks)[: len(STOPS) + MAX_ROWS]
    targets = dice.sample(cells, len(moved))
    changes = [Change(marks[old], old, new) for old, new in zip(moved, targets, strict=True)]
    position = walked_on(Game(start), tuple(walk[1:])).position
    assert_accepted(Picture.of(position, dice.sample(cells, len(cells) // 2), changes))


def test_a_mark_may_come_where_another_goes():
    start = Position(Board(("S1",)))
    swap = [Change("S", Cell(1, 1), Cell(1, 2)), Change("1", Cell(1, 2), Cell(1, 1))]
    picture = Picture.of(start.after(Cell(1, 2)), list(start.board), swap)
    assert picture.sprites == ".RS-+1! .La+S!m"
    assert_accepted(picture)


def test_the_earliest_codes_have_the_mouse_below_a_reason():
    assert_accepted(Picture(".RS .Lm! ~ ~x"))


@pytest.mark.parametrize(
    "sprites",
    [
        *("", "\n\n", "<b>", ".  .", ". ", "S", "..", ".SZ", ".uvl", ".+", ".!S"),
        pytest.param(". " * 60 + ".", id="too wide"),
        pytest.param(".\n" * 30 + ".", id="too high"),
        pytest.param("." * 10**7, id="too long"),
    ],
)
def test_a_made_up_code_is_refused(sprites):
    with pytest.raises(ValueError, match="not a picture"):
        Picture.from_code(Picture(sprites).code)


def test_more_kinds_of_cell_than_a_board_can_have_are_refused():
    trails = map("".join, permutations("uvlr", 2))
    cells = list(map("".join, product(".~", trails, "SZx12345abcde")))

    def picture_of(kinds):
        return Picture("\n".join(" ".join(cells[:kinds][row::10]) for row in range(10)))

    assert_accepted(picture_of(200))
    with pytest.raises(ValueError, match="not a picture"):
        Picture.from_code(picture_of(201).code)
