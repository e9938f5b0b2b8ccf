"""`referee undo`, `end`, `position`, `pause`, `resume` and `relocate`"""

import re
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from referee.admin.context import opened
from referee.admin.status import state_of
from referee.channels.kinds import thread_location
from referee.cli.boards import last_board
from referee.cli.options import ByOption, ConfigOption, ThreadArgument, maintainer_name
from referee.cli.terminal import draw, say
from referee.errors import UsageError
from referee.game import Cell
from referee.judging import moderation
from referee.judging.judgement import Judgement
from referee.judging.moderation import Moderation
from referee.threads.state import Rules, ThreadState
from referee.worker import location

_CELL = re.compile(r"\W*(\d{1,3})\s*[,;/ ]\s*(\d{1,3})\W*")
_OTHER_LAYOUT = "This is not the running game's layout: mend the file, or `referee end` that game."


def undo(thread: ThreadArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Take back a thread's last step, even one that ended the game."""
    _intervene(config, thread, moderation.undo, by)


def end(thread: ThreadArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Call off a thread's game, so that anybody may bring a new board."""
    _intervene(config, thread, moderation.end, by)


def pause(thread: ThreadArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Let no step count in a thread until it is resumed.

    Whoever posts a step meanwhile is asked to send it again later.
    """
    _intervene(config, thread, moderation.pause, by)


def resume(thread: ThreadArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Let a paused thread play on."""
    _intervene(config, thread, moderation.resume, by)


def position(
    thread: ThreadArgument,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A file with the board; - is standard input.")
    ],
    config: ConfigOption,
    mouse: Annotated[
        str | None,
        typer.Option(
            metavar="ROW,COLUMN", help="Where the mouse stands, if the trail leaves it open."
        ),
    ] = None,
    by: ByOption = None,
) -> None:
    """Make a board with its trail the thread's position.

    Copy the board from the thread into a file, with an o on each walked cell.
    Another layout begins a new game, unless one is running: end that first.

    Example: referee position 3 board.txt --mouse 4,12 --config referee.toml
    """
    cell = None if mouse is None else _cell(mouse)
    if not (typed := last_board(file)):
        raise UsageError(f"{file} holds no readable board; a row looks like |S|o|_|x|.")

    def set_it(state: ThreadState, now: datetime, rules: Rules) -> Judgement:
        judgement = moderation.set_position(state, typed, cell, now, rules)
        running = None if state.unclear else state.running_game
        # No slip in a file is to cost the players their game.
        if running and (game := judgement.thread.game) and game.number != running.number:
            raise moderation.NotPossibleError(_OTHER_LAYOUT)
        return judgement

    _intervene(config, thread, set_it, by)


def relocate(
    feed: Annotated[str, typer.Argument(metavar="FEED", help="The feed's name.")],
    config: ConfigOption,
    moved: Annotated[
        bool, typer.Option("--moved", help="The forum has moved, with its posts and members.")
    ] = False,
    new_thread: Annotated[
        bool, typer.Option("--new-thread", help="The game continues in a new thread.")
    ] = False,
) -> None:
    """Let a forum feed go on after its url was changed. The game and the scores stay."""
    if moved == new_thread:
        raise UsageError("Give either --moved or --new-thread.")
    with opened(config) as admin:
        place = thread_location(admin.settings.feed(feed))
        location.relocate(admin.feed(feed), place, new_thread=new_thread)
    say(f"Feed {feed} goes on at its new address in the worker's next round.")


def _cell(text: str) -> Cell:
    if not (numbers := _CELL.fullmatch(text)):
        raise UsageError(f"--mouse takes a row and a column, such as 4,12, not {text!r}.")
    return Cell(int(numbers[1]), int(numbers[2]))


def _intervene(config: Path, number: int, how: Moderation, by: str | None) -> None:
    with opened(config) as admin:
        thread = admin.moderate(number, how, maintainer_name(by))
    state = state_of(thread) + (", cannot be won" if thread.winnable is False else "")
    say(f"Thread {number}: ", (state, "bold"), ". The worker tells the players in its next round.")
    if game := thread.game:
        row, column = game.position.mouse
        say(f"Game {game.number}, step {game.moment.step}, mouse at {row},{column}:")
        Console(soft_wrap=True).print(draw(game.position))
