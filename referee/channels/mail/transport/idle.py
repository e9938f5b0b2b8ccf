"""Hearing of new mail at once, by IMAP IDLE. The schedule covers for whatever fails here."""

import logging
import socket
import time
from collections.abc import Callable
from threading import Event

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.imap_session import session

_log = logging.getLogger(__name__)

_RENEW_SECONDS = 9 * 60.0
"""Well within the 29 minutes that servers allow, and it finds a line that died in silence."""
_STOP_CHECK_SECONDS = 10.0
_FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 15 * 60.0
_STEADY_SECONDS = 60.0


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
