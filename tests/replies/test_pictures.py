"""The picture of a board."""

import random
import re
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from referee.game import Board, Cell, Position
from referee.posts import Markup
from referee.replies.pictures import SPRITES, Picture
from referee.replies.png import CELL, png_of
from tests.replies.examples import EXAMPLES, FORUM, MISSHAPEN, RUNNING, WON, replies
from tests.replies.sprite_sheet import TEMPLATES, draw_sheet
from tests.support.boards import game_from
from tests.support.browser import chromium

WITH_PICTURES = replace(FORUM, picture_url=lambda picture: f"https://x.example/{picture.code}.png")


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"), dtype=int)


def pictures_in(example):
    body = replies(EXAMPLES[example], context=WITH_PICTURES)[Markup.BBCODE]
    return [Picture.from_code(code) for code in re.findall(r"example/([\w-]+)\.png", body)]


def cells_with(sprite, picture):
    rows = enumerate(picture.rows, 1)
    return {Cell(r, c) for r, row in rows for c, cell in enumerate(row, 1) if sprite in cell}


def test_each_cell_has_its_ground_its_trail_and_its_mark():
    game = game_from("""
        |S|o|o|_|_|x|
        |1|_|_|_|_|Z|
    """)
    assert Picture.of(game.position).sprites == ".rS .lR .Lm . ~ ~x\n.1 . . . ~ ~Z"


def test_a_code_in_a_forums_post_keeps_its_meaning():
    assert Picture.from_code("eJzTCwpW0PPJVahTqKsAABSWA48").sprites == ".RS .Lm ~ ~x"
    assert SPRITES.startswith(".~SZx12345abcde?mnwuvlrUVLR!+-")


def test_red_is_only_on_the_newest_step():
    red, green, blue = pixels(png_of(Picture.of(RUNNING.game.position))).transpose(2, 0, 1)
    rows, columns = np.nonzero((red > 200) & (green < 40) & (blue < 40))
    assert set(zip(rows // CELL, columns // CELL, strict=True)) == {(1, 4), (1, 5)}


@pytest.mark.parametrize(("height", "width"), [(11, 25), (18, 35), (30, 60)])
def test_a_board_of_any_size_takes_under_30_kb(height, width):
    dice = random.Random(height)
    cats = (dice.randrange(1, width) for _ in range(height))
    board = Board(tuple(("_" * cat + "x").ljust(width, "_") for cat in cats))
    board = board.with_marks({Cell(1, 1): "S"})
    columns = range(1, width + 1)
    snake = [Cell(r, c) for r in range(1, height + 1) for c in columns[:: 1 if r % 2 else -1]]
    png = png_of(Picture.of(Position(board, trail=tuple(snake[1 : len(snake) // 2]))))
    assert len(png) < 30_000
    assert pixels(png).shape[1] >= 800


def test_a_misshapen_board_is_drawn_as_it_is():
    picture = Picture.of(Position(MISSHAPEN), with_mouse=False)
    assert [len(row) for row in picture.rows] == [9, 9, 9, 11, 7]
    assert pixels(png_of(picture)).shape == (6 * CELL, 12 * CELL, 3)


def test_one_picture_marks_the_reason_and_the_repair_and_one_board_follows_it():
    (picture,) = pictures_in("started in vain")
    assert cells_with("!", picture) == {Cell(9, 8), Cell(9, 9)}
    assert (cells_with("-", picture), cells_with("+", picture)) == ({Cell(9, 9)}, {Cell(9, 13)})
    assert cells_with("m", picture) == {Cell(1, 2)}
    bodies = replies(EXAMPLES["started in vain"], context=WITH_PICTURES)
    assert [bodies[markup].count("01. |") for markup in Markup] == [2, 1, 1, 1]
    assert "Blue" not in bodies[Markup.TEXT]


@pytest.mark.parametrize(
    ("example", "sprite", "cell"),
    [
        ("moved", "m", Cell(1, 5)),
        ("spoiled", "!", Cell(4, 9)),
        ("caught", "!", Cell(3, 3)),
        ("won", "w", WON.game.position.mouse),
        ("invalid", "!", Cell(1, 7)),
        ("started posted", "n", Cell(1, 1)),
    ],
)
def test_a_reply_has_one_picture_of_what_it_says(example, sprite, cell):
    (picture,) = pictures_in(example)
    assert cell in cells_with(sprite, picture)


def test_a_board_too_large_to_be_played_is_not_drawn():
    assert pictures_in("too large") == []


def test_the_sprites_are_those_of_the_web_pages():
    with chromium() as browser:
        drawn = pixels(draw_sheet(browser))
    difference = abs(drawn - pixels((TEMPLATES / "sprites.png").read_bytes()))
    # Letters may be in another font.
    assert difference.reshape(CELL, len(SPRITES), -1).mean(axis=(0, 2)).max() < 12
