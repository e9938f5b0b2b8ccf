import socket
from contextlib import closing

import pytest
from aiosmtpd.smtp import SMTP, AuthResult

from referee.channels.base import (
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
)
from referee.channels.mail import open_sender
from referee.channels.mail.access import ServerAccess
from referee.channels.mail.smtp import SmtpSender
from referee.settings.mail import MailTo, Server
from tests.channels.mail.transport.helpers import reply
from tests.support.dovecot import PASSWORD, authority
from tests.support.flaky_proxy import FlakyProxy
from tests.support.programs import free_port
from tests.support.smtp_server import SmtpServer

REFEREE, ANNA, BERND = "referee@example.org", "anna@players.example", "bernd@players.example"
LOGIN = {"user": "mäuserich", "password_env": "MAUS_PASSWORD"}


@pytest.fixture
def server():
    with SmtpServer() as server:
        yield server


@pytest.fixture
def ca_file(tmp_path):
    authority().cert_pem.write_to_path(tmp_path / "ca.pem")
    return tmp_path / "ca.pem"


@pytest.fixture(autouse=True)
def _password(monkeypatch):
    monkeypatch.setenv("MAUS_PASSWORD", PASSWORD)


def sender_for(server, **keys):
    keys = {"host": "127.0.0.1", "port": server.port, "security": server.security} | keys
    return SmtpSender(ServerAccess("smtp", Server(**keys), None), REFEREE)


def failure(sender, recipient=ANNA):
    with pytest.raises((ChannelError, DeferredError, RejectedError)) as raised:
        sender.send(reply(recipient))
    return raised.value


@pytest.mark.parametrize("security", ["tls", "starttls", "none"])
def test_many_replies_take_one_connection_and_one_login(security, ca_file):
    with (
        SmtpServer(security) as server,
        closing(sender_for(server, ca_file=ca_file, **LOGIN)) as sender,
    ):
        for recipient in ANNA, BERND:
            sender.send(reply(recipient, ".\n..Mäuse\n"))
    assert [(mail.sender, mail.recipient) for mail in server.mails] == [
        (REFEREE, ANNA),
        (REFEREE, BERND),
    ]
    assert server.mails[0].text == ".\n..Mäuse\n"
    assert (len(server.connections), server.logins) == (1, ["mäuserich"])


@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN"])
def test_a_server_with_only_one_mechanism_is_logged_in_to(mechanism):
    with SmtpServer(auth_exclude_mechanism=[mechanism]) as server:
        sender_for(server, **LOGIN).send(reply())
    assert (server.logins, len(server.mails)) == (["mäuserich"], 1)


def test_a_server_that_offers_plain_and_takes_only_login_is_logged_in_to(monkeypatch):
    async def refuse(*_):
        return AuthResult(success=False, handled=False)

    monkeypatch.setattr(SMTP, "auth_PLAIN", refuse)
    with SmtpServer() as server:
        sender_for(server, **LOGIN).send(reply())
    assert (server.logins, len(server.mails)) == (["mäuserich"], 1)


@pytest.mark.parametrize("host", ["smtp.office365.com", "smtp-mail.outlook.com"])
def test_a_password_for_microsoft_is_explained(host):
    access = ServerAccess("smtp", Server(host=host, **LOGIN), None)
    errors = access.refused_login("535 5.7.139 No"), access.lacks("a login by password")
    assert all("take no password" in error.__notes__[0] for error in errors)


def test_a_host_with_a_sharp_s_is_looked_up_under_its_own_name(server, monkeypatch):
    asked, loopback = [], socket.getaddrinfo("127.0.0.1", server.port, type=socket.SOCK_STREAM)
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *_, **__: asked.append(host) or loopback
    )
    sender_for(server, host="mail.straße.example").send(reply())
    assert asked == ["mail.xn--strae-oqa.example"]


def test_mail_to_a_domain_with_a_sharp_s_goes_to_that_domain(server):
    sender_for(server).send(reply("anna@straße.example"))
    (mail,) = server.mails
    assert mail.recipient == mail.message["To"] == "anna@xn--strae-oqa.example"


def test_the_local_name_is_not_looked_up(server, monkeypatch):
    monkeypatch.delattr(socket, "getfqdn")
    sender_for(server).send(reply())
    assert server.connections[0].session.host_name == "[127.0.0.1]"


def test_a_connection_that_the_server_dropped_is_made_anew(server):
    sender = sender_for(server)
    sender.send(reply())
    server.drop_connections()
    sender.send(reply())
    server.drop_connections()
    sender.close()
    sender.send(reply())
    assert len(server.mails) == 3


