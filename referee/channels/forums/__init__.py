"""Forum threads. Another forum software is one subclass of `Forum`, and a line in `FORUMS`."""

from httpx import URL

from referee.channels.base import Channel
from referee.channels.feeds.source import FeedSource
from referee.channels.forums.discourse import Discourse
from referee.channels.forums.forum import Account, Forum
from referee.channels.forums.http import HttpClient
from referee.channels.forums.mybb import Mybb
from referee.channels.forums.phpbb import Phpbb
from referee.channels.forums.sender import ThreadSender
from referee.channels.forums.source import ThreadSource
from referee.channels.mail import open_sender
from referee.posts import Markup
from referee.settings.forums import AnyForumFeed, SyndicationFeed

FORUMS: dict[str, type[Forum]] = {
    "phpbb": Phpbb,
    "mybb": Mybb,
    "discourse": Discourse,
}


def open_forum(settings: AnyForumFeed) -> Channel:
    """Reads the secrets at once, and connects later."""
    http = HttpClient(
        URL(str(settings.url)),
        timeout=settings.timeout_seconds,
        ca_file=settings.ca_file,
        private=not isinstance(settings, SyndicationFeed),
    )
    if isinstance(settings, SyndicationFeed):
        feed = FeedSource(http, settings)
        if settings.mail:
            return Channel(feed, open_sender(settings.mail), (Markup.TEXT, Markup.HTML))
        return Channel(feed, None, (Markup.TEXT,))
    forum = FORUMS[settings.kind](http, Account(settings.user, settings.secret()))
    source = ThreadSource(forum, adopt=settings.first_poll == "adopt")
    return Channel(source, ThreadSender(forum), (forum.markup,), echoes=True)
