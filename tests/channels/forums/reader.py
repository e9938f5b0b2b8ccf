"""A channel, used as the worker uses it."""

from contextlib import closing
from datetime import UTC, datetime

from pydantic import TypeAdapter

from referee.channels.base import Checkpoint, Gap
from referee.channels.kinds import open_channel
from referee.posts import Body, Markup, RawPost, Reply
from referee.settings.forums import AnyForumFeed

GAP = "gap"
REPLY_ID = "0123456789ab"


def text_of(post):
    return post.bodies[0].content.removeprefix("<p>").removesuffix("</p>")


class Reader:
    def __init__(self, site, **keys):
        self.settings = TypeAdapter(AnyForumFeed).validate_python(site.settings(**keys))
        self.cursor = None
        self.posts = {}
        self.restart()

    def restart(self):
        self.channel = open_channel(self.settings)

    def poll(self, *, crash=False):
        """The texts of the posts with new ids, and any gap. A crash loses the last cursor."""
        news = []
        with closing(self.channel.source) as source:
            events = list(source.fetch(self.cursor))
        for event in events[:-1] if crash else events:
            if isinstance(event, Checkpoint):
                self.cursor = event.cursor
            elif isinstance(event, RawPost):
                post = source.parse(event)
                news += [] if post.id in self.posts else [text_of(post)]
                self.posts[post.id] = post
            elif isinstance(event, Gap):
                news.append(GAP)
        return news

    def send(self, text="Die Maus ist weiter.", reply_id=REPLY_ID, **fields):
        bodies = tuple(Body(markup, text) for markup in Markup)
        with closing(self.channel.sender) as sender:
            sender.send(Reply(reply_id, bodies, datetime.now(UTC), **fields))


def caught_up(site, posts=3, **keys):
    site.chat(posts)
    reader = Reader(site, **keys)
    reader.poll()
    return reader


def sources(posts):
    return [post.source for post in posts]
