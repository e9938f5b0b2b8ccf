from random import Random

import pytest

from referee.reading import read_pasted
from tests.reading.posts import BOARD, LINES, MARKS, boards, quoted, read_as, read_html, read_text
from tests.support import manglings

UNNUMBERED = "\n".join(line[4:] for line in LINES)
KINDS = (manglings.NUMBERS, manglings.TYPING, manglings.BARS, manglings.SPACES, manglings.BREAKS)


@pytest.mark.parametrize("mangling", dict.fromkeys(m for kind in KINDS for m in kind))
@pytest.mark.parametrize("seed", range(4))
def test_each_mangling_leaves_the_board_as_it_was(mangling, seed):
    rows = [row + "_" * 17 for row in MARKS]

    lines = mangling(manglings.drawn(rows), Random(seed))

    assert boards(read_text("\n".join(lines))) == [(0, rows)]


@pytest.mark.parametrize(
    "text",
    [
        BOARD.replace("\n", "\r\n"),
        BOARD.replace("\n", "\r"),
        BOARD.replace("\n", "\r\r\n"),
        BOARD.replace("|", "&#124;").replace(" ", "&nbsp;"),
        BOARD.replace("|", "│"),
        BOARD.replace("_", "\\_").replace(".", "\\."),
        BOARD.replace("_", " "),
        BOARD.replace("_", "-"),
        BOARD.replace("|o|", "|*o*|"),
        BOARD.replace("|o|", "|(o)|"),
        BOARD.replace("|o|", "|:o|"),
        BOARD.replace("|o|", "|🐭|"),
        BOARD.replace("|o|", "|:open_mouth:|"),
        BOARD.replace(". |", ". "),
        BOARD.replace("|", " "),
        BOARD.replace("|", "\t"),
        BOARD.replace("|", ""),
        BOARD.replace("|", "I"),
        BOARD.replace("|", ";"),
        f"{BOARD}\n|||||||||",
        "\n".join(f"{label} {line[4:]}" for label, line in zip("ABCD", LINES, strict=True)),
        BOARD.replace("|_|x|_|_|1|", "|_x|_|_|1|"),
        BOARD.replace("|_|x|_|_|1|", "|_|x||_|_|1|"),
        BOARD.replace("03.", "02."),
        BOARD.replace("03. ", ""),
        BOARD.replace("|Z|", "|Z|😮"),
        quoted(UNNUMBERED, "- "),
        quoted(UNNUMBERED, "1. "),
        "\n".join(f"|{n}{line[4:]}" for n, line in enumerate(LINES, 1)),
        f"    |1|2|3|4|5|6|7|8|\n{BOARD}",
        f"{LINES[0]}\n|---|---|---|\n" + "\n".join(LINES[1:]),
        f"{BOARD}\n|o|_|x| ist knapp",
        f"{BOARD}\nx",
        f"{BOARD}\nIn 02. |_|x|_|_|1|_|_|_| lauert sie.",
    ],
)
def test_what_a_person_would_read_as_this_board_is_read_so(text):
    assert boards(read_text(text)) == [(0, MARKS)]


def test_an_o_beside_a_waypoint_steps_on_it():
    (copy,) = read_text(BOARD.replace("|1|", "|1o|")).boards

    assert copy.rows[1].marks == "_x__o___"


def test_faults_are_handed_on_unmended():
    text = BOARD.replace("|_|x|_|_|1|", "|_|_|#|1|").replace(LINES[2] + "\n", "")

    (copy,) = read_text(text).boards

    assert [(row.number, row.marks) for row in copy.rows] == [
        (1, "So___x_4"),
        (2, "__?1___"),
        (4, "x_5____Z"),
    ]


@pytest.mark.parametrize("board", [BOARD, UNNUMBERED])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\ndann:\n", " dann: "])
def test_two_boards_stay_two(board, between):
    assert boards(read_text(board + between + board)) == [(0, MARKS)] * 2


def test_two_double_spaced_boards_without_numbers_stay_two():
    board = "\n\n".join(reversed(UNNUMBERED.splitlines()))

    assert boards(read_text(f"{board}\n\n\n\n{board}")) == [(0, MARKS[::-1])] * 2


