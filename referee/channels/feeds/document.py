"""Reading an RSS or Atom document."""

import html
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import feedparser
from selectolax.lexbor import LexborHTMLParser

from referee.channels.base import ChannelError
from referee.channels.feeds.identity import KnownEntries
from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.pages import remove, value_of, without_session
from referee.posts import Markup, Post
from referee.reading.encoding import decode

_NO_DATE = datetime.fromtimestamp(0, UTC)
_DECLARATION = re.compile(r"""<\?xml[^>]*?(?:encoding=["']([\w.:-]+)["'][^>]*)?>""")
_END = re.compile(r"</(?:\w+:)?(?:feed|rss|RDF)\b|<(?:feed|rss)\b[^<>]*/>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_PROFILE_LINK = re.compile(r"(?:mode=viewprofile&(?:amp;)?|action=profile;)u=([0-9]+)")


@dataclass(frozen=True)
class FeedDocument:
    entries: list[Entry]
    """In the document's order. An entry without an id has its link for one, or none."""
    next_page: str | None


def posts_in(data: bytes) -> list[Post]:
    """The posts of a saved feed, oldest first."""
    named = KnownEntries().recognise(read_document(data).entries).entries
    return [entry.post(entry.date or _NO_DATE) for entry in named]


def read_document(data: bytes, charset: str | None = None) -> FeedDocument:
    text = _text(data, charset)
    # A stream, because feedparser would open bytes as a file's name. Sanitising drops colours.
    parsed = feedparser.parse(
        BytesIO(text.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.get("version"):
        raise ChannelError("The answer is not an RSS or Atom feed; it may be a login page.")
    if not _END.search(text):
        raise ChannelError("The feed breaks off before its end.")
    links = {link.get("rel"): link.get("href") for link in parsed.feed.get("links", ())}
    return FeedDocument(
        [_entry(item) for item in parsed.entries], links.get("next") or links.get("prev-archive")
    )


def _text(data: bytes, charset: str | None) -> str:
    declared = _DECLARATION.search(data[:200].decode("latin-1"))
    text = decode(data, (declared and declared[1]) or charset)
    return _DECLARATION.sub("", text, count=1).lstrip()


def _entry(item: Any) -> Entry:
    link = without_session(item.get("link") or "")
    markup, content = _content(item)
    content, footer = _cut_off_footer(content, link) if markup is Markup.HTML else (content, "")
    return Entry(
        id=without_session(item.get("id") or link),
        author=_author(item),
        author_number=_author_number(item, footer),
        parts=(content,),
        markup=markup,
        title=_plain(item.get("title") or ""),
        url=link if link.startswith(("http://", "https://")) else None,
        date=_date(item),
    )


def _author(item: Any) -> str:
    name = item.get("author_detail", {}).get("name") or item.get("author") or ""
    return _plain(name) or NOBODY


def _author_number(item: Any, footer: str) -> str | None:
    """Returns the number in the profile's link: SMF's in Atom, or phpBB's in its footer."""
    found = _PROFILE_LINK.search(item.get("author_detail", {}).get("href") or footer)
    return found[1] if found else None


def _plain(text: str) -> str:
    """Returns a name or title as text. Feeds escape them once more, and some add a link."""
    return " ".join(html.unescape(_TAG.sub("", text) if "</" in text else text).split())


def _date(item: Any) -> datetime | None:
    # `dict.get`, because feedparser warns when it falls back from one date to the other.
    moment = dict.get(item, "published_parsed") or dict.get(item, "updated_parsed")
    try:
        return datetime(*moment[:5], min(moment[5], 59), tzinfo=UTC) if moment else None  # type: ignore[misc]
    except ValueError:
        return None


def _content(item: Any) -> tuple[Markup, str]:
    """The entry's fullest text: many feeds carry a post twice, once shortened."""
    offered = [*item.get("content", ()), item.get("summary_detail", {})]
    fullest = max(offered, key=lambda each: len(_TAG.sub("", each.get("value", ""))))
    content = fullest.get("value", "")
    if "html" not in fullest.get("type", ""):
        return Markup.TEXT, content
    if not _TAG.search(content):
        return Markup.TEXT, html.unescape(content)
    return Markup.HTML, without_session(content)


def _cut_off_footer(content: str, link: str) -> tuple[str, str]:
    """The content without footer and signature, and the footer."""
    last_paragraph, footer = content.rfind("<p>"), ""
    if last_paragraph >= 0 and _is_footer(content[last_paragraph:], link):
        content, footer = content[:last_paragraph], content[last_paragraph:]
    if "signature" in content and (body := LexborHTMLParser(content).body):
        remove(body, ".signature")
        content = body.inner_html or ""
    return content, footer


def _is_footer(ending: str, link: str) -> bool:
    """Whether it is phpBB's statistics in any language, or a lone link such as "Read more"."""
    if "viewtopic.php" in link and " — " in ending and re.search(r"</p>\s*<hr ?/?>\s*$", ending):
        return True
    footer = LexborHTMLParser(ending)
    to_the_post = any(each.attributes.get("href") == link for each in footer.css("a"))
    return to_the_post and value_of(footer, ["body"]) == value_of(footer, ["a"])
