"""Putting messages into words, each with the code for its recipient."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from referee.commands import Command
from referee.delivery.context import Event, FeedContext, Message
from referee.delivery.members import name_in_who
from referee.game import BEFORE_ANY_GAME, Player
from referee.judging.judgement import Answer, Hopeless, Joined, Judgement
from referee.judging.rulings import Lost, Moved, Started, Won
from referee.matching.fingerprints import plain_fingerprint
from referee.posts import Body, Markup, Reply, message_id, new_reply_id
from referee.reading.codes import NO_ROUND, Code
from referee.reading.subjects import bare_subject
from referee.replies import Context, Passage, TapToMove
from referee.replies.passages import repairs_in
from referee.replies.pictures import Picture
from referee.replies.template_facts import ListedMember, OtherGame
from referee.replies.written import Bodies
from referee.store import accounts, games
from referee.store.database import Session
from referee.store.tables import Thread
from referee.threads.history import PostFingerprint

# SMF takes 20,000 characters, the least of the forums, and the board must fit too.
_CHARACTERS_PER_REPLY = 15_000
_CODE_LINE = '<p style="font:10px monospace;color:#999;overflow-wrap:anywhere">{}</p>\n'


class WordedReply(NamedTuple):
    message: Message
    reply: Reply
    fingerprint: PostFingerprint
    text: str | None
    """The plain text without its code line, if the reply has one."""


def replies_for(
    db: Session, feed: FeedContext, thread: Thread, event: Event, message: Message
) -> Iterator[WordedReply]:
    """The message in words. A very long one makes several replies."""
    address = None if message.recipient == thread.mailing_list else message.recipient
    code = db.signer.code(thread.token, thread.state.moment, address) if feed.mailbox else None
    context = _context(db, feed, thread, event, message, code)
    attachment = _attachment(feed, thread, message, context)
    portions = list(_bodies(feed, thread, message, context, feed.settings.markups))
    for bodies in portions:
        attached = attachment if bodies is portions[-1] else ()
        reply = Reply(
            id=_new_id(feed, code),
            bodies=tuple(_with_code_line(body, code) if code else body for body in bodies),
            written=feed.now(),
            recipient=message.recipient,
            subject=_subject(feed, message.subject or thread.subject),
            references=tuple(each for each in message.references if _may_show(db, each, address)),
            sender_name=feed.writer.line("sender_name"),
            pictures=bodies.pictures if feed.mailbox else attached,
            can_unsubscribe=bool(message.reader and message.reader.subscription),
        )
        text = next((body.content for body in bodies if body.markup is Markup.TEXT), None)
        yield WordedReply(message, reply, plain_fingerprint(bodies.content, thread.state), text)


def _attachment(
    feed: FeedContext, thread: Thread, message: Message, context: Context
) -> tuple[str, ...]:
    """The one picture that a forum's reply has attached. Its text must do without it."""
    is_highlight = any(_is_highlight(each.judgement) for each in message.news)
    if not feed.settings.attaches_picture(is_highlight=is_highlight):
        return ()
    pictured = replace(context, picture_url=lambda picture: picture.code)
    *_, last = _bodies(feed, thread, message, pictured, (Markup.TEXT,))
    return last.pictures[-1:]


def _is_highlight(judgement: Judgement) -> bool:
    """Whether it tells of a start, an end, a dead end or a repair."""
    return (
        any(isinstance(each, Started | Won | Lost) for each in judgement.rulings)
        or any(isinstance(each, Moved) and each.spoiled for each in judgement.rulings)
        or any(isinstance(each, Hopeless | Joined) for each in judgement.remarks)
        or bool(repairs_in(judgement))
    )


def plain_text(
    db: Session, feed: FeedContext, thread: Thread, event: Event, message: Message
) -> str:
    """The message as the log keeps it: plain text, without a code."""
    code = Code(thread.token, BEFORE_ANY_GAME) if feed.mailbox else None
    context = _context(db, feed, thread, event, message, code)
    return next(_bodies(feed, thread, message, context, (Markup.TEXT,)))[0].content


def _bodies(
    feed: FeedContext,
    thread: Thread,
    message: Message,
    context: Context,
    markups: tuple[Markup, ...],
) -> Iterator[Bodies]:
    writer, passages = feed.writer, []
    if message.inviter:
        host = context.names.get(message.inviter) or ""
        yield writer.invitation(host, thread.subject, thread.state, context)
    for news in message.news:
        name = news.maintainer or (news.author and context.names.get(news.author))
        if news.passage:
            passages.append(Passage(news.passage))
        else:
            about = {"author": news.author, "post_url": news.url}
            passages.append(writer.passage(news.judgement, name, context, markups, **about))
        if news.chat and message.chat_from is not None and news.version >= message.chat_from:
            passages.append(writer.chat(name, news.chat, markups))
    for portion in _portions(passages):
        yield writer.reply(portion, thread.state, context, markups)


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


