"""The yardstick: a loop that fetches, parses, builds and sends, and neither judges nor stores.

`python -m bench.worker_bare CONFIG SENDS` works off a backlog with so many mails in reply.
Without SENDS it waits on every feed as the worker does, and answers each new mail.
"""

import email
import itertools
import re
import smtplib
import ssl
import sys
import time
import tomllib
from datetime import UTC, datetime
from email.policy import compat32
from functools import cache
from pathlib import Path
from threading import Lock, Thread

from imapclient import IMAPClient

from referee.channels.mail.format.composing import compose
from referee.posts import Body, Markup, Reply, new_reply_id

_BATCH = 100
_POLL_SECONDS = 60
# The size of the referee's reply to a step, so that both send about as many bytes.
_TEXT_LENGTH, _HTML_LENGTH = 1000, 3500


@cache
def _trusting(ca_file):
    return ssl.create_default_context(cafile=ca_file)


def _open_inbox(imap):
    client = IMAPClient(imap["host"], imap["port"], ssl_context=_trusting(imap["ca_file"]))
    client._imap.debug = 0  # As in the worker; else each mail is formatted for a debug log.
    client.plain_login(imap["user"], Path(imap["password_file"]).read_text(encoding="utf-8"))
    client.select_folder("INBOX", readonly=True)
    return client


def _parsed(client, uids):
    for start in range(0, len(uids), _BATCH):
        for found in client.fetch(uids[start : start + _BATCH], ["BODY.PEEK[]"]).values():
            mail = email.message_from_bytes(found[b"BODY[]"], policy=compat32)
            parts = (part for part in mail.walk() if not part.is_multipart())
            yield mail, *(p.get_payload(decode=True).decode(p.get_content_charset()) for p in parts)


def _send_reply(smtp, address, mail, text, html):
    """The mail is composed by the worker's own function."""
    recipient = email.utils.parseaddr(mail["From"])[1]
    bodies = Body(Markup.TEXT, text[:_TEXT_LENGTH]), Body(Markup.HTML, html[:_HTML_LENGTH])
    references = tuple(re.findall("<(.*?)>", mail.get("References", "") + mail["Message-ID"]))
    reply = Reply(
        new_reply_id(address), bodies, datetime.now(UTC), recipient, mail["Subject"], references
    )
    smtp.sendmail(address, recipient, compose(reply, address))


def poll(feed, after=0, sends=None):
    """Returns the last UID. `sends` replies are spread evenly over the mails."""
    with _open_inbox(feed["imap"]) as client:
        uids = [uid for uid in client.search(["UID", f"{after + 1}:*"]) if uid > after]
        if not uids:
            return after
        sends = sends or len(uids)
        with smtplib.SMTP(feed["smtp"]["host"], feed["smtp"]["port"], "localhost") as smtp:
            for done, mail in enumerate(_parsed(client, uids)):
                for _ in range(sends * done // len(uids), sends * (done + 1) // len(uids)):
                    _send_reply(smtp, feed["address"], *mail)
    return uids[-1]


class _WaitingFeed:
    def __init__(self, feed):
        self._feed, self._last, self._busy = feed, 0, Lock()
        Thread(target=self._idle, daemon=True).start()

    def poll(self):
        with self._busy:
            self._last = poll(self._feed, self._last)

    def _idle(self):
        client = _open_inbox(self._feed["imap"])
        client.idle()
        self.poll()
        while received := client.socket().recv(4096):
            if b"EXISTS" in received:
                self.poll()


def main(config, sends=None):
    feeds = tomllib.loads(Path(config).read_text(encoding="utf-8"))["feeds"]
    if sends:
        poll(feeds[0], sends=int(sends))
        return
    for feed in itertools.cycle([_WaitingFeed(feed) for feed in feeds]):
        time.sleep(_POLL_SECONDS / len(feeds))
        feed.poll()


if __name__ == "__main__":
    main(*sys.argv[1:])
