"""`referee block`, `unblock`, `join`, `unjoin` and `forget`"""

import sys
from typing import Annotated

import typer

from referee.admin import players
from referee.admin.context import opened
from referee.cli.options import ByOption, ConfigOption, maintainer_name
from referee.cli.terminal import counted, say
from referee.errors import UsageError
from referee.store import accounts, forgetting
from referee.store.tables import Account

_PLAYER = "A mail address or a forum's user name; FEED:NAME says where."
PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help=_PLAYER)]


def block(player: PlayerArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Ignore a sender's posts, and send them no more mail.

    It holds in all mail feeds, or in all feeds of one forum. The sender need not have written yet.
    """
    with opened(config) as admin:
        account = players.set_blocked(admin, player, maintainer_name(by), blocked=True)
    say(f"Blocked {_described(account)}.")


def unblock(player: PlayerArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Let a blocked sender play again. What they wrote meanwhile stays ignored."""
    with opened(config) as admin:
        account = players.set_blocked(admin, player, maintainer_name(by), blocked=False)
    say(f"Unblocked {_described(account)}.")


def join(
    wanted: Annotated[list[str], typer.Argument(metavar="PLAYER PLAYER...", help=_PLAYER)],
    config: ConfigOption,
    by: ByOption = None,
) -> None:
    """Declare that several accounts are one person, with one turn and one score."""
    with opened(config) as admin:
        person = players.join(admin, wanted, maintainer_name(by))
    say(f"One player: {', '.join(map(_described, person))}.")


def unjoin(player: PlayerArgument, config: ConfigOption, by: ByOption = None) -> None:
    """Make a joined account a player of its own again."""
    with opened(config) as admin:
        account = players.unjoin(admin, player, maintainer_name(by))
    say(f"A separate player again: {_described(account)}.")


def forget(
    player: PlayerArgument,
    config: ConfigOption,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a person's address, name and texts for good. Games and scores stay whole.

    It covers joined accounts, and the stored texts of others that could quote the person.
    """
    with opened(config) as admin:
        with admin.database.session() as db:
            account = players.find(db, admin.settings, player)
            person = accounts.of_person(db, account)
            is_known = account in db
        if not is_known and account.realm != "mail":
            raise UsageError(f"Nobody called {account.handle!r} has written in {account.realm}.")
        say(f"To be forgotten: {', '.join(map(_described, person))}.")
        if not yes:
            _confirm()
        languages = {feed.name: feed.language for feed in admin.settings.feeds}
        erased = forgetting.forget(admin.database, person, languages)
        say(
            f"Erased the texts of {counted(erased.own_posts, 'post')} of theirs,",
            f" {erased.other_posts} of others, and {erased.set_aside} set aside.",
        )
        if not forgetting.wipe_traces(admin.database):
            say("The file's log keeps old rows until the worker and all other readers have ended.")
            raise typer.Exit(1)


def _confirm() -> None:
    try:
        answer = input("This cannot be undone. Go on? [y/N] ")
    except EOFError:
        raise UsageError("\nNothing was erased: answer the question, or give --yes.") from None
    if answer.strip().lower() not in ("y", "yes"):
        print("Nothing was erased.", file=sys.stderr)
        raise typer.Exit(1)


def _described(account: Account) -> str:
    forum = "" if account.realm == "mail" else f" at {account.realm}"
    if not account.name:
        return f"{account.handle}{forum} (no post yet: is it spelt exactly so?)"
    return f"{account.handle}{forum}" if forum else f"{account.handle} ({account.name})"
