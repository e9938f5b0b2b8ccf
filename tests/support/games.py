"""The boards that these tests play on, and short ways to get a game to some point."""

from textwrap import dedent

from referee.game import Direction
from tests.support.played_thread import PlayedThread


def drawn(text):
    return dedent(text).strip()


BOARD = drawn("""
    01. |S|_|_|_|_|_|_|_|_|_|_|x|
    02. |_|_|_|_|_|_|_|_|_|_|x|_|
    03. |_|_|1|_|_|_|2|_|_|_|_|x|
    04. |_|_|_|_|_|_|_|_|_|_|x|_|
    05. |x|_|_|_|_|_|_|3|_|_|_|_|
    06. |_|x|_|_|4|_|_|_|_|_|_|_|
    07. |x|_|_|_|_|5|_|_|Z|_|_|_|
""")
TO_THE_GOAL = "RRDDRRRRRDDLLLDDRRRR"
TO_A_CAT = "DDD"
INTO_A_TRAP = "RDDLU"
INTO_A_DEAD_END = "RRRDDD"

OTHER_BOARD = drawn("""
    01. |S|_|_|_|_|_|_|_|_|x|_|_|
    02. |_|_|_|1|_|_|_|_|_|_|_|x|
    03. |_|_|_|_|_|2|_|_|_|_|x|_|
    04. |x|_|_|_|_|_|3|_|_|_|_|_|
    05. |_|x|_|_|_|_|_|4|_|_|_|_|
    06. |x|_|_|_|_|_|_|_|5|_|_|_|
    07. |_|_|x|_|_|_|_|_|_|_|_|Z|
""")

# Waypoint 5 stands beside a cat.
UNWINNABLE_BOARD = drawn("""
    01. |S|_|_|_|_|_|_|_|x|_|_|_|
    02. |_|_|_|_|1|_|_|_|_|x|_|_|
    03. |_|_|_|_|_|_|_|_|_|x|_|_|
    04. |_|_|_|_|_|2|_|_|_|_|_|x|
    05. |_|_|x|_|_|_|3|_|_|_|_|_|
    06. |_|_|x|5|_|_|_|4|_|_|_|_|
    07. |_|x|_|_|_|_|_|_|_|_|Z|_|
""")

_DIRECTIONS = {direction.name[0]: direction for direction in Direction}


def playing(steps="", board=BOARD, **options):
    """Post p1 brings the board. Anna makes the odd steps and Bernd the even ones."""
    played = PlayedThread(**options)
    assert played.post("anna", board).startswith("started")
    walk(played, steps)
    return played


def walk(played, steps, *, follow=False):
    for letter in steps:
        player = "bernd" if played.game.moment.step % 2 else "anna"
        post = played.follow if follow else played.post
        ruled = post(player, played.board(played.mouse.towards(_DIRECTIONS[letter])))
        assert ruled.startswith(("moved", "won", "lost")), ruled


def with_rows(board, *rows):
    """The board with each of these rows in place of the one that has its number."""
    changed = {row[:2]: row for row in rows}
    return "\n".join(changed.get(line[:2], line) for line in board.splitlines())


def with_o(board, *cells):
    rows = [line.split("|") for line in board.splitlines()]
    for row, column in cells:
        rows[row - 1][column] = "o"
    return "\n".join(map("|".join, rows))


def reddened(board, *cells):
    """As BBCode."""
    rows = [line.split("|") for line in board.splitlines()]
    for row, column in cells:
        rows[row - 1][column] = f"[color=red]{rows[row - 1][column]}[/color]"
    return "\n".join(map("|".join, rows))


def without_rows(board, *numbers):
    return "\n".join(line for line in board.splitlines() if int(line[:2]) not in numbers)


def unnumbered(board):
    return "\n".join(line[4:] for line in board.splitlines())


def quoted(text):
    return "\n".join(f"> {line}" for line in text.splitlines())
