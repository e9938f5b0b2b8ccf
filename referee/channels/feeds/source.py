"""Fetching the new posts of a thread from its RSS or Atom feed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Self

from httpx import URL, InvalidURL
from pydantic import BaseModel

from referee.channels.base import AN_HOUR, ChannelError, Checkpoint, Gap, NeedsMaintainerError
from referee.channels.feeds.document import FeedDocument, read_document
from referee.channels.feeds.identity import KnownEntries, Recognition, oldest_first
from referee.channels.forums import entry
from referee.channels.forums.cursor import (
    Cursor,
    LatePosts,
    check_user,
    newest_items,
    recognise_own,
    with_late_posts,
)
from referee.channels.forums.entry import NOBODY, Entry, unquoted_marker
from referee.channels.forums.forum import ThreadAddress, ThreadPage
from referee.channels.forums.html_forum import HtmlForum
from referee.channels.forums.source import Backlog, LatestGame, preview
from referee.channels.http import HttpClient, HttpResponse, http_date, shown
from referee.errors import Finding
from referee.posts import Post, RawPost
from referee.settings.forums import SyndicationFeed
from referee.settings.profiles import profile_of

_TRUSTED_FOR = timedelta(minutes=10)


class Validator(BaseModel):
    """Conditional GET that does not take a server's word for it: some ETags never change."""

    conditions: dict[str, str] = {}
    content: str = ""
    proven: bool = False
    """The ETag or date changed the last time that the document did."""
    fetched: datetime | None = None

    def headers(self, now: datetime) -> dict[str, str]:
        fresh = self.fetched is not None and timedelta() <= now - self.fetched < _TRUSTED_FOR
        return self.conditions if self.proven and fresh else {}

    def after(self, response: HttpResponse, now: datetime) -> Self:
        conditions, content = _conditions(response), sha256(response.content).hexdigest()[:16]
        changed = self.content not in ("", content)
        proven = conditions != self.conditions if changed else self.proven
        fetched = now if proven else None
        return type(self)(conditions=conditions, content=content, proven=proven, fetched=fetched)


def _conditions(response: HttpResponse) -> dict[str, str]:
    if (etag := response.headers.get("ETag", "")) and etag.isascii():
        return {"If-None-Match": etag}
    modified, sent = (http_date(response.headers.get(name)) for name in ("Last-Modified", "Date"))
    # A second change within the same second would go unnoticed.
    if modified and sent and sent - modified > timedelta(seconds=1):
        return {"If-Modified-Since": response.headers["Last-Modified"]}
    return {}


_MOST_PAGES = 100
_REPLY = re.compile(r"\b(?:re|aw):", re.IGNORECASE)
_SHORTENED = re.compile(r"(?:\.\.\.|…|&hellip;|&#8230;)\]?\s*(?:</\w+>\s*)*$")


class FeedCursor(Cursor):
    memory: KnownEntries = KnownEntries()
    validator: Validator = Validator()
    last_news: datetime | None = None
    gap: bool = False
    """Posts were missed, and none of this thread has come since."""


