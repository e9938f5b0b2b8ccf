"""From a feed's settings to its channel."""

import hashlib
from threading import Event

from httpx import URL

from referee.channels.base import Channel
from referee.channels.feeds.source import FeedSource
from referee.channels.forums.forum import Account, forum_class
from referee.channels.forums.sender import ThreadSender
from referee.channels.forums.source import ThreadSource
from referee.channels.http.client import HttpClient
from referee.channels.mail import open_mail, open_sender
from referee.errors import UsageError
from referee.settings.forums import FORUMS, AnyForumFeed, SyndicationFeed
from referee.settings.loading import AnyFeed
from referee.settings.mail import MailFeed


def open_channel(feed: AnyFeed, stop: Event | None = None) -> Channel:
    """Reads the feed's secrets, and does not connect yet. `stop` breaks off any request."""
    try:
        return open_mail(feed, stop) if isinstance(feed, MailFeed) else _open_forum(feed, stop)
    except UsageError as error:
        raise UsageError(f"Feed `{feed.name}`: {error}") from error


def _open_forum(feed: AnyForumFeed, stop: Event | None) -> Channel:
    http = HttpClient(
        URL(str(feed.url)),
        timeout=feed.timeout_seconds,
        ca_file=feed.ca_file,
        private=not isinstance(feed, SyndicationFeed),
        stop=stop,
    )
    if isinstance(feed, SyndicationFeed):
        return Channel(FeedSource(http, feed), open_sender(feed.mail, stop) if feed.mail else None)
    forum = forum_class(feed.kind)(http, Account(feed.user, feed.secret()))
    source = ThreadSource(forum, adopt=feed.first_poll == "adopt")
    return Channel(source, ThreadSender(forum, FORUMS[feed.kind].markup))


def thread_location(feed: AnyFeed) -> str | None:
    """Which forum thread the feed is, whatever page of it `url` names. None for a mailbox.

    It is the host, a space and a digest, since the rest of an address may hold a key.
    """
    if isinstance(feed, MailFeed):
        return None
    url = URL(str(feed.url))
    which = feed.filter if isinstance(feed, SyndicationFeed) else None
    if feed.kind in FORUMS and (topic := forum_class(feed.kind).topic_in(url)):
        url, which = topic.root, str(topic.number)
    digest = hashlib.sha256(url.netloc + url.raw_path + f" {which}".encode())
    return f"{feed.realm} {digest.hexdigest()[:16]}"
