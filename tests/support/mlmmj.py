"""A real mlmmj list, which gets its mail from the tests' SMTP server and sends through it."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from email.utils import formataddr, parseaddr

from tests.support.programs import require

_FOLDERS = (
    "incoming queue queue/discarded archive text subconf unsubconf bounce control moderation"
    " subscribers.d digesters.d requeue nomailsubs.d"
)


class MailingList:
    address = "maus@lists.example"

    def __init__(self, smtp, folder, members, *, rewrites_from=False, hides_authors=False):
        self._receive = require("mlmmj-receive")
        self._smtp, self._folder, self._rewrites_from = smtp, folder, rewrites_from
        self._hides_authors = hides_authors
        for name in _FOLDERS.split():
            (folder / name).mkdir(parents=True)
        for member in members:
            with (folder / "subscribers.d" / member[0]).open("a") as subscribers:
                print(member, file=subscribers)
        self._control(
            listaddress=self.address,
            owner="owner@lists.example",
            relayhost="127.0.0.1",
            smtpport=smtp.port,
            smtphelo="lists.example",
            prefix="[maus]",
            footer="-- \nAbmelden: maus+unsubscribe@lists.example",
        )
        # mlmmj talks to the SMTP server, so it cannot run in that server's thread.
        self._queue, self._jobs = ThreadPoolExecutor(1), []
        smtp.routes[self.address] = self._enqueue

    def __enter__(self):
        return self

    def __exit__(self, *_):
        del self._smtp.routes[self.address]
        self._queue.shutdown()

    def flush(self):
        """Wait until all that the list has been sent has reached its members."""
        while self._jobs:
            self._jobs.pop(0).result()

    def _enqueue(self, mail):
        self._jobs.append(self._queue.submit(self._distribute, mail))

    def _distribute(self, mail):
        fields = ["List-Id: <maus.lists.example>", f"List-Post: <mailto:{self.address}>"]
        fields.append("Precedence: list")
        if self._hides_authors:
            fields.append(f"From: Maus <{self.address}>")
            # Mailman, too, drops the id and the fields that begin with X-.
            self._control(delheaders="From:\nReply-To:\nMessage-ID:\nX-")
        elif self._rewrites_from:
            # mlmmj 1.3 has no placeholder for the author, so its rule is written for each mail.
            name, author = parseaddr(mail.message["From"])
            via = formataddr((f"{name or author} via maus", self.address))
            fields += f"From: {via}", f"Reply-To: {formataddr((name, author))}"
            self._control(delheaders="From:\nReply-To:")
        self._control(customheaders="\n".join(fields))
        delivered = f"Return-Path: <{mail.sender}>\n".encode() + mail.raw.replace(b"\r\n", b"\n")
        command = [self._receive, "-F", "-L", self._folder]
        subprocess.run(command, input=delivered, capture_output=True, check=True, timeout=60)

    def _control(self, **files):
        for name, content in files.items():
            (self._folder / "control" / name).write_text(f"{content}\n")
