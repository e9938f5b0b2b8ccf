"""Boards to copy, and sketches that cannot be taken for one."""

import re
from dataclasses import replace

import pytest

from referee.game import Cell
from referee.judging import judgement, rulings
from referee.posts import Markup
from referee.replies import Writer
from referee.replies.figures import sketch
from tests.replies.examples import (
    BOARD,
    EXAMPLES,
    FORUM,
    NO_ROUTE,
    OFFERED,
    RUNNING,
    remarked,
    replies,
    ruled,
    text,
)
from tests.replies.mail_programs import content_of
from tests.support.boards import game_from

BOARD_AT_THE_END = re.compile(r"\|\s*(</pre>\s*(</div></body></html>)?)?\s*\Z")


def test_a_sketch_has_a_ruler_the_deadly_zones_and_the_marked_cells_in_brackets():
    game = game_from("""
        |S|o|o|_|_|x|
        |_|_|_|_|_|_|
        |1|2|_|_|_|Z|
    """)
    figure = sketch(game.position, {Cell(3, 1), Cell(3, 2), Cell(3, 6)})
    assert "".join(piece.text for piece in figure.pieces).splitlines() == [
        "    1       5",
        "01  S o O · ~ x",
        "02  · · · · ~ ~",
        "03 [1 2]· · ·[Z]",
    ]


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_reply_ends_with_the_board_to_copy_and_no_sketch_reads_as_one(example):
    judgement = EXAMPLES[example]
    game = None if judgement.thread.unclear else judgement.thread.running_game
    bodies = replies(judgement)
    repairs = [BOARD] * bodies[Markup.TEXT].count("My suggestion")
    wanted = [*repairs, *([game.position] if game else [])]
    for markup, body in bodies.items():
        content = content_of(body, markup)
        assert [[row.marks for row in copy.rows] for copy in content.boards] == [
            [line[5:].replace("|", "") for line in str(shown).splitlines()] for shown in wanted
        ]
        assert not content.has_garbled_board
        assert bool(BOARD_AT_THE_END.search(body)) == bool(wanted)


@pytest.mark.parametrize("markup", [Markup.HTML, Markup.BBCODE, Markup.MARKDOWN])
def test_only_the_newest_step_is_red_and_not_a_repairs_changes(markup):
    repair, running = content_of(replies(EXAMPLES["started in vain"])[markup], markup).boards
    assert not any(row.red for row in repair.rows)
    assert [(row.number, row.red) for row in running.rows if row.red] == [(1, {2})]


@pytest.mark.parametrize("markup", Markup)
def test_the_board_alone_is_the_one_that_a_reply_ends_with(markup):
    board = Writer("en").board(RUNNING.game.position, markup)
    assert board.count("|") == 11 * 26
    assert board in replies(EXAMPLES["moved"])[markup]


def test_a_repair_marks_where_a_mark_was_and_where_it_is():
    assert "|x|<ins>_</ins>|_|_|_|<ins>5</ins>|" in replies(EXAMPLES["unwinnable"])["markdown"]


def test_a_repair_on_offer_is_drawn_once_and_after_all_other_passages():
    writer = Writer("en")
    judgements = [EXAMPLES["unwinnable"], ruled(rulings.NoGame, OFFERED)]
    passages = [writer.passage(j, "Anna", FORUM, Markup) for j in judgements]
    for body in writer.reply(passages, OFFERED, FORUM, Markup):
        assert body.content.count("01. |") == 1
        assert body.content.index("No game is running") < body.content.index("My suggestion")


def test_the_route_leaves_no_trace_in_a_reply():
    route = tuple(Cell(1, column) for column in range(1, 10))
    checked = replace(NO_ROUTE, winnable=True, obstacle=None, repair=None)
    knowing = remarked(
        replace(RUNNING, route=route), judgement.Checked(replace(checked, route=route))
    )
    assert replies(knowing) == replies(remarked(RUNNING, judgement.Checked(checked)))


@pytest.mark.parametrize("example", ["started in vain", "caught", "invalid"])
def test_outlook_joins_no_line_of_a_figure(example):
    rows = [line for line in text(EXAMPLES[example]).splitlines() if re.search("[|·]", line)]
    assert rows
    assert all(row.startswith("  ") for row in rows)


def test_bbcode_has_its_colour_outside_code():
    body = replies(EXAMPLES["spoiled"])[Markup.BBCODE]
    (code,) = re.findall(r"\[code\](.*?)\[/code\]", body, re.DOTALL)
    assert "[color" not in code
    assert not any(line.startswith(" ") for line in code.splitlines()), "MyBB would trim it"
    assert "|o|[color=#FF0000][b]O[/b][/color]|_|" in body
