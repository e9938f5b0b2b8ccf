"""A second IMAP server, so that nothing leans on Dovecot's habits."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Semaphore, Thread

import pytest
from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from referee.channels.mail import imap, open_mail
from referee.settings.mail import MailFeed
from tests.channels.mail.transport.helpers import mail
from tests.support.programs import free_port, listening, require, wait_until


@pytest.fixture
def port(tmp_path):
    port = free_port()
    program = require("pymap", Path(sys.executable).parent)
    command = [program, "--host", "127.0.0.1", "--port", str(port), "--no-tls"]
    with subprocess.Popen([*command, "--no-service", "managesieve", "dict"], cwd=tmp_path) as pymap:
        try:
            wait_until(lambda: listening(port))
            yield port
        finally:
            pymap.kill()


def open_mailbox(port, monkeypatch):
    monkeypatch.setenv("MAUS_PASSWORD", "demopass")
    server = {"host": "127.0.0.1", "port": port, "security": "none"}
    login = {"user": "demouser", "password_env": "MAUS_PASSWORD"}
    return open_mail(
        MailFeed(name="maus", kind="mail", address="r@x.example", imap=server | login, smtp=server)
    )


def test_a_server_that_offers_plain_and_takes_only_login_is_read(port, monkeypatch):
    def refuse(*_):
        raise LoginError("NO Login fail")

    monkeypatch.setattr(IMAPClient, "has_capability", lambda _, name: name == "AUTH=PLAIN")
    monkeypatch.setattr(IMAPClient, "plain_login", refuse)
    with IMAPClient("127.0.0.1", port, ssl=False) as client:
        client.login("demouser", "demopass")
        client.append("INBOX", mail(1))
    assert next(open_mailbox(port, monkeypatch).source.fetch(None)).raw == mail(1)


@pytest.mark.parametrize(
    "capabilities", [{"IDLE", "AUTH=PLAIN", "LOGINDISABLED"}, {"IDLE"}], ids=["sasl", "login"]
)
def test_pymap_is_read_and_watched(port, monkeypatch, capabilities):
    monkeypatch.setattr(IMAPClient, "has_capability", lambda _, name: name in capabilities)
    monkeypatch.setattr(imap, "MAX_MAIL_BYTES", 1000)
    monkeypatch.setattr(imap, "_BATCH_BYTES", 1000)
    channel = open_mailbox(port, monkeypatch)
    (empty,) = channel.source.fetch(None)
    wakes, stop = Semaphore(0), Event()
    Thread(target=channel.watch, args=(wakes.release, stop), daemon=True).start()
    assert wakes.acquire(timeout=60)
    with IMAPClient("127.0.0.1", port, ssl=False) as client:
        client.login("demouser", "demopass")
        client.append("INBOX", mail(1))
        client.append("INBOX", mail(2, 2000 * b"x"))
    assert wakes.acquire(timeout=60)
    stop.set()
    small, _, large, end = channel.source.fetch(empty.cursor)
    assert (small.raw, large.raw, large.too_large) == (mail(1), mail(2, b""), True)
    assert list(channel.source.fetch(end.cursor)) == [end]
    with IMAPClient("127.0.0.1", port, ssl=False) as client:
        client.login("demouser", "demopass")
        client.create_folder("Spam")
        client.append("Spam", mail(3), msg_time=datetime.now(UTC) - timedelta(days=20))
        client.append("Spam", mail(4))
    junk, _ = channel.source.fetch(end.cursor)
    assert (junk.raw, junk.is_junk) == (mail(4), True)