@pytest.mark.parametrize(
    "chat",
    [
        "Anna | Bernd | Clara\nrot | grün | blau",
        "| Name | Züge | Siege |\n|---|---|---|\n| Anna | 3 | 1 |\n| Bernd | 4 | 2 |",
        "| 1 | 2 | 3 | 4 |\n| 2 | 4 | 1 | 3 |\n| 5 | 5 | 1 | 2 |",
        "| Anna | x | | | x | |\n| Bernd | | x | | | |\n| Clara | | | | x | |",
        "|x|_|o|\n|_|x|_|\n|o|_|x|",
        "| S | M | L | XL |\n| 1 | 2 | 3 | 4 |",
        "cat x | sort | uniq -c || true",
        "Bei |_|x|_| wird es eng,\nund bei |_|_|x|_| auch.",
        "____________________\n1 2 3 4 5\n____________________",
        " |_|_|_|_|\n |_|_|_|_|",
    ],
)
def test_tables_and_chat_with_bars_are_no_boards(chat):
    proposal = read_text(chat)

    assert (proposal.boards, proposal.has_garbled_board, proposal.has_chat) == ((), False, True)


@pytest.mark.parametrize(
    "text", [f"{LINES[0]} so?", "\n".join(["#_#_#x#_#_#_#_#_#_#_#_#_#_#_#_#_#_#_#_#_#"] * 5)]
)
def test_what_is_meant_as_a_board_but_is_none_is_debris(text):
    proposal = read_text(text)

    assert (proposal.boards, proposal.has_garbled_board) == ((), True)


@pytest.mark.parametrize("free", ["_", "", "&nbsp;"])
def test_a_board_may_be_a_table(free):
    rows = (
        f"<tr>\n<th>{number}</th>" + "".join(f"<td><p>{mark}</p></td>\n" for mark in row)
        for number, row in enumerate(MARKS, 1)
    )

    proposal = read_html(
        f"<table><tr><td><table>{''.join(rows).replace('_', free)}</table></table>"
    )

    assert boards(proposal) == [(0, MARKS)]


def test_a_list_gives_its_numbers_to_the_rows():
    page = '<ol start="2"><li>|<em>|x|</em>|<em>|1|</em>|<em>|</em>|</li><li>' + LINES[2][4:]

    (copy,) = read_html(page).boards

    assert [(row.number, row.marks) for row in copy.rows] == [(2, MARKS[1]), (3, MARKS[2])]


def test_a_bbcode_list_or_table_holds_a_board():
    items = "".join(f"[*]{line}" for line in UNNUMBERED.splitlines())
    cells = "".join("[tr]" + "".join(f"[td]{m}[/td]" for m in row) + "[/tr]" for row in MARKS)

    proposal = read_as("bbcode", f"[list=1]{items}[/list][table]{cells}[/table]")

    assert boards(proposal) == [(0, MARKS)] * 2


@pytest.mark.parametrize(
    ("typed", "image"),
    [
        ("|x|", '<img class="smilies" src="icon_mad.gif" alt="|x|">'),
        ("|x|", '<img class="smilie smilie_9" src="angry.png" alt="Angry">'),
        ("x", '<img class="emoji" src="x.png" alt=":x:" width="20" height="20">'),
        ("o", '<img src="images/smilies/icon_e_surprised.gif" alt=":o">'),
        ("o", '<img src="images/smilies/shocked.png" alt="Shocked">'),
    ],
)
def test_smilies_give_back_what_they_replaced(typed, image):
    proposal = read_html("<br>".join(line.replace(typed, image) for line in LINES))

    assert boards(proposal) == [(0, MARKS)]
    assert not proposal.has_picture


@pytest.mark.parametrize(
    "pasted",
    [
        BOARD,
        f"Wer <mag> darf:\n```text\n{BOARD}\n```",
        f"[code]{BOARD}[/code]",
        f"<pre>{BOARD}</pre>",
        "<div>" + "</div><div>".join(LINES) + "</div>",
    ],
)
def test_a_paste_may_be_in_any_markup(pasted):
    assert boards(read_pasted(pasted)) == [(0, MARKS)]


