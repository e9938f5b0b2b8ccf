"""Boards to copy."""

import re
from dataclasses import replace

import pytest

from referee.game import Cell
from referee.judging import judgement, rulings
from referee.posts import Markup
from referee.replies import Writer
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

BOARD_AT_THE_END = re.compile(r"\|\s*(</pre>\s*(</div></body></html>)?)?\s*\Z")
WITHOUT_BOARD = re.compile(
    r"answer (help|rules|stop)"
    r"|help for moderators|did you mean|unknown command|wants out|on a list|not invited|unproven"
)


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_reply_ends_with_the_board_to_copy(example):
    judgement = EXAMPLES[example]
    game = (
        None
        if judgement.thread.unclear or WITHOUT_BOARD.fullmatch(example)
        else judgement.thread.game
    )
    last = game and (game.position.board.emptied() if example == "won" else game.position)
    bodies = replies(judgement)
    repairs = [BOARD] * bodies[Markup.TEXT].count("My suggestion")
    wanted = [*repairs, *filter(None, [last])]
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
        assert body.content.index("No game is running") < body.content.index("01. |")
        assert body.content.count("My suggestion") == 1


def test_the_route_leaves_no_trace_in_a_reply():
    route = tuple(Cell(1, column) for column in range(1, 10))
    checked = replace(NO_ROUTE, winnable=True, obstacle=None, repair=None)
    knowing = remarked(
        replace(RUNNING, route=route), judgement.Checked(replace(checked, route=route))
    )
    assert replies(knowing) == replies(remarked(RUNNING, judgement.Checked(checked)))


@pytest.mark.parametrize("example", ["started in vain", "invalid"])
def test_outlook_joins_no_line_of_a_figure(example):
    rows = [line for line in text(EXAMPLES[example]).splitlines() if "|" in line]
    assert rows
    assert all(row.startswith("  ") for row in rows)


def test_without_a_picture_the_board_shows_the_reason_in_colour():
    bodies = replies(EXAMPLES["spoiled"])
    assert "[code]" not in bodies[Markup.BBCODE]
    assert (
        "|o|[color=#FF0000][b]O[/b][/color]|_|_|_[color=#A030F0][b]|2|[/b][/color]_|"
        in bodies[Markup.BBCODE]
    )
    assert "highlighted" in bodies[Markup.HTML]
    assert "highlighted" not in bodies[Markup.TEXT]
