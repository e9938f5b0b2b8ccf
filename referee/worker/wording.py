"""Putting a plan's messages into words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from referee.commands import Command
from referee.delivery.plan import Event, Message, News, Plan, Purpose
from referee.delivery.signing import Signer, new_message_id
from referee.game import BEFORE_ANY_GAME, Moment, Player
from referee.judging.judgement import Answer
from referee.matching.fingerprints import plain_fingerprint
from referee.posts import Markup, Reply, new_reply_id
from referee.reading.codes import NO_ROUND, Code
from referee.reading.subjects import bare_subject
from referee.replies import Context, Passage, TapToMove
from referee.replies.pictures import Picture
from referee.replies.template_facts import OtherGame, Reader
from referee.replies.written import Bodies
from referee.store import keys
from referee.store.database import Connection
from referee.store.games import scores
from referee.store.names import NamesInThread
from referee.threads.history import PostFingerprint
from referee.threads.thread import Thread
from referee.worker.context import FeedContext

# SMF takes 20,000 characters, the least of the forums, and the board must fit too.
_CHARACTERS_PER_REPLY = 15_000


class WordedReply(NamedTuple):
    message: Message
    reply: Reply
    fingerprint: PostFingerprint


def word(
    feed: FeedContext, db: Connection, event: Event, plan: Plan
) -> tuple[str | None, list[WordedReply]]:
    """The event's own reply as plain text, for the log, and the replies for the outbox."""
    own = [event.as_news(plan.thread)] if event.needs_reply and not plan.unanswered else []
    if not own and not plan.messages:
        return None, []
    news = [*own, *(each for message in plan.messages for each in message.news)]
    signer = keys.signer(db)
    wording = _Wording(feed, plan.thread, signer, _context(feed, db, signer, event, plan, news))
    replies = [reply for message in plan.messages for reply in wording.replies(message)]
    reader = next((each.reader for each in plan.messages if each.news), None)
    return wording.text(own[0], reader) if own else None, replies


class _Wording:
    """Words the same news only once, however many get it."""

    def __init__(self, feed: FeedContext, thread: Thread, signer: Signer, context: Context) -> None:
        self._feed, self._thread, self._signer, self._context = feed, thread, signer, context
        self._passages: dict[object, list[Passage]] = {}
        self._bodies: dict[object, list[tuple[Bodies, PostFingerprint]]] = {}

    def text(self, news: News, reader: Reader | None) -> str:
        message = self._general(Message(Purpose.REPLY, None, (), (news,), reader=reader))
        bodies = next((each for each, _ in self._bodies.get(_key(message), ())), None)
        if not bodies or bodies[0].markup is not Markup.TEXT:
            bodies = next(self._written(message, (Markup.TEXT,)))
        return bodies[0].content

    def replies(self, message: Message) -> Iterator[WordedReply]:
        feed, thread, message = self._feed, self._thread, self._general(message)
        if (key := _key(message)) not in self._bodies:
            self._bodies[key] = [
                (bodies, plain_fingerprint(bodies.content, thread.state))
                for bodies in self._written(message, feed.audience.markups)
            ]
        for bodies, fingerprint in self._bodies[key]:
            reply = Reply(
                id=self._new_id(message),
                bodies=tuple(bodies),
                written=feed.now(),
                recipient=message.recipient,
                subject=_subject(feed, message.subject or thread.subject),
                references=tuple(r for r in message.references if self._may_show(r, message)),
                sender_name=feed.writer.line("sender_name"),
                pictures=bodies.pictures if feed.audience.address else (),
                can_unsubscribe=bool(message.reader and message.reader.subscription),
            )
            yield WordedReply(message, reply, fingerprint)

    def _new_id(self, message: Message) -> str:
        thread, own_address = self._thread, self._feed.audience.address
        if not own_address:
            return new_reply_id(None)
        address = None if message.recipient == thread.mailing_list else message.recipient
        code = self._signer.code(thread.token, thread.state.moment or BEFORE_ANY_GAME, address)
        return new_message_id(code, own_address)

    def _may_show(self, message_id: str, message: Message) -> bool:
        """Whether the id holds no code of somebody else's, with which they could be forged."""
        code = Code.in_message_id(message_id)
        return not code or not code.recipient or self._signer.is_for(code, message.recipient or "")

    def _general(self, message: Message) -> Message:
        """Without its reader's identity, if nothing in it could say "you"."""
        state, reader = self._thread.state, message.reader
        named = {each.author for each in message.news} | {offer.author for offer in state.offers}
        ruled = (ruling for each in message.news for ruling in each.judgement.rulings)
        for game in filter(None, (state.game, *(ruling.thread.game for ruling in ruled))):
            named |= {game.last_mover} if game.running else set(game.movers)
        if not reader or reader.player in named:
            return message
        return replace(message, reader=replace(reader, player=None))

    def _written(self, message: Message, markups: tuple[Markup, ...]) -> Iterator[Bodies]:
        writer, thread = self._feed.writer, self._thread
        context = replace(self._context, reader=message.reader)
        if message.inviter:
            host = context.names.get(message.inviter) or ""
            yield writer.invitation(host, thread.subject, thread.state, context)
        passages = (each for news in message.news for each in self._passages_of(news, context))
        for portion in _portions(passages):
            yield writer.reply(portion, thread.state, context, markups)

    def _passages_of(self, news: News, context: Context) -> list[Passage]:
        if news.passage:
            return [Passage(news.passage)]
        key = _identity(news), context.reader and context.reader.player
        if key not in self._passages:
            writer, markups = self._feed.writer, {Markup.TEXT, *self._feed.audience.markups}
            name = news.maintainer or (news.author and context.names.get(news.author))
            self._passages[key] = [
                writer.passage(
                    news.judgement, name, context, markups, author=news.author, post_url=news.url
                ),
                *([writer.chat(name, news.chat, markups)] if news.chat else []),
            ]
        return self._passages[key]


