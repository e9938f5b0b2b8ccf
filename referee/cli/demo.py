"""`referee demo`"""

import signal
from importlib.util import find_spec
from typing import Annotated

import typer

from referee.errors import UsageError


def demo(
    play: Annotated[
        bool,
        typer.Option("--play", help="Keep running, so that you can play and look at the pages."),
    ] = False,
) -> None:
    """Watch scripted players and the real worker, on mail and forum servers of its own."""
    if not (find_spec("pymap") and find_spec("aiosmtpd")):
        raise UsageError("The demo needs this package's extra `demo`: pip install '.[demo]'")
    from referee.demo.run import run_demo

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if not run_demo(play=play):
        raise typer.Exit(1)
