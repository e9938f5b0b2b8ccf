"""From a thread's address to its feed's settings. The page tells, since addresses mislead."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from httpx import URL, InvalidURL

from referee.channels.base import ChannelError
from referee.channels.feeds.document import read_document
from referee.channels.forums.forum import ThreadAddress
from referee.channels.forums.pages import WebPage, entries_on, select, value_of, without_session
from referee.channels.http import HttpClient, HttpResponse, shown
from referee.errors import UsageError
from referee.settings.profiles import KINDS, Profile, profile_of

_FEED = re.compile(r"/feed(?:\.php|/|$)|\.(?:rss|atom|xml)$")
_FEED_LINKS = 'link[type="application/atom+xml"], link[type="application/rss+xml"]'


@dataclass(frozen=True)
class Recognised:
    kind: str
    url: URL
    filter: str | None = None
    doubt: str | None = None
    """What the maintainer should know if no posts were seen."""


def recognise(address: str) -> Recognised:
    url = _url(address)
    try:
        response = HttpClient(url).get(url)
    except ChannelError as error:
        return _by_address(url, str(error))
    with suppress(ChannelError):
        read_document(response.content, response.charset)
        return Recognised("feed", url)
    page = WebPage.of(response)
    if kind := kind_of(page):
        return _thread(kind, url, page)
    if response.status in (401, 403):
        return _by_address(url, _status_of(response))
    if response.status != 200:
        raise UsageError(_status_of(response))
    if found := _redmine_feed(page) or _linked_feed(page):
        return found
    raise UsageError(
        f"{shown(url)} is no thread of a forum software that the referee knows, and offers no feed "
        'of a thread. Other software needs kind = "forum" and a profile: see docs/profiles.md.'
    )


def kind_of(page: WebPage) -> str | None:
    """The software that the page is from. Should several fit, the one that finds most posts."""
    kinds = [kind for kind in KINDS if page.has(profile_of(kind).recognise)]
    return max(kinds, key=lambda kind: _count_posts(page, profile_of(kind)), default=None)


def _count_posts(page: WebPage, profile: Profile) -> int:
    return len(entries_on(page, profile, ThreadAddress(page.url)))


def _url(address: str) -> URL:
    address = without_session(address.strip().strip("<>"))
    with suppress(InvalidURL):
        url = URL(address if "://" in address else f"https://{address}")
        if url.scheme in ("http", "https") and url.host and " " not in address:
            return url.copy_with(fragment=None)
    raise UsageError(f"{address!r} is not a web address.")


def _status_of(response: HttpResponse) -> str:
    return f"{shown(response.url)} answers with status {response.status}."


def _by_address(url: URL, failure: str) -> Recognised:
    """Guesses the kind from the address, for a page that cannot be had."""
    kinds = [kind for kind in KINDS if ThreadAddress.of(url, profile_of(kind)).number]
    if len(kinds := ["feed"] if _FEED.search(url.path) else kinds) != 1:
        raise UsageError(failure)
    return Recognised(kinds[0], url, doubt=f"{failure} So `kind` is only a guess from the address.")


def _thread(kind: str, given: URL, page: WebPage) -> Recognised:
    profile = profile_of(kind)
    has_posts = bool(_count_posts(page, profile))
    # Without posts it may be a login page, whose links say nothing of the thread.
    for url in _addresses(page, profile) if has_posts else (page.url, given):
        address = ThreadAddress.of(url, profile)
        if address.number or (has_posts and not profile.needs_thread_number):
            url = address.url(profile.thread_page) if profile.thread_page else url
            doubt = None if has_posts else "No posts are shown there without logging in."
            return Recognised(kind, url, doubt=doubt)
    mistake = "does not tell the thread's number" if has_posts else "no thread"
    raise UsageError(f"{shown(given)} is a page of {profile.name}, but {mistake}.")


def _addresses(page: WebPage, profile: Profile) -> Iterator[URL]:
    """What may be the thread's address, the best first."""
    canonical, named = _targets(page, "link[rel=canonical]"), _targets(page, profile.thread_link)
    for url in (*canonical, page.url, *named):
        if url.host == page.url.host:
            yield url.copy_with(scheme=page.url.scheme, port=page.url.port, fragment=None)


def _targets(page: WebPage, selector: str) -> Iterator[URL]:
    links = (link.attributes.get("href") or "" for link in select(page.html, selector))
    return filter(None, (page.target(without_session(link)) for link in links))


def _redmine_feed(page: WebPage) -> Recognised | None:
    """Redmine has one feed for all topics of a board."""
    if topic := re.search(r"(/boards/\d+)/topics/\d+", page.url.path):
        board = value_of(page.html, [f'a[href$="{topic[1]}"] @href'])
        if board and (feed := page.target(f"{board}.atom")):
            return Recognised("feed", feed, filter=topic[0])
    return None


def _linked_feed(page: WebPage) -> Recognised | None:
    """A feed whose address has the highest number of the page's own, which is the thread's."""
    if numbers := _numbers(page.url):
        for feed in _targets(page, _FEED_LINKS):
            if max(numbers) in _numbers(feed):
                return Recognised("feed", feed)
    return None


def _numbers(url: URL) -> set[int]:
    return set(map(int, re.findall(r"\d{1,18}", url.raw_path.decode())))
