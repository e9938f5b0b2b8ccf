"""What IMAP and SMTP share: reaching a server, logging in, deadlines, and errors in plain words."""

import math
import re
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from smtplib import SMTPResponseException
from threading import Condition, Event, Thread
from typing import TYPE_CHECKING, Literal, TypeVar

from pydantic import SecretStr

from referee.channels.base import ChannelError, NeedsMaintainerError, StoppedError
from referee.channels.mail.domains import ascii_domain, is_at_microsoft
from referee.channels.mail.mime import MAX_MAIL_BYTES
from referee.channels.tls import trusting
from referee.errors import Finding, UsageError
from referee.printable import printable
from referee.settings.common import read_secret
from referee.settings.mail import Server

if TYPE_CHECKING:
    from referee.channels.mail.oauth import Tokens

_Error = TypeVar("_Error", bound=Exception)

_PORTS = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
}
_BYTES_PER_TIMEOUT = 1_000_000
_LOOK_EVERY_SECONDS = 0.1
_GRACE_SECONDS = 2
"""For the exchange in hand when the worker stops, since a mail that is cut off is repeated."""

_USE_OAUTH = (
    "Outlook.com and Microsoft 365 take no password. Set up oauth as in config/microsoft365.toml."
)
_SMTP_AUTH_IS_OFF = re.compile(r"SmtpClientAuthentication is disabled|security defaults")
_SWITCH_SMTP_AUTH_ON = (
    'An administrator of Microsoft 365 must switch on SMTP AUTH ("Authenticated SMTP") for the'
    " mailbox. The organisation's security defaults keep it off."
)


def with_remedy(error: _Error, remedy: str) -> _Error:
    """Returns the error with a note that `referee doctor` shows as the remedy."""
    error.add_note(remedy)
    return error


def server_text(text: str) -> str:
    """Returns a server's words, made fit for a log."""
    return " ".join(printable(text[:1000]).split())[:300].rstrip(".")


def attempt(subject: str, action: Callable[[], object], *expected: type[Exception]) -> Finding:
    """Runs the action, and returns how it went for `referee doctor`."""
    try:
        action()
    except expected as error:
        return Finding(subject, str(error), " ".join(getattr(error, "__notes__", ())) or None)
    return Finding(subject)


class LoginRefusedError(NeedsMaintainerError):
    """The server does not take the password or token."""


