"""Alternatives, attachments and pictures."""

import pytest

from referee.posts import Body, Markup
from tests.reading.posts import (
    BOARD,
    MARKS,
    STEPPED,
    boards,
    directions,
    quoted,
    read_as,
    read_bodies,
    read_html,
    read_text,
    red_cells,
    with_breaks,
)

MOVED = BOARD.replace("|o|_|", "|o|o|")
PAGE = with_breaks(BOARD)
RED_PAGE = PAGE.replace("|1|", "|<font color=red>1</font>|")


def read_both(text, page, **fields):
    return read_bodies(Body(Markup.TEXT, text), Body(Markup.HTML, page), **fields)


def test_the_step_in_the_text_and_the_red_in_the_html_both_count():
    proposal = read_both(MOVED, RED_PAGE)

    assert (boards(proposal), red_cells(proposal)) == ([(0, STEPPED)], {(2, 5)})


@pytest.mark.parametrize(
    ("text", "page"), [(MOVED, "<p>Im Browser ansehen</p>"), ("Nur HTML", with_breaks(MOVED))]
)
def test_a_stub_gives_way_to_the_alternative_with_the_board(text, page):
    assert boards(read_both(text, page)) == [(0, STEPPED)]


def test_red_is_kept_where_the_html_has_lost_a_board():
    proposal = read_both(f"{BOARD}\n\n{quoted(BOARD)}", RED_PAGE)

    assert (len(proposal.boards), red_cells(proposal)) == (2, {(2, 5)})


def test_the_alternative_that_knows_the_quote_is_believed():
    by_text = read_both(f"Gut!\n> !links\n{quoted(BOARD)}", f"Gut!<div>!links<br>{RED_PAGE}</div>")
    by_html = read_both(f"Gut!\n!links\n{BOARD}", f"Gut!<blockquote>!links<br>{RED_PAGE}")

    for proposal in (by_text, by_html):
        assert (boards(proposal), proposal.words) == ([(1, MARKS)], ())
        assert red_cells(proposal) == {(2, 5)}


def test_a_quoted_word_is_known_without_a_board_too():
    assert read_both("Gut!\n> !links", "Gut!<div class=unknown>!links</div>").words == ()


@pytest.mark.parametrize(("text", "page"), [("!hoch", "<br>"), ("", "!hoch"), ("!hoch", "!hoch")])
def test_a_word_in_either_alternative_counts_once(text, page):
    assert directions(read_both(text, page)) == ["up"]


def test_alternatives_with_different_words_make_no_single_step():
    assert sorted(directions(read_both("!hoch", "!links"))) == ["left", "up"]


def test_a_signature_that_only_the_html_marks_is_not_read():
    page = f'Gut!<div class="gmail_signature">→<br>{PAGE}</div>'

    proposal = read_both(f"Gut!\n→\n{BOARD}", page)

    assert (proposal.words, proposal.boards) == ((), ())


def test_an_attached_board_counts_where_the_post_has_none_of_its_own():
    attached = (Body(Markup.TEXT, f"!stop\n{MOVED}"),)

    proposal = read_text(quoted(BOARD), attachments=attached)

    assert (boards(proposal), proposal.commands) == ([(1, MARKS), (0, STEPPED)], ())
    assert boards(read_text(BOARD, attachments=attached)) == [(0, MARKS)]


@pytest.mark.parametrize(
    ("markup", "content"),
    [
        ("html", '<img src="cid:1" width="600" height="300" alt="image.png">'),
        ("bbcode", "[img]https://example.org/zug.png[/img]"),
        ("bbcode", "[attachment=0]zug.png[/attachment]"),
        ("markdown", "![zug|600x300](upload://abc.png)"),
        ("text", "[image: zug.png]"),
    ],
)
def test_a_picture_is_no_chat(markup, content):
    proposal = read_as(markup, content)

    assert (proposal.has_picture, proposal.has_chat) == (True, False)


def test_an_attached_picture_is_the_players():
    assert read_text("", has_picture=True).has_picture


@pytest.mark.parametrize(
    "page",
    [
        '<blockquote><img src="cid:1"></blockquote>',
        '<div id="Signature"><img src="cid:1"></div>',
        '<img src="cid:1" width="120" height="40">',
        '<img src="https://example.org/t.gif" width="1" height="1">',
    ],
)
def test_logos_and_quoted_pictures_are_not(page):
    proposal = read_html(page, has_picture=True)

    assert (proposal.has_picture, proposal.has_chat) == (False, False)


@pytest.mark.parametrize(
    ("markup", "content"),
    [
        ("bbcode", "[url=https://example.org/a.png][img]https://example.org/a.png[/img][/url]"),
        ("markdown", "[![Feld](https://example.org/a.png)](https://example.org/a.png)"),
        ("html", '<img src="a.png"><p>a.png (12.3 KiB) Viewed 3 times</p>'),
        ("html", 'Mein Zug:<br><img src="a.png">'),
    ],
)
def test_the_link_or_caption_of_a_picture_is_no_chat(markup, content):
    proposal = read_as(markup, content)
    assert proposal.has_picture
    assert not proposal.has_chat


def test_text_that_is_sent_as_html_keeps_its_lines_despite_an_address():
    assert directions(read_html("Danke, Anna <anna@example.org>\n!rechts")) == ["right"]


@pytest.mark.parametrize(
    ("markup", "picture"),
    [("html", '<img src="{}">'), ("bbcode", "[img]{}[/img]"), ("markdown", "![Plan]({})")],
)
@pytest.mark.parametrize(
    ("address", "is_players"),
    [
        ("https://maus.example/picture/k3.png", False),
        ("cid:k3@referee.invalid", False),
        ("https://other.example/picture/k3.png", True),
    ],
)
def test_the_referees_own_picture_is_nobodys(markup, picture, address, is_players):
    body = Body(Markup(markup), picture.format(address))

    assert read_bodies(body, site="https://maus.example").has_picture is is_players
