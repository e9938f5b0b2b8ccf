"""One IMAP connection with a folder open for reading only, and waiting on it for new mail."""

import logging
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import with_remedy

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
    uid_validity: int
    mails: int


@contextmanager
def session(access: ServerAccess, folder: str) -> Iterator[Session]:
    """Connects. Any network error, inside the block too, becomes a ChannelError."""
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


def watch(access: ServerAccess, folder: str, wake: Callable[[], None], stop: Event) -> None:
    wait = _FIRST_WAIT_SECONDS
    while not stop.is_set():
        began = time.monotonic()
        try:
            with session(access, folder) as opened:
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
