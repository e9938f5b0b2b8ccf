"""Look at, retry or drop posts that could not be judged and replies that were refused."""

import sys
from typing import Annotated

import typer

from referee.admin import aside
from referee.admin.context import opened
from referee.cli.options import ConfigOption, JsonOption
from referee.cli.terminal import print_list, quote, say
from referee.errors import UsageError
from referee.printable import minute
from referee.reading.encoding import decode
from referee.store.tables import SetAsidePost

_ID = "From `referee aside list`, such as post-3 or reply-12."
_SHOWN_BYTES = 20_000
IdsArgument = Annotated[list[str], typer.Argument(metavar="ID...", help=_ID)]

app = typer.Typer(
    name="aside",
    help=__doc__,
    no_args_is_help=True,
    add_completion=False,
)


@app.command("list")
def list_all(config: ConfigOption, as_json: JsonOption = False) -> None:
    """List what is set aside, oldest first."""
    with opened(config) as admin, admin.database.session() as db:
        items = aside.set_aside(db)
    print_list(items, _print_item, as_json=as_json, if_empty="Nothing is set aside.")


@app.command()
def show(
    item_id: Annotated[str, typer.Argument(metavar="ID", help=_ID)],
    config: ConfigOption,
    raw: Annotated[
        bool, typer.Option("--raw", help="Write only the post's bytes, to be saved in a file.")
    ] = False,
) -> None:
    """Show a post or reply, and its whole error."""
    with opened(config) as admin, admin.database.session() as db:
        found = aside.find(db, item_id)
        data = found.raw if isinstance(found, SetAsidePost) else None
    if raw and (sys.stdout.isatty() or data is None):
        raise UsageError("--raw is for saving a post: referee aside show post-3 --raw > post.eml")
    if raw:
        sys.stdout.buffer.write(data or b"")
        return
    _print_item(aside.line_of(found))
    if isinstance(found, SetAsidePost):
        _print_post(found.error, data or b"")
    else:
        say(("Subject: ", "bold"), found.subject)
        quote(found.bodies[0].content if found.bodies else "")


@app.command()
def retry(item_ids: IdsArgument, config: ConfigOption) -> None:
    """Have the worker judge a post or send a reply in its next round."""
    with opened(config) as admin, admin.database.session(locked=True) as db:
        aside.retry(db, item_ids)
    say(f"The worker tries {', '.join(item_ids)} again in its next round.")


@app.command()
def drop(item_ids: IdsArgument, config: ConfigOption) -> None:
    """Delete a post or reply for good."""
    with opened(config) as admin, admin.database.session(locked=True) as db:
        aside.drop(db, item_ids)
    say(f"Dropped {', '.join(item_ids)}.")


def _print_item(item: aside.SetAsideLine) -> None:
    to = f" to {item.recipient}" if item.recipient else ""
    retrying = " (to be tried again)" if item.retrying else ""
    say((f"{item.id:<10}", "bold"), f" {minute(item.at)} {item.feed}{to}: {item.error}{retrying}")


def _print_post(error: str, data: bytes) -> None:
    quote(error)
    cut = f", the first {_SHOWN_BYTES} of {len(data)} bytes" if len(data) > _SHOWN_BYTES else ""
    say((f"As it arrived{cut}:", "bold"))
    quote(decode(data[:_SHOWN_BYTES]))
