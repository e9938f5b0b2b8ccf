"""Boards as a player pastes them into a post, written just as the replies write them."""

from referee.game import Direction, Game, Position
from referee.posts import Markup
from referee.reading.codes import Code
from referee.replies import Writer
from referee.replies.buttons import legal_steps
from referee.settings.forums import ForumFeed
from referee.settings.loading import AnyFeed

MARKUPS = (Markup.TEXT, Markup.BBCODE, Markup.MARKDOWN)

Posts = dict[Markup, str]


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
