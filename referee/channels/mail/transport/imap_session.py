"""One IMAP connection, logged in, with a folder open for reading only."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import with_remedy

# The response codes of RFC 5530 that promise better luck later.
_PASSING = re.compile(r"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|OVERQUOTA)\]|too many", re.IGNORECASE)


@dataclass(frozen=True)
class Session:
    client: IMAPClient
    uid_validity: int
    mails: int


@contextmanager
def session(access: ServerAccess, folder: str) -> Iterator[Session]:
    """Whatever goes wrong on the line, inside the block too, becomes a ChannelError."""
    server = access.server
    try:
        client = IMAPClient(
            server.host,
            access.port,
            ssl=server.security == "tls",
            ssl_context=access.tls,
            timeout=server.timeout_seconds,
        )
        try:
            yield _prepare(client, access, folder)
        finally:
            with suppress(OSError):
                client._imap.shutdown()  # The public method writes to the log each time.
    except (OSError, IMAPClientError, ValueError) as error:
        raise access.failure(error) from None


def _prepare(client: IMAPClient, access: ServerAccess, folder: str) -> Session:
    client._imap.debug = 0  # Else every mail is formatted for a debug log, wanted or not.
    client.normalise_times = False
    if access.server.security == "starttls":
        if not client.has_capability("STARTTLS"):
            raise access.lacks("STARTTLS")
        client.starttls(access.tls)
    access.log_in(lambda secret: _log_in(client, access, secret))
    try:
        state = client.select_folder(folder, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        raise _unopened(client, access, folder, error) from None
    return Session(client, state.get(b"UIDVALIDITY", 0), state.get(b"EXISTS", 0))


def _log_in(client: IMAPClient, access: ServerAccess, secret: str) -> None:
    try:
        if access.tokens:
            # A second challenge holds the reason for a refusal, and wants an empty answer.
            answers = iter([access.xoauth2(secret)])
            client.sasl_login("XOAUTH2", lambda _: next(answers, ""))
        elif client.has_capability("AUTH=PLAIN"):
            client.plain_login(access.user, secret)
        elif client.has_capability("LOGINDISABLED"):
            raise access.lacks("a login by password on this connection")
        elif (access.user + secret).isascii():
            client.login(access.user, secret)
        else:
            raise NeedsMaintainerError(f"The {access} takes only ASCII in user and password.")
    except LoginError as error:
        cause = error.__context__ or error
        if isinstance(cause, IMAPClientAbortError):
            raise cause from None
        if _PASSING.search(answer := access.quote(cause)):
            raise ChannelError(f"The {access} takes no login now: {answer}.") from None
        raise access.refused_login(answer) from None


def _unopened(
    client: IMAPClient, access: ServerAccess, folder: str, error: Exception
) -> ChannelError:
    problem = f"The {access} cannot open the folder {folder}: {access.quote(error)}."
    names = [name for _, _, name in client.list_folders()]
    if folder in names or folder.upper() == "INBOX":
        return ChannelError(problem)
    choice = access.quote(", ".join(sorted(names)))
    return with_remedy(NeedsMaintainerError(problem), f"Set folder to one of: {choice}.")
