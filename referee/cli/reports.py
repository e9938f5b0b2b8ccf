"""`referee log` and `export`"""

import json
import sys
from typing import Annotated

import typer

from referee.admin.context import opened
from referee.admin.export import export as export_game
from referee.cli.options import ConfigOption, JsonOption, ThreadArgument
from referee.cli.rulings import print_rulings
from referee.store import rulings


def log(config: ConfigOption, as_json: JsonOption = False) -> None:
    """Print every stored ruling, oldest first."""
    with opened(config) as admin, admin.database.session() as db:
        print_rulings(rulings.log(db), as_json=as_json, stored=True)


def export(
    thread: ThreadArgument,
    config: ConfigOption,
    game: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Its number in the thread.", show_default="latest"),
    ] = None,
    _: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a game as JSON Lines for `referee replay`, without addresses or chat."""
    with opened(config) as admin:
        exported = export_game(admin, thread, game)
    for post in exported.posts:
        print(json.dumps(post))
    for note in exported.notes:
        print(note, file=sys.stderr)
