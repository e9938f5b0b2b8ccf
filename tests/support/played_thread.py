"""One thread in a database in memory. Its posts go through the worker's own intake."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

from referee.delivery.context import FeedContext
from referee.game import Cell
from referee.judging import settle
from referee.posts import Author, Body, Markup, Origin, Post
from referee.reading import read
from referee.reading.content import PostContent
from referee.replies import Writer
from referee.store import rulings, threads
from referee.store.database import Database, Session
from referee.store.posts import StoredHistory
from referee.store.tables import Account, CatchingUp
from referee.threads.state import ThreadState
from referee.worker import intake
from referee.worker.replay import ReplaySettings

OPENING = datetime(2026, 3, 1, 10, tzinfo=UTC)
TO_ALL = (Author("oma@test", "Oma"), Author("opa@test", "Opa"))
"""The recipients of a mail that is not for the referee alone."""


class PlayedThread:
    """Posts get the ids p1, p2... With `delivers`, each ruling counts as seen by the next post.

    A player's key is their name, and whoever is logged in (`moderator=True`) is a moderator.
    """

    def __init__(self, *, by_mail=False, delivers=True, language="de", **rules):
        settings = ReplaySettings(
            language=language, moderators=("@test",), holds_replies=not delivers, **rules
        )
        self.feed = FeedContext(settings, Database.in_memory(), Writer(language), by_mail)
        self.rules, self.now = settings.rules, OPENING
        self.last_id = self.judgement = None
        self._state, self._posts, self._replies = ThreadState(), count(1), count(1)

    @property
    def thread(self):
        return self._state

    @thread.setter
    def thread(self, state):
        self._state = state
        with self.feed.database.session(locked=True) as db:
            if thread := threads.only(db, self.feed.name):
                thread.state = state

    @property
    def history(self):
        return StoredHistory(Session(self.feed.database.engine), self.feed.name, 1)

    @property
    def game(self):
        return self.thread.game

    @property
    def mouse(self):
        return self.game.position.mouse

    @property
    def ruling(self):
        return self.judgement.rulings[-1]

    @property
    def text(self):
        """The reply to the last post."""
        with self.feed.database.session() as db:
            return list(rulings.log(db))[-1].text

    def board(self, *cells):
        """The current position as text, with an `o` written into each of these cells."""
        marks = dict.fromkeys((*self.game.position.trail, *(Cell(*cell) for cell in cells)), "o")
        return str(self.game.position.board.with_marks(marks))

    def post(self, author, content, *, moderator=False, after_seconds=60, **options):
        """Judges a text or a `PostContent`, and sums up its rulings: "started, refused revisit"."""
        self.now += timedelta(seconds=after_seconds)
        self.last_id = f"p{next(self._posts)}"
        self.judgement = self._take_in(self.last_id, author, content, verified=moderator, **options)
        self._state = self.judgement.thread
        return ", ".join(f"{r.verdict} {r.reason or ''}".strip() for r in self.judgement.rulings)

    def edit(self, post_id, author, content, markup=Markup.TEXT):
        """Gives the new judgement, if the post is judged anew."""
        self.now += timedelta(minutes=1)
        return self._take_in(post_id, author, content, markup)

    def follow(self, author, content, **options):
        return self.post(author, content, catching_up=CatchingUp.ADOPTING, **options)

    def settle(self):
        self.thread = settle(self.thread, self.rules)

    def take(self, judgement):
        """Goes on from a judgement, such as a moderator's or the clock's."""
        self.judgement, self.thread = judgement, judgement.thread

    def reply(self, content, **options):
        """A reply of the referee's appears in the thread. Gives its id."""
        self.now += timedelta(seconds=1)
        reply_id = f"r{next(self._replies)}"
        self._take_in(reply_id, "referee", content, origin=Origin.REFEREE, **options)
        return reply_id

    def join(self, *names):
        with self.feed.database.session(locked=True) as db:
            for name in names:
                self._account(db, name).person = names[0]

    def read(self, content, markup=Markup.TEXT):
        if isinstance(content, PostContent):
            return content
        post = Post("p", Author("player", "Player"), self.now, (Body(Markup(markup), content),))
        return read(post, self.feed.settings.language)

    def _account(self, db, name):
        new = Account(id=name, realm=self.feed.settings.realm, handle=f"{name}@test", name=name)
        db.add(account := db.get(Account, name) or new)
        return account

    def _take_in(self, post_id, name, content, markup=Markup.TEXT, catching_up=None, **fields):
        with self.feed.database.session(locked=True) as db:
            account = self._account(db, name)
        bodies = (Body(Markup(markup), content),) if isinstance(content, str) else ()
        author = Author(account.handle, name)
        post = Post(post_id, author, self.now, bodies, references=("p1",), **fields)
        with nullcontext() if bodies else patch.object(intake, "read", return_value=content):
            return intake.take_in(self.feed, post, intake.Poll(self.now, OPENING, catching_up))
