import pytest

from tests.reading.posts import BOARD, MARKS, boards, read_as, read_html, red_cells, with_breaks

WAYPOINT = {(2, 5)}


def coloured(spelling, head=""):
    proposal = read_html(head + with_breaks(BOARD).replace("|1|", spelling))
    assert boards(proposal) == [(0, MARKS)]
    return red_cells(proposal)


@pytest.mark.parametrize(
    "colour",
    [
        *("red", "RED", "#f00", "#FF0000", "ff0000", "#BF0000", "#e74c3c", "rot", "crimson"),
        *("darkred", "orangered", "rgb(255, 0, 0)", "rgb(200 38 19)", "rgba(255,0,0,.9)"),
        *("hsl(0, 75%, 60%)", "red !important"),
    ],
)
def test_red_in_any_spelling_or_nearby_shade(colour):
    assert coloured(f'|<span style="font-weight:bold; COLOR: {colour}">1</span>|') == WAYPOINT


@pytest.mark.parametrize(
    "colour",
    ["black", "#000", "blue", "orange", "pink", "#310000", "transparent", "windowtext", "rgb(", ""],
)
def test_other_colours_are_not_red(colour):
    assert coloured(f'|<span style="color:{colour}">1</span>|') == set()


@pytest.mark.parametrize(
    "spelling",
    [
        '|<font color="red"><b><u>1</u></b></font>|',
        '<b><font color="red">|1|</font></b>',
        '|<font color="red">1|</font>',
        '|<span style="background-color:#f00">1</span>|',
        '|<span class="text-red">1</span>|',
        "|<mark>1</mark>|",
        "|<del>1</del>|",
        "|[color=red]1[/color]|",
        "|[COLOR=&quot;#FF0000&quot;][B]1[/B][/COLOR]|",
        "|[color=red]1|",
        "|&lt;font color=red&gt;1&lt;/font&gt;|",
        '|<font color="red"><font face="Arial">1</font></font><font color="red"></font>|',
    ],
)
def test_red_however_it_is_put_on(spelling):
    assert coloured(spelling) == WAYPOINT


@pytest.mark.parametrize(
    "spelling",
    [
        '|<font color="red"><font color="black">1</font></font>|',
        '|<span style="border-color:red">1</span>|',
        '|<span class="centered">1</span>|',
        "|<ins>1</ins>|",
        "|[color=red][color=blue]1[/color][/color]|",
    ],
)
def test_what_does_not_look_red_is_not(spelling):
    assert coloured(spelling) == set()


@pytest.mark.parametrize("selector", [".Zug", "span.Zug", "p, #mein", "div .Zug"])
def test_a_style_sheet_colours(selector):
    sheet = (
        f"<style><!-- /* x */ @media print {{ b {{ color: red }} }} {selector} {{color:red}} -->"
    )

    assert coloured('|<span class="Zug" id="mein">1</span>|', f"{sheet}</style>") == WAYPOINT


def test_a_red_row_keeps_its_number():
    row = BOARD.splitlines()[1]

    (copy,) = read_as("bbcode", BOARD.replace(row, f"[color=red]{row}[/color]")).boards

    assert (copy.rows[1].number, copy.rows[1].red) == (2, set(range(1, 9)))


@pytest.mark.parametrize("spelling", ["<mark>1</mark>", "~~1~~", '<font color="red">1</font>'])
def test_markdown_marks_without_colour(spelling):
    source = "<pre>\n" + BOARD.replace("|1|", f"|{spelling}|") + "\n</pre>"

    assert red_cells(read_as("markdown", source)) == WAYPOINT