def test_a_limit_of_mails_on_one_connection_goes_unnoticed():
    with SmtpServer(command_call_limit={"MAIL": 2}) as server:
        sender = sender_for(server)
        for _ in range(5):
            sender.send(reply())
    assert (len(server.mails), len(server.connections)) == (5, 3)


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_an_untrusted_server_gets_no_password(security):
    with SmtpServer(security) as server:
        assert "not trusted" in str(failure(sender_for(server, **LOGIN)))
    assert server.logins == []


def test_a_server_without_starttls_gets_no_password(server):
    error = failure(sender_for(server, security="starttls", **LOGIN))
    assert ("does not offer STARTTLS" in str(error), server.logins) == (True, [])


def test_a_login_without_starttls_is_explained():
    with SmtpServer("starttls") as server:
        (finding,) = sender_for(server, security="none", **LOGIN).diagnose()
    assert '587 with "starttls"' in finding.remedy


def test_a_wrong_password_is_tried_once_and_never_shown(server):
    server.refuse["AUTH", "mäuserich"] = "535 5.7.8 Not with Speck"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAUS_PASSWORD", "Speck")
        error = failure(sender_for(server, **LOGIN))
    assert isinstance(error, NeedsMaintainerError)
    assert (str(error).endswith("535 5.7.8 Not with ***."), len(server.logins)) == (True, 1)


def test_a_login_that_is_put_off_is_a_passing_error(server):
    server.refuse["AUTH", "mäuserich"] = "454 4.7.0 Temporary authentication failure"
    assert type(failure(sender_for(server, **LOGIN))) is ChannelError


DEAD = "dead address"


def kind(error):
    return DEAD if getattr(error, "dead_address", False) else type(error)


@pytest.mark.parametrize(
    ("stage", "answer", "expected"),
    [
        ("MAIL", "451 4.3.0 Local problem", ChannelError),
        ("MAIL", "450 4.2.1 Sending rate exceeded", ChannelError),
        ("MAIL", "550 5.7.1 Not your address", NeedsMaintainerError),
        ("MAIL", "550 5.4.5 Daily user sending limit exceeded", NeedsMaintainerError),
        ("RCPT", "421 4.3.2 Shutting down", DeferredError),
        ("RCPT", "450 4.2.0 Greylisted", DeferredError),
        ("RCPT", "450 4.1.1 User unknown", DeferredError),
        ("RCPT", "552 5.2.2 Mailbox quota exceeded", DeferredError),
        ("RCPT", "550 5.2.122 Hourly limit of the recipient", DeferredError),
        ("RCPT", "550 5.2.1 The user is receiving mail at a rate that is too high", DeferredError),
        ("RCPT", "554 5.7.1 Relay access denied", DeferredError),
        ("RCPT", "550 5.1.1 Relaying denied", DeferredError),
        ("RCPT", "550 Mailbox unavailable", DeferredError),
        ("RCPT", "530 5.7.0 Must log in", DeferredError),
        ("RCPT", "553 5.7.1 <a@b>: Sender address rejected: user unknown", DeferredError),
        ("RCPT", "550 5.1.1 <a@b>: Sender address rejected: User unknown", DeferredError),
        ("RCPT", "550 Unrouteable address: Sender verify failed", DeferredError),
        ("RCPT", f"550 5.1.1 <{REFEREE}>... User unknown", DeferredError),
        ("RCPT", "550 5.1.1 Recipient address rejected", DEAD),
        ("RCPT", f"550 5.1.1 <{ANNA}>: User unknown in relay recipient table", DEAD),
        ("RCPT", "556 5.1.10 Domain takes no mail", DEAD),
        ("RCPT", "550 No such user here", DEAD),
        ("RCPT", "550 5.2.1 The email account that you tried to reach is disabled", DEAD),
        ("RCPT", "550 5.2.1 The email account that you tried to reach is inactive", DEAD),
        ("RCPT", "553 5.6.7 Non-ASCII addresses not permitted", RejectedError),
        ("DATA", "451 4.3.0 Queue file write error", DeferredError),
        ("DATA", "452 4.3.1 Message size exceeds the free space", DeferredError),
        ("DATA", "554 5.7.1 Looks like spam", DeferredError),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", DeferredError),
        ("DATA", "554 5.2.252 SendAsDenied", DeferredError),
        ("DATA", "550 5.1.1 User unknown", DeferredError),
        ("DATA", "552 5.3.4 Too big", RejectedError),
        ("DATA", "552 Message size exceeds maximum permitted", RejectedError),
        ("DATA", "550 5.6.0 Malformed content", RejectedError),
    ],
)
def test_a_refusal_is_the_feeds_before_rcpt_and_the_replys_from_then_on(
    server, stage, answer, expected
):
    sender = sender_for(server)
    server.refuse[stage, REFEREE if stage == "MAIL" else ANNA] = answer
    error = failure(sender)
    assert kind(error) == expected
    assert answer in str(error)
    assert getattr(error, "wait", None) is None
    server.refuse.clear()
    sender.send(reply(BERND))
    assert [mail.recipient for mail in server.mails] == [BERND]


