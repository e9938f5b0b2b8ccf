"""A connection on which each exchange has a deadline.

A socket's timeout starts anew with every byte, so a server that drips its answer would never meet
it. A second thread therefore shuts the socket down, which also ends a TLS handshake.
"""

import math
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Condition, Thread

from referee.channels.base import StoppedError
from referee.channels.mail.format.mime import MAX_MAIL_BYTES
from referee.channels.mail.transport.access import ServerAccess

_BYTES_PER_TIMEOUT = 1_000_000
_LOOK_EVERY_SECONDS = 0.1
_GRACE_SECONDS = 2
"""For the exchange in hand when the worker stops, since a mail that is cut off is repeated."""


class Line:
    def __init__(self, access: ServerAccess) -> None:
        self._access = access
        self._handle: socket.socket | None = None
        self._deadline = math.inf
        self._cut_for: Exception | None = None

    def connect(self) -> socket.socket:
        """Call it within an exchange."""
        access, server = self._access, self._access.server
        plain = self._reach(server.host, access.port)
        plain.settimeout(server.timeout_seconds)
        if access.tls and server.security == "tls":
            return access.tls.wrap_socket(plain, server_hostname=server.host)
        return plain

    def _reach(self, host: str, port: int) -> socket.socket:
        """Tries each of the host's addresses for its share of the time: IPv6 may lead nowhere.

        `socket.create_connection` could not be cut, and would give each address all of the time.
        """
        addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        while True:
            seconds = max(self._deadline - time.monotonic(), 0.001) / len(addresses)
            family, kind, protocol, _, address = addresses.pop(0)
            try:
                with socket.socket(family, kind, protocol) as plain:
                    self.close()
                    self._handle = plain.dup()  # TLS takes the other one over.
                    plain.settimeout(seconds)
                    plain.connect(address)
                    return plain.dup()
            except OSError:
                if self._cut_for or not addresses:
                    raise

    def close(self) -> None:
        if self._handle:
            self._handle.close()

    @contextmanager
    def exchange(self, size: int = 0) -> Iterator[None]:
        """Allows the block `timeout_seconds`, and as much again for each megabyte of `size`."""
        timeouts = 1 + min(size, MAX_MAIL_BYTES) / _BYTES_PER_TIMEOUT
        self._deadline = time.monotonic() + self._access.server.timeout_seconds * timeouts
        try:
            with _WATCHDOG.watching(self):
                yield
        except Exception:
            if self._cut_for:
                raise self._cut_for from None
            raise

    def cut_if_overdue(self) -> None:
        now, stopping = time.monotonic(), self._access.stop.is_set()
        if stopping:
            self._deadline = min(self._deadline, now + _GRACE_SECONDS)
        if self._handle and now >= self._deadline:
            self._cut_for = StoppedError() if stopping else TimeoutError()
            with suppress(OSError):
                self._handle.shutdown(socket.SHUT_RDWR)


class _Watchdog:
    """One thread for all lines. It sleeps while no exchange is under way."""

    def __init__(self) -> None:
        self._lines: set[Line] = set()
        self._changed = Condition()
        self._thread = Thread(target=self._run, daemon=True)

    @contextmanager
    def watching(self, line: Line) -> Iterator[None]:
        with self._changed:
            if not self._thread.is_alive():
                self._thread.start()
            self._lines.add(line)
            self._changed.notify()
        try:
            yield
        finally:
            with self._changed:
                self._lines.remove(line)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines)
                for line in self._lines:
                    line.cut_if_overdue()
            time.sleep(_LOOK_EVERY_SECONDS)


_WATCHDOG = _Watchdog()
