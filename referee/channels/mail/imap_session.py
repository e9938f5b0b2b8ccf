"""One IMAP connection: logging in, reading folders, and waiting for new mail."""

import imaplib
import logging
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from threading import Event
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.access import ServerAccess, TimedConnection, with_remedy

_UID = re.compile(rb"UID (\d+)", re.IGNORECASE)
_BYTES_PER_UID = 30
_UNQUOTED = re.compile(r"[\w.@+-]+", re.ASCII)
_log = logging.getLogger(__name__)

_RENEW_SECONDS = 9 * 60.0
"""Well within the 29 minutes that servers allow, and it finds a connection that died in silence."""
_STOP_CHECK_SECONDS = 10.0
_FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 15 * 60.0
_STEADY_SECONDS = 60.0

# The response codes of RFC 5530 that promise better luck later.
_PASSING = re.compile(r"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|OVERQUOTA)\]|too many", re.IGNORECASE)


class ImapSession:
    """Connects when first used, and again after a failure. Failures are ChannelErrors."""

    def __init__(self, access: ServerAccess) -> None:
        self.access = access
        self.refusal = ""
        """The server's words when it last refused to fetch a mail."""
        self._connection = TimedConnection(access)
        self._client: IMAPClient | None = None
        self._open_folder: str | None = None
        self._validities: dict[str, int] = {}
        self._mails = 0

    def folders(self) -> list[tuple[tuple[bytes, ...], bytes | None, str]]:
        """Returns each folder's flags, delimiter and name."""
        with self.exchange() as client:
            return list(client.list_folders())

    def uid_validity(self, folder: str) -> int:
        with self.exchange(folder):
            return self._validities[folder]

    def uids(self, folder: str, first: int = 1) -> list[int]:
        with self.exchange(folder):
            mails = self._mails
        if not mails:
            return []
        # A search answers in one line, and imaplib refuses the line that 150,000 mails would make.
        with self.exchange(folder, mails * _BYTES_PER_UID) as client:
            status, lines = client._imap.uid("FETCH", f"{first}:*", "(UID)")
            if status != "OK":
                raise IMAPClientError(lines[-1])
        found = {int(uid) for line in lines for uid in _UID.findall(line or b"")}
        # `n:*` always includes the newest mail, even if that is below n.
        return sorted(uid for uid in found if uid >= first)

    def arrived_since(self, folder: str, uids: list[int], day: date) -> list[int]:
        with self.exchange(folder, len(uids) * _BYTES_PER_UID) as client:
            found = client.search(["UID", f"{uids[0]}:{uids[-1]}", "SINCE", day])
        return sorted(set(found).intersection(uids))

    def fetch(
        self, folder: str, uids: list[int], items: str, key: bytes, size: int = 0
    ) -> dict[int, Any]:
        """Returns the answers that hold `key`, by UID. Deleted or withheld mail is left out."""
        found = self._fetch_or_none(folder, uids, items, size) if uids else {}
        if found is None:
            found = {}
            for uid in uids if len(uids) > 1 else ():  # One bad mail fails the whole command.
                found |= self._fetch_or_none(folder, [uid], items, size) or {}
        return {uid: mail for uid, mail in found.items() if mail.get(key) is not None}

    def _fetch_or_none(
        self, folder: str, uids: list[int], items: str, size: int
    ) -> dict[int, Any] | None:
        """Fetches the mails. Returns None if the server refuses with NO or, as Dovecot, BYE."""
        with self.exchange(folder, size) as client:
            try:
                return dict(client.fetch(uids, items.split()))
            except IMAPClientError as error:
                responses = client._imap.untagged_responses
                has_hung_up = "BYE" in responses
                if isinstance(error, IMAPClientAbortError) and not has_hung_up:
                    raise
                responses.pop("FETCH", None)  # imaplib would add them to the next answer.
                self.refusal = self.access.quote(error)
        if has_hung_up:
            self.close()
        return None

    @contextmanager
    def exchange(self, folder: str | None = None, size: int = 0) -> Iterator[IMAPClient]:
        """Gives the client for one exchange, with the folder open."""
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                client = self._client or self._connect()
                if folder and folder != self._open_folder:
                    self._open(client, folder)
                with self._connection.exchange(size):
                    yield client
            except (OSError, IMAPClientError, ValueError) as error:
                raise self.access.failure(error) from None
            on_failure.pop_all()

    def log_out(self) -> None:
        if self._client:
            with suppress(ChannelError), self.exchange() as client:
                client.logout()

    def close(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client._imap.shutdown()  # imapclient's own method logs each time.
        self._connection.close()
        self._client = self._open_folder = None

    def _connect(self) -> IMAPClient:
        self._connection = TimedConnection(self.access)
        with self._connection.exchange():
            self._client = _ImapClient(self.access, self._connection)
            _log_in(self._client, self.access)
        return self._client

    def _open(self, client: IMAPClient, folder: str) -> None:
        with self._connection.exchange():
            state = _select(client, self.access, folder)
        self._open_folder, self._mails = folder, state.get(b"EXISTS", 0)
        validity = state.get(b"UIDVALIDITY", 0)
        if self._validities.setdefault(folder, validity) != validity:
            raise ChannelError(f"The {self.access} renumbered the folder {folder} during a poll.")


def watch(access: ServerAccess, folder: str, wake: Callable[[], None], stop: Event) -> None:
    """Calls `wake` whenever IDLE tells of new mail, until `stop` is set."""
    wait = _FIRST_WAIT_SECONDS
    while not stop.is_set():
        began = time.monotonic()
        try:
            with closing(ImapSession(access)) as session:
                with session.exchange(folder) as client:
                    if not client.has_capability("IDLE"):
                        break
                    client.idle()
                wake()  # For all that came while nobody was listening.
                _listen(client.socket(), wake, stop)
        except (ChannelError, OSError) as error:
            _log.debug("IDLE ended: %s", error)
            if isinstance(error, NeedsMaintainerError):
                wait = _LONGEST_WAIT_SECONDS
        if time.monotonic() - began > _STEADY_SECONDS:
            wait = _FIRST_WAIT_SECONDS
        stop.wait(wait)
        wait = min(2 * wait, _LONGEST_WAIT_SECONDS)
    stop.wait()


def _listen(sock: socket.socket, wake: Callable[[], None], stop: Event) -> None:
    """Reads the socket itself, because `idle_check` cannot tell a closed one from a quiet one."""
    sock.settimeout(_STOP_CHECK_SECONDS)
    renewal = time.monotonic() + _RENEW_SECONDS
    unfinished = b""
    while not stop.is_set() and time.monotonic() < renewal:
        try:
            received = sock.recv(4096)
        except TimeoutError:
            continue
        *responses, unfinished = (unfinished[:100] + received.upper()).split(b"\n")
        if any(b" EXISTS" in response for response in responses):
            wake()
        if not received or not all(response.startswith(b"* ") for response in responses):
            return  # The server has closed the connection, or ended the command.


# Connecting and logging in


class _Imap(imaplib.IMAP4):
    def __init__(self, host: str, connection: TimedConnection) -> None:
        self._connection = connection
        super().__init__(host)

    def _create_socket(self, timeout: float | None) -> socket.socket:
        return self._connection.connect()


class _ImapClient(IMAPClient):  # type: ignore[misc]
    def __init__(self, access: ServerAccess, connection: TimedConnection) -> None:
        self._connection, server = connection, access.server
        super().__init__(access.host, ssl=server.security == "tls", timeout=server.timeout_seconds)

    def _create_IMAP4(self) -> imaplib.IMAP4:  # noqa: N802
        return _Imap(self.host, self._connection)


def _log_in(client: IMAPClient, access: ServerAccess) -> None:
    client._imap.debug = 0  # Else imaplib formats every mail for a debug log.
    client.normalise_times = False
    if access.server.security == "starttls":
        if not client.has_capability("STARTTLS"):
            raise access.lacks("STARTTLS")
        client.starttls(access.tls)
    access.log_in(lambda secret: _present(client, access, secret))


def _select(client: IMAPClient, access: ServerAccess, folder: str) -> Any:
    """Opens the folder for reading only, and returns what the server says of it."""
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
        elif client.has_capability("AUTH=PLAIN") and not _login_will_do(client, access, secret):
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


def _login_will_do(client: IMAPClient, access: ServerAccess, secret: str) -> bool:
    """LOGIN comes first, since QQ Mail and Naver offer PLAIN and then refuse it.

    But it carries only ASCII, and imaplib does not quote the user's name.
    """
    is_simple = _UNQUOTED.fullmatch(access.user) and secret.isascii() and secret.isprintable()
    return bool(is_simple) and not client.has_capability("LOGINDISABLED")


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
