"""List or drop the replies that wait to be sent."""

from typing import Annotated

import typer

from referee.admin import aside
from referee.admin.context import opened
from referee.cli.options import ConfigOption, JsonOption
from referee.cli.terminal import counted, print_list, say
from referee.printable import minute

app = typer.Typer(
    name="outbox",
    help=__doc__,
    no_args_is_help=True,
    add_completion=False,
)


@app.command("list")
def list_all(config: ConfigOption, as_json: JsonOption = False) -> None:
    """List what waits, oldest first, with the server's last answer."""
    with opened(config) as admin, admin.database.session() as db:
        items = aside.waiting(db)
    print_list(items, _print_item, as_json=as_json, if_empty="Nothing waits.")


@app.command()
def drop(
    wanted: Annotated[
        list[str],
        typer.Argument(
            metavar="ID_OR_ADDRESS...",
            help="An id from `referee outbox list`, or an address for all that waits for it.",
        ),
    ],
    config: ConfigOption,
) -> None:
    """Delete waiting replies for good. Their rulings stand."""
    with opened(config) as admin, admin.database.session(locked=True) as db:
        dropped = aside.drop_waiting(db, wanted)
    say(f"Dropped {counted(dropped, 'reply', 'replies')}.")


def _print_item(item: aside.OutboxLine) -> None:
    to = f" to {item.recipient}" if item.recipient else ""
    hold = f", past the {item.hold}" if item.hold else ""
    retry = f", next try {minute(item.retry_at)}" if item.retry_at else ""
    error = f": {item.error}" if item.error else ""
    what = f" {minute(item.at)} {item.feed}, {item.purpose}{to}{hold}{retry}{error}"
    say((f"{item.id:<10}", "bold"), what)
