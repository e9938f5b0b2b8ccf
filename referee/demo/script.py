"""The scripted games. Each function returns the rulings that it should have got."""

from itertools import cycle

from selectolax.lexbor import LexborHTMLParser

from referee.demo.forum import rendered
from referee.demo.players import PATIENCE_SECONDS, MailPlayer
from referee.demo.servers import Demo
from referee.game import Board, Cell, Danger, Position
from referee.solving import new_board, solve
from referee.solving.results import Difficulty

# The board that the game's first thread began with. Nobody noticed that it cannot be won.
_OPENING_BOARD = Board(
    (
        "S____x_______4___________",
        "_________________x_______",
        "x_____________________2__",
        "_____x___________________",
        "______________x__________",
        "______1_________________x",
        "_x_______________________",
        "_______x_________________",
        "5___________________x____",
        "____________x_3__________",
        "_x______________________Z",
    )
)
_FORUM_BOARD = Board(
    (
        "S___________x",
        "____________x",
        "x____1__2____",
        "x____________",
        "x____5__4__3_",
        "x___Z________",
    )
)


def forum_history() -> list[tuple[str, str]]:
    trail = (Cell(1, 2), Cell(1, 3), Cell(1, 4))
    return [
        (author, f"```\n{Position(_FORUM_BOARD, trail=trail[:steps])}\n```")
        for steps, author in enumerate(["Dirk", "Emma", "Dirk"], 1)
    ]


def lose_by_mail(demo: Demo, anna: MailPlayer, bernd: MailPlayer) -> list[str]:
    output = demo.output
    output.heading("A game by mail")
    output.say("Anna mails the opening post, with her first step, and puts Bernd on Cc.")
    opening = Position(_OPENING_BOARD, trail=(Cell(1, 2),))
    anna.write(f"Who will join me?\n\n{opening}", new_subject="Mouse game", cc=bernd.address)
    bernd.read()  # Anna's own mail.
    _show_reply(demo, anna, bernd)

    output.say("Bernd answers his invitation with a copy of the board and one more o.")
    bernd.write(bernd.step_to(Cell(1, 3)))
    _show_reply(demo, bernd, anna)

    output.say("Bernd is impatient, and steps again.")
    bernd.write(bernd.step_to(Cell(2, 3)))
    _show_reply(demo, bernd)

    output.say("Anna is on her phone, and just writes: !right")
    anna.write("!right")
    _show_reply(demo, anna, bernd)

    output.say("Bernd overlooks the cat.")
    bernd.write(bernd.step_to(Cell(1, 5)))
    _show_reply(demo, bernd, anna)
    return ["started", "moved", "moved", "refused out_of_turn", "moved", "lost danger"]


def win_by_mail(demo: Demo, anna: MailPlayer, bernd: MailPlayer) -> list[str]:
    output = demo.output
    output.heading("A new board, and a win")
    output.say("Anna posts a new board, and the referee proves that it can be won.")
    board = new_board(1, Difficulty.EASY, Danger.AROUND)
    anna.write(f"Second try:\n\n{board}")
    _show_reply(demo, anna, bernd)

    output.say("They take turns. Here is the first line of each reply.")
    _, *way, goal = solve(Position(board)).route or ()
    turns = cycle([(bernd, anna), (anna, bernd)])
    for cell, (mover, other) in zip(way, turns, strict=False):
        mover.write(mover.step_to(cell))
        output.note(mover.read().partition("\n")[0])
        other.read()
    mover, other = next(turns)
    output.say(f"{mover.name} makes the last step.")
    mover.write(mover.step_to(goal))
    _show_reply(demo, mover, other)
    return ["started", *["moved"] * len(way), "won"]


def play_in_the_forum(demo: Demo) -> list[str]:
    output = demo.output
    output.heading("A German forum thread")
    output.say("Dirk and Emma had begun without the referee. It found the mouse, and posted once.")
    _show_post(demo)
    output.say(
        "Emma writes !runter, and so does Fritz before the next poll. One post answers both."
    )
    demo.forum.add(("Emma", "!runter"), ("Fritz", "!runter"))
    _show_post(demo)
    return ["started", "moved", "moved", "moved", "moved", "refused stale_board"]


def _show_reply(demo: Demo, author: MailPlayer, *others: MailPlayer) -> None:
    demo.output.reply(author.read())
    for other in others:
        other.read()
    demo.output.pause()


def _show_post(demo: Demo) -> None:
    page = LexborHTMLParser(rendered(demo.forum.replies.get(timeout=PATIENCE_SECONDS)))
    demo.output.reply("\n\n".join(block.text() for block in page.css("p, li, pre")))
    demo.output.pause()
