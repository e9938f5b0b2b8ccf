"""Mail: posts come in over IMAP, and replies leave over SMTP."""

from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from referee.channels.base import Channel, Sender
from referee.channels.mail.access import ServerAccess
from referee.channels.mail.imap import ImapSource
from referee.channels.mail.imap_session import watch
from referee.channels.mail.smtp import SmtpSender
from referee.settings.mail import MailFeed, MailTo, OAuth

if TYPE_CHECKING:
    from referee.channels.mail.oauth import Tokens

__all__ = ["open_mail", "open_sender"]


def open_mail(settings: MailFeed, stop: Event | None = None) -> Channel:
    """Reads the secrets now, and connects when first used. `stop` breaks off any exchange."""
    tokens = _tokens(settings.oauth)
    imap = ServerAccess("imap", settings.imap, tokens, stop)
    smtp = ServerAccess("smtp", settings.smtp, tokens, stop)
    return Channel(
        source=ImapSource(imap, settings),
        sender=SmtpSender(smtp, settings.address, mailing_list=settings.mailing_list),
        watch=partial(watch, imap, settings.folder) if settings.idle else None,
    )


def open_sender(settings: MailTo, stop: Event | None = None) -> Sender:
    """Returns a sender whose every reply goes to `settings.to`."""
    tokens = _tokens(settings.oauth)
    return SmtpSender(
        ServerAccess("smtp", settings.smtp, tokens, stop), settings.address, settings.to
    )


def _tokens(settings: OAuth | None) -> "Tokens | None":
    if not settings:
        return None
    # oauthlib and httpx are slow to import, and most mailboxes have a password.
    from referee.channels.mail.oauth import Tokens

    return Tokens(settings)
