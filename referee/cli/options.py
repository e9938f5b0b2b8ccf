"""Options that several commands share."""

import getpass
import os
from pathlib import Path
from typing import Annotated

import typer

from referee.errors import UsageError
from referee.game import Danger
from referee.languages import Language
from referee.printable import printable


def default_config() -> Path:
    return Path(os.environ.get("REFEREE_CONFIG") or "referee.toml")


ConfigOption = Annotated[
    Path,
    typer.Option(
        "--config",
        metavar="FILE",
        help="The configuration, in TOML.",
        default_factory=default_config,
        show_default="$REFEREE_CONFIG, else referee.toml",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
DangerOption = Annotated[
    Danger, typer.Option(help="What an x makes deadly: eight cells, four, or only its own.")
]
LanguageOption = Annotated[Language, typer.Option(help="The language of what players read.")]
ThreadArgument = Annotated[
    int, typer.Argument(metavar="THREAD", help="Its number, from `referee status`.")
]
ByOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Who did it, for the record and the players.",
        show_default="login name",
    ),
]


def maintainer_name(by: str | None) -> str:
    try:
        return printable(by or "").strip() or getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        raise UsageError("Say who you are with --by NAME.") from None
