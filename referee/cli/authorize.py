"""`referee authorize`: obtain a mailbox's first OAuth2 token."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from referee.channels.base import ChannelError
from referee.cli.options import ConfigOption
from referee.errors import UsageError
from referee.settings.forums import SyndicationFeed
from referee.settings.loading import Settings, load
from referee.settings.mail import MailFeed, MailTo, OAuth

_STEPS = """\
1. Open this address in a browser, on any machine, and sign in as {user}:

{url}

2. The browser ends on a page that does not load, at {redirect}.
   Copy that page's whole address from the address bar.
"""


def authorize(
    config: ConfigOption,
    feed: Annotated[
        str, typer.Argument(help="A feed's name, or `maintainer` for the account of the alerts.")
    ],
) -> None:
    """Let the referee into a Gmail, Outlook.com or Microsoft 365 mailbox, by OAuth2.

    It needs no browser on this machine. Run it as the user that runs the worker.
    """
    # oauthlib and httpx are slow to import, and `--help` loads this module.
    from referee.channels.mail.oauth import ADMIN_CONSENT, REDIRECT, OAuthProvider, locked, save

    oauth, user = _account(load(config), feed)
    provider = OAuthProvider(oauth)
    try:
        with locked(oauth.token_file):  # Fails now, not after the sign-in, if it cannot be written.
            print(_STEPS.format(user=user, url=provider.consent_url(user), redirect=REDIRECT))
        if oauth.provider == "microsoft":  # That page leads nowhere, so no error can tell of it.
            print(f'   If it ends on "Need admin approval" instead: {ADMIN_CONSENT}\n')
        grant = provider.redeem(_ask("3. Paste it here: "))
        with locked(oauth.token_file):
            save(oauth.token_file, grant)
    except ChannelError as error:
        print(error, *getattr(error, "__notes__", ()), file=sys.stderr)
        raise typer.Exit(1) from None
    except OSError as error:
        raise UsageError(f"Cannot write {oauth.token_file}: {error.strerror}.") from error
    print(f"\nSaved in {oauth.token_file}. Try it with: referee doctor --config {config}")


def _account(settings: Settings, name: str) -> tuple[OAuth, str]:
    if name == "maintainer" and all(feed.name != name for feed in settings.feeds):
        section: object = settings.maintainer
    else:
        section = settings.feed(name)
    if isinstance(section, SyndicationFeed):
        section = section.mail
    if not isinstance(section, MailFeed | MailTo) or not section.oauth:
        raise UsageError(f"`{name}` has no oauth settings, so there is nothing to authorize.")
    return section.oauth, section.smtp.user or section.address


def _ask(prompt: str) -> str:
    with suppress(ImportError):
        import readline  # noqa: F401  # Without it a terminal cuts a long line short.
    try:
        return input(prompt)
    except EOFError:
        raise UsageError("No address was pasted.") from None
