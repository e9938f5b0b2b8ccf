"""The HTTP client of forums, feeds and OAuth: its limits, and what a site's failures mean."""

import asyncio
import ipaddress
import json
import logging
import os
import ssl
import time
import zlib
from collections.abc import Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from http.cookiejar import CookieJar
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Any

import httpx
from httpx import URL
from socksio import SOCKSError

from referee.channels.base import (
    AN_HOUR,
    BusyError,
    ChannelError,
    NeedsMaintainerError,
    StoppedError,
)
from referee.channels.tls import trusting
from referee.errors import UsageError

USER_AGENT = f"referee/{version('referee')} (automatic referee of a forum game)"
MAX_BYTES = 10_000_000
_MAX_REDIRECTS = 5
_STOP_SECONDS = 1
"""How long a request may go on before a stop is noticed."""
_LONGEST_WAIT = timedelta(days=1)
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_COMPRESSIONS = {"gzip", "x-gzip", "deflate"}
_UNUSABLE_PROXY = (
    "The proxy in http_proxy, https_proxy or all_proxy cannot be used: its address must begin "
    "with http://, https://, socks5:// or socks5h://."
)
# Where Discourse, NodeBB and WoltLab put the reason, the most telling first.
_REASONS = (("errors",), ("status", "message"), ("returnValues", "errorType"), ("message",))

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


class ChallengeError(NeedsMaintainerError):
    """The site wants proof that a person is there. The referee never tries to give it."""

    def __init__(self, url: URL) -> None:
        super().__init__(
            f"{shown(url)} asks for a captcha or a browser check, which the referee does "
            "not answer. Ask the forum's administrator to exempt its account or address.",
            wait=AN_HOUR,
        )


class HttpClient:
    """Talks to one site, and keeps its cookies. All failures are `ChannelError`s.

    httpx's own timeouts limit each read, but not their number. So each request runs on httpx's
    async client, where it can be cancelled, and has a connection of its own.
    """

    def __init__(
        self,
        home: URL,
        *,
        timeout: float = 30,
        ca_file: Path | None = None,
        private: bool = False,
        https_only: bool = False,
        stop: Event | None = None,
    ) -> None:
        """A `private` client carries credentials, and so never leaves the site."""
        self.home = home
        self._timeout = timeout
        self._tls = _tls(ca_file)
        self._private = private
        self._https_only = https_only
        self._stop = stop or Event()
        self._cookies = CookieJar()

    def get(self, url: URL, headers: Mapping[str, str] | None = None) -> HttpResponse:
        """Fetches the address. Its redirects are followed within the same timeout."""
        deadline = time.monotonic() + self._timeout
        for _ in range(_MAX_REDIRECTS + 1):
            response = self._request("GET", url, deadline, headers)
            if not response.redirects:
                return response
            url = response.url.join(response.headers["Location"])
            if self.is_home(url):
                self.home = self.home.copy_with(scheme=url.scheme)
        raise ChannelError(f"{self.home.host} redirects in a circle.")

    def post(self, url: URL, headers: Mapping[str, str] | None = None, **body: Any) -> HttpResponse:
        """Sends `body`, in httpx's keywords, to this address alone: no redirect is followed."""
        return self._request("POST", url, time.monotonic() + self._timeout, headers, **body)

    def cookie(self, name: str) -> str:
        return next((cookie.value or "" for cookie in self._cookies if cookie.name == name), "")

    def is_home(self, url: URL) -> bool:
        """Whether the address has the configured host and port, or their usual twin with TLS."""
        same_way = url.scheme == self.home.scheme or (url.scheme == "https" and url.port is None)
        return same_way and (url.host, url.port) == (self.home.host, self.home.port)

    def _request(
        self, method: str, url: URL, deadline: float, headers: Mapping[str, str] | None, **body: Any
    ) -> HttpResponse:
        if self._stop.is_set():
            raise StoppedError
        if self.home.scheme == "https" and (url.host, url.port) == (self.home.host, self.home.port):
            url = url.copy_with(scheme="https")
        if self._private and not self.is_home(url):
            raise NeedsMaintainerError(
                f"The forum leads to {shown(url)}, and credentials go to the configured "
                "host only. If it has moved, change `url`.",
                wait=AN_HOUR,
            )
        if self._https_only and url.scheme != "https":
            raise ChannelError(f"{self.home.host} leads to {shown(url)}, which is not encrypted.")
        if (url.port or 0) > 65535:  # httpx takes any number, and asyncio then crashes.
            raise ChannelError(f"The address {shown(url)} has no valid port.")
        try:
            sent = httpx.Headers(headers, "utf-8")
            exchange = self._exchange(method, url, deadline, headers=sent, **body)
            response = asyncio.run(self._unless_stopped(exchange))
        except TimeoutError:
            raise ChannelError(f"{url.host} did not answer within {self._timeout:g} s.") from None
        except httpx.LocalProtocolError:  # Its message would show the header's value.
            raise ChannelError("The API key holds characters that cannot be sent.") from None
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, OSError, UnicodeError) as error:
            raise ChannelError(f"The connection to {url.host} failed: {_cause(error)}") from None
        _check_status(response)
        return response

    async def _unless_stopped(self, exchange: Coroutine[Any, Any, HttpResponse]) -> HttpResponse:
        asyncio.get_running_loop().set_default_executor(_NameLookups())
        task = asyncio.create_task(exchange)
        while True:
            await asyncio.wait([task], timeout=_STOP_SECONDS)
            if task.done():
                return task.result()
            if self._stop.is_set():
                raise StoppedError  # `asyncio.run` cancels the task.

    async def _exchange(
        self, method: str, url: URL, deadline: float, **options: Any
    ) -> HttpResponse:
        sockets = AsyncExitStack()

        async def trace(event: str, details: dict[str, Any]) -> None:
            # httpcore leaves the socket open if a SOCKS or TLS handshake is broken off.
            if event.endswith(".connect_tcp.complete"):
                sockets.push_async_callback(details["return_value"].aclose)

        async with (
            sockets,
            asyncio.timeout(deadline - time.monotonic()),
            self._client_for(url) as client,
            client.stream(method, url, extensions={"trace": trace}, **options) as response,
        ):
            content = bytearray()
            async for chunk in response.aiter_raw():
                content += chunk
                _check_size(content, url)
        body = _decompressed(bytes(content), response)
        return HttpResponse(
            url, response.status_code, response.headers, body, response.charset_encoding
        )

    def _client_for(self, url: URL) -> httpx.AsyncClient:
        try:
            return httpx.AsyncClient(
                headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
                cookies=self._cookies,
                verify=self._tls,
                timeout=None,
                trust_env=not _is_loopback(url.host),
            )
        except (ValueError, httpx.InvalidURL):  # Its message would show the proxy's password.
            raise NeedsMaintainerError(_UNUSABLE_PROXY, wait=AN_HOUR) from None