def _key(message: Message) -> object:
    return message.inviter, tuple(map(_identity, message.news)), message.reader


def _identity(news: News) -> object:
    return id(news.judgement), news.chat  # Hashing a judgement would walk all of its games.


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
    feed: FeedContext,
    db: Connection,
    signer: Signer,
    event: Event,
    plan: Plan,
    news: Sequence[News],
) -> Context:
    thread, address, placement = plan.thread, feed.audience.address, event.placement
    wants_scores = any(Answer(Command.SCORES) in each.judgement.remarks for each in news)
    post = event.post

    def tap_of_author(token: str, moment: Moment | None, subject: str) -> TapToMove:
        """For buttons whose round is not that of the mail, and whose code is therefore whole."""
        code = signer.code(token, moment or BEFORE_ANY_GAME, post.author.account if post else None)
        return TapToMove(address or "", subject, token + code.recipient + code.signature)

    games = [
        OtherGame(
            each.subject,
            each.state,
            NamesInThread(db, each.id, {}),
            tap_of_author(each.token, each.state.moment, _subject(feed, each.subject)),
        )
        for each in placement.games
    ]
    subject = post and (bare_subject(post.subject) or feed.writer.default_subject())
    return Context(
        names=NamesInThread(db, thread.id, _unstored_names(event, plan)),
        rules=feed.settings.rules,
        tap_to_move=TapToMove(address, _subject(feed, thread.subject), thread.token)
        if address
        else None,
        games=games,
        new_round=tap_of_author(NO_ROUND, None, subject or "")
        if placement.may_open_round
        else None,
        passes_on_chat=feed.audience.of(thread).passes_on_chat,
        page=feed.site and f"{feed.site}/t/{thread.token}",
        scores=scores(db, [thread.id]) if wants_scores else (),
        picture_url=partial(_picture_url, feed) if _shows_pictures(feed) else None,
        timezone=feed.settings.timezone,
        now=feed.now(),
        shortest_post=feed.settings.shortest_post,
    )


def _unstored_names(event: Event, plan: Plan) -> dict[Player, str]:
    """The names that the post brings. A mail that makes nobody a member only gets its own back."""
    names = {event.author.id: event.post.author.name} if event.author and event.post else {}
    return names | {member.account.id: member.name for member in plan.members}


def _shows_pictures(feed: FeedContext) -> bool:
    has_place = feed.audience.address or feed.site
    return bool(feed.settings.pictures and has_place and feed.audience.markups != (Markup.TEXT,))


def _picture_url(feed: FeedContext, picture: Picture) -> str:
    if feed.audience.address:
        return f"cid:{picture.content_id}"
    return f"{feed.site}/picture/{picture.code}.png"


def _subject(feed: FeedContext, subject: str) -> str:
    return f"Re: {subject or feed.writer.default_subject()}"