class FeedSource:
    def __init__(self, http: HttpClient, settings: SyndicationFeed) -> None:
        self._http = http
        self._settings = settings

    def fetch(self, cursor: str | None) -> Iterator[RawPost | Checkpoint | Gap]:
        known, now = FeedCursor.read(cursor), datetime.now(UTC)
        response = self._get(self._http.home, known.validator.headers(now))
        if response.status == 304:
            return
        validator = known.validator.after(response, now)
        if validator.content == known.validator.content:
            yield known.model_copy(update={"validator": validator}).checkpoint()
            return
        found, pages_lead_on = self._read(response, known.memory)
        earlier = self._missing(found, known.memory.last_handed_over)
        entries = list(filter(self._belongs, [*(earlier or ()), *found.entries]))
        entries, own = recognise_own(entries, self._settings.user, known)
        late = _late_posts(entries, known)
        entries = [self._under_user(each).but(below=late.get(each.id)) for each in entries]
        gap = known.gap or (earlier is None and bool(known.last_news or not cursor))
        if gap and entries:
            yield Gap()
        # The ids are recorded first: after a crash, the feed may give the same posts other ones.
        yield known.model_copy(update={"memory": found.memory}).checkpoint()
        yield from (_raw_post(each, known.last_news, now) for each in entries)
        yield FeedCursor(
            memory=found.memory.after_handing_over(),
            validator=Validator() if pages_lead_on else validator,
            last_news=now,
            gap=gap and not entries and bool(known.last_news),
            replies=own.replies,
            own_number=own.own_number,
            late=newest_items(late),
        ).checkpoint()

    def parse(self, raw_post: RawPost) -> Post:
        return entry.parse(raw_post, self._settings.user)

    def diagnose(self) -> Iterator[Finding]:
        subject = f"Reading the feed {shown(self._http.home)}"
        try:
            entries = _document(self._get(self._http.home)).entries
        except ChannelError as error:
            yield Finding(subject, str(error), "See that `url` opens without logging in.")
            return
        user = self._settings.user
        ours, _ = recognise_own(oldest_first(list(filter(self._belongs, entries))), user)
        if entries and not ours:
            remedy = "Unless the thread is just quiet, take `filter` from its title or address."
            yield Finding(subject, "No entry passes the filter.", remedy)
        elif ours and all(each.author == NOBODY for each in ours):
            yield Finding(subject, "The entries name no authors.", "Use a feed that does.")
        elif 2 * sum(bool(_SHORTENED.search(each.content)) for each in ours) > len(ours):
            yield Finding(subject, "The posts are shortened.", "Set the feed to full text.")
        else:
            yield Finding(subject, details=preview(ours, user))
        yield from check_user(ours, user)

    def shows(self, reply_id: str) -> bool:
        entries = filter(self._belongs, _document(self._get(self._http.home)).entries)
        return any(unquoted_marker(each.content) == reply_id for each in entries)

    def close(self) -> None:
        """Does nothing, since each request closes its own connection."""

    def _get(self, url: URL, headers: dict[str, str] | None = None) -> HttpResponse:
        response = self._http.get(url, headers)
        if response.status >= 400:
            problem = (
                f"{shown(url)} answers with status {response.status}: is the feed still public?"
            )
            raise NeedsMaintainerError(problem, wait=AN_HOUR / 4)
        return response

    def _documents(self, response: HttpResponse) -> Iterator[FeedDocument]:
        """The feed, and its further pages on the same site."""
        site, visited = response.url.netloc, {response.url}
        while True:
            yield (document := _document(response))
            url = _joined(response.url, document.next_page)
            if not url or url.netloc != site or url in visited or len(visited) >= _MOST_PAGES:
                return
            visited.add(url)
            if (response := self._http.get(url)).status != 200:
                return

    def _read(self, response: HttpResponse, memory: KnownEntries) -> tuple[Recognition, bool]:
        """The entries back to a known one, and whether the newest are on a further page."""
        listed: list[Entry] = []
        pages_lead_on = False
        for document in self._documents(response):
            # A post that arrives meanwhile pushes another one onto the next page.
            had = {(each.id, each.date, each.parts) for each in listed if each.id or each.date}
            listed += [e for e in document.entries if (e.id, e.date, e.parts) not in had]
            found = memory.recognise(listed)
            pages_lead_on |= bool(document.next_page) and found.memory.direction > 0
            if found.connected and not pages_lead_on:
                break
        return found, pages_lead_on

    def _missing(self, found: Recognition, last_known: str | None) -> list[Entry] | None:
        """The posts between the known ones and the feed's. None if they cannot be had."""
        if found.connected or not found.entries:
            return []
        first = found.entries[0]
        if not last_known and not _REPLY.search(first.title):
            return []
        adopt = self._settings.first_poll == "adopt"
        return _phpbb_posts_before(self._http, first, last_known, adopt)

    def _under_user(self, entry: Entry) -> Entry:
        """Gives the referee's post `user` for its author: reading back looks for it there."""
        user = self._settings.user
        if not entry.is_ours(user):
            return entry
        return entry.but(author=user, author_number=None, ours=None)

    def _belongs(self, entry: Entry) -> bool:
        if not (wanted := self._settings.filter):
            return True
        # "topics/7" is not in "topics/71".
        whole_numbers = rf"(?!(?<=\d)\d){re.escape(wanted)}(?!(?<=\d)\d)"
        return bool(re.search(whole_numbers, f"{entry.title}\n{entry.url or ''}", re.IGNORECASE))


def _document(response: HttpResponse) -> FeedDocument:
    return read_document(response.content, response.charset)


def _joined(base: URL, link: str | None) -> URL | None:
    try:
        return base.join(link) if link else None
    except InvalidURL:
        return None


def _late_posts(entries: list[Entry], known: FeedCursor) -> LatePosts:
    """Finds late posts. One dated after the last poll is none: feeds may move edits below it."""
    read, since = set(known.memory.handed_over), known.last_news
    fresh = {each.id for each in entries if since and each.date and each.date >= since} - read
    return with_late_posts(known.late, [each.id for each in entries if each.id not in fresh], read)


def _raw_post(entry: Entry, last_news: datetime | None, now: datetime) -> RawPost:
    """Returns the entry as a raw post, which arrives now if its date is before the last news."""
    too_early = last_news and entry.date and entry.date < last_news
    return replace(entry.raw_post(now), arrived=now) if too_early else entry.raw_post(now)


# A phpBB feed holds only the newest posts. The topic's pages have the others.

_PHPBB_POST_ID = re.compile(r".*/viewtopic\.php\?.*\bp=(\d+)#p\1")


def _phpbb_posts_before(
    http: HttpClient, first: Entry, last_known: str | None, adopt: bool
) -> list[Entry] | None:
    """Fetches the posts since `last_known`, under the feed's ids. None if that fails."""
    until, since = _PHPBB_POST_ID.fullmatch(first.id), _PHPBB_POST_ID.fullmatch(last_known or "")
    profile = profile_of("phpbb")
    if not (until and ThreadAddress.of(http.home, profile).number) or (last_known and not since):
        return None
    known, game = int(since[1]) if since else 0, LatestGame()

    def far_enough(page: ThreadPage) -> bool:
        if known:
            return any(int(entry.id) <= known for entry in page.entries)
        return adopt and game.lies_after(page.entries)

    backlog = Backlog(HtmlForum(profile, http), far_enough)
    try:
        entries = backlog.read()
    except NeedsMaintainerError:
        return None
    if backlog.cut_short:
        return None
    return [
        entry.but(id=re.sub(r"p=\d+#p\d+$", f"p={entry.id}#p{entry.id}", first.id), verified=False)
        for entry in entries
        if known < int(entry.id) < int(until[1])
    ]
