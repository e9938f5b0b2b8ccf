"""Reading a forum's HTML pages by the selectors of its profile."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from httpx import URL, InvalidURL
from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forum import ThreadAddress
from referee.channels.http import HttpResponse
from referee.reading.encoding import decode
from referee.settings.profiles import Profile, ValueSelector, is_link

Html = LexborHTMLParser | LexborNode

_SESSION = r"(?:sid|s|phpsessid|jsessionid|session(?:_?id)?)=[0-9a-z]*"
_SESSION_BEFORE_MORE = re.compile(rf"(?<=[?&;]){_SESSION}&(?:amp;)?", re.IGNORECASE)
_SESSION_AT_END = re.compile(rf"(?:&amp;|[?&;]){_SESSION}(?=[#\"']|$)", re.IGNORECASE)


def without_session(text: str) -> str:
    """Removes session ids from links: they change with each request, and are secrets."""
    return _SESSION_AT_END.sub("", _SESSION_BEFORE_MORE.sub("", text))


def select(within: Html, selector: str, *, outside: LexborNode | None = None) -> list[LexborNode]:
    """The matching elements, each once, `within` included. An empty selector matches none."""
    if not selector:
        return []
    left_out = {node.mem_id for node in outside.css(selector)} if outside else set()
    found = {node.mem_id: node for node in within.css(selector)}
    return [node for key, node in found.items() if key not in left_out]


def value_of(
    within: Html, alternatives: Iterable[str], *, outside: LexborNode | None = None
) -> str:
    """The first value that one of a profile's `SELECTOR [@ATTRIBUTE [PATTERN]]` finds."""
    for selector, attribute, pattern in map(ValueSelector.parse, alternatives):
        itself = [within] if isinstance(within, LexborNode) else []
        for node in select(within, selector, outside=outside) if selector else itself:
            value = " ".join(
                (node.attributes.get(attribute) or "" if attribute else node.text()).split()
            )
            if pattern:
                found = re.search(pattern, value)
                value = found[found.lastindex or 0] if found else ""
            if value:
                return value
    return ""


def number_in(text: str) -> int | None:
    """The first number, which may have separators between its thousands."""
    found = re.search(r"[0-9]{1,3}(?:[.,'\s][0-9]{3}){1,5}(?![0-9])|[0-9]{1,18}", text)
    return int(re.sub(r"\D", "", found[0])) if found else None


def remove(within: Html, selector: str) -> None:
    for node in reversed(select(within, selector)):
        node.decompose()


_META_CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]+)""", re.IGNORECASE)


class WebPage:
    """An HTML page, with what a browser knows of it."""

    def __init__(self, content: bytes, url: URL, charset: str | None = None) -> None:
        declared = _META_CHARSET.search(content[:8192])
        self.url = url
        self.charset = charset or (declared[1].decode() if declared else None)
        self.html = LexborHTMLParser(decode(content, self.charset))
        self._base = _joined(url, value_of(self.html, ["base @href"])) or url

    @classmethod
    def of(cls, response: HttpResponse) -> "WebPage":
        return cls(response.content, response.url, response.charset)

    def has(self, selector: str) -> bool:
        return bool(selector and self.html.css_first(selector))

    def target(self, link: str | None) -> URL | None:
        """Where a link on the page leads, if to a web address."""
        return _joined(self._base, link)


def _joined(base: URL, link: str | None) -> URL | None:
    with suppress(InvalidURL, ValueError):
        if link and (url := base.join(link.strip())).scheme in ("http", "https"):
            return url
    return None


# The posts on a thread's page.

_GUEST = "0"


def page_number(page: WebPage, profile: Profile) -> int:
    return number_in(value_of(page.html, profile.page_number)) or 1


def entries_on(page: WebPage, profile: Profile, address: ThreadAddress) -> list[Entry]:
    """The posts in the page's order. The opening post counts on the first page only."""
    title, is_first_page = value_of(page.html, profile.title), page_number(page, profile) == 1
    entries: dict[str, Entry] = {}
    within_a_post: set[int] = set()
    for post in select(page.html, profile.post):
        number = re.search(r"[0-9]{1,18}", value_of(post, profile.id))
        body = post.css_first(profile.body)
        if not body or post.mem_id in within_a_post:
            continue
        is_repeated = bool(select(post, profile.repeated, outside=body))
        # Redmine gives its opening post no id.
        post_id = number[0] if number else is_repeated and (address.number or "1")
        # An advert may repeat the id of the post before it.
        if post_id and post_id not in entries and (is_first_page or not is_repeated):
            within_a_post |= {node.mem_id for node in body.css(profile.post)}
            url = _link(page, profile, address, post, post_id, body)
            entries[post_id] = _entry(profile, post, body, id=post_id, title=title, url=url)
    return list(entries.values())


def _entry(profile: Profile, post: LexborNode, body: LexborNode, **known: str | None) -> Entry:
    """Reads one post. All but its content comes from outside the body, which anybody writes."""

    def shows(selector: str) -> bool:
        return bool(select(post, selector, outside=body))

    number = value_of(post, profile.author_number, outside=body)
    return Entry(
        **known,
        author=value_of(post, profile.author, outside=body) or NOBODY,
        author_number=None if number in ("", _GUEST) else number,
        date=_date(value_of(post, profile.date, outside=body)),
        verified=shows(profile.member),
        held=shows(profile.held),
        has_picture=shows(profile.picture),
        parts=_parts(body.clone(), profile),
    )


def _parts(body: LexborNode, profile: Profile) -> tuple[str, ...]:
    for selector in ("script, style", profile.signature, profile.ignore):
        remove(body, selector)
    for box in select(body, profile.quote):
        # One of the names that `referee.reading` knows.
        box.attrs["class"] = f"quote {box.attributes.get('class') or ''}"
    separators = {node.mem_id for node in select(body, profile.separator)}
    parts: list[list[str]] = [[]]
    for node in body.iter(include_text=True):
        if node.mem_id in separators:
            parts.append([])
        elif not node.is_comment_node:
            parts[-1].append(node.html or "")
    return tuple(without_session("".join(part)).strip().removesuffix("<br>") for part in parts)


def _link(
    page: WebPage,
    profile: Profile,
    address: ThreadAddress,
    post: LexborNode,
    post_id: str,
    body: LexborNode,
) -> str | None:
    if is_link(profile.link):
        url = page.target(value_of(post, [profile.link], outside=body))
    else:
        url = address.url(profile.link, post_id) if profile.link else None
    # bbPress has the anchor on the element before the post.
    anchor = post.id or f"post-{post_id}"
    url = url or page.url.copy_with(fragment=anchor)
    return without_session(str(url.copy_with(userinfo=b""))) if url.host else None


def _date(text: str) -> datetime | None:
    with suppress(ValueError):
        if (date := datetime.fromisoformat(text)).tzinfo:
            return date
    return None
