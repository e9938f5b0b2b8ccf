"""One IMAP connection: reading folders through it, and waiting on it for new mail."""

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
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.imap_login import Client, log_in, open_folder
from referee.channels.mail.transport.line import Line

_UID = re.compile(rb"UID (\d+)", re.IGNORECASE)
_BYTES_PER_UID = 30
_log = logging.getLogger(__name__)

_RENEW_SECONDS = 9 * 60.0
"""Well within the 29 minutes that servers allow, and it finds a line that died in silence."""
_STOP_CHECK_SECONDS = 10.0
_FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 15 * 60.0
_STEADY_SECONDS = 60.0


class Session:
    """Connects when first used, and again after a failure. Failures are ChannelErrors."""

    def __init__(self, access: ServerAccess) -> None:
        self.access = access
        self.refusal = ""
        """The server's words when it last refused to fetch a mail."""
        self._line = Line(access)
        self._client: IMAPClient | None = None
        self._open_folder: str | None = None
        self._validities: dict[str, int] = {}
        self._mails = 0

    def folders(self) -> list[tuple[tuple[bytes, ...], bytes | None, str]]:
        """Each folder's flags, delimiter and name."""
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
        """The answers that hold `key`, by UID. Mail that is deleted or withheld is left out."""
        found = self._fetch_or_none(folder, uids, items, size) if uids else {}
        if found is None:
            found = {}
            for uid in uids if len(uids) > 1 else ():  # One bad mail fails the whole command.
                found |= self._fetch_or_none(folder, [uid], items, size) or {}
        return {uid: mail for uid, mail in found.items() if mail.get(key) is not None}

    def _fetch_or_none(
        self, folder: str, uids: list[int], items: str, size: int
    ) -> dict[int, Any] | None:
        """None if the server refuses: with NO, or with BYE, as Dovecot does by default."""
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
        """Gives the client for one `Line.exchange`, with the folder open."""
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            try:
                client = self._client or self._connect()
                if folder and folder != self._open_folder:
                    self._open(client, folder)
                with self._line.exchange(size):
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
                self._client._imap.shutdown()  # The public method writes to the log each time.
        self._line.close()
        self._client = self._open_folder = None

    def _connect(self) -> IMAPClient:
        self._line = Line(self.access)
        with self._line.exchange():
            self._client = Client(self.access.server, self._line)
            log_in(self._client, self.access)
        return self._client

    def _open(self, client: IMAPClient, folder: str) -> None:
        with self._line.exchange():
            state = open_folder(client, self.access, folder)
        self._open_folder, self._mails = folder, state.get(b"EXISTS", 0)
        validity = state.get(b"UIDVALIDITY", 0)
        if self._validities.setdefault(folder, validity) != validity:
            raise ChannelError(f"The {self.access} renumbered the folder {folder} during a poll.")


def watch(access: ServerAccess, folder: str, wake: Callable[[], None], stop: Event) -> None:
    wait = _FIRST_WAIT_SECONDS
    while not stop.is_set():
        began = time.monotonic()
        try:
            with closing(Session(access)) as session:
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
