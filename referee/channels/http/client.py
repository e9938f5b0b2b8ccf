"""Talking to one site: cookies, redirects, and what its failures mean."""

import ssl
import time
from collections.abc import Mapping
from functools import cache
from http.cookiejar import CookieJar
from pathlib import Path
from threading import Event
from typing import Any

import httpx
from httpx import URL
from socksio import SOCKSError

from referee.channels.base import AN_HOUR, ChannelError, NeedsMaintainerError, StoppedError
from referee.channels.http.connection import Connection, HttpResponse, server_of, shown
from referee.channels.http.statuses import check_status
from referee.errors import UsageError

_MAX_REDIRECTS = 5


class HttpClient:
    """Cookies outlive `close`, and all failures are `ChannelError`s."""

    def __init__(
        self,
        home: URL,
        *,
        timeout: float = 30,
        ca_file: Path | None = None,
        private: bool = False,
        stop: Event | None = None,
    ) -> None:
        """A `private` client carries credentials, and so never leaves the site."""
        self.home = home
        self._timeout = timeout
        self._tls = _tls(ca_file)
        self._private = private
        self._stop = stop or Event()
        self._cookies = CookieJar()
        self._connection: Connection | None = None

    def get(self, url: URL, headers: Mapping[str, str] | None = None) -> HttpResponse:
        deadline = time.monotonic() + self._timeout
        for _ in range(_MAX_REDIRECTS + 1):
            response = self._request("GET", url, deadline, headers)
            if not response.redirects:
                return response
            url = self._redirected(response)
        raise ChannelError(f"{self.home.host} redirects in a circle.")

    def post(self, url: URL, headers: Mapping[str, str] | None = None, **body: Any) -> HttpResponse:
        """`body` is as httpx takes it. No redirect is followed: it goes to this address alone."""
        return self._request("POST", url, time.monotonic() + self._timeout, headers, **body)

    def cookie(self, name: str) -> str:
        return next((cookie.value or "" for cookie in self._cookies if cookie.name == name), "")

    def is_home(self, url: URL) -> bool:
        """The configured host and port, or their usual twin with TLS."""
        same_way = url.scheme == self.home.scheme or (url.scheme == "https" and url.port is None)
        return same_way and (url.host, url.port) == (self.home.host, self.home.port)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _redirected(self, response: HttpResponse) -> URL:
        target = response.url.join(response.headers["Location"])
        if self.is_home(target):
            self.home = self.home.copy_with(scheme=target.scheme)
        return target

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
        try:
            response = self._exchange(
                method, url, deadline, headers=httpx.Headers(headers, "utf-8"), **body
            )
        except ChannelError:
            self.close()
            raise
        check_status(response)
        return response

    def _exchange(self, method: str, url: URL, deadline: float, **options: Any) -> HttpResponse:
        if not self._connection or self._connection.server != server_of(url):
            self.close()
            self._connection = Connection(url, self._cookies, self._tls)
        try:
            return self._connection.exchange(method, url, deadline, self._stop, **options)
        except httpx.ConnectTimeout:
            raise ChannelError(f"{url.host} did not accept a connection in time.") from None
        except (TimeoutError, httpx.TimeoutException):
            raise ChannelError(f"{url.host} did not answer within {self._timeout:g} s.") from None
        except httpx.LocalProtocolError:  # Its message would show the header's value.
            raise ChannelError("The API key holds characters that cannot be sent.") from None
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, OSError, UnicodeError) as error:
            raise ChannelError(f"The connection to {url.host} failed: {error}") from None


@cache
def _tls(ca_file: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file) if ca_file else httpx.create_ssl_context()
    except OSError as error:
        raise UsageError(f"Cannot read {ca_file} (ca_file): {error.strerror}.") from error