@dataclass(frozen=True)
class _Names:
    """What players are called in a thread. By mail, an outsider's name shows only to them."""

    db: Session
    thread: Thread
    event: Event
    by_mail: bool

    def get(self, player: Player) -> str | None:
        post, author = self.event.post, self.event.author
        own = post.author.name if post and author and author.id == player else None
        if not self.by_mail:
            named = accounts.named_in(self.db, [self.thread.id], [player])
            return named[0].name if named else own
        members = (each for each in self.thread.members if each.joined)
        return next((each.name for each in members if each.account_id == player), own)


def _context(
    db: Session,
    feed: FeedContext,
    thread: Thread,
    event: Event,
    message: Message,
    code: Code | None,
) -> Context:
    mailbox, placement, site = feed.mailbox, event.placement, feed.site

    def tap(code: Code, subject: str) -> TapToMove:
        address = mailbox.address if mailbox else ""
        return TapToMove(address, subject, code.token, code.recipient, code.signature)

    def other_game(other: Thread) -> OtherGame:
        its_code = db.signer.code(other.token, other.state.moment, message.recipient)
        its_tap = tap(its_code, _subject(feed, other.subject))
        return OtherGame(other.subject, other.state, _Names(db, other, event, True), its_tap)

    new_round = None
    if placement.may_open_round and event.post:
        subject = bare_subject(event.post.subject) or feed.writer.default_subject()
        new_round = tap(db.signer.code(NO_ROUND, None, message.recipient), subject)
    remarks = [remark for each in message.news for remark in each.remarks]
    wants_scores = Answer(Command.SCORES) in remarks
    members = thread.members if feed.is_mail and Answer(Command.WHO) in remarks else []
    by_arrival = sorted(members, key=lambda each: (each.joined_in, each.name))
    asker, is_public = message.reader.player if message.reader else None, feed.settings.public
    has_pictures = feed.settings.pictures and (mailbox or site) and feed.settings.markups
    return Context(
        names=_Names(db, thread, event, feed.is_mail),
        rules=feed.settings.rules,
        tap_to_move=tap(code, _subject(feed, thread.subject)) if code else None,
        page=site and f"{site}/t/{thread.token}",
        scores=games.scores(db, [thread.id]) if wants_scores and thread.id else (),
        reader=message.reader,
        picture_url=partial(_picture_url, feed) if has_pictures else None,
        timezone=feed.settings.timezone,
        now=event.post.arrived if event.post else feed.now(),
        shortest_post=feed.settings.shortest_post,
        refuses_repeats=feed.settings.refuses_repeats,
        games=[other_game(each) for each in placement.games],
        new_round=new_round,
        members=[
            ListedMember(
                each.account_id, name_in_who(each, asker, is_public=is_public), each.joined
            )
            for each in by_arrival
        ],
        mailing_list=thread.mailing_list or (event.post.mailing_list if event.post else None),
        feed_has_list=bool(mailbox and mailbox.mailing_list),
        editor=site and f"{site}/editor#round={thread.token}",
        public_page=f"{site}/" if site and is_public else None,
        is_public=is_public,
        passes_on_chat=bool(mailbox and mailbox.pass_on_chat and not thread.mailing_list),
    )


def _new_id(feed: FeedContext, code: Code | None) -> str:
    if code and feed.mailbox:
        return message_id(f"{code.bare}.{secrets.token_hex(4)}", feed.mailbox.address)
    return new_reply_id(None)


def _with_code_line(body: Body, code: Code) -> Body:
    """Adds the code as the last line. It is done here, so that no template can drop it."""
    text = body.content
    if body.markup is not Markup.HTML:
        return replace(body, content=f"{text}\n{code}\n")
    end = text.rfind("</body>") if "</body>" in text else len(text)
    return replace(body, content=text[:end] + _CODE_LINE.format(code) + text[end:])


def _may_show(db: Session, message_id: str, address: str | None) -> bool:
    """Whether the id holds no code of somebody else's, with which they could be forged."""
    code = Code.in_message_id(message_id)
    return not code or not code.recipient or db.signer.is_for(code, address or "")


def _picture_url(feed: FeedContext, picture: Picture) -> str:
    return (
        f"cid:{picture.content_id}" if feed.mailbox else f"{feed.site}/picture/{picture.code}.png"
    )


def _subject(feed: FeedContext, subject: str) -> str:
    return f"Re: {subject or feed.writer.default_subject()}"
