import pytest

from tests.reading.posts import (
    BOARD,
    LINES,
    MARKS,
    STEPPED,
    boards,
    directions,
    quoted,
    read_as,
    read_html,
    read_text,
    with_breaks,
)

FIELDS = "Von: Anna <anna@example.org>\nGesendet: 1. März 2026 11:00\nAn: Maus\nBetreff: Maus"
REST = "\n".join(LINES[1:])
PAGE = with_breaks(BOARD)


@pytest.mark.parametrize(
    "heading",
    [
        "Am 01.03.26 um 11:00 schrieb Anna:",
        "On Sun, Mar 1, 2026 at 11:00 AM Anna Muster <\nanna@example.org> wrote:",
        "On Sun, Mar 1, 2026 at 11:00 AM Anna Muster <anna@example.org\n> wrote:",
        "On Sun, Mar 1, 2026 at 11:00 AM Anna Muster <anna@example.org>\nwrote:",
        "2026-03-01 11:00 GMT+01:00 Anna <\nanna@example.org>:",
        "Anna schrieb:",
        "* Anna Muster <anna@example.org> [2026-03-01 11:00]:",
        "Zitat von Anna <anna@example.org>:",
        "Anfang der weitergeleiteten Nachricht:",
    ],
)
def test_the_line_that_introduces_a_quote_is_part_of_it(heading):
    proposal = read_text(f"{heading}\n{quoted(BOARD)}\n\nrechts")

    assert boards(proposal) == [(1, MARKS)]
    assert (directions(proposal), proposal.has_chat) == (["right"], False)


@pytest.mark.parametrize(
    "heading",
    [
        FIELDS,
        FIELDS.replace("\n", " "),
        FIELDS.replace("\n", "\n\n"),
        "*From:* Anna\n*Sent:* Sunday\n*To:* Maus,\nBernd\n*Subject:* Maus",
        f"{'_' * 32}\n{FIELDS}",
        f"-----Ursprüngliche Nachricht-----\n{FIELDS}",
        "-------- Original message --------From: Anna Date: 3/1/26 11:00 To: Maus Subject: Maus",
        f"---------- Forwarded message ---------\n{FIELDS}",
        "Am 01.03.26, 11:00 schrieb Anna <anna@example.org>:",
        "Anna <anna@example.org> wrote:",
    ],
)
def test_all_that_follows_a_heading_without_marks_is_quoted(heading):
    proposal = read_text(f"!hoch\n\n{heading}\n\n!links\n{BOARD}\n\n{heading}\n\n{BOARD}")

    assert boards(proposal) == [(1, MARKS), (2, MARKS)]
    assert (directions(proposal), proposal.has_chat) == (["up"], False)


def test_outlook_joins_the_heading_to_the_last_row():
    text = f"{BOARD} -----Original Message----- {FIELDS} {BOARD}".replace("\n", " ")

    assert boards(read_text(text)) == [(0, MARKS), (1, MARKS)]


def test_outlook_joins_quoted_lines_with_their_marks():
    text = f"Am 01.03.26 um 11:00 schrieb Anna:\n{quoted(BOARD)}".replace("\n", " ")

    assert boards(read_text(text)) == [(1, MARKS)]


@pytest.mark.parametrize(
    "chat",
    [
        "Von: 1,2\nAn: 1,3",
        "Am Montag schrieb Anna:",
        "Am 1.3. um 11:00 schrieb Anna: geh!",
        "_" * 30,
    ],
)
def test_chat_that_resembles_a_heading_quotes_nothing(chat):
    proposal = read_text(f"Hallo\n{chat}\n{BOARD}\n!rechts")

    assert (boards(proposal), directions(proposal)) == ([(0, MARKS)], ["right"])


@pytest.mark.parametrize("chat", ["Am 3. bin ich weg", "Am 1.3. um 10:00 bin ich weg, " * 2])
def test_a_date_in_the_chat_does_not_make_it_part_of_the_heading(chat):
    text = f"{chat}\n!rechts\nAm 01.03.26 um 11:00 schrieb Anna:\n> Na?"

    assert directions(read_text(text)) == ["right"]


def test_a_word_below_the_heading_of_a_deleted_quote_counts():
    assert directions(read_text("Am 01.03.26 um 11:00 schrieb Anna:\n\nrechts")) == ["right"]


@pytest.mark.parametrize(
    ("mark", "depth"), [(">", 1), ("> > ", 2), (" >>> ", 3), ("AM> ", 1), ("| ", 1)]
)
def test_quote_marks(mark, depth):
    assert boards(read_text(quoted(BOARD, mark))) == [(depth, MARKS)]


