"""Short ways to read a post and to say what was found."""

from datetime import UTC, datetime

from referee.posts import Author, Body, Markup, Post
from referee.reading import read

BOARD = """\
01. |S|o|_|_|_|x|_|4|
02. |_|x|_|_|1|_|_|_|
03. |_|_|_|2|_|_|x|3|
04. |x|_|5|_|_|_|_|Z|"""
LINES = BOARD.splitlines()
MARKS = ["So___x_4", "_x__1___", "___2__x3", "x_5____Z"]
STEPPED = ["Soo__x_4", *MARKS[1:]]


def post(*bodies, writer="Anna", **fields):
    arrived = datetime(2026, 3, 1, tzinfo=UTC)
    return Post("p1", Author("anna", writer), arrived, bodies, **fields)


def read_bodies(*bodies, language="de", referee=None, site=None, **fields):
    return read(post(*bodies, **fields), language, referee=referee, site=site)


def read_text(content, **options):
    return read_bodies(Body(Markup.TEXT, content), **options)


def read_html(content, **options):
    return read_bodies(Body(Markup.HTML, content), **options)


def read_as(markup, content):
    return read_bodies(Body(Markup(markup), content))


def quoted(text, mark="> "):
    return "\n".join(mark + line for line in text.splitlines())


def with_breaks(text):
    return text.replace("\n", "<br>\n")


def boards(proposal):
    """Each board as its quote depth and its rows."""
    return [
        (copy.quote.depth if copy.quote else 0, [row.marks for row in copy.rows])
        for copy in proposal.boards
    ]


def red_cells(proposal):
    rows = proposal.boards[0].rows
    return {(number, column) for number, row in enumerate(rows, 1) for column in row.red}


def directions(proposal):
    return [word.direction.name.lower() for word in proposal.words]