@pytest.mark.parametrize("name", ['"no such user"', '"a user  unknown b"', '"message too big"'])
@pytest.mark.parametrize("answer", ["550 <{}>: Try again later", "550 {}... Mailbox is locked"])
def test_the_words_of_a_repeated_address_are_not_the_servers(server, monkeypatch, name, answer):
    address = f"{name}@players.example"
    refusal = answer.format(address if "<" in answer else name.strip('"'))
    monkeypatch.setattr(SMTP, "smtp_RCPT", lambda smtp, _: smtp.push(refusal))
    assert kind(failure(sender_for(server), address)) is DeferredError


def test_an_address_cannot_hide_an_objection_to_the_sender(server, monkeypatch):
    refusal = "550 5.1.1 Sender address rejected: User unknown"
    monkeypatch.setattr(SMTP, "smtp_RCPT", lambda smtp, _: smtp.push(refusal))
    assert kind(failure(sender_for(server), "sender@players.example")) is DeferredError


@pytest.mark.parametrize(("code", "expected"), [(421, ChannelError), (554, NeedsMaintainerError)])
def test_a_refused_greeting_is_the_feeds(server, monkeypatch, code, expected):
    for command in "smtp_EHLO", "smtp_HELO":
        monkeypatch.setattr(SMTP, command, lambda smtp, _: smtp.push(f"{code} Go away"))
    assert kind(failure(sender_for(server))) is expected


def test_a_refused_recipient_costs_no_connection(server):
    server.refuse["RCPT", ANNA] = "550 5.1.1 User unknown"
    sender = sender_for(server)
    failure(sender)
    sender.send(reply(BERND))
    assert len(server.connections) == 1


def test_a_refusal_of_the_data_command_itself_is_sorted_too(server, monkeypatch):
    monkeypatch.setattr(SMTP, "smtp_DATA", lambda smtp, _: smtp.push("451 4.3.0 No room"))
    assert isinstance(failure(sender_for(server)), DeferredError)


def test_addresses_may_have_umlauts(server):
    sender = sender_for(server)
    for recipient in "anna@mäuse.example", "jürgen@players.example":
        sender.send(reply(recipient))
    recipients = [mail.recipient for mail in server.mails]
    assert recipients == ["anna@xn--muse-loa.example", "jürgen@players.example"]


def test_a_server_without_smtputf8_loses_only_the_reply_that_needs_it():
    with SmtpServer(enable_SMTPUTF8=False) as server:
        sender = sender_for(server)
        error = failure(sender, "jürgen@players.example")
        sender.send(reply("anna@mäuse.example"))
    assert (type(error), error.dead_address, len(server.mails)) == (RejectedError, False, 1)


@pytest.mark.parametrize("recipient", [None, "anna", "a@b>\r\nRCPT TO:<c@d", "a@b..example"])
def test_what_is_no_address_never_reaches_the_server(server, recipient):
    assert isinstance(failure(sender_for(server), recipient), RejectedError)
    assert server.connections == []


@pytest.mark.parametrize("fault", ["cut_at", "hang_at"])
@pytest.mark.parametrize("moment", [b"", b"AUTH LOGIN", b"MAIL FROM", b"RCPT", b"Subject"])
def test_a_broken_connection_is_a_passing_error(server, fault, moment):
    with FlakyProxy(server.port) as proxy:
        setattr(proxy, fault, moment)
        error = failure(sender_for(server, port=proxy.port, timeout_seconds=0.2, **LOGIN))
    assert kind(error) is (DeferredError if moment in (b"RCPT", b"Subject") else ChannelError)
    assert server.mails == []


def test_a_server_that_is_down_is_named(server):
    port = free_port()
    assert f"127.0.0.1:{port} cannot be reached" in str(failure(sender_for(server, port=port)))


def test_the_port_of_another_service_is_explained(server, dovecot):
    (finding,) = sender_for(server, port=dovecot.ports["none"]).diagnose()
    assert "turned the connection away" in finding.problem
    assert "smtp.host, port and security" in finding.remedy


def test_a_diagnosis_tries_login_and_sender_and_sends_nothing(server):
    sender = sender_for(server, **LOGIN)
    assert [finding.problem for finding in sender.diagnose()] == [None]
    server.refuse["MAIL", REFEREE] = "550 5.7.1 Not your address"
    (finding,) = sender.diagnose()
    assert "may send from the address" in finding.remedy
    assert (len(server.logins), server.mails) == (2, [])


def test_mail_to_a_set_address_goes_there_alone(server):
    smtp = Server(host="127.0.0.1", port=server.port, security="none")
    open_sender(MailTo(to=BERND, address=REFEREE, smtp=smtp)).send(reply(ANNA))
    assert [(mail.recipient, mail.message["To"]) for mail in server.mails] == [(BERND, BERND)]
