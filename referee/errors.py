"""What the command line tells a maintainer about a fault."""

from dataclasses import dataclass


class UsageError(Exception):
    """A wrong argument, file or setting. The message is one sentence that names it."""


@dataclass(frozen=True)
class Finding:
    """One thing that `referee doctor` tried."""

    subject: str
    problem: str | None = None
    remedy: str | None = None
    unchecked: str | None = None
    """Why it could not be tried. That is no problem."""
    details: tuple[str, ...] = ()
    """Lines for the maintainer to look at."""
