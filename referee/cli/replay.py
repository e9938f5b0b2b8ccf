"""`referee replay`"""

from pathlib import Path
from typing import Annotated

import typer

from referee.channels.saved import files
from referee.cli.options import DangerOption, JsonOption, Language, LanguageOption
from referee.cli.rulings import print_rulings
from referee.game import Danger
from referee.worker import replay as replaying


def replay(
    path: Annotated[
        Path,
        typer.Argument(help="An mbox, a folder of .eml files, an RSS or Atom file, or JSON Lines."),
    ],
    as_json: JsonOption = False,
    referee: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The referee's own account, if the file has its replies."
        ),
    ] = None,
    danger: DangerOption = Danger.AROUND,
    language: LanguageOption = Language.DE,
) -> None:
    """Judge a saved thread from its first post, and send nothing."""
    thread = files.load(path, referee)
    entries = replaying.replay(thread, danger, language.value, holds_replies=bool(referee))
    print_rulings(entries, as_json=as_json, stored=False)
