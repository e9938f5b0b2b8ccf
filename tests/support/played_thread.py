"""A thread in memory: posts go through `read` and `judge`, as they do in the worker."""

from datetime import UTC, datetime, timedelta

from referee.game import Cell
from referee.judging import follow, judge, settle
from referee.matching.context import PlayerPost
from referee.matching.fingerprints import fingerprint_of
from referee.posts import Author, Body, Markup, Post
from referee.reading import read
from referee.reading.content import PostContent
from referee.threads.history import EarlierPost
from referee.threads.rules import Rules
from referee.threads.state import ThreadState

OPENING = datetime(2026, 3, 1, 10, tzinfo=UTC)


class MemoryHistory:
    def __init__(self):
        self.posts = {}

    def add(self, post_id, author_name, shown):
        self.posts[post_id] = EarlierPost(post_id, author_name, shown)

    def post(self, post_id):
        return self.posts[post_id].fingerprint if post_id in self.posts else None

    def of_game(self, number):
        for post in reversed(self.posts.values()):
            if (post.fingerprint.moment.game if post.fingerprint.moment else 0) == number:
                yield post


class PlayedThread:
    """Posts get the ids p1, p2... With `delivers`, each ruling counts as delivered at once."""

    def __init__(self, *, by_mail=False, delivers=True, language="de", **rules):
        self.rules = Rules(**rules)
        self.by_mail, self.delivers, self.language = by_mail, delivers, language
        self.thread, self.history = ThreadState(), MemoryHistory()
        self.now, self.delivered = OPENING, None
        self.last_id = self.judgement = None

    @property
    def game(self):
        return self.thread.game

    @property
    def mouse(self):
        return self.game.position.mouse

    @property
    def ruling(self):
        return self.judgement.rulings[-1]

    def board(self, *cells):
        """The current position as text, with an `o` written into each of these cells."""
        marks = dict.fromkeys((*self.game.position.trail, *(Cell(*cell) for cell in cells)), "o")
        return str(self.game.position.board.with_marks(marks))

    def post(self, author, content, *, markup=Markup.TEXT, rule=judge, **submission):
        """Judges a text or a `PostContent`, and sums up its rulings: "started, refused revisit"."""
        self.now += timedelta(minutes=1)
        self.last_id = f"p{sum(bool(p.author_name) for p in self.history.posts.values()) + 1}"
        proposal = self.read(content, markup)
        submission = PlayerPost(
            self.last_id,
            author,
            self.now,
            proposal,
            by_mail=self.by_mail,
            delivered=self.delivered,
            **submission,
        )
        self.take(rule(self.thread, submission, self.history, self.rules))
        self.history.add(self.last_id, author, fingerprint_of(proposal, self.thread))
        return ", ".join(f"{r.verdict} {r.reason or ''}".strip() for r in self.judgement.rulings)

    def follow(self, author, content, **options):
        return self.post(author, content, rule=follow, **options)

    def settle(self):
        self.thread = settle(self.thread, self.rules)

    def take(self, judgement):
        """Goes on from a judgement, such as that of an intervention or the clock."""
        self.judgement, self.thread = judgement, judgement.thread
        if self.delivers and not judgement.silent:
            self.delivered = self.thread.moment

    def reply(self, content, *, markup=Markup.TEXT):
        """Records a reply of the referee's as delivered, and gives its id."""
        reply_id = f"r{len(self.history.posts) + 1}"
        proposal = self.read(content, markup)
        self.history.add(reply_id, None, fingerprint_of(proposal, self.thread))
        self.delivered = self.thread.moment
        return reply_id

    def read(self, content, markup=Markup.TEXT):
        if isinstance(content, PostContent):
            return content
        post = Post("p", Author("player", "Player"), self.now, (Body(Markup(markup), content),))
        return read(post, self.language)
