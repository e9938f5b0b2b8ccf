"""Asking the maintainer, for `referee init`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from referee.errors import UsageError

Keys = dict[str, "str | int | list[str] | Keys"]
"""The answers, as a table of the configuration file."""


def is_interactive() -> bool:
    return sys.stdin.isatty()


def confirm(question: str, *, default: bool) -> bool:
    """Without a terminal it takes the default."""
    with _answer_needed():
        return typer.confirm(question, default) if is_interactive() else default


def ask(question: str, default: str | None = None) -> str:
    """Without a terminal it reads a line too."""
    with _answer_needed():
        answer = str(typer.prompt(question, default, show_default=bool(default)))
    return answer.strip() or default or ""


@contextmanager
def _answer_needed() -> Iterator[None]:
    try:
        yield
    except typer.Abort:
        raise UsageError("\nNothing was written, since a question was not answered.") from None
