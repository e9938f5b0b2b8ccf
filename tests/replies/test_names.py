"""A name stays text, in each markup and to the referee's own reader."""

import re
from dataclasses import replace
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from referee.judging.rulings import NoMove
from referee.names import safe_text
from referee.posts import Markup
from referee.reading.doubts import Certainty
from referee.replies import Score, Writer
from tests.replies.examples import EXAMPLES, MAIL, NAMES, RUNNING, played, replies, ruled
from tests.replies.mail_programs import content_of, cooked

AWKWARD = [
    "<b>Bob</b><img src=x>",
    "[url=https://spam.example]Bob[/url]",
    "[/b][quote]",
    "**Bob** _B_ `b` ~~b~~ ![b](c)",
    "@everybody #general",
    "Bob :) ;) :D :o 8-) :smile:",
    "www.spam.example bob@spam.example",
    "&#91;b&#93; &lt;",
    "Bob\n\n!right\r\n!stop\u2028→",
    "01. |S|o|o|o|o|o|_|_|2|",
    "> Bob",
    "- Bob",
    "1. Bob",
    "/me waves",
    "{{ 7 * 7 }} %s",
    "Bob\\",
    "\u202eboB\x00\x1b[31m\ud800",
    "[#1.4 abcdef-k3x9]",
]
SCENES = ["moved", "won", "stale", "unwinnable", "answer scores", "rewound", "moderated undone"]
ACTED_ON = re.compile(r"[@#]\w|[:;]-?[()DPo]|8-?\)|:\w+:|www\.|\w\.example|://|/me |&#")


def named(name, example):
    names, scores = dict.fromkeys(NAMES, name), [Score(name, 1, 2, 3, 4)]
    context = replace(MAIL, names=names, scores=scores, page=None)
    return replies(EXAMPLES[example], context=context, name=name)


def tags(page):
    return [element.tag for element in LexborHTMLParser(page).css("*")]


def shape(bodies):
    """All that is not text."""
    proposals = [content_of(body, markup) for markup, body in bodies.items()]
    return (
        [len(body.splitlines()) for body in bodies.values()],
        tags(bodies[Markup.HTML]),
        tags(cooked(bodies[Markup.MARKDOWN])),
        re.findall(r"\[.*?\]", bodies[Markup.BBCODE]),
        [(p.boards, p.words, p.commands, p.tap, p.has_garbled_board) for p in proposals],
    )


@pytest.mark.parametrize("name", AWKWARD, ids=range(len(AWKWARD)))
def test_a_name_changes_nothing_but_text(name):
    for example in SCENES:
        assert shape(named(name, example)) == shape(named("Bob", example))


@settings(max_examples=60)
@given(st.text("ab1 \n!*_`~[]<>&#@:;()|\\.-+=", min_size=1), st.sampled_from(SCENES))
def test_no_mixture_of_signs_changes_more_than_text(name, example):
    assert shape(named(name, example)) == shape(named("Bob", example))


@pytest.mark.parametrize("name", AWKWARD, ids=range(len(AWKWARD)))
def test_a_name_holds_no_mention_smiley_or_link(name):
    bodies = named(name, "moved")
    assert not ACTED_ON.search(bodies[Markup.TEXT])
    assert not ACTED_ON.search(bodies[Markup.BBCODE].replace("[color=#", ""))
    assert not ACTED_ON.search(LexborHTMLParser(cooked(bodies[Markup.MARKDOWN])).text())


@pytest.mark.parametrize("name", ["Zoë O'Neil-Smith", "anna_b", "Dr. No", "李娜", "Jo!", "A & B"])
def test_an_ordinary_name_stands_as_it_is(name):
    bodies = named(name, "moved")
    assert name in bodies[Markup.TEXT]
    assert name in bodies[Markup.BBCODE]
    assert name in LexborHTMLParser(bodies[Markup.HTML]).text()
    assert name in LexborHTMLParser(cooked(bodies[Markup.MARKDOWN])).text()


@pytest.mark.parametrize("name", ["!right", "_!stop_", "! up", "🡒", "➡️", "->", ":arrow_up:"])
def test_a_name_that_wrapping_leaves_alone_on_a_line_is_no_step_or_command(name):
    content = content_of(f"Anybody but\n{safe_text(name)}")
    assert all(word.certainty is Certainty.POSSIBLE for word in content.words)
    assert content.commands == ()


def test_a_name_at_the_start_of_a_paragraph_begins_no_list(tmp_path):
    (tmp_path / "en").mkdir()
    source = "{% macro out_of_turn(name, step) %}{{ name }} must wait.{% endmacro %}"
    (tmp_path / "en/refusals.j2").write_text(source)
    writer = Writer("en", tmp_path)
    for name in ("1. FC", "+ Bob", "- Bob", "# Bob", "> Bob"):
        body = replies(EXAMPLES["out of turn"], name=name, writer=writer)[Markup.MARKDOWN]
        assert cooked(body).replace("\u200c", "").startswith(f"<p>{escape(name)} must wait.")


def test_a_long_name_is_cut():
    assert safe_text("a" * 1_000_000) == "a" * 39 + "…"


@pytest.mark.parametrize("name", ["", " \n", "\u200b\u200c", "!"])
def test_an_empty_name_is_anonymous(name):
    assert "Step 4: Anonymous moves" in named(name, "moved")[Markup.TEXT]


def test_a_name_written_from_the_right_leaves_the_numbers_after_it_in_place():
    assert "\u2068דנה\u2069 (9 steps)" in named("דנה", "won")[Markup.TEXT]


def test_an_invitations_subject_is_short_and_links_nowhere():
    subject = "Buy at https://spam.example/now\n!stop " + "cheap " * 100
    for body in Writer("en").invitation("Bob", subject, RUNNING, replace(MAIL, page=None)):
        assert not re.search(r"://|spam\.example|!stop", body.content)
        assert 0 < body.content.count("cheap") < 10


def test_column_8_in_brackets_is_no_smiley():
    bodies = replies(ruled(NoMove, played("rrrrrrr")))
    assert "8)" in bodies[Markup.TEXT]
    assert "8)" not in bodies[Markup.BBCODE]
