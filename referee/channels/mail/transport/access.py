"""What IMAP and SMTP share: where a server is, how to trust it, and how to log in."""

import socket
import ssl
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from smtplib import SMTPResponseException
from threading import Event
from typing import Literal

from pydantic import SecretStr

from referee.channels.base import ChannelError, NeedsMaintainerError
from referee.channels.mail.transport.errors import attempt, server_text, with_remedy
from referee.channels.mail.transport.oauth import Tokens
from referee.errors import Finding, UsageError
from referee.settings.common import read_secret
from referee.settings.mail import Server

_PORTS = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
}


class LoginRefusedError(NeedsMaintainerError):
    """The server does not take the password or token."""


class ServerAccess:
    def __init__(
        self,
        key: Literal["imap", "smtp"],
        server: Server,
        tokens: Tokens | None,
        stop: Event | None = None,
    ) -> None:
        self.key = key
        self.stop = stop or Event()
        self.server = server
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
        """Call `present` with the password or token. A refused token is renewed once."""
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
        """What the server said, without the secret in case it was repeated."""
        if isinstance(answer, Exception) and len(answer.args) == 1:
            answer = answer.args[0]
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
        secret = self._secret.get_secret_value()
        return server_text(text.replace(secret, "***") if secret else text)

    def refused_login(self, answer: object) -> LoginRefusedError:
        remedy = (
            f"Check {self.key}.user and the password. Many providers want an app password,"
            " and access by mail programs switched on in their settings."
        )
        if self.tokens:
            remedy = (
                f"Run `referee authorize` and sign in as {self.user},"
                f" and check that the account may use {self.key.upper()}."
            )
        problem = f"The {self} refused the login of {self.user}: {self.quote(answer)}."
        return with_remedy(LoginRefusedError(problem), remedy)

    def lacks(self, feature: str) -> NeedsMaintainerError:
        error = NeedsMaintainerError(f"The {self} does not offer {feature}.")
        return with_remedy(error, self._check_port)

    def failure(self, error: BaseException) -> ChannelError:
        """A network error in plain words."""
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
        return with_remedy(ChannelError(f"The {self} {problem.rstrip('.')}."), remedy)

    @property
    def _check_port(self) -> str:
        ports = _PORTS[self.key]
        return (
            f"Check {self.key}.host, port and security (usually {ports['tls']} goes with"
            f' "tls" and {ports["starttls"]} with "starttls"), and that no firewall is between.'
        )


@cache
def _tls_context(ca_file: Path | None) -> ssl.SSLContext:
    """A TLS context, cached because loading the system's authorities is slow."""
    return ssl.create_default_context(cafile=ca_file)