@pytest.mark.parametrize(
    "first_row",
    [
        "> 01. |S|o|o|_|_|\nx|_|4|",
        "> 01.\n|S|o|o|_|_|x|_|4|",
        "> 01. |S|o|\n\no\n\n> |_|_|x|_|4|",
        "> 01. |S|o|o\n> |_|_|x|_|4|",
        "01. |S|o|o|_|_|x|_|4|",
        f"> {LINES[0]}\n01. |S|o|o|_|_|x|_|4|",
        "> 01. |S|o|o|_|_|x|_|4|\n\nDa bin ich!\n",
    ],
)
def test_a_quoted_board_stays_whole_however_it_was_typed_into(first_row):
    assert boards(read_text(f"{first_row}\n{quoted(REST)}")) == [(1, STEPPED)]


def test_a_red_cell_that_breaks_the_quote_in_two():
    proposal = read_html(
        '<blockquote type="cite">01. |S|o|</blockquote><div><font color="red">o</font><br></div>'
        f'<blockquote type="cite">|_|_|x|_|4|<br>{with_breaks(REST)}</blockquote>'
    )

    assert boards(proposal) == [(1, STEPPED)]
    assert (proposal.boards[0].rows[0].red, proposal.has_chat) == ({3}, False)


def test_a_trimmed_quote_is_not_joined_to_the_board_below_it():
    proposal = read_text(f"> {LINES[1]}\n> {LINES[2]}\n{BOARD}")

    assert boards(proposal) == [(1, MARKS[1:3]), (0, MARKS)]


def test_the_wrapped_end_of_a_quoted_sentence_is_no_word():
    sentence = "> Wenn ihr mich fragt, dann gehen wir jetzt am besten erst einmal nach\nrechts.\n>"

    assert read_text(f"{sentence} Oder?").words == ()


def test_the_words_in_an_unmarked_quote_are_quoted_words():
    content = read_text(f"{FIELDS}\n\n!links\n{BOARD}\n\nrechts\nClara")

    assert content.words == ()
    assert [word.direction.name for word in content.quoted_words] == ["LEFT", "RIGHT"]
    assert {content.quoted_words[1].phrase} == read_text("!rechts").phrases


def test_gmails_indentation_is_no_quote():
    page = f'<blockquote style="margin:0 0 0 40px;border:none;padding:0px">{PAGE}</blockquote>'

    assert boards(read_html(page)) == [(0, MARKS)]


@pytest.mark.parametrize(
    "page",
    [
        f'<div class="gmail_quote">{PAGE}</div>',
        f'<div id="x_divRplyFwdMsg">Od: Anna</div><p>{PAGE}</p>',
        f'<div><div style="border-top:solid 1pt">Od: A<br>Dne: 11:00<br>Komu: B</div></div>{PAGE}',
        with_breaks(quoted(BOARD, "&gt; ")),
    ],
)
def test_other_quotes_in_html(page):
    assert boards(read_html(page)) == [(1, MARKS)]


def test_a_top_border_alone_is_no_quote():
    assert boards(read_html(f'<div style="border-top:1px solid">Zug:</div>{PAGE}')) == [(0, MARKS)]


@pytest.mark.parametrize(
    ("markup", "opening", "closing"),
    [
        ("bbcode", '[quote="Anna M" post_id=17 time=1772359200 user_id=2]', "[/quote]"),
        ("bbcode", "[quote='Anna M' pid='17' dateline='1772359200']", "[/quote]"),
        ("bbcode", "[QUOTE=Anna M;17]", "[/QUOTE]"),
        ("markdown", '[quote="Anna M, post:17, topic:3, full:true"]\n', "\n[/quote]"),
        (
            "html",
            '<blockquote cite="./viewtopic.php?p=17#p17"><div><cite><a href="./memberlist.php?u=2">'
            "Anna M</a> hat geschrieben: <span>So 1. Mär 2026, 11:00</span></cite>",
            "</div></blockquote>",
        ),
        (
            "html",
            '<blockquote class="mycode_quote"><cite><span> (<span>5 minutes ago</span>)</span>'
            'Anna M Wrote: <a href="showthread.php?pid=17#pid17"></a></cite>',
            "</blockquote>",
        ),
        (
            "html",
            '<aside class="quote" data-username="Anna M" data-post="17" data-topic="3">'
            '<div class="title"><img class="avatar" src="a.png"> Anna M:</div><blockquote>',
            "</blockquote></aside>",
        ),
        (
            "html",
            '<p>Anna M wrote in <a href="/boards/1/topics/1?r=17#message-17">RE: Maus</a>:</p>\n'
            "<blockquote>",
            "</blockquote>",
        ),
    ],
)
def test_a_forums_quote_names_its_source(markup, opening, closing):
    proposal = read_as(markup, opening + (PAGE if markup == "html" else BOARD) + closing)

    (copy,) = proposal.boards
    assert (copy.quote.depth, copy.quote.post, copy.quote.author) == (1, "17", "Anna M")
    assert not proposal.has_chat