class _NameLookups(ThreadPoolExecutor):
    """Keeps `asyncio.run` from waiting past the deadline for a name server that hangs."""

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait=False, cancel_futures=cancel_futures)


@cache  # Loading the authorities takes 30 ms, which every feed would pay at the start.
def _tls(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return trusting(ca_file) if ca_file else httpx.create_ssl_context()
    except OSError as error:
        raise UsageError(f"Cannot read {ca_file} (ca_file): {error.strerror}.") from error


def shown(url: URL) -> str:
    """Returns the address without the parts that may hold a secret."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def _cause(error: BaseException) -> str:
    """Returns why a connection failed. anyio hides a refusal or a reset behind vaguer errors."""
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, ConnectionError) and inner.errno:
            return os.strerror(inner.errno)
        inner = inner.__cause__ or inner.__context__
    return str(error) or type(error).__name__


def _decompressed(content: bytes, response: httpx.Response) -> bytes:
    """Decompresses the body up to the size limit. httpx would decompress all of a chunk first."""
    encodings = response.headers.get_list("Content-Encoding", split_commas=True)
    compressions = sum(encoding.lower() in _COMPRESSIONS for encoding in encodings)
    if not compressions or not content:
        return content
    if compressions > 1:
        raise ChannelError(f"{shown(response.url)} is compressed more than once.")
    decompressor = zlib.decompressobj(_GZIP_OR_ZLIB)
    with suppress(zlib.error):
        content = decompressor.decompress(content, MAX_BYTES + 1)
    _check_size(content, response.url)
    if not decompressor.eof:
        raise ChannelError(f"{shown(response.url)} is damaged, and cannot be unpacked.")
    return content


def _check_size(content: bytes | bytearray, url: URL) -> None:
    if len(content) > MAX_BYTES:
        raise ChannelError(f"{shown(url)} is over {MAX_BYTES // 10**6} MB.")


def _check_status(response: HttpResponse) -> None:
    """Raises on a server error, "too many requests" or a challenge. Callers judge the rest."""
    status = response.status
    if status < 400:
        return
    if response.headers.get("Cf-Mitigated") == "challenge":  # Cloudflare
        raise ChallengeError(response.url)
    wait = _retry_after(response.headers.get("Retry-After", ""))
    problem = f"{shown(response.url)} answers with HTTP {status}.{quoted(reason_in(response))}"
    if status == 429 or wait is not None:
        raise BusyError(problem, wait=timedelta(minutes=1) if wait is None else wait)
    if status >= 500:
        raise ChannelError(problem)


def reason_in(response: HttpResponse) -> str:
    """Returns what an answer in JSON says is wrong, or an empty text."""
    try:
        document = json.loads(response.content)
    except (ValueError, RecursionError):
        return ""
    for keys in _REASONS:
        found = document
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        if found:
            return " ".join(map(str, found if isinstance(found, list) else [found]))
    return ""


def quoted(said: str) -> str:
    """Returns a sentence that quotes the forum, to follow one of ours."""
    return f" The forum says: {said[:300]!r}" if said else ""


def _retry_after(header: str) -> timedelta | None:
    if header.isdecimal():
        seconds = float(header)
    elif until := http_date(header):
        seconds = (until - datetime.now(UTC)).total_seconds()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT.total_seconds()))


def http_date(header: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(header or "")
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
