"""Debian's Redmine, with a database of its own in a temporary folder."""

import json
import os
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.forums.thread import SECRET
from tests.support.programs import free_port, listening, require, wait_until

_HOME = Path("/usr/share/redmine")


@dataclass
class Redmine:
    process: subprocess.Popen
    root: str

    def say(self, topic, author, text):
        """Opens the topic if it is new, and gives its address."""
        number = self._ask(topic=topic, author=author, text=text)
        return f"{self.root}/boards/1/topics/{number}"

    def takes_mail(self, mail):
        return bool(self._ask(mail=mail.decode()))

    def _ask(self, **fields):
        print(json.dumps(fields), file=self.process.stdin, flush=True)
        return int(self.process.stdout.readline())


@contextmanager
def redmine(folder):
    require(_HOME / "bin/rails")
    (folder / "config").mkdir()
    (folder / "config/secret_key.txt").write_text("only for this test")
    database = {"production": {"adapter": "sqlite3", "database": str(folder / "redmine.db")}}
    (folder / "config/database.yml").write_text(json.dumps(database))
    port = free_port()
    instance = os.path.relpath(folder, _HOME / "instances")
    with subprocess.Popen(
        [require("ruby"), Path(__file__).with_suffix(".rb"), str(port), SECRET],
        cwd=_HOME,
        env=os.environ | {"RAILS_ENV": "production", "REDMINE_INSTANCE": instance},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            wait_until(lambda: listening(port) or process.poll() is not None, seconds=180)
            assert process.poll() is None, "Redmine did not start"
            yield Redmine(process, f"http://127.0.0.1:{port}")
        finally:
            process.kill()