class ServerAccess:
    def __init__(
        self,
        key: Literal["imap", "smtp"],
        server: Server,
        tokens: "Tokens | None",
        stop: Event | None = None,
    ) -> None:
        self.key = key
        self.stop = stop or Event()
        self.server = server
        try:
            self.host = ascii_domain(server.host)
        except UnicodeError:
            raise UsageError(f"{server.host} ({key}.host) is no host's name.") from None
        self.port = server.port or _PORTS[key][server.security]
        self.user = server.user or ""
        self.tokens = tokens if server.user and not server.has_password else None
        self._secret = SecretStr("")
        if server.has_password:
            self._secret = read_secret(f"{key}.password", server.password_env, server.password_file)
        try:
            self.tls = None if server.security == "none" else _tls_context(server.ca_file)
        except ssl.SSLError:
            raise UsageError(f"{server.ca_file} ({key}.ca_file) is no PEM certificate.") from None
        except OSError as error:
            raise UsageError(
                f"Cannot read {server.ca_file} ({key}.ca_file): {error.strerror}."
            ) from error

    def __str__(self) -> str:
        return f"{self.key.upper()} server {self.server.host}:{self.port}"

    def log_in(self, present: Callable[[str], None]) -> None:
        """Calls `present` with the password or token. A refused token is renewed once."""
        if not self.tokens:
            present(self._secret.get_secret_value())
            return
        self._secret = token = self.tokens.current()
        try:
            present(token.get_secret_value())
        except LoginRefusedError:
            self._secret = token = self.tokens.current(refused=token)
            present(token.get_secret_value())

    def xoauth2(self, token: str) -> str:
        return f"user={self.user}\1auth=Bearer {token}\1\1"

    def diagnose_token(self) -> Iterator[Finding]:
        if self.tokens:
            yield attempt("OAuth token", self.tokens.renew, ChannelError)

    def quote(self, answer: object) -> str:
        """Returns what the server said, without the secret in case it was repeated."""
        if isinstance(answer, Exception) and len(answer.args) == 1:
            answer = answer.args[0]
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
        secret = self._secret.get_secret_value()
        return server_text(text.replace(secret, "***") if secret else text)

    def refused_login(self, answer: object) -> LoginRefusedError:
        said = self.quote(answer)
        if self._needs_oauth:
            remedy = _USE_OAUTH
        elif _SMTP_AUTH_IS_OFF.search(said):
            remedy = _SWITCH_SMTP_AUTH_ON
        elif self.tokens:
            remedy = (
                f"Run `referee authorize` and sign in as {self.user},"
                f" and check that the account may use {self.key.upper()}."
            )
        else:
            remedy = (
                f"Check {self.key}.user and the password. Many providers want an app password,"
                " and access by mail programs switched on in their settings."
            )
        problem = f"The {self} refused the login of {self.user}: {said}."
        return with_remedy(LoginRefusedError(problem), remedy)

    def lacks(self, feature: str) -> NeedsMaintainerError:
        error = NeedsMaintainerError(f"The {self} does not offer {feature}.")
        return with_remedy(error, _USE_OAUTH if self._needs_oauth else self._check_port)

    @property
    def _needs_oauth(self) -> bool:
        return self.server.has_password and is_at_microsoft(self.server.host)

    def failure(self, error: BaseException) -> ChannelError:
        """Returns a network error in plain words, with its remedy."""
        # smtplib and imaplib wrap the error that tells what happened.
        if isinstance(error.__context__, TimeoutError):
            error = error.__context__
        remedy = self._check_port
        match error:
            case ssl.SSLCertVerificationError():
                problem = f"has a certificate that is not trusted: {error.verify_message}"
                remedy = (
                    f"Set {self.key}.host to the name in the certificate."
                    f" For a private authority, name its certificate in {self.key}.ca_file."
                )
            case ssl.SSLEOFError() | ConnectionResetError() | BrokenPipeError():
                problem = "closed the connection"
            case ssl.SSLError():
                problem = f"failed to speak TLS ({error.reason})"
            case socket.gaierror() | UnicodeError():
                problem = "was not found by its name"
                remedy = f"Check the spelling of {self.key}.host, and this machine's DNS."
            case TimeoutError():
                problem = f"did not answer within {self.server.timeout_seconds:g} s"
            case SMTPResponseException():
                problem = f"turned the connection away: {self.quote(error.smtp_error)}"
            case OSError(strerror=str(cause)):
                problem = f"cannot be reached: {cause}"
            case _:
                problem = f"broke off: {self.quote(error)}"
        for_good = isinstance(error, SMTPResponseException) and error.smtp_code >= 500
        kind = NeedsMaintainerError if for_good else ChannelError
        return with_remedy(kind(f"The {self} {problem.rstrip('.')}."), remedy)

    @property
    def _check_port(self) -> str:
        ports = _PORTS[self.key]
        return (
            f"Check {self.key}.host, port and security (usually {ports['tls']} goes with"
            f' "tls" and {ports["starttls"]} with "starttls"), and that no firewall is between.'
        )


@cache
def _tls_context(ca_file: Path | None) -> ssl.SSLContext:
    """Returns a context that all feeds share: loading the system's authorities takes 40 ms."""
    return trusting(ca_file)


class TimedConnection:
    """A connection on which each exchange has a deadline.

    A socket's timeout starts anew with every byte, so a server that drips its answer would never
    meet it. A second thread therefore shuts the socket down, which also ends a TLS handshake.
    """

    def __init__(self, access: ServerAccess) -> None:
        self._access = access
        self._handle: socket.socket | None = None
        self._deadline = math.inf
        self._cut_for: Exception | None = None

    def connect(self) -> socket.socket:
        """Opens the socket. Call it within an exchange."""
        access, server = self._access, self._access.server
        plain = self._reach(access.host, access.port)
        plain.settimeout(server.timeout_seconds)
        if access.tls and server.security == "tls":
            return access.tls.wrap_socket(plain, server_hostname=access.host)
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
    """One thread that cuts overdue connections. It sleeps while no exchange is under way."""

    def __init__(self) -> None:
        self._connections: set[TimedConnection] = set()
        self._changed = Condition()
        self._thread = Thread(target=self._run, daemon=True)

    @contextmanager
    def watching(self, connection: TimedConnection) -> Iterator[None]:
        with self._changed:
            if not self._thread.is_alive():
                self._thread.start()
            self._connections.add(connection)
            self._changed.notify()
        try:
            yield
        finally:
            with self._changed:
                self._connections.remove(connection)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._connections)
                for connection in self._connections:
                    connection.cut_if_overdue()
            time.sleep(_LOOK_EVERY_SECONDS)


_WATCHDOG = _Watchdog()