@pytest.mark.parametrize("smiley", [":mad:", '<img src="/17.gif" title="|x|">'])
def test_a_smiley_is_known_by_its_name_or_title(smiley):
    assert boards(read_html("<br>".join(LINES).replace("|x|", smiley))) == [(0, MARKS)]


@pytest.mark.parametrize(
    "saved", [f"Feld 2\r\n--\r\n{BOARD}", BOARD.replace("|o|", "|\x1b[1;31mo\x1b[0m|")]
)
def test_a_file_may_hold_dashes_and_a_terminals_colours(saved):
    assert boards(read_pasted(saved)) == [(0, MARKS)]


def drawn_with(cell, between=""):
    return "\n".join(between.join(map(cell, marks)) for marks in WIDE)


WIDE = [marks + "___" for marks in MARKS]
EMOJI = {"_": "🌿", "x": "🦊", "o": "🐭"}


@pytest.mark.parametrize("markup", ["text", "bbcode", "markdown"])
@pytest.mark.parametrize(
    "text",
    [
        drawn_with(lambda mark: EMOJI.get(mark, mark + "\ufe0f\u20e3" * mark.isdigit())),
        drawn_with(lambda mark: EMOJI.get(mark, mark), "|"),
        drawn_with(lambda mark: f"[{mark.replace('_', ' ')}]"),
        drawn_with(lambda mark: f"({mark})", " "),
        drawn_with(lambda mark: mark.replace("_", ".")),
        drawn_with(lambda mark: mark.replace("_", "#"), " "),
        "| |"
        + " |" * 11
        + "\n"
        + "|:-:" * 12
        + "|\n"
        + "\n".join(f"| {n} | {' | '.join(marks)} |" for n, marks in enumerate(WIDE, 1)),
        "Gruß\n-- \n" + drawn_with(str, "|"),
    ],
)
def test_a_board_may_be_drawn_in_other_ways(markup, text):
    assert boards(read_as(markup, text)) == [(0, WIDE)]


@pytest.mark.parametrize("cell", ["o/1", "1/o", "o+1", "1(o)"])
def test_an_o_and_a_waypoint_may_share_a_cell(cell):
    assert read_text(BOARD.replace("|1|", f"|{cell}|")).boards[0].rows[1].marks == "_x__o___"


@pytest.mark.parametrize(
    ("markup", "struck"),
    [
        ("bbcode", "[S]{}[/S]"),
        ("markdown", "~~{}~~"),
        ("html", "<pre><strike>{}</strike></pre>"),
        ("html", '<pre style="text-decoration: line-through">{}</pre>'),
    ],
)
def test_struck_boards_and_words_are_not_read(markup, struck):
    for text in BOARD, "!hoch":
        content = read_as(markup, f"{struck.format(text)}\n!links")

        assert (content.boards, [word.direction.name for word in content.words]) == ((), ["LEFT"])


@pytest.mark.parametrize(
    ("markup", "spoiler"),
    [
        ("html", '<div class="spoil"><b>Zeigen</b><pre style="display:none">{}</pre></div>'),
        ("html", '<input type="button" value="Zeigen"><pre style="display:none">{}</pre>'),
        ("html", "<details><summary>Zug</summary><pre>{}</pre></details>"),
        ("bbcode", "[hide]{}[/hide]"),
    ],
)
def test_a_spoiler_is_read(markup, spoiler):
    assert boards(read_as(markup, spoiler.format(BOARD))) == [(0, MARKS)]


@pytest.mark.parametrize("bar", ["\t", ";", ",", ", "])
def test_a_spreadsheet_may_leave_its_free_cells_empty(bar):
    rows = ["S_____x_", "_1_2_3_x", "x_______", "__x_4_5Z"]
    (typed,) = read_text("\n".join(bar.join(row).replace("_", "") for row in rows)).boards

    assert [row.marks for row in typed.rows] == rows


def test_a_letter_may_stand_for_some_of_the_bars():
    (typed,) = read_text("01. |SIoIo|_|_|x|\n02. |x|1|2l3|5|Z|").boards

    assert [row.marks for row in typed.rows] == ["Soo__x", "x1235Z"]
