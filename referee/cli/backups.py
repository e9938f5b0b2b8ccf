"""`referee backup` and `restore`"""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import ConfigOption
from referee.cli.terminal import say
from referee.delivery.context import utc_now
from referee.settings.loading import load
from referee.store import backups


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that does not exist yet.")],
    config: ConfigOption,
) -> None:
    """Copy the whole database into one SQLite file, while the worker runs."""
    backups.back_up(load(config).database, file)
    say(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB).")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `referee backup`.")],
    config: ConfigOption,
) -> None:
    """Fill the configured database, which must be empty, from a backup.

    SQLite or PostgreSQL, whichever the backup came from. Stop the workers first.
    The worker judges the posts that have come until now without replying to them.
    """
    settings = load(config)
    backups.restore(file, settings.database, [feed.name for feed in settings.feeds], utc_now())
    say(f"Restored {file}. `referee run --dry-run` shows what the worker would send now.")
