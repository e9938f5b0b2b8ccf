"""From a feed's settings to its channel."""

import hashlib
from threading import Event

from httpx import URL

from referee.channels.base import Channel
from referee.channels.feeds.mail import ForumMailSender
from referee.channels.feeds.source import FeedSource
from referee.channels.forums.discourse import Discourse
from referee.channels.forums.forum import Credentials, ForumClient, ThreadAddress
from referee.channels.forums.html_forum import HtmlForum
from referee.channels.forums.nodebb import Nodebb
from referee.channels.forums.sender import ThreadSender
from referee.channels.forums.source import ThreadSource
from referee.channels.forums.woltlab import Woltlab
from referee.channels.http.client import HttpClient
from referee.channels.mail import open_mail, open_sender
from referee.errors import UsageError
from referee.settings.forums import AnyForumFeed, LoginFeed, SyndicationFeed
from referee.settings.loading import AnyFeed
from referee.settings.mail import MailFeed

_WITH_OWN_CODE: dict[str, type[ForumClient]] = {
    "discourse": Discourse,
    "nodebb": Nodebb,
    "woltlab": Woltlab,
}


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
        sender = ForumMailSender(open_sender(feed.mail, stop), feed.mail) if feed.mail else None
        return Channel(FeedSource(http, feed), sender)
    login = feed.login if isinstance(feed, LoginFeed) else None
    account = Credentials(feed.user, login or feed.user, feed.secret()) if feed.user else None
    forum = _WITH_OWN_CODE.get(feed.kind, HtmlForum)(feed.profile, http, account)
    source = ThreadSource(forum, adopt=feed.first_poll == "adopt")
    return Channel(source, ThreadSender(forum) if feed.markup else None)


def thread_location(feed: AnyFeed) -> str | None:
    """Which forum thread the feed is, whatever page of it `url` names. None for a mailbox.

    It is the host, a space and a digest, since the rest of an address may hold a key.
    """
    if isinstance(feed, MailFeed):
        return None
    url = URL(str(feed.url))
    if isinstance(feed, SyndicationFeed):
        which = feed.filter
    else:
        address = ThreadAddress.of(url, feed.profile)
        url, which = address.root, address.number or None
    digest = hashlib.sha256(url.netloc + url.raw_path + f" {which}".encode())
    return f"{feed.realm} {digest.hexdigest()[:16]}"
