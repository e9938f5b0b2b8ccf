import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.posts import Body, Markup
from referee.reading.markup import limits
from tests.reading.posts import (
    BOARD,
    LINES,
    MARKS,
    boards,
    directions,
    quoted,
    read_as,
    read_bodies,
    read_text,
    with_breaks,
)

DEPTH = 300
WROTE = "Am 01.03.26 um 11:00 schrieb Anna:"
CHAINS = [
    ("text", "\n".join(quoted(f"{BOARD}\n\n{WROTE}", "> " * n) for n in range(DEPTH + 1))),
    ("text", f"{BOARD}\n\nVon: Anna\nAn: Maus\nBetreff: Maus\n\n" * DEPTH + BOARD),
    (
        "html",
        f"<div>{with_breaks(BOARD)}</div><div class=gmail_quote>{WROTE}<blockquote><div>" * DEPTH
        + with_breaks(BOARD),
    ),
    ("bbcode", f"{BOARD}[quote]" * DEPTH + BOARD + "[/quote]" * DEPTH),
]


@pytest.mark.parametrize(("markup", "chain"), CHAINS, ids=["marks", "outlook", "html", "bbcode"])
def test_a_quote_chain_300_deep_is_ordinary(markup, chain):
    assert boards(read_as(markup, chain)) == [(depth, MARKS) for depth in range(DEPTH + 1)]


@pytest.mark.parametrize(
    ("markup", "part", "count"),
    [
        ("text", "a", limits.MAX_CHARACTERS),
        ("text", "\n", limits.MAX_LINES),
        ("text", "|", limits.MAX_BARS),
        ("html", "<br>", limits.MAX_TAGS),
        ("html", "<div></span>", limits.MAX_NESTING),
        ("html", "<div><!--</div>-->", limits.MAX_NESTING),
        ("html", "<p><b></p>", 1000),
        ("bbcode", "[list]", limits.MAX_NESTING),
    ],
)
def test_past_a_limit_nothing_is_read(markup, part, count):
    proposal = read_as(markup, "!rechts\n" + part * (count + 1))

    assert (proposal.too_large, proposal.words) == (True, ())


def test_the_other_alternative_is_read_where_one_is_too_large():
    proposal = read_bodies(Body(Markup.TEXT, "!hoch"), Body(Markup.HTML, "<div>" * 5000))

    assert (proposal.too_large, directions(proposal)) == (False, ["up"])


def test_what_the_channel_did_not_load_is_too_large():
    assert read_text("", too_large=True).too_large


SCRAPS = st.sampled_from(
    [
        *LINES,
        *"\n\n\n|||_ox1 >*\ufdd0\ud800😡\0",
        *("01.", "-- \n", "Von: a\n", "An: b\n", WROTE, "-----Original Message-----", "&#0;"),
        *("[quote]", "[/quote]", "[color=red]", "[list=1][*]", "<blockquote>", "<tr><td>", "<ol>"),
        *("<table>", "<td>", "<font color=red>", "<em>", "<br>", "<img alt=:o>", "<style>a{color:"),
    ]
)


@given(st.lists(SCRAPS | st.text(max_size=3), max_size=40).map("".join), st.sampled_from(Markup))
def test_any_content_yields_well_formed_rows(content, markup):
    for copy in read_as(markup, content).boards:
        for row in copy.rows:
            assert set(row.marks) <= set("SZ12345xo_?")
            assert row.red <= set(range(1, len(row.marks) + 1))


def test_only_the_start_and_the_end_of_a_huge_post_are_read():
    filler = "> nichts Neues\n" * 20_000
    content = read_text(f"!stand\n{filler}\n{quoted(BOARD)}\n{filler}\n!hoch")

    assert (len(content.commands), content.boards, directions(content)) == (1, (), ["up"])


def test_a_flood_of_words_is_only_a_few():
    assert directions(read_text("→\n" * 5000)) == ["right"] * 6
