"""One request and its answer, within a time and a size that the server cannot stretch."""

import ipaddress
import logging
import socket
import ssl
import time
import zlib
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from http.cookiejar import CookieJar
from importlib.metadata import version
from threading import Event, Lock, Thread
from typing import Any

import httpx
from httpx import URL

from referee.channels.base import AN_HOUR, ChannelError, NeedsMaintainerError, StoppedError

USER_AGENT = f"referee/{version('referee')} (automatic referee of a forum game)"
MAX_BYTES = 10_000_000
_STOP_SECONDS = 1
"""How long a request in hand may go on before a stop is noticed."""
_CONNECT_SHARE = 1 / 3
"""The part of the timeout that each address gets to connect. IPv6 ones often lead nowhere."""
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_PACKINGS = {"gzip", "x-gzip", "deflate"}
_UNUSABLE_PROXY = (
    "The proxy in http_proxy, https_proxy or all_proxy cannot be used: its address must begin "
    "with http://, https://, socks5:// or socks5h://."
)

# httpx logs each address in full, and a private feed's address holds its key.
logging.getLogger("httpx").setLevel(logging.WARNING)


@dataclass(frozen=True)
class HttpResponse:
    url: URL
    status: int
    headers: httpx.Headers
    content: bytes
    charset: str | None

    @property
    def redirects(self) -> bool:
        return 300 <= self.status < 400 and "Location" in self.headers


class Connection:
    """The way to one server. It is of no more use after an error.

    httpx limits each read, but not their number. So a request runs in a thread of its own, and its
    socket is shut down when the time is up.
    """

    def __init__(self, url: URL, cookies: CookieJar, tls: ssl.SSLContext) -> None:
        self.server = server_of(url)
        self._socket: socket.socket | None = None
        self._closed = False
        self._in_use = Lock()
        try:
            self._client = httpx.Client(
                headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
                cookies=cookies,
                verify=tls,
                trust_env=not _is_loopback(url.host),
            )
        except (ValueError, httpx.InvalidURL):  # Its message would show the proxy's password.
            raise NeedsMaintainerError(_UNUSABLE_PROXY, wait=AN_HOUR) from None

    def exchange(
        self, method: str, url: URL, deadline: float, stop: Event, **options: Any
    ) -> HttpResponse:
        """Raises `TimeoutError` at the deadline, which is a `time.monotonic()`."""
        answer: Future[HttpResponse] = Future()

        def work() -> None:
            try:
                with self._in_use:
                    response = self._request(method, url, deadline - time.monotonic(), options)
            except Exception as error:  # noqa: BLE001 (the waiting thread raises it)
                answer.set_exception(error)
            else:
                answer.set_result(response)
            if self._closed:
                self.close()

        Thread(target=work, daemon=True).start()
        while (left := deadline - time.monotonic()) > 0:
            if wait([answer], min(left, _STOP_SECONDS)).done:
                return answer.result()
            if stop.is_set():
                raise StoppedError
        raise TimeoutError

    def close(self) -> None:
        """Breaks off a request under way, whose thread then closes the rest."""
        self._closed = True
        if connected := self._socket:
            with suppress(OSError):
                connected.shutdown(socket.SHUT_RDWR)
        if self._in_use.acquire(blocking=False):
            self._keep(None)
            self._client.close()
            self._in_use.release()

    def _request(self, method: str, url: URL, seconds: float, options: Any) -> HttpResponse:
        seconds = max(seconds, 0.001)
        timeout = httpx.Timeout(seconds, connect=seconds * _CONNECT_SHARE)
        options |= {"timeout": timeout, "extensions": {"trace": self._trace}}
        with self._client.stream(method, url, **options) as response:
            content = _unpacked(_received(response), response)
        return HttpResponse(
            url, response.status_code, response.headers, content, response.charset_encoding
        )

    def _trace(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(".connect_tcp.complete"):
            # A duplicate, since TLS takes the socket itself over.
            self._keep(connected := details["return_value"].get_extra_info("socket").dup())
            if self._closed:
                connected.shutdown(socket.SHUT_RDWR)

    def _keep(self, connected: socket.socket | None) -> None:
        earlier, self._socket = self._socket, connected
        if earlier:
            earlier.close()


def server_of(url: URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def shown(url: URL) -> str:
    """An address without the parts that may hold a secret."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _received(response: httpx.Response) -> bytes:
    content = bytearray()
    for chunk in response.iter_raw():
        content += chunk
        _check_size(content, response.url)
    return bytes(content)


def _unpacked(content: bytes, response: httpx.Response) -> bytes:
    """Unpacks no more than the limit. httpx would unpack it all first."""
    encodings = response.headers.get_list("Content-Encoding", split_commas=True)
    packings = sum(encoding.lower() in _PACKINGS for encoding in encodings)
    if not packings or not content:
        return content
    if packings > 1:
        raise ChannelError(f"{shown(response.url)} is compressed more than once.")
    unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
    with suppress(zlib.error):
        content = unpacker.decompress(content, MAX_BYTES + 1)
    _check_size(content, response.url)
    if not unpacker.eof:
        raise ChannelError(f"{shown(response.url)} is damaged, and cannot be unpacked.")
    return content


def _check_size(content: bytes | bytearray, url: URL) -> None:
    if len(content) > MAX_BYTES:
        raise ChannelError(f"{shown(url)} is over {MAX_BYTES // 10**6} MB.")
