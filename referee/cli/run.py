"""`referee run` and `web`"""

import signal
from contextlib import closing
from threading import Event
from typing import Annotated

import typer

from referee.admin.dry_run import dry_run
from referee.cli.options import ConfigOption
from referee.cli.rulings import print_rulings
from referee.cli.terminal import counted, quote, say
from referee.settings.loading import Settings, load
from referee.store.database import Database
from referee.worker.logs import set_up_logging
from referee.worker.schedule import Worker


def run(
    config: ConfigOption,
    once: Annotated[
        bool,
        typer.Option("--once", help="Poll every feed once, send what is due, and exit."),
    ] = False,
    dry: Annotated[
        bool,
        typer.Option("--dry-run", help="Poll once, print what would be sent, and change nothing."),
    ] = False,
) -> None:
    """Poll the configured feeds, judge their posts and send the replies.

    SIGTERM or Ctrl-C ends it after the post in hand. With --once it exits 1 if a feed failed.
    """
    settings = load(config)
    set_up_logging(settings.log_format)
    if dry:
        raise typer.Exit(0 if _dry_run(settings) else 1)
    with closing(Worker(settings)) as worker:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: worker.stop.set())
        if once:
            raise typer.Exit(0 if worker.run_once() else 1)
        if not settings.web:
            worker.run()
            return
        from referee.web import serving  # FastAPI is slow to load, and large.

        with serving(settings, worker.database):
            worker.run()


def _dry_run(settings: Settings) -> bool:
    """False if a feed failed."""
    all_worked = True
    for feed, worked, rulings, replies in dry_run(settings):
        summary = f"{counted(len(rulings), 'ruling')}, {counted(len(replies), 'reply', 'replies')}"
        say((f"{feed}: {summary}", "bold"), ("" if worked else ", and the feed failed", "red"))
        print_rulings(rulings, as_json=False, stored=False)
        for reply in replies:
            to = f"send to {reply.recipient}: {reply.subject}" if reply.recipient else "post"
            say((f"Would {to}", "bold"))
            quote(reply.bodies[0].content)
        all_worked &= worked
    say("This was a dry run: nothing was sent or stored.")
    return all_worked


def web(
    config: ConfigOption,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="In place of the configured port, or of 8000."),
    ] = None,
) -> None:
    """Serve the games' pages, the board editor, /healthz and /metrics.

    It polls nothing, sends nothing and needs no secrets. SIGTERM or Ctrl-C ends it.
    """
    from referee.web import serving

    settings, stop = load(config), Event()
    set_up_logging(settings.log_format)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    with (
        closing(Database.open(settings.database)) as database,
        serving(settings, database, port) as address,
    ):
        print(f"Serving {address}/", flush=True)
        stop.wait()
