from datetime import UTC, datetime

from referee.channels.mail import open_mail
from referee.posts import Body, Markup, RawPost, Reply


def mail(number, body=b"!rechts\r\n"):
    return b"From: anna@players.example\r\nMessage-ID: <%d@test>\r\n\r\n%s" % (number, body)


def poll(world, cursor=None):
    """The mails after a cursor, and the next cursor."""
    items = list(open_mail(world.settings).source.fetch(cursor))
    return [item.raw for item in items if isinstance(item, RawPost)], items[-1].cursor


def reply(recipient="anna@players.example", text="Die Maus läuft."):
    bodies = (Body(Markup.TEXT, text),)
    return Reply("1f@example.org", bodies, datetime.now(UTC), recipient, "Maus")
