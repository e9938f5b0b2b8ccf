"""Errors that carry their remedy, for `referee doctor`."""

from collections.abc import Callable
from typing import TypeVar

from referee.errors import Finding
from referee.printable import printable

_Error = TypeVar("_Error", bound=Exception)


def with_remedy(error: _Error, remedy: str) -> _Error:
    error.add_note(remedy)
    return error


def server_text(text: str) -> str:
    """A server's words, made fit for a log."""
    return " ".join(printable(text[:1000]).split())[:300].rstrip(".")


def attempt(subject: str, action: Callable[[], object], *expected: type[Exception]) -> Finding:
    try:
        action()
    except expected as error:
        return Finding(subject, str(error), " ".join(getattr(error, "__notes__", ())) or None)
    return Finding(subject)
