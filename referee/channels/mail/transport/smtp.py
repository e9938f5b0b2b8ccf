"""Connecting to an SMTP server, and sending replies, many over one connection."""

import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace

from referee.channels.base import ChannelError, DeferredError, RejectedError
from referee.channels.mail.format.composing import compose
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import attempt
from referee.channels.mail.transport.line import Line
from referee.channels.mail.transport.smtp_refusals import Refusal, Stage
from referee.channels.unclear import UnclearError
from referee.errors import Finding
from referee.posts import Reply

_READY, _WELCOME, _CHALLENGE = 220, 235, 334


class _Smtp(smtplib.SMTP):
    def __init__(self, access: ServerAccess) -> None:
        self.line = Line(access)
        # Without a local name smtplib asks the DNS for one, which can take many seconds.
        super().__init__(local_hostname="localhost")
        self._host = access.server.host  # For STARTTLS.

    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        return self.line.connect()

    def close(self) -> None:
        with suppress(OSError):
            super().close()
        self.line.close()


class SmtpSender:
    def __init__(self, access: ServerAccess, address: str, only_to: str | None = None) -> None:
        self._access = access
        self._address = address
        self._only_to = only_to
        self._smtp: _Smtp | None = None

    def send(self, reply: Reply) -> None:
        if self._only_to:
            reply = replace(reply, recipient=self._only_to)
        recipient = _for_envelope(reply.recipient or "")
        try:
            self._offer(recipient, compose(reply, self._address))
        except UnclearError as error:
            if self._only_to:  # There is no other recipient to try.
                raise error.if_all or error.if_alone from None
            raise

    def diagnose(self) -> Iterator[Finding]:
        if self._only_to:  # A mail feed's token is tried with its mailbox.
            yield from self._access.diagnose_token()
        subject = f"{self._access}, sending as {self._address}"
        yield attempt(subject, self._try_envelope, ChannelError, DeferredError, RejectedError)

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError, ChannelError), self._smtp.line.exchange():
                self._smtp.quit()
        self._hang_up()

    def _hang_up(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp:
            smtp.close()

    def _try_envelope(self) -> None:
        try:
            with closing(self):
                self._offer(_for_envelope(self._only_to or self._address), None)
        except UnclearError as error:
            raise error.if_all or error.if_alone from None

    def _offer(self, recipient: str, message: bytes | None) -> None:
        """Only what fails before the recipient is named is surely the account's trouble."""
        smtp = self._begin(recipient, eight_bit=not (message or b"").isascii())
        try:
            with smtp.line.exchange(len(message or b"")):
                self._expect(Stage.RECIPIENT, smtp.docmd("RCPT", f"TO:<{recipient}>"), recipient)
                if message:
                    self._expect(Stage.MESSAGE, _data(smtp, message), recipient)
        except (DeferredError, RejectedError):
            self._reset(smtp)
            raise
        except ChannelError:
            self._hang_up()
            raise
        except (OSError, UnicodeError) as error:
            self._hang_up()
            failure = self._access.failure(error)
            raise UnclearError(DeferredError(str(failure)), failure) from None

    def _begin(self, recipient: str, *, eight_bit: bool) -> _Smtp:
        """The connection, once the server has agreed to the sender."""
        if smtp := self._smtp:
            # Servers drop a quiet connection, and limit the mails on one. Nothing is sent yet.
            with suppress(OSError, ChannelError), smtp.line.exchange():
                return self._name_sender(smtp, recipient, eight_bit)
            self._hang_up()
        smtp = self._smtp = _Smtp(self._access)
        try:
            with smtp.line.exchange():
                _connect(smtp, self._access)
                return self._name_sender(smtp, recipient, eight_bit)
        except ChannelError:
            self._hang_up()
            raise
        except (OSError, UnicodeError) as error:
            self._hang_up()
            raise self._access.failure(error) from None

    def _name_sender(self, smtp: _Smtp, recipient: str, eight_bit: bool) -> _Smtp:
        sender = _for_envelope(self._address)
        command = f"FROM:<{sender}>"
        if eight_bit and smtp.has_extn("8bitmime"):
            command += " BODY=8BITMIME"
        if not (sender + recipient).isascii():
            if not smtp.has_extn("smtputf8"):
                raise RejectedError(f"The {self._access} takes only ASCII addresses.")
            command += " SMTPUTF8"
            smtp.command_encoding = "utf-8"
        self._expect(Stage.SENDER, smtp.docmd("MAIL", command))
        return smtp

    def _expect(self, stage: Stage, answer: tuple[int, bytes | str], recipient: str = "") -> None:
        """Raises unless the server agrees."""
        code, text = answer
        if not 200 <= code < 600:
            raise smtplib.SMTPException("its answer is not SMTP")
        if code >= 300:
            server = self._access
            raise Refusal(str(server), stage, code, server.quote(text), recipient).as_error()

    def _reset(self, smtp: _Smtp) -> None:
        try:
            with smtp.line.exchange():
                smtp.rset()
        except (OSError, ChannelError):
            self._hang_up()


def _data(smtp: smtplib.SMTP, message: bytes) -> tuple[int, bytes | str]:
    try:
        return smtp.data(message)
    except smtplib.SMTPDataError as error:
        return error.smtp_code, error.smtp_error


def _for_envelope(address: str) -> str:
    local, _, domain = address.rpartition("@")
    if local and domain and address.isprintable() and not set(address) & set("<>"):
        with suppress(UnicodeError):
            return f"{local}@{domain.encode('idna').decode()}"
    raise RejectedError(f"{address!r} is not a mail address.", dead_address=True)


def _connect(smtp: smtplib.SMTP, access: ServerAccess) -> None:
    code, greeting = smtp.connect(access.server.host, access.port)
    if code != _READY:
        raise smtplib.SMTPConnectError(code, greeting)
    assert smtp.sock
    own_ip = smtp.sock.getsockname()[0]
    smtp.local_hostname = f"[IPv6:{own_ip}]" if ":" in own_ip else f"[{own_ip}]"
    smtp.ehlo_or_helo_if_needed()
    if access.server.security == "starttls":
        if not smtp.has_extn("starttls"):
            raise access.lacks("STARTTLS")
        smtp.starttls(context=access.tls)
        smtp.ehlo_or_helo_if_needed()
    if access.user:
        access.log_in(lambda secret: _log_in(smtp, access, secret))


def _log_in(smtp: smtplib.SMTP, access: ServerAccess, secret: str) -> None:
    """Logs in. smtplib's `login` takes ASCII only, and tries a wrong password several times."""
    offered = smtp.esmtp_features.get("auth", "").upper().split()
    if access.tokens:
        # A further challenge holds the reason for a refusal, and wants an empty answer.
        mechanism, answers = "XOAUTH2", [access.xoauth2(secret), ""]
    elif "PLAIN" in offered:
        mechanism, answers = "PLAIN", [f"\0{access.user}\0{secret}"]
    else:
        mechanism, answers = "LOGIN", [access.user, secret]
    if mechanism not in offered:
        means = "OAuth" if access.tokens else "password"
        raise access.lacks(f"a login by {means} on this connection")
    code, text = smtp.docmd("AUTH", mechanism)
    while code == _CHALLENGE and answers:
        code, text = smtp.docmd(b64encode(answers.pop(0).encode()).decode())
    if code >= 500:
        raise access.refused_login(b"%d %s" % (code, text))
    if code != _WELCOME:
        raise ChannelError(f"The {access} takes no login now: {code} {access.quote(text)}.")
