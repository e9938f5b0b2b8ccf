"""Putting a plan's messages into words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from referee.delivery.plan import Event, Message, News, Plan, Purpose
from referee.judging.judgement import Answer
from referee.matching.fingerprints import fingerprint_of
from referee.posts import Markup, Reply, new_reply_id
from referee.reading.content import Command
from referee.replies import Context, Passage, TapToMove
from referee.replies.blocks import Bodies
from referee.store import accounts, rulings
from referee.store.database import Connection
from referee.threads.history import PostFingerprint
from referee.threads.thread import Thread
from referee.worker.context import FeedContext

# Discourse takes 32,000 characters, the least of the forums, and the board must fit too.
_CHARACTERS_PER_REPLY = 24_000


class WordedReply(NamedTuple):
    purpose: Purpose
    reply: Reply
    fingerprint: PostFingerprint


def word(
    feed: FeedContext, db: Connection, event: Event, plan: Plan
) -> tuple[str | None, list[WordedReply]]:
    """The event's own reply as plain text, for the log, and the replies for the outbox."""
    own = [event.as_news(plan.thread)] if event.needs_reply else []
    if not own and not plan.messages:
        return None, []
    news = [*own, *(each for message in plan.messages for each in message.news)]
    wording = _Wording(feed, plan.thread, _context(feed, db, event, plan, news))
    replies = [reply for message in plan.messages for reply in wording.replies(message)]
    return wording.text(own[0]) if own else None, replies


class _Wording:
    """Words the same news only once, however many get it."""

    def __init__(self, feed: FeedContext, thread: Thread, context: Context) -> None:
        self._feed, self._thread, self._context = feed, thread, context
        self._passages: dict[object, Passage] = {}
        self._bodies: dict[object, list[tuple[Bodies, PostFingerprint]]] = {}

    def text(self, news: News) -> str:
        written = (each for each, _ in self._bodies.get((_identity(news),), ()))
        bodies = next(written, None)
        if not bodies or bodies[0].markup is not Markup.TEXT:
            bodies = self._reply([self._passage(news)], (Markup.TEXT,))
        return bodies[0].content

    def replies(self, message: Message) -> Iterator[WordedReply]:
        feed, thread = self._feed, self._thread
        key = message.inviter or tuple(map(_identity, message.news))
        if key not in self._bodies:
            self._bodies[key] = [
                (bodies, fingerprint_of(bodies.content, thread.state))
                for bodies in self._written(message)
            ]
        for bodies, fingerprint in self._bodies[key]:
            reply = Reply(
                id=new_reply_id(feed.audience.address),
                bodies=tuple(bodies),
                written=feed.now(),
                recipient=message.recipient,
                subject=_subject(feed, message.subject or thread.subject),
                references=message.references,
            )
            yield WordedReply(message.purpose, reply, fingerprint)

    def _written(self, message: Message) -> Iterator[Bodies]:
        thread, context = self._thread, self._context
        if message.inviter:
            host = context.names[message.inviter]
            yield self._feed.writer.invitation(host, thread.subject, thread.state, context)
        for portion in _portions(map(self._passage, message.news)):
            yield self._reply(portion, self._feed.audience.markups)

    def _reply(self, passages: list[Passage], markups: tuple[Markup, ...]) -> Bodies:
        return self._feed.writer.reply(passages, self._thread.state, self._context, markups)

    def _passage(self, news: News) -> Passage:
        if news.passage:
            return Passage(news.passage)
        if (key := _identity(news)) not in self._passages:
            name = news.maintainer or self._context.names.get(news.author or "")
            markups = {Markup.TEXT, *self._feed.audience.markups}
            self._passages[key] = self._feed.writer.passage(
                news.judgement, name, self._context, markups
            )
        return self._passages[key]


def _identity(news: News) -> int:
    return id(news.judgement)  # Hashing a judgement would walk all of its games.


def _portions(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    portion: list[Passage] = []
    size = 0
    for passage in passages:
        length = max(map(len, passage.values()))
        if portion and size + length > _CHARACTERS_PER_REPLY:
            yield portion
            portion, size = [], 0
        portion.append(passage)
        size += length
    if portion:
        yield portion


def _context(
    feed: FeedContext, db: Connection, event: Event, plan: Plan, news: Sequence[News]
) -> Context:
    thread, address = plan.thread, feed.audience.address
    ruled = [ruling for each in news for ruling in each.judgement.rulings]
    states = [thread.state, *(ruling.thread for ruling in ruled)]
    games = [state.game for state in states if state.game]
    players = {player for game in games for player in (game.author, *game.movers)}
    players |= {offer.author for state in states for offer in state.offers}
    players |= {each.author for each in news} | {message.inviter for message in plan.messages}
    names = accounts.names(db, set(filter(None, players)))
    if event.author:  # The account may be new, or have a new name.
        names[event.author.id] = event.author.name
    wants_scores = any(Answer(Command.SCORES) in each.judgement.remarks for each in news)
    return Context(
        names=names,
        rules=feed.settings.rules,
        tap_to_move=TapToMove(address, _subject(feed, thread.subject), thread.token)
        if address
        else None,
        page=feed.site and f"{feed.site}/t/{thread.token}",
        scores=rulings.scores(db, [thread.id]) if wants_scores else (),
    )


def _subject(feed: FeedContext, subject: str) -> str:
    return f"Re: {subject or feed.writer.default_subject()}"
