"""Where a feed's players post, as far as a page may say it, and the texts that they paste there."""

import re
from dataclasses import dataclass
from typing import Self

from referee.channels.forums.pages import without_session
from referee.commands import Command
from referee.game import Direction, Game, Position
from referee.posts import Markup
from referee.reading.codes import Code
from referee.replies import TapToMove, Writer
from referee.replies.blocks import Anchor
from referee.replies.buttons import legal_steps, mailto
from referee.settings.forums import ForumFeed
from referee.settings.loading import AnyFeed
from referee.settings.mail import MailFeed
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

    def new_game_link(self, words: Words) -> str:
        body = words("command_word", command=Command.NEW)
        return mailto(self.address or "", words.writer.default_subject(), body)


def public_url(url: str | None) -> str | None:
    """The web address without login and session. None for anything else."""
    if not url or not url.startswith(("http://", "https://")):
        return None
    return re.sub(r"^(https?://)[^/?#]*@", r"\1", without_session(url))


def posts(position: Position, writer: Writer) -> Posts:
    return {markup: writer.board(position, markup) for markup in MARKUPS}


def next_posts(game: Game, writer: Writer, code: Code | None) -> dict[str, Posts]:
    """The post for each legal step, by its direction. A mail is text, and ends with the code."""

    def after(way: Direction) -> Posts:
        position = game.position.after(game.position.mouse.towards(way))
        if code:
            return {Markup.TEXT: f"{writer.board(position, Markup.TEXT)}\n\n{code}"}
        return posts(position, writer)

    return {way.name.lower(): after(way) for way in legal_steps(game)}


def usual_markup(feed: AnyFeed) -> Markup:
    markup = feed.markup if isinstance(feed, ForumFeed) else None
    return markup if markup in MARKUPS else Markup.TEXT
