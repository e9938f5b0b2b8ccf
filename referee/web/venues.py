"""Where a feed's players post, as far as a page may say it, and the texts that they paste there."""

import re
from dataclasses import dataclass, replace
from typing import Self

from referee.channels.forums.pages import without_session
from referee.commands import Command
from referee.game import Direction, Game
from referee.posts import Markup
from referee.reading.codes import NO_ROUND, Code
from referee.replies import TapToMove, Writer
from referee.replies.blocks import Anchor
from referee.replies.buttons import legal_steps, mailto
from referee.settings.forums import ForumFeed
from referee.settings.loading import AnyFeed
from referee.settings.mail import MailFeed
from referee.solving import Size
from referee.store.database import Session
from referee.store.tables import Thread
from referee.web.words import Words

MARKUPS = (Markup.TEXT, Markup.BBCODE, Markup.MARKDOWN)

Posts = dict[Markup, str]


@dataclass(frozen=True)
class Venue:
    by_mail: bool
    is_closed: bool
    """Only listed players are heard."""
    address: str | None = None
    """The referee's, unless the round is closed."""
    url: str | None = None
    """Of a forum's thread. An RSS feed's address is not shown, since it may hold a key."""

    @classmethod
    def of(cls, feed: AnyFeed) -> Self:
        is_closed = feed.players is not None
        if isinstance(feed, MailFeed):
            return cls(True, is_closed, address=None if is_closed else feed.address)
        return cls(False, is_closed, url=public_url(str(feed.url)) if feed.markup else None)

    def tap_links(self, code: Code, game: Game, words: Words) -> list[Anchor]:
        """One for each legal step. Unlike a reply's, they name no subject and no recipient."""
        if not self.address:
            return []
        subject = words.writer.default_subject()
        tap = TapToMove(self.address, subject, code.token, signature=code.signature)
        return [words.writer.button(tap, game.moment, way) for way in legal_steps(game)]

    def mail_link(self, words: Words, *lines: object) -> str:
        """Opens a mail to the referee with these lines."""
        return mailto(self.address or "", words.writer.default_subject(), *lines)

    def command_link(self, words: Words, code: Code, command: Command, *options: str) -> str:
        line = " ".join([words("command_word", command=command), *map(words.typed, options)])
        return self.mail_link(words, line, replace(code, action=command))

    def new_round_link(self, db: Session, words: Words) -> str | None:
        """Opens a round with a small game. Its code keeps the mail out of the sender's rounds."""
        if not self.address:
            return None
        return self.command_link(words, code_of(db, None), Command.NEW, Size.SMALL)


def code_of(db: Session, thread: Thread | None) -> Code:
    """The code for a page, which names no recipient: of the thread's position, or of no round."""
    token, moment = (thread.token, thread.state.moment) if thread else (NO_ROUND, None)
    return db.signer.code(token, moment, None)


def public_url(url: str | None) -> str | None:
    """The web address without login and session. None for anything else."""
    if not url or not url.startswith(("http://", "https://")):
        return None
    return re.sub(r"^(https?://)[^/?#]*@", r"\1", without_session(url))


def next_posts(game: Game, writer: Writer, code: Code | None) -> dict[str, Posts]:
    """The post for each legal step, by its direction. A mail is text, and ends with the code."""

    def after(way: Direction) -> Posts:
        position = game.position.after(game.position.mouse.towards(way))
        if code:
            return {Markup.TEXT: f"{writer.board(position, Markup.TEXT)}\n\n{code}"}
        return {markup: writer.board(position, markup) for markup in MARKUPS}

    return {way.name.lower(): after(way) for way in legal_steps(game)}


def command_post(command: Command, feed: AnyFeed, words: Words, code: Code | None) -> str:
    """The command as a post: by mail with the code, and in a forum long enough to be taken."""
    word = words("command_word", command=command)
    if code:
        return f"{word}\n\n{code}"
    return word if len(word) >= feed.shortest_post else f"{word} {words('copy_padding')}"


def usual_markup(feed: AnyFeed) -> Markup:
    markup = feed.markup if isinstance(feed, ForumFeed) else None
    return markup if markup in MARKUPS else Markup.TEXT
