"""The one HTTP client of all forums: cookies, limits, redirects and Retry-After."""

import logging
import ssl
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from http.cookiejar import CookieJar
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx
from httpx import URL
from selectolax.lexbor import LexborHTMLParser

from referee.channels.base import BusyError, ChannelError, NeedsMaintainerError
from referee.errors import UsageError
from referee.reading.encoding import decode

USER_AGENT = f"referee/{version('referee')} (automatic referee of a forum game)"
MAX_BYTES = 10_000_000
_MAX_REDIRECTS = 5
AN_HOUR = timedelta(hours=1)

# httpx logs each address in full, and a private feed's address holds its key.
logging.getLogger("httpx").setLevel(logging.WARNING)


@dataclass(frozen=True)
class HttpResponse:
    url: URL
    status: int
    headers: httpx.Headers
    content: bytes
    charset: str | None

    def html(self) -> LexborHTMLParser:
        return LexborHTMLParser(decode(self.content, self.charset))


class HttpClient:
    """Talks to one site. Cookies outlive `close`; all failures are `ChannelError`s."""

    def __init__(
        self, home: URL, *, timeout: float = 30, ca_file: Path | None = None, private: bool = False
    ) -> None:
        """A `private` client carries credentials, and so never leaves the site."""
        self.home = home
        self._timeout = timeout
        self._tls = _tls(ca_file)
        self._private = private
        self._cookies = CookieJar()
        self._client: httpx.Client | None = None

    def get(self, url: URL, headers: Mapping[str, str] | None = None) -> HttpResponse:
        for _ in range(_MAX_REDIRECTS + 1):
            response = self._request("GET", url, headers=httpx.Headers(headers, "utf-8"))
            if not (300 <= response.status < 400 and "Location" in response.headers):
                return response
            url = self._redirected(response)
        raise ChannelError(f"{self.home.host} redirects in a circle.")

    def post(
        self, url: URL, form: Mapping[str, str], headers: Mapping[str, str] | None = None
    ) -> HttpResponse:
        """Follows no redirect: what was sent goes to this address alone."""
        return self._request("POST", url, data=form, headers=httpx.Headers(headers, "utf-8"))

    def is_home(self, url: URL) -> bool:
        """The configured host and port, or their usual twin with TLS."""
        same_way = url.scheme == self.home.scheme or (url.scheme == "https" and url.port is None)
        return same_way and (url.host, url.port) == (self.home.host, self.home.port)

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def _redirected(self, response: HttpResponse) -> URL:
        target = response.url.join(response.headers["Location"])
        if self.is_home(target):
            self.home = self.home.copy_with(scheme=target.scheme)
        elif self._private:
            raise NeedsMaintainerError(
                f"The forum redirects to {shown(target)}, and credentials go to the configured "
                "host only. If it has moved, change `url`.",
                wait=AN_HOUR,
            )
        return target

    def _request(self, method: str, url: URL, **options: Any) -> HttpResponse:
        if self.home.scheme == "https" and (url.host, url.port) == (self.home.host, self.home.port):
            url = url.copy_with(scheme="https")
        self._client = self._client or httpx.Client(
            headers={"User-Agent": USER_AGENT},
            cookies=self._cookies,
            timeout=self._timeout,
            verify=self._tls,
        )
        try:
            with self._client.stream(method, url, **options) as response:
                _check(response)
                content = self._read(response)
        except httpx.TimeoutException:
            raise ChannelError(f"{url.host} did not answer within {self._timeout:g} s.") from None
        except httpx.LocalProtocolError:  # Its message would show the header's value.
            raise ChannelError("The API key holds characters that cannot be sent.") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ChannelError(f"The connection to {url.host} failed: {error}") from None
        return HttpResponse(
            url, response.status_code, response.headers, content, response.charset_encoding
        )

    def _read(self, response: httpx.Response) -> bytes:
        deadline = time.monotonic() + self._timeout
        content = bytearray()
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > MAX_BYTES:
                raise ChannelError(f"{shown(response.url)} is over {MAX_BYTES // 10**6} MB.")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("too slow")
        return bytes(content)


def shown(url: URL) -> str:
    """An address without the parts that may hold a secret."""
    return str(url.copy_with(userinfo=b"", query=None, fragment=None))


@cache
def _tls(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file) if ca_file else httpx.create_ssl_context()
    except OSError as error:
        raise UsageError(f"Cannot read {ca_file} (ca_file): {error.strerror}.") from error


def _check(response: httpx.Response) -> None:
    status = response.status_code
    problem = f"{shown(response.url)} answers with status {status}."
    wait = _retry_after(response.headers.get("Retry-After", ""))
    if status == 429 or (status >= 400 and wait is not None):
        raise BusyError(problem, wait=timedelta(minutes=1) if wait is None else wait)
    if status >= 500:
        raise ChannelError(problem)


def _retry_after(header: str) -> timedelta | None:
    if header.isdecimal():
        seconds = float(header)
    elif until := http_date(header):
        seconds = (until - datetime.now(UTC)).total_seconds()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 0), 24 * 3600))


def http_date(header: str | None) -> datetime | None:
    try:
        date = parsedate_to_datetime(header or "")
    except ValueError:
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
