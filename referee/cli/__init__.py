"""The `referee` command. A subcommand's module is imported only when it is used."""

import ast
import sys
from importlib import import_module
from importlib.metadata import version
from importlib.resources import files
from io import TextIOWrapper
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee.errors import UsageError

# As `--help` shows them: "command" or "module.command". The module has a function of the
# command's name, or a Typer called `app`.
_COMMANDS = {
    "Try it": ("demo", "boards.check", "boards.new", "rulings.replay"),
    "Set up and run": ("init", "authorize", "doctor", "run", "run.web"),
    "See what happened": (
        "status",
        "reports.log",
        "explain",
        "outbox",
        "aside",
        "reports.export",
    ),
    "Step into a game": (
        "threads.undo",
        "threads.end",
        "threads.position",
        "threads.pause",
        "threads.resume",
        "threads.relocate",
    ),
    "Players": (
        "players.block",
        "players.unblock",
        "players.join",
        "players.unjoin",
        "players.forget",
    ),
    "Backups": ("backups.backup", "backups.restore"),
}
_MODULES = {
    entry.rpartition(".")[2]: entry.partition(".")[0]
    for entries in _COMMANDS.values()
    for entry in entries
}


class _LazyGroup(TyperGroup):
    """Spares `referee check` the second that the database and web libraries take to load."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"referee.cli.{_MODULES[cmd_name]}")
        if not (subcommands := getattr(module, "app", None)):
            subcommands = typer.Typer(add_completion=False)
            subcommands.command()(getattr(module, cmd_name))
        subcommands.rich_markup_mode = None
        return typer.main.get_command(subcommands)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, entries in _COMMANDS.items():
            names = [entry.rpartition(".")[2] for entry in entries]
            with formatter.section(heading):
                formatter.write_dl([(name, _summary(name)) for name in names])


def _summary(command: str) -> str:
    """The start of the docstring of the command's function or module, read without importing it."""
    module = ast.parse((files(__name__) / f"{_MODULES[command]}.py").read_bytes())
    functions = (n for n in module.body if isinstance(n, ast.FunctionDef) and n.name == command)
    return (ast.get_docstring(next(functions, module)) or "").partition("\n\n")[0]


_app = typer.Typer(
    cls=_LazyGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Typer's rich help writes `<bool>` after every flag.
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("referee"))
        raise typer.Exit


@_app.callback()
def _referee(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Referee the mouse game in mail and forum threads."""


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # A terminal may know no umlauts.
        sys.stdout.reconfigure(errors="replace")
    try:
        _app(prog_name="referee")
    except UsageError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
