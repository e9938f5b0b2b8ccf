"""Logging in to an IMAP server and opening a folder, with refusals put into plain words."""

import imaplib
import re
import socket
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import with_remedy
from referee.channels.mail.transport.line import Line
from referee.settings.mail import Server

# The response codes of RFC 5530 that promise better luck later.
_PASSING = re.compile(r"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|OVERQUOTA)\]|too many", re.IGNORECASE)


class _Imap(imaplib.IMAP4):
    def __init__(self, host: str, line: Line) -> None:
        self._line = line
        super().__init__(host)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self._line.connect()


class Client(IMAPClient):  # type: ignore[misc]
    def __init__(self, server: Server, line: Line) -> None:
        self._line = line
        super().__init__(server.host, ssl=server.security == "tls", timeout=server.timeout_seconds)

    def _create_IMAP4(self) -> imaplib.IMAP4:  # noqa: N802
        return _Imap(self.host, self._line)


def log_in(client: IMAPClient, access: ServerAccess) -> None:
    client._imap.debug = 0  # Else every mail is formatted for a debug log, wanted or not.
    client.normalise_times = False
    if access.server.security == "starttls":
        if not client.has_capability("STARTTLS"):
            raise access.lacks("STARTTLS")
        client.starttls(access.tls)
    access.log_in(lambda secret: _present(client, access, secret))


def open_folder(client: IMAPClient, access: ServerAccess, folder: str) -> Any:
    """Opens it for reading only, and returns what the server says of it."""
    try:
        return client.select_folder(folder, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        _check_account(access, error)
        raise _unopened(client, access, folder, error) from None


def _present(client: IMAPClient, access: ServerAccess, secret: str) -> None:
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
        _check_account(access, cause)
        if _PASSING.search(answer := access.quote(cause)):
            raise ChannelError(f"The {access} takes no login now: {answer}.") from None
        raise access.refused_login(answer) from None


def _check_account(access: ServerAccess, error: BaseException) -> None:
    """Explains what Microsoft 365 says when a token is good, but for another mailbox."""
    if "authenticated but not connected" in (answer := access.quote(error)).lower():
        raise with_remedy(
            NeedsMaintainerError(f"The {access} does not open {access.user}'s mail: {answer}."),
            "Most often another account was signed in. Run `referee authorize` in a private"
            f" window, sign in as {access.user}, and check that the mailbox may use IMAP.",
        ) from None


def _unopened(
    client: IMAPClient, access: ServerAccess, folder: str, error: Exception
) -> ChannelError:
    problem = f"The {access} cannot open the folder {folder}: {access.quote(error)}."
    names = [name for _, _, name in client.list_folders()]
    if folder in names or folder.upper() == "INBOX":
        return ChannelError(problem)
    choice = access.quote(", ".join(sorted(names)))
    return with_remedy(NeedsMaintainerError(problem), f"Set folder to one of: {choice}.")
