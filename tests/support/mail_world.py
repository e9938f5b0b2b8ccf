"""A mailbox in Dovecot, an SMTP server that delivers into it, players, and a configuration.

    with Dovecot() as dovecot, MailWorld(dovecot, folder) as world:
        anna = world.player("anna")
        anna.write(board)
        world.run_once()
        anna.answer(anna.inbox[-1], "!rechts")

A `conftest.py` that imports `dovecot` and `world` from here has both as fixtures.
"""

import json
import smtplib
import subprocess
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid
from io import StringIO

import pytest

from referee.channels.mail.composing import REPLY_FIELD
from referee.cli.reports import log
from referee.settings.loading import load
from referee.settings.mail import MailFeed
from referee.worker.schedule import Worker
from tests.support.command import REFEREE, referee
from tests.support.dovecot import PASSWORD, Dovecot
from tests.support.programs import wait_until
from tests.support.smtp_server import SmtpServer


class MailWorld:
    """`feed` holds the feed's keys and `top` the file's own. Change them before a command."""

    def __init__(self, dovecot, folder, *, address="referee@example.org", smtp=None):
        self.folder, self.address = folder, address
        self.mailbox = dovecot.mailbox()
        self._owns_smtp = smtp is None
        self.smtp = smtp or SmtpServer().__enter__()
        self.smtp.routes[address] = lambda mail: self.mailbox.deliver(mail.raw)
        folder.mkdir(exist_ok=True)
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        self.top = {"database": f"sqlite:///{folder}/referee.db"}
        self.feed = {
            "name": "maus",
            "kind": "mail",
            "address": address,
            "imap": {
                "host": "127.0.0.1",
                "port": dovecot.ports["tls"],
                "ca_file": str(dovecot.ca_file),
                "user": self.mailbox.user,
                "password_file": str(folder / "password"),
            },
            "smtp": {"host": "127.0.0.1", "port": self.smtp.port, "security": "none"},
        }
        self.other_feeds = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._owns_smtp:
            self.smtp.__exit__()

    @property
    def settings(self):
        return MailFeed.model_validate(self.feed)

    @property
    def config(self):
        """The configuration file, written anew."""
        path = self.folder / "referee.toml"
        lines = _toml_keys(self.top)
        for feed in self.feed, *self.other_feeds:
            lines += ["[[feeds]]", *_toml_keys(feed)]
        # Replaced whole, since a worker that is starting may be reading it.
        draft = path.with_suffix(".draft")
        draft.write_text("\n".join([*lines, ""]), encoding="utf-8")
        draft.replace(path)
        return path

    @property
    def sent(self):
        """All that the referee has sent."""
        return [mail for mail in self.smtp.mails if mail.sender == self.address]

    def player(self, name):
        return Player(self, name)

    def work(self):
        """One round of a new worker in this process, which spares the command's start-up."""
        with closing(Worker(load(self.config))) as worker:
            assert worker.run_once()

    def run_once(self, status=0):
        done = referee("run", "--config", self.config, "--once")
        assert done.returncode == status, done.stderr
        return done

    @contextmanager
    def running(self, log="worker.log"):
        """`referee run` as a process, which logs to `worker.log` in the folder."""
        with (self.folder / log).open("ab") as output:
            command = [*REFEREE, "run", "--config", self.config]
            process = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def rulings(self):
        """The lines of `referee log --json`."""
        with redirect_stdout(StringIO()) as printed:
            log(self.config, as_json=True)
        return [json.loads(line) for line in printed.getvalue().splitlines()]


@dataclass(frozen=True)
class Player:
    world: MailWorld
    name: str

    @property
    def address(self):
        return f"{self.name}@players.example"

    @property
    def inbox(self):
        """What the referee has sent, directly or through a list."""
        return [m for m in self.world.smtp.to(self.address) if REPLY_FIELD in m.message]

    def draft(self, text=None, *, html=None, subject="Maus", to=None, cc=(), headers=None):
        message = EmailMessage(SMTP.clone(max_line_length=998))
        message["From"] = f"{self.name.title()} <{self.address}>"
        message["To"] = to or self.world.address
        if cc:
            message["Cc"] = ", ".join(player.address for player in cc)
        message["Subject"] = subject
        message["Date"] = formatdate()
        message["Message-ID"] = make_msgid(domain="players.example")
        for name, value in (headers or {}).items():
            message[name] = value
        if text is not None:
            message.set_content(text)
        if html is not None:
            add = message.set_content if text is None else message.add_alternative
            add(html, subtype="html")
        return message

    def write(self, text=None, **options):
        """Send a mail over SMTP, and return its Message-ID."""
        message = self.draft(text, **options)
        with smtplib.SMTP("127.0.0.1", self.world.smtp.port, "localhost", timeout=60) as smtp:
            smtp.send_message(message)
        return message["Message-ID"]

    def answer(self, mail, text=None, *, headers=None, **options):
        references = " ".join([*mail.message.get("References", "").split(), mail.id])
        threading = {"In-Reply-To": mail.id, "References": references}
        subject = "Re: " + mail.message["Subject"].removeprefix("Re: ")
        return self.write(text, subject=subject, headers=threading | (headers or {}), **options)

    def reply_to(self, message_id):
        """Wait for the referee's reply to a mail."""

        def replies():
            return [m for m in self.inbox if message_id in m.message.get("In-Reply-To", "")]

        return wait_until(replies)[0]


def _toml_keys(table):
    return [f"{key} = {_toml(value)}" for key, value in table.items()]


def _toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(_toml_keys(value)) + " }"
    return json.dumps(value, default=str, ensure_ascii=False)


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def world(dovecot, tmp_path):
    with MailWorld(dovecot, tmp_path) as world:
        yield world
