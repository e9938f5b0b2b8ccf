"""Boards as a player pastes them into a post, written just as the replies write them."""

from referee.game import Direction, Position
from referee.posts import Markup
from referee.replies import Writer
from referee.settings.forums import ForumFeed
from referee.settings.loading import AnyFeed

MARKUPS = (Markup.TEXT, Markup.BBCODE, Markup.MARKDOWN)

Posts = dict[Markup, str]


def posts(position: Position, writer: Writer) -> Posts:
    return {markup: writer.board(position, markup) for markup in MARKUPS}


def next_posts(position: Position, writer: Writer) -> dict[str, Posts]:
    """The post for each legal step, by its direction."""
    cells = {way.name.lower(): position.mouse.towards(way) for way in Direction}
    legal = {way: cell for way, cell in cells.items() if not position.objection(cell)}
    return {way: posts(position.after(cell), writer) for way, cell in legal.items()}


def usual_markup(feed: AnyFeed) -> Markup:
    markup = feed.markup if isinstance(feed, ForumFeed) else None
    return markup if markup in MARKUPS else Markup.TEXT
