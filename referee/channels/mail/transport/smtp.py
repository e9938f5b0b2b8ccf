"""Connecting to an SMTP server, and sending replies, many over one connection."""

import smtplib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from referee.channels.base import ChannelError, DeferredError, RejectedError
from referee.channels.mail.format.composing import compose
from referee.channels.mail.transport.access import ServerAccess
from referee.channels.mail.transport.errors import attempt
from referee.channels.mail.transport.smtp_refusals import Stage, refusal
from referee.errors import Finding
from referee.posts import Reply

_CHALLENGE, _WELCOME = 334, 235


class SmtpSender:
    def __init__(self, access: ServerAccess, address: str, only_to: str | None = None) -> None:
        self._access = access
        self._address = address
        self._only_to = only_to
        self._smtp: smtplib.SMTP | None = None

    def send(self, reply: Reply) -> None:
        reply = replace(reply, recipient=self._only_to or reply.recipient)
        recipient = _for_envelope(reply.recipient or "")
        message = compose(reply, self._address)
        with self._transaction(recipient, eight_bit=not message.isascii()) as smtp:
            try:
                answer: tuple[int, bytes | str] = smtp.data(message)
            except smtplib.SMTPDataError as error:
                answer = error.smtp_code, error.smtp_error
            self._expect_consent(Stage.MESSAGE, answer)

    def diagnose(self) -> Iterator[Finding]:
        if self._only_to:  # A mail feed's token is tried with its mailbox.
            yield from self._access.diagnose_token()
        subject = f"{self._access}, sending as {self._address}"
        yield attempt(subject, self._try_envelope, ChannelError, DeferredError, RejectedError)

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError):
                self._smtp.quit()
        self._hang_up()

    def _hang_up(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp:
            with suppress(OSError):
                smtp.close()

    def _try_envelope(self) -> None:
        with self._transaction(_for_envelope(self._only_to or self._address), eight_bit=False):
            self.close()

    @contextmanager
    def _transaction(self, recipient: str, *, eight_bit: bool) -> Iterator[smtplib.SMTP]:
        """The connection, once the server has agreed to sender and recipient."""
        try:
            smtp = self._begin(recipient, eight_bit)
            self._expect_consent(Stage.RECIPIENT, smtp.docmd("RCPT", f"TO:<{recipient}>"))
            yield smtp
        except (DeferredError, RejectedError):
            self._reset()
            raise
        except ChannelError:
            self._hang_up()
            raise
        except (OSError, UnicodeError) as error:
            self._hang_up()
            raise self._access.failure(error) from None

    def _begin(self, recipient: str, eight_bit: bool) -> smtplib.SMTP:
        if self._smtp:
            # Servers drop a quiet connection, and limit the mails on one. Nothing is sent yet.
            with suppress(OSError, ChannelError):
                return self._name_sender(self._smtp, recipient, eight_bit)
            self._hang_up()
        self._smtp = connect(self._access)
        return self._name_sender(self._smtp, recipient, eight_bit)

    def _name_sender(self, smtp: smtplib.SMTP, recipient: str, eight_bit: bool) -> smtplib.SMTP:
        sender = _for_envelope(self._address)
        command = f"FROM:<{sender}>"
        if eight_bit and smtp.has_extn("8bitmime"):
            command += " BODY=8BITMIME"
        if not (sender + recipient).isascii():
            if not smtp.has_extn("smtputf8"):
                raise RejectedError(f"The {self._access} takes only ASCII addresses.")
            command += " SMTPUTF8"
            smtp.command_encoding = "utf-8"
        self._expect_consent(Stage.SENDER, smtp.docmd("MAIL", command))
        return smtp

    def _expect_consent(self, stage: Stage, answer: tuple[int, bytes | str]) -> None:
        code, text = answer
        if not 200 <= code < 600:
            raise ChannelError(f"The {self._access} gave an answer that is not SMTP.")
        if code >= 300:
            raise refusal(str(self._access), stage, code, self._access.quote(text))

    def _reset(self) -> None:
        try:
            if self._smtp:
                self._smtp.rset()
        except OSError:
            self._hang_up()


def _for_envelope(address: str) -> str:
    local, _, domain = address.rpartition("@")
    if local and domain and address.isprintable() and not set(address) & set("<>"):
        with suppress(UnicodeError):
            return f"{local}@{domain.encode('idna').decode()}"
    raise RejectedError(f"{address!r} is not a mail address.", dead_address=True)


def connect(access: ServerAccess) -> smtplib.SMTP:
    host, timeout = access.server.host, access.server.timeout_seconds
    # Without a local name smtplib asks the DNS for one, which can take many seconds.
    smtp = (
        smtplib.SMTP_SSL(host, access.port, "localhost", timeout=timeout, context=access.tls)
        if access.server.security == "tls"
        else smtplib.SMTP(host, access.port, "localhost", timeout=timeout)
    )
    try:
        _prepare(smtp, access)
    except BaseException:
        smtp.close()
        raise
    return smtp


def _prepare(smtp: smtplib.SMTP, access: ServerAccess) -> None:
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
