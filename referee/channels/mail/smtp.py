"""Sending replies over SMTP, many over one connection.

A failure before the recipient is named is the feed's, and raises `ChannelError`. Any later one is
the reply's: it raises `DeferredError`, or `RejectedError` if no retry can help.
"""

import re
import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import cast

from referee.channels.base import (
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
    StoppedError,
)
from referee.channels.mail.access import (
    ServerAccess,
    TimedConnection,
    attempt,
    with_remedy,
)
from referee.channels.mail.composing import compose
from referee.channels.mail.domains import ascii_domain
from referee.errors import Finding
from referee.posts import Reply

_READY, _WELCOME, _CHALLENGE, _FOR_GOOD = 220, 235, 334, 500

# The statuses are those of RFC 3463.
_NO_SUCH_ADDRESS = re.compile(
    r"^5\.1\.(1|2|3|6|10)\b|no such (user|mailbox|recipient)|unroute?able address"
    r"|(user|recipient|mailbox) (unknown|not found|does not exist)|unknown (user|recipient)"
    # Gmail answers 5.2.1 also for a mailbox that gets too much mail, so its words decide.
    r"|^5\.2\.1 the email account that you tried to reach is (disabled|inactive)"
)
# Postfix and Exim keep their objections to the sender until they are given a recipient.
_ANOTHER_CAUSE = re.compile(
    r"^5\.(1\.[78]\b|2\.(?!1\b)|7\.)|sender|(client host|helo command) rejected"
    r"|relay(ing| access)? (denied|not)"
)
_SIZE_OR_FORM = re.compile(
    r"^5\.(2\.3|3\.4|6\.\d+)\b|message (size|(is )?too (big|large))|too much mail data"
    r"|line too long"
)
_CHECK_ACCOUNT = (
    "Check that smtp has a user, and that this account may send from the address."
    " If the server speaks of a limit, set sends_per_minute and sends_per_day below it."
)


class _Smtp(smtplib.SMTP):
    def __init__(self, access: ServerAccess) -> None:
        self.connection = TimedConnection(access)
        # Without a local name smtplib asks the DNS for one, which can take many seconds.
        super().__init__(local_hostname="localhost")
        self._host = access.host  # For STARTTLS.

    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        return self.connection.connect()

    def close(self) -> None:
        with suppress(OSError):
            super().close()
        self.connection.close()


