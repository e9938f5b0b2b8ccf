from datetime import UTC, datetime

from referee.channels.base import SourceWarning
from referee.channels.mail import open_mail
from referee.posts import Body, Markup, RawPost, Reply


def mail(number, body=b"!rechts\r\n"):
    return b"From: anna@players.example\r\nMessage-ID: <%d@test>\r\n\r\n%s" % (number, body)


def poll(world, cursor=None):
    """The mails after a cursor, and the next cursor."""
    items = list(open_mail(world.settings).source.fetch(cursor))
    return [item.raw for item in items if isinstance(item, RawPost)], items[-1].cursor


class Poller:
    """Polls with a new channel each time, as after a restart, and keeps the cursor."""

    def __init__(self, world):
        self.world, self.cursor = world, None
        self.raw_posts, self.troubles = [], []

    def poll(self):
        """The new mails."""
        events = list(open_mail(self.world.settings).source.fetch(self.cursor))
        self.raw_posts = [event for event in events if isinstance(event, RawPost)]
        self.troubles = [event for event in events if isinstance(event, SourceWarning)]
        self.cursor = events[-1].cursor
        return [raw_post.raw for raw_post in self.raw_posts]


def reply(recipient="anna@players.example", text="Die Maus läuft."):
    bodies = (Body(Markup.TEXT, text),)
    return Reply("1f@example.org", bodies, datetime.now(UTC), recipient, "Maus")
