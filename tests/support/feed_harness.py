"""The real worker on a real database, with a channel in memory and a clock that tests turn."""

import html
import math
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from itertools import count
from threading import Event
from urllib.parse import parse_qsl

import pytest
from pydantic import TypeAdapter

from referee.channels.base import Channel, Checkpoint
from referee.channels.mail.composing import compose
from referee.posts import Author, Body, Markup, Origin, Post, RawPost
from referee.settings.loading import Settings
from referee.store import rulings
from referee.store.database import Database
from referee.store.locks import feed_locks
from referee.worker import rounds
from referee.worker.rounds import FeedWorker

BOARD = """
01. |S|_|_|_|_|_|_|_|_|_|_|x|
02. |_|_|_|_|_|_|_|_|_|_|_|x|
03. |_|_|1|_|2|_|3|_|_|_|_|x|
04. |_|_|_|_|_|_|4|_|_|_|_|x|
05. |_|_|_|_|_|_|5|Z|_|_|_|x|
"""
WINNING_WORDS = ["!runter"] * 2 + ["!rechts"] * 6 + ["!runter"] * 2 + ["!rechts"]

_SMTP = {"host": "127.0.0.1", "security": "none"}
MAIL_FEED = {
    "kind": "mail",
    "address": "referee@example.org",
    "imap": _SMTP | {"user": "referee", "password_env": "UNUSED"},
    "smtp": _SMTP,
}
READ_ONLY_FEED = {"kind": "feed", "url": "http://127.0.0.1/thread", "first_poll": "judge"}
FORUM_FEED = {
    "kind": "phpbb",
    "url": "http://127.0.0.1/viewtopic.php?t=1",
    "user": "referee",
    "first_poll": "judge",
}
MAINTAINER = {"to": "boss@example.org", "address": "referee@example.org", "smtp": _SMTP}

_POST = TypeAdapter(Post)


class MemorySource:
    """Yields everything at each poll, as a channel may."""

    def __init__(self):
        self.events, self.error, self.polls = [], None, 0

    def fetch(self, cursor):
        self.polls += 1
        if self.error:
            raise self.error
        yield from self.events
        yield Checkpoint(str(len(self.events)))

    def parse(self, raw_post):
        post = _POST.validate_json(raw_post.raw)
        return replace(post, bodies=(), too_large=True) if raw_post.too_large else post

    def close(self):
        pass


class MemorySender:
    """`errors` says what to raise for a recipient, or under None for everybody."""

    def __init__(self):
        self.sent, self.tried, self.errors = [], [], {}

    def send(self, reply):
        self.tried.append(reply)
        if error := self.errors.get(reply.recipient) or self.errors.get(None):
            raise error
        self.sent.append(reply)

    def close(self):
        pass


