"""From any address of a thread to the settings of its feed."""

import re
from contextlib import closing, suppress

from httpx import URL, InvalidURL
from selectolax.lexbor import LexborHTMLParser

from referee.channels.base import ChannelError
from referee.channels.feeds.document import read_document
from referee.channels.forums.forum import forum_class
from referee.channels.forums.selectors import attribute_of, without_session
from referee.channels.http.client import HttpClient
from referee.channels.http.connection import HttpResponse, shown
from referee.errors import UsageError
from referee.settings.forums import FORUMS

_FEED = re.compile(r"/feed(?:\.php|/|$)|\.(?:rss|atom|xml)$")
_FEED_LINKS = 'link[type="application/atom+xml"], link[type="application/rss+xml"]'


def recognise(address: str) -> dict[str, str]:
    """Returns `kind`, `url` and maybe `filter`. It fetches the page only if it must."""
    url = _url(address)
    if found := _by_address(url):
        return found
    try:
        with closing(HttpClient(url)) as http:
            response = http.get(url)
    except ChannelError as error:
        raise UsageError(str(error)) from error
    if response.status != 200:
        raise UsageError(f"{shown(url)} answers with status {response.status}.")
    with suppress(ChannelError):
        read_document(response.content, response.charset)
        return {"kind": "feed", "url": str(url)}
    if found := _by_page(response, response.html()):
        return found
    names = ", ".join(forum_class(kind).name for kind in FORUMS)
    raise UsageError(f"{shown(url)} is no thread of {names}, and offers no feed of a thread.")


def _url(address: str) -> URL:
    address = without_session(address.strip().strip("<>"))
    with suppress(InvalidURL):
        url = URL(address if "://" in address else f"https://{address}")
        if url.scheme in ("http", "https") and url.host and " " not in address:
            return url.copy_with(fragment=None)
    raise UsageError(f"{address!r} is not a web address.")


def _by_address(url: URL) -> dict[str, str] | None:
    if _FEED.search(url.path):
        return {"kind": "feed", "url": str(url)}
    kind = next((kind for kind in FORUMS if forum_class(kind).topic_in(url)), None)
    return {"kind": kind, "url": str(url)} if kind else None


def _by_page(response: HttpResponse, html: LexborHTMLParser) -> dict[str, str] | None:
    def target(link: str | None) -> URL:
        return response.url.join(without_session(link or ""))

    # The address of a single post, or a rewritten one. These links name the thread.
    for selector in ("link[rel=canonical]", ".topic-title a", "a[href*='mode=threaded']"):
        url = target(attribute_of(html, selector, "href"))
        if url.host == response.url.host and (found := _by_address(url.copy_with(fragment=None))):
            return found
    # Redmine has one feed for all topics of a board.
    if topic := re.search(r"(/boards/\d+)/topics/\d+", response.url.path):
        board = attribute_of(html, f'a[href$="{topic[1]}"]', "href")
        return (
            {"kind": "feed", "url": f"{target(board)}.atom", "filter": topic[0]} if board else None
        )
    numbers = set(re.findall(r"\d+", response.url.raw_path.decode()))
    for feed in (target(link.attributes.get("href")) for link in html.css(_FEED_LINKS)):
        if numbers.intersection(re.findall(r"\d+", feed.raw_path.decode())):
            return {"kind": "feed", "url": str(feed)}
    return None
