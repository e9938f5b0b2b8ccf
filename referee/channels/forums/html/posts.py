"""The posts on a thread's page."""

import re
from contextlib import suppress
from datetime import datetime

from selectolax.lexbor import LexborNode

from referee.channels.forums.addresses import ThreadAddress
from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.html.web_page import WebPage
from referee.channels.forums.selectors import number_in, remove, select, value_of, without_session
from referee.settings.profiles import Profile, is_link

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
    """All but the content is taken from outside the body, which its author controls."""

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
