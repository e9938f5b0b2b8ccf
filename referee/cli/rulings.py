"""`referee replay`, and printing rulings as it and `log` do."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from referee.channels.saved import files
from referee.cli.options import DangerOption, JsonOption, LanguageOption
from referee.cli.terminal import draw
from referee.game import Danger
from referee.judging.rulings import Verdict
from referee.languages import DEFAULT_LANGUAGE
from referee.printable import printable
from referee.store.tables import StoredRuling
from referee.worker import replay as replaying

_JSON_KEYS = ("author", "verdict", "reason", "mouse", "winnable", "text")
_STYLES = {
    Verdict.STARTED: "bold cyan",
    Verdict.MOVED: "green",
    Verdict.WON: "bold green",
    Verdict.LOST: "bold red",
    Verdict.REFUSED: "yellow",
    Verdict.IGNORED: "dim",
}


def print_rulings(entries: Iterable[StoredRuling], *, as_json: bool, stored: bool) -> None:
    """For people: a line for each ruling, and the board where a game or the list ends."""
    if as_json:
        keys = (*_JSON_KEYS, "feed") if stored else _JSON_KEYS
        for entry in entries:
            print(json.dumps({"post": entry.post_key} | {key: getattr(entry, key) for key in keys}))
        return
    console, running = Console(soft_wrap=True), None
    for entry in entries:
        console.print(_line(entry, stored=stored))
        if game := entry.game:
            running = game if game.running else None
            if not running:
                console.print(draw(game.position))
    if running:
        console.print(draw(running.position))


def _line(entry: StoredRuling, *, stored: bool) -> Text:
    ruling = f"{entry.verdict} {entry.reason or ''}"
    mouse = "{},{}".format(*entry.mouse) if entry.mouse else "-"
    origin = f"{entry.id:>5} {entry.at:%Y-%m-%d %H:%M} {entry.feed}/{entry.thread_id or '-'} "
    return Text.assemble(
        (origin if stored else "", "dim"),
        (f"{ruling:<25}", _STYLES.get(entry.verdict, "")),
        f"{mouse:<6}",
        printable(f"{entry.author or '-':<12} "),
        (printable(entry.post_key or ""), "dim"),
    )


def replay(
    path: Annotated[
        Path,
        typer.Argument(
            help="An mbox, a folder of .eml files, a saved page or feed, or JSON Lines."
        ),
    ],
    as_json: JsonOption = False,
    referee: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The referee's own account, if the file has its replies."
        ),
    ] = None,
    danger: DangerOption = Danger.AROUND,
    language: LanguageOption = DEFAULT_LANGUAGE,
) -> None:
    """Judge a saved thread from its first post, and send nothing."""
    thread = files.load(path, referee)
    entries = replaying.replay(
        thread, danger, language, holds_replies=bool(referee), referee=referee
    )
    print_rulings(entries, as_json=as_json, stored=False)
