"""`referee check` and `new`, and reading a board from a file that somebody saved."""

import json
import secrets
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from referee.cli.options import DangerOption, JsonOption, LanguageOption
from referee.cli.terminal import draw
from referee.errors import UsageError
from referee.game import Board, Danger, Position
from referee.game.form import TooLarge
from referee.judging import assess
from referee.judging.assessment import Assessment
from referee.languages import DEFAULT_LANGUAGE
from referee.printable import printable
from referee.reading import read_pasted
from referee.reading.content import TypedBoard
from referee.reading.encoding import decode
from referee.replies import Writer
from referee.replies.reasons import marked_cells
from referee.solving import Difficulty, Size, new_board

_MANY_FILES = 10

_MAX_MEGABYTES = 10


class _Result(NamedTuple):
    file: str
    assessment: Assessment
    problems: list[str]
    why: str | None = None
    changes: Sequence[str] = ()


def check(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE", help="Files with a board; - is standard input."),
    ],
    as_json: JsonOption = False,
    no_repair: Annotated[
        bool, typer.Option("--no-repair", help="Spare the search for a winnable board.")
    ] = False,
    danger: DangerOption = Danger.AROUND,
    language: LanguageOption = DEFAULT_LANGUAGE,
) -> None:
    """Judge the last board in each file as a new one: its route, or the reason and a repair.

    Exits with 1 if a board is invalid, unwinnable or undecided, and with 2 if a file can't be read.
    """
    writer, console, status = Writer(language), Console(soft_wrap=True), 0
    for file in _with_progress(files):
        try:
            typed = last_board(file)
        except UsageError as error:
            print(printable(str(error)), file=sys.stderr)
            status = 2
            continue
        if typed:
            found = assess(typed.board, danger, with_repair=not no_repair, typed=typed.unknown)
            result = _worded(file, found, writer)
        else:
            result = _Result(file, Assessment(Board(())), [writer.line("no_board")])
        if as_json:
            print(_json(result), flush=True)
        else:
            console.print(*_for_people(result, danger), "", sep="\n")
        status = max(status, 0 if result.assessment.winnable else 1)
    raise typer.Exit(status)


def _with_progress(files: Sequence[str]) -> Iterator[str]:
    """A bar on a terminal that the results don't scroll over, else a line for each tenth."""
    errors = Console(stderr=True)
    if len(files) < _MANY_FILES:
        yield from files
    elif errors.is_terminal and not sys.stdout.isatty():
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as progress:
            yield from progress.track(files, description="Checking")
    else:
        for done, file in enumerate(files, 1):
            yield file
            if done * 10 // len(files) > (done - 1) * 10 // len(files):
                print(f"Checked {done} of {len(files)} files.", file=sys.stderr)


def _worded(file: str, assessment: Assessment, writer: Writer) -> _Result:
    why = writer.why(assessment.obstacle) if assessment.obstacle else None
    changes = writer.changes(assessment.repair) if assessment.repair else ()
    return _Result(file, assessment, writer.problems(assessment), why, changes)


def _json(result: _Result) -> str:
    repair = result.assessment.repair
    return json.dumps(
        {
            "file": result.file,
            "valid": not result.problems,
            "problems": result.problems,
            "winnable": result.assessment.winnable,
            "route": result.assessment.route,
            "why": result.why,
            "repair": str(repair.board) if repair else None,
        }
    )


def _for_people(result: _Result, danger: Danger) -> Iterator[Text]:
    found = result.assessment
    yield Text.assemble((printable(result.file), "bold"), ": ", _verdict(result))
    yield from map(Text, [result.why] if result.why else result.problems)
    if found.board.rows and not any(isinstance(fault, TooLarge) for fault in found.faults):
        position = Position(found.board, danger)
        yield draw(position, route=found.route or (), marked=marked_cells(found))
    if found.repair:
        yield Text("\nrepair:", "bold")
        yield from map(Text, result.changes)
        moved = [change.target for change in found.repair.changes if change.target]
        yield draw(Position(found.repair.board, danger), marked=moved)


def _verdict(result: _Result) -> Text:
    if result.problems:
        return Text("invalid", "bold red")
    if route := result.assessment.route:
        return Text(f"winnable, here in {len(route) - 1} steps", "bold green")
    if result.assessment.winnable is None:
        return Text("undecided, too hard for the solver's budget", "bold yellow")
    return Text("unwinnable", "bold red")


def new(
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same boards.")
    ] = None,
    difficulty: Annotated[
        Difficulty, typer.Option(help="How long the route is, and how easy to spoil.")
    ] = Difficulty.NORMAL,
    size: Annotated[
        Size, typer.Option(help="A small board takes about 25 steps, a normal one 50 to 110.")
    ] = Size.NORMAL,
    count: Annotated[int, typer.Option(metavar="N", min=1, help="How many boards.")] = 1,
    danger: DangerOption = Danger.AROUND,
    language: LanguageOption = DEFAULT_LANGUAGE,  # Accepted, though a board has no words.
) -> None:
    """Print valid, winnable boards, ready to be posted."""
    if seed is None:
        seed = secrets.randbits(64)
    console = Console(soft_wrap=True)
    for number in range(count):
        if number:
            console.print()
        board = new_board(f"{seed}/{number}", difficulty, danger, size)
        console.print(draw(Position(board, danger)))


def last_board(file: str) -> TypedBoard | None:
    """`-` is standard input."""
    limit = _MAX_MEGABYTES * 1_000_000
    try:
        if file == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(limit + 1)
    except IsADirectoryError:
        raise UsageError(f"{file} is a folder: name the files in it.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > limit:
        raise UsageError(f"{file} is over the limit of {_MAX_MEGABYTES} MB.")
    content = read_pasted(decode(data))
    if content.too_large:
        raise UsageError(f"{file} has too many lines, cells or tags: save the board by itself.")
    return content.boards[-1] if content.boards else None