def test_a_quote_is_known_by_the_phrases_that_it_repeats():
    source = f"[quote]Ich *gehe*, so!\n[quote]Alt\n{BOARD}[/quote]{BOARD}[/quote]"

    inner, outer = read_as("bbcode", source).boards

    assert outer.quote.phrases == read_text(f"ich gehe so\n{BOARD}").phrases != frozenset()
    assert inner.quote.phrases == read_text("Alt").phrases


def test_a_quote_tag_without_its_partner_hides_nothing():
    assert directions(read_as("bbcode", "[/quote][quote=anna]Na?\n!rechts")) == ["right"]


def test_a_line_right_below_a_markdown_quote_is_the_players_own():
    assert directions(read_as("markdown", "> Wohin?\n!rechts")) == ["right"]


@pytest.mark.parametrize(
    "heading",
    [
        "Anna wrote:",
        "Zitat von Anna",
        "@Anna said in [Maus](/post/3):",
        "Am So., 1. März 2026 um 11:00 Uhr schrieb Anna <anna@example.org>:",
        "Anna <anna@example.org> schrieb am So., 1. März 2026, 11:00:",
        "On Sun, Mar 1, 2026 at 11:00 AM Anna <anna@example.org> wrote:",
    ],
)
def test_the_line_above_a_quote_names_its_author(heading):
    proposal = read_text(f"{heading}\n{quoted(BOARD)}\n\nrechts")
    assert proposal.boards[0].quote.author == "Anna"
    assert directions(proposal) == ["right"]


def test_each_of_nested_quotes_has_its_own_author():
    post = f"Bernd wrote:\n> Anna wrote:\n{quoted(BOARD, '>> ')}\n>\n{quoted(BOARD)}"
    assert [copy.quote.author for copy in read_text(post).boards] == ["Anna", "Bernd"]


@pytest.mark.parametrize(
    ("markup", "heading"),
    [
        ("text", "________________________________\nVon: Anna\nGesendet: Sonntag\n"),
        ("html", '<div style="border-top:solid #E1E1E1 1.0pt"><b>Von:</b> Anna</div><pre>'),
    ],
)
def test_a_short_outlook_header_begins_a_quote(markup, heading):
    assert boards(read_as(markup, f"Gut\n{heading}\n{BOARD}")) == [(1, MARKS)]


def test_a_heading_that_was_left_over_does_not_name_the_quote_around_it():
    proposal = read_text(f"Bernd wrote:\n> Am 01.03.26 um 11:00 schrieb Anna:\n{quoted(BOARD)}")
    assert proposal.boards[0].quote.author is None


def test_a_quoted_board_stays_quoted_when_wrapping_leaves_marks_on_its_first_row_alone():
    assert boards(read_text(f"Gut\n\n> {BOARD}")) == [(1, MARKS)]


def test_a_heading_that_is_wrapped_narrowly_still_begins_a_quote():
    heading = "Am Sonntag, 1. März 2026 um 11:00:00 MEZ hat\nAnna <anna@example.org> Folgendes"
    assert directions(read_text(f"Gut\n\n{heading}\ngeschrieben:\n\n!rechts")) == []


@pytest.mark.parametrize(
    ("box", "post"),
    [
        (
            '<div class="smallfont">Quote:</div><table><tr><td class="alt2"><div>Originally Posted'
            ' by <strong>Ole</strong> <a href="showthread.php?p=7#post7"></a></div>{}</table>',
            "7",
        ),
        (
            '<div class="bbcode_quote"><div class="bbcode_postedby">Zitat von <b>Ole</b></div>'
            '<div class="message">{}</div></div>',
            None,
        ),
        (
            '<div class="quoteheader"><a href="?topic=2.msg7#msg7">Quote from: Ole on May 4, 2026'
            "</a></div><blockquote>{}</blockquote>",
            "7",
        ),
        (
            '<div class="attribution">Ole said: <a href="goto/post?id=7">↑</a></div>'
            '<blockquote class="quoteContainer"><div class="quote">{}</div></blockquote>',
            "7",
        ),
        (
            '<div class="bbCodeBlock--quote"><div class="bbCodeBlock-title">Ole said:</div>'
            "{}</div>",
            None,
        ),
        ("---Zitat (von Ole)---<br>{}---Zitatende---<br>", None),
    ],
    ids=["vbulletin 3", "vbulletin 4", "smf", "xenforo 1", "xenforo 2", "vbulletin's feed"],
)
def test_a_forums_quote_box_is_known_with_its_source(box, post):
    content = read_html(box.format(PAGE) + "rechts")
    (quote,) = [typed.quote for typed in content.boards]

    assert (quote.depth, quote.post, quote.author) == (1, post, "Ole")
    assert ([word.direction.name for word in content.words], content.chat) == (["RIGHT"], "")
