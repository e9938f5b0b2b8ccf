"""Opening one SMTP connection: greeting, TLS and login."""

import smtplib
from base64 import b64encode

from referee.channels.base import ChannelError
from referee.channels.mail.transport.access import ServerAccess

_CHALLENGE, _WELCOME = 334, 235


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
    """smtplib's own login takes ASCII only, and repeats a wrong password for each mechanism."""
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