class SmtpSender:
    def __init__(
        self,
        access: ServerAccess,
        address: str,
        only_to: str | None = None,
        *,
        mailing_list: str | None = None,
    ) -> None:
        self._access = access
        self._address = address
        self._only_to = only_to
        self._mailing_list = mailing_list
        self._smtp: _Smtp | None = None

    def send(self, reply: Reply) -> None:
        if self._only_to:
            reply = replace(reply, recipient=self._only_to)
        recipient = _for_envelope(reply.recipient or "")
        to_list = reply.recipient == self._mailing_list
        self._offer(recipient, compose(reply, self._address, to_list=to_list))

    def diagnose(self) -> Iterator[Finding]:
        if self._only_to:  # A mail feed's token is tried with its mailbox.
            yield from self._access.diagnose_token()
        subject = f"{self._access}, sending as {self._address}"
        yield attempt(subject, self._try_envelope, ChannelError, DeferredError, RejectedError)

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError, ChannelError), self._smtp.connection.exchange():
                self._smtp.quit()
        self._hang_up()

    def _hang_up(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp:
            smtp.close()

    def _try_envelope(self) -> None:
        with closing(self):
            self._offer(_for_envelope(self._only_to or self._address), None)

    def _offer(self, recipient: str, message: bytes | None) -> None:
        """Sends the message. Without one, it only asks whether the server takes the recipient."""
        smtp = self._begin(recipient, eight_bit=not (message or b"").isascii())
        try:
            with smtp.connection.exchange(len(message or b"")):
                code, text = smtp.docmd("RCPT", f"TO:<{recipient}>")
                if not _agrees(code):
                    raise self._refusal(code, text, recipient, at_rcpt=True)
                if message:
                    code, text = _data(smtp, message)
                    if not _agrees(code):
                        raise self._refusal(code, text, recipient, at_rcpt=False)
        except (DeferredError, RejectedError):
            self._reset(smtp)
            raise
        except StoppedError:
            self._hang_up()
            raise
        except (OSError, UnicodeError) as error:
            self._hang_up()
            raise DeferredError(str(self._access.failure(error))) from None

    def _begin(self, recipient: str, *, eight_bit: bool) -> _Smtp:
        """Returns the connection, once the server has agreed to the sender."""
        if smtp := self._smtp:
            # Servers drop a quiet connection, and limit the mails on one. Nothing is sent yet.
            with suppress(OSError, ChannelError), smtp.connection.exchange():
                return self._name_sender(smtp, recipient, eight_bit)
            self._hang_up()
        smtp = self._smtp = _Smtp(self._access)
        try:
            with smtp.connection.exchange():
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
                kind = RejectedError if sender.isascii() else NeedsMaintainerError
                raise kind(f"The {self._access} takes only ASCII addresses.")
            command += " SMTPUTF8"
            smtp.command_encoding = "utf-8"
        code, text = smtp.docmd("MAIL", command)
        if _agrees(code):
            return smtp
        server, said = self._access, f"{code} {self._access.quote(text)}"
        if code < _FOR_GOOD:
            raise ChannelError(f"The {server} takes no mail now: {said}.")
        error = NeedsMaintainerError(f"The {server} takes no mail from this sender: {said}.")
        raise with_remedy(error, _CHECK_ACCOUNT)

    def _refusal(
        self, code: int, text: bytes, recipient: str, *, at_rcpt: bool
    ) -> DeferredError | RejectedError:
        """Returns the error for a refusal of the recipient or of the message."""
        problem = f"The {self._access} refused the mail: {code} {self._access.quote(text)}."
        words = _plain(text.decode(errors="replace"))
        if code >= _FOR_GOOD and _says(_SIZE_OR_FORM, words, recipient):
            return RejectedError(problem)
        if code >= _FOR_GOOD and at_rcpt and _says(_NO_SUCH_ADDRESS, words, recipient):
            names_sender = f"<{self._address}>" in words and self._address != recipient
            if not (names_sender or _ANOTHER_CAUSE.search(words)):
                return RejectedError(problem, dead_address=True)
        return with_remedy(DeferredError(problem), _CHECK_ACCOUNT)

    def _reset(self, smtp: _Smtp) -> None:
        try:
            with smtp.connection.exchange():
                smtp.rset()
        except (OSError, ChannelError):
            self._hang_up()


def _agrees(code: int) -> bool:
    if not 200 <= code < 600:
        raise smtplib.SMTPException("its answer is not SMTP")
    return code < 300


def _says(pattern: re.Pattern[str], words: str, recipient: str) -> bool:
    """Returns whether the pattern is among the server's own words.

    Postfix repeats the recipient's address, whose words a stranger may have chosen.
    """
    return any(found[0] not in _plain(recipient) for found in pattern.finditer(words))


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("\\", "").split())


def _data(smtp: smtplib.SMTP, message: bytes) -> tuple[int, bytes]:
    """Sends the message, and returns the answer to it or the refusal of the DATA command."""
    try:
        return smtp.data(message)
    except smtplib.SMTPDataError as error:
        return error.smtp_code, cast(bytes, error.smtp_error)


def _for_envelope(address: str) -> str:
    local, _, domain = address.rpartition("@")
    if local and domain and address.isprintable() and not set(address) & set("<>"):
        with suppress(UnicodeError):
            return f"{local}@{ascii_domain(domain)}"
    raise RejectedError(f"{address!r} is not a mail address.", dead_address=True)


def _connect(smtp: smtplib.SMTP, access: ServerAccess) -> None:
    code, greeting = smtp.connect(access.host, access.port)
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
    elif "LOGIN" in offered:  # QQ Mail and Naver offer PLAIN too, and then refuse it.
        mechanism, answers = "LOGIN", [access.user, secret]
    else:
        mechanism, answers = "PLAIN", [f"\0{access.user}\0{secret}"]
    if mechanism not in offered:
        means = "OAuth" if access.tokens else "password"
        raise access.lacks(f"a login by {means} on this connection")
    code, text = smtp.docmd("AUTH", mechanism)
    while code == _CHALLENGE and answers:
        code, text = smtp.docmd(b64encode(answers.pop(0).encode()).decode())
    if code >= _FOR_GOOD:
        raise access.refused_login(b"%d %s" % (code, text))
    if code != _WELCOME:
        raise ChannelError(f"The {access} takes no login now: {code} {access.quote(text)}.")
