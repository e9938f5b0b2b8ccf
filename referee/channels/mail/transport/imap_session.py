"""One IMAP connection with a folder open for reading only, and waiting on it for new mail."""

import imaplib
import logging
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from threading import Event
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
_log = logging.getLogger(__name__)

_RENEW_SECONDS = 9 * 60.0
"""Well within the 29 minutes that servers allow, and it finds a line that died in silence."""
_STOP_CHECK_SECONDS = 10.0
_FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 15 * 60.0
_STEADY_SECONDS = 60.0


@dataclass(frozen=True)
class Session:
    client: IMAPClient
    line: Line
    uid_validity: int
    mails: int

    def log_out(self) -> None:
        with suppress(OSError, IMAPClientError), self.line.exchange():
            self.client.logout()


class _Imap(imaplib.IMAP4):
    def __init__(self, host: str, line: Line) -> None:
        self._line = line
        super().__init__(host)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self._line.connect()


class _Client(IMAPClient):  # type: ignore[misc]
    def __init__(self, server: Server, line: Line) -> None:
        self._line = line
        super().__init__(server.host, ssl=server.security == "tls", timeout=server.timeout_seconds)

    def _create_IMAP4(self) -> imaplib.IMAP4:  # noqa: N802
        return _Imap(self.host, self._line)


@contextmanager
def session(access: ServerAccess, folder: str) -> Iterator[Session]:
    """Connects. Any network error, inside the block too, becomes a ChannelError."""
    try:
        with closing(Line(access)) as line, ExitStack() as stack:
            with line.exchange():
                client = _Client(access.server, line)
                stack.callback(_hang_up, client)
                state = _prepare(client, access, folder)
            yield Session(client, line, state.get(b"UIDVALIDITY", 0), state.get(b"EXISTS", 0))
    except (OSError, IMAPClientError, ValueError) as error:
        raise access.failure(error) from None


def _hang_up(client: IMAPClient) -> None:
    with suppress(OSError):
        client._imap.shutdown()  # The public method writes to the log each time.


def _prepare(client: IMAPClient, access: ServerAccess, folder: str) -> Any:
    """Logs in, and returns what the server says of the folder."""
    client._imap.debug = 0  # Else every mail is formatted for a debug log, wanted or not.
    client.normalise_times = False
    if access.server.security == "starttls":
        if not client.has_capability("STARTTLS"):
            raise access.lacks("STARTTLS")
        client.starttls(access.tls)
    access.log_in(lambda secret: _log_in(client, access, secret))
    try:
        return client.select_folder(folder, readonly=True)
    except IMAPClientAbortError:
        raise
    except IMAPClientError as error:
        _check_account(access, error)
        raise _unopened(client, access, folder, error) from None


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


def watch(access: ServerAccess, folder: str, wake: Callable[[], None], stop: Event) -> None:
    wait = _FIRST_WAIT_SECONDS
    while not stop.is_set():
        began = time.monotonic()
        try:
            with session(access, folder) as opened:
                with opened.line.exchange():
                    if not opened.client.has_capability("IDLE"):
                        break
                    opened.client.idle()
                wake()  # For all that came while nobody was listening.
                _listen(opened.client.socket(), wake, stop)
        except ChannelError as error:
            _log.debug("IDLE ended: %s", error)
            if isinstance(error, NeedsMaintainerError):
                wait = _LONGEST_WAIT_SECONDS
        if time.monotonic() - began > _STEADY_SECONDS:
            wait = _FIRST_WAIT_SECONDS
        stop.wait(wait)
        wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
    stop.wait()


def _listen(line: socket.socket, wake: Callable[[], None], stop: Event) -> None:
    """Reads the socket itself, because `idle_check` cannot tell a closed line from a quiet one."""
    line.settimeout(_STOP_CHECK_SECONDS)
    renewal = time.monotonic() + _RENEW_SECONDS
    unfinished = b""
    while not stop.is_set() and time.monotonic() < renewal:
        try:
            received = line.recv(4096)
        except TimeoutError:
            continue
        *responses, unfinished = (unfinished[:100] + received.upper()).split(b"\n")
        if any(b" EXISTS" in response for response in responses):
            wake()
        if not received or not all(response.startswith(b"* ") for response in responses):
            return  # The server has closed the line, or ended the command.