class FeedHarness:
    def __init__(self, url, feed, **keys):
        self.settings = Settings(
            database=url, feeds=[feed | {"name": "maus"} | keys], maintainer=MAINTAINER
        )
        self.by_mail, self.replying = feed["kind"] == "mail", feed["kind"] != "feed"
        self.now = datetime(2030, 5, 1, tzinfo=UTC)
        self.inbox, self.sender, self.alerts = MemorySource(), MemorySender(), MemorySender()
        self.database = Database.open(url)
        self.locks = feed_locks(self.database)
        self.numbers = count(1)
        self.restart()

    def restart(self, **changed_keys):
        if changed_keys:
            feed = self.settings.feeds[0].model_dump(exclude_unset=True) | changed_keys
            self.settings = Settings(
                database=self.settings.database, feeds=[feed], maintainer=MAINTAINER
            )
        channel = Channel(self.inbox, self.sender if self.replying else None)
        feed = self.settings.feeds[0]
        self.worker = FeedWorker(
            self.settings, feed, self.database, channel, self.alerts, lambda: self.now
        )

    def close(self):
        self.locks.close()
        self.database.close()

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def account(self, name):
        return f"{name}@example.org" if self.by_mail else name

    def draft(self, name, text, *, answering=None, cc=(), **fields):
        self.wait(seconds=2)
        post = Post(
            id=f"p{next(self.numbers)}",
            author=Author(self.account(name), name.title()),
            arrived=self.now,
            bodies=(Body(Markup.TEXT, text),),
            subject="Maus" if self.by_mail else "",
            recipients=tuple(Author(self.account(guest), guest.title()) for guest in cc),
        )
        if answering:
            references = (*answering.references, answering.id)
            post = replace(post, reply_to=answering.id, references=references)
        return replace(post, **fields)

    def deliver(self, post):
        self.inbox.events.append(RawPost(_POST.dump_json(post), post.arrived))
        return post

    def post(self, name, text, **fields):
        return self.deliver(self.draft(name, text, **fields))

    def answer(self, name, text, **fields):
        """An answer to the last mail that the player has got."""
        return self.post(
            name, text, answering=self.last_mail_to(name), subject="Re: Maus", **fields
        )

    def last_mail_to(self, name):
        return mails_to(name, self.sender.sent)[-1]

    def tap(self, name, reply, word):
        """Sends the mail of the reply's one button that writes this word."""
        (button,) = [each for each in buttons(reply) if word in each["body"].split()]
        return self.post(name, button["body"], subject=button["subject"])

    def echo(self, reply):
        """The referee's reply, as it comes back from a forum or a list."""
        fields = {"origin": Origin.REFEREE, "echo_of": reply.id, "bodies": reply.bodies}
        return self.post("referee", "", **fields)

    def bounce(self, reply, **fields):
        """A report that the reply's recipient does not exist."""
        fields = {"origin": Origin.ROBOT, "bounced": (reply.recipient,)} | fields
        return self.post("mailer-daemon", "", answering=reply, **fields)

    def round(self):
        """What was sent in it."""
        self.wait(seconds=2)
        before = len(self.sender.sent)
        self.worked = self.worker.run_round(self.locks, Event())
        return self.sender.sent[before:]

    def win(self, after):
        """Anna and Bernd walk `BOARD` to its goal; Anna wins."""
        for number, word in enumerate(WINNING_WORDS):
            after = self.post(("anna", "bernd")[number % 2], word, answering=after)
        return after

    def log(self):
        with self.database.session() as session:
            return list(rulings.log(session))

    def verdicts(self):
        return [entry.reason or entry.verdict for entry in self.log()]


def recipients(replies):
    return [reply.recipient.partition("@")[0] for reply in replies]


def mails_to(name, replies):
    return [reply for reply in replies if reply.recipient == f"{name}@example.org"]


def buttons(reply):
    """The subject and the body of the mail that each button writes."""
    links = re.findall(r'href="mailto:[^"?]*\?([^"]*)"', reply.bodies[-1].content)
    return [dict(parse_qsl(html.unescape(link))) for link in links]


def unsubscribe(reply):
    """The text and the subject of the mail that a mail program's unsubscribe button sends."""
    field = message_from_bytes(compose(reply, MAIL_FEED["address"]))["List-Unsubscribe"]
    query = dict(parse_qsl(field.strip("<>").partition("?")[2]))
    return {"text": query["body"], "subject": query["subject"]}


def text_of(reply):
    return reply.bodies[0].content


@pytest.fixture
def open_harness(database_url, monkeypatch):
    # Sending between posts goes by real time, and would make tests depend on the machine.
    monkeypatch.setattr(rounds, "_SEND_EVERY_SECONDS", math.inf)
    harnesses = []

    def open_one(feed, **keys):
        harnesses.append(FeedHarness(database_url, feed, **keys))
        return harnesses[-1]

    yield open_one
    for harness in harnesses:
        harness.close()


@pytest.fixture
def mail(open_harness):
    return open_harness(MAIL_FEED)


@pytest.fixture
def forum(open_harness):
    return open_harness(FORUM_FEED)
