"""Starting and stopping all that the demo needs."""

import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.demo.forum import Forum
from referee.demo.mail_servers import HOST, PASSWORD, MailServers
from referee.demo.output import Output
from referee.demo.players import REFEREE
from referee.settings.loading import load
from referee.store import rulings, threads
from referee.store.database import Database
from referee.store.tables import Thread
from referee.web import serving
from referee.worker.schedule import Worker

GUEST = "guest@example.org"

_CONFIGURATION = """\
database = "sqlite:///demo.db"
web = {{ port = {web_port}, url = "http://{host}:{web_port}" }}

[[feeds]]
name = "mail"
kind = "mail"
address = "{referee}"
language = "en"
public = true
poll_seconds = 1
answers_per_hour = 1000
smtp = {{ host = "{host}", port = {mail.smtp_port}, security = "none" }}

[feeds.imap]
host = "{host}"
port = {mail.imap_port}
security = "none"
user = "{referee}"
password_file = "secret"

[[feeds]]
name = "forum"
kind = "discourse"
url = "{forum.url}"
user = "Schiri"
api_key_file = "secret"
attach_pictures = "none"
language = "de"
public = true
poll_seconds = 1
"""


@dataclass(frozen=True)
class Demo:
    output: Output
    mail: MailServers
    forum: Forum
    database: Database
    configuration: Path
    site: str

    def verdicts(self, feed: str) -> list[str]:
        with self.database.session() as db:
            log = [entry for entry in rulings.log(db) if entry.feed == feed]
        return [f"{entry.verdict} {entry.reason or ''}".strip() for entry in log]

    def newest_mail_thread(self) -> Thread:
        with self.database.session() as db:
            return threads.latest(db, "mail", 1)[0]


@contextmanager
def started_demo(forum_history: list[tuple[str, str]]) -> Iterator[Demo]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="referee-demo-")))
        mail = stack.enter_context(MailServers(REFEREE, GUEST))
        forum = stack.enter_context(Forum())
        forum.add(*forum_history)
        web_port = _free_port()  # Known in advance, since the replies link to the pages.
        (folder / "secret").write_text(PASSWORD, encoding="utf-8")
        configuration = folder / "referee.toml"
        configuration.write_text(
            _CONFIGURATION.format(
                host=HOST, web_port=web_port, referee=REFEREE, mail=mail, forum=forum
            ),
            encoding="utf-8",
        )
        settings = load(configuration)
        worker = stack.enter_context(closing(Worker(settings)))
        stack.enter_context(serving(settings, worker.database))
        working = threading.Thread(target=worker.run)
        working.start()
        stack.callback(working.join)
        stack.callback(worker.stop.set)
        site = f"http://{HOST}:{web_port}/"
        yield Demo(Output(), mail, forum, worker.database, configuration, site)


def _free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])
