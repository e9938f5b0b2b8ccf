"""The table of channel kinds: how a feed's channel is opened, and where its thread is.

What a kind sends is in its settings: see `FeedSettings.markups` and `replies_come_back`.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any, Generic, TypeVar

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
from referee.channels.http import HttpClient
from referee.channels.mail import open_mail, open_sender
from referee.errors import UsageError
from referee.settings.forums import ForumFeed, SyndicationFeed, ThreadFeed
from referee.settings.loading import AnyFeed
from referee.settings.profiles import KINDS

_Feed = TypeVar("_Feed")


@dataclass(frozen=True)
class ChannelKind(Generic[_Feed]):
    open: Callable[[_Feed, Event | None], Channel]
    thread_location: Callable[[_Feed], str | None]


def open_channel(feed: AnyFeed, stop: Event | None = None) -> Channel:
    """Reads the feed's secrets, and does not connect yet. `stop` breaks off any request."""
    try:
        return CHANNEL_KINDS[feed.kind].open(feed, stop)
    except UsageError as error:
        raise UsageError(f"Feed `{feed.name}`: {error}") from error


def thread_location(feed: AnyFeed) -> str | None:
    """Returns which forum thread the feed is, whatever page of it `url` names. None for a mailbox.

    It is the host, a space and a digest, since the rest of an address may hold a key. It is stored.
    """
    return CHANNEL_KINDS[feed.kind].thread_location(feed)


def _open_feed(feed: SyndicationFeed, stop: Event | None) -> Channel:
    source = FeedSource(_http_client(feed, stop, private=False), feed)
    sender = ForumMailSender(open_sender(feed.mail, stop), feed.mail) if feed.mail else None
    return Channel(source, sender)


def _open_thread(client: type[ForumClient], feed: ThreadFeed, stop: Event | None) -> Channel:
    http = _http_client(feed, stop, private=True)
    user = feed.user
    credentials = Credentials(user, feed.own_login or user, feed.secret()) if user else None
    forum = client(feed.profile, http, credentials)
    source = ThreadSource(forum, adopt=feed.first_poll == "adopt", moderators=feed.moderators)
    return Channel(source, ThreadSender(forum) if feed.markup else None)


def _http_client(feed: ForumFeed, stop: Event | None, *, private: bool) -> HttpClient:
    url, timeout = URL(str(feed.url)), feed.timeout_seconds
    return HttpClient(url, timeout=timeout, ca_file=feed.ca_file, private=private, stop=stop)


def _locate_feed(feed: SyndicationFeed) -> str:
    return _location(feed, URL(str(feed.url)), feed.filter)


def _locate_thread(feed: ThreadFeed) -> str:
    address = ThreadAddress.of(URL(str(feed.url)), feed.profile)
    return _location(feed, address.root, address.number or None)


def _location(feed: ForumFeed, url: URL, which: str | None) -> str:
    digest = hashlib.sha256(url.netloc + url.raw_path + f" {which}".encode())
    return f"{feed.realm} {digest.hexdigest()[:16]}"


def _thread_through(client: type[ForumClient]) -> ChannelKind[ThreadFeed]:
    return ChannelKind(partial(_open_thread, client), _locate_thread)


CHANNEL_KINDS: dict[str, ChannelKind[Any]] = {
    "mail": ChannelKind(open_mail, lambda _: None),
    "feed": ChannelKind(_open_feed, _locate_feed),
    # A software needs no more than its profile, unless it has a row below.
    **dict.fromkeys(("forum", *KINDS), _thread_through(HtmlForum)),
    "discourse": _thread_through(Discourse),
    "nodebb": _thread_through(Nodebb),
    "woltlab": _thread_through(Woltlab),
}
"""By a feed's `kind`. Each row takes the class of settings that its kind is loaded as."""
