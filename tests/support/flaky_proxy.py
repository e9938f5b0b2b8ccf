"""A TCP proxy on loopback that cuts the line, or falls silent, at a chosen moment."""

import socket
import time
from contextlib import suppress
from threading import Thread


class FlakyProxy:
    """Set `cut_at` or `hang_at` to some bytes, and to None again to mend the line.

    The fault strikes when those bytes pass in either direction, and they are not passed on.
    A packet with `drip_at` is passed on one byte at a time, twenty a second.
    `b""` strikes at the first byte. Over TLS no other bytes can be seen.
    """

    def __init__(self, target_port):
        self.cut_at = self.hang_at = self.drip_at = None
        self.connections = self.faults = 0
        self._target = ("127.0.0.1", target_port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._lines = []

    def __enter__(self):
        Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    def cut(self):
        """End every connection now."""
        lines, self._lines = self._lines, []
        _close(*lines)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self.connections += 1
                try:
                    server = socket.create_connection(self._target)
                except OSError:
                    _close(client)
                    continue
                self._lines += client, server
                for ends in (client, server), (server, client):
                    Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                cut_at, hang_at = self.cut_at, self.hang_at
                if hang_at is not None and hang_at in data:
                    self.faults += 1
                    return
                if cut_at is not None and cut_at in data:
                    self.faults += 1
                    sink.sendall(data[: data.index(cut_at)])
                    break
                if self.drip_at is not None and self.drip_at in data:
                    self.faults += 1
                    for byte in data:
                        sink.sendall(bytes([byte]))
                        time.sleep(0.05)
                    continue
                sink.sendall(data)
        _close(source, sink)


def _close(*lines):
    for line in lines:
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)
        line.close()
