"""Whom and which post a forum's quote names."""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from referee.reading.lines import UNNAMED, Source
from referee.reading.markup.elements import QUOTE_TITLES, opening_text

_POST_IN_ADDRESS = re.compile(
    r"(?:[?&;](?:p|pid|postID)=|#(?:p|pid|post-?|message-|msg)|goto/post\?id=|/posts?/|/topics/(?=\d+$))(\d{1,12})"
)
_WROTE = re.compile(r"(.{1,80}?),? (?:wrote|said|schrieb|sagte|hat geschrieben)\b", re.IGNORECASE)
_QUOTE_FROM = re.compile(
    r"(?:Zitat von|Quote from|Originally Posted by):? (.{1,80}?)"
    r"(?: (?:am|on) .*\d.*| Beitrag anzeigen| View Post)?$",
    re.IGNORECASE,
)
_MYBB_DATE = re.compile(r"^\([^()]*\)")
_NUMBER = re.compile(r"\d{1,12}")
_BBCODE_POST = re.compile(r"""\b(?:post_id|pid|post)\s?[=:]\s?["']?(\d{1,12})|;n?(\d{1,12})""")
_BBCODE_AUTHOR = re.compile(
    r"""=\s*(?:"([^",;]*)|'([^',;]*)|(.*?)(?=\s\w+=|[,;]|$))|\sauthor=(\S+)"""
)


def source_of(quote: LexborNode) -> Source:
    """The quote's source, from Discourse's or XenForo's attributes or the line before it."""
    attributes = quote.attributes
    if attributes.get("type") == "cite" or "gmail" in (attributes.get("class") or ""):
        return UNNAMED
    if (frame := quote.parent) and frame.tag == "aside":
        attributes = frame.attributes
    post = _NUMBER.search(attributes.get("data-post") or attributes.get("data-source") or "")
    author = attributes.get("data-username") or attributes.get("data-quote")
    if post or author:
        return Source(post[0] if post else None, author or None)
    introduction = _cite_in(quote) or _title_of(quote) or _paragraph_before(quote)
    addresses = [attributes.get("cite")]
    if introduction:
        addresses += [node.attributes.get("href") for node in islice(introduction.traverse(), 20)]
        author = _author_in(introduction)
    linked = _POST_IN_ADDRESS.search(" ".join(filter(None, addresses)))
    return Source(linked[1] if linked else None, author)


def source_in_bbcode(arguments: str) -> Source:
    """The source after `[quote`, as phpBB, MyBB, Discourse, vBulletin and SMF write it."""
    post, author = _BBCODE_POST.search(arguments), _BBCODE_AUTHOR.match(arguments)
    name = "".join(author.groups("")).strip() if author else ""
    return Source("".join(post.groups("")) if post else None, name or None)


def _cite_in(quote: LexborNode) -> LexborNode | None:
    first = next(quote.iter(), None)
    if first and first.tag == "div":
        first = next(first.iter(), None)
    return first if first and first.tag == "cite" else None


def _title_of(quote: LexborNode) -> LexborNode | None:
    """The title of a forum's quote box, which stands at its top or right above it."""
    above = quote.prev.prev if quote.prev and quote.prev.tag == "-text" else quote.prev
    for node in filter(None, (above, *islice(quote.traverse(), 1, 8))):
        if node.tag == "blockquote":
            break
        if not {*QUOTE_TITLES}.isdisjoint((node.attributes.get("class") or "").lower().split()):
            return node
    first = next(quote.iter(), None) if quote.tag == "td" else None  # vBulletin 3
    return first if first and _author_in(first) else None


def _paragraph_before(quote: LexborNode) -> LexborNode | None:
    """The paragraph with which Redmine introduces a quote."""
    before = quote.prev
    if before and before.tag == "-text":
        before = before.prev
    if before and before.tag == "p" and opening_text(before).rstrip().endswith(":"):
        return before if _author_in(before) else None
    return None


def _author_in(introduction: LexborNode) -> str | None:
    text = _MYBB_DATE.sub("", " ".join(opening_text(introduction)[:300].split()))
    wrote = _QUOTE_FROM.match(text) or _WROTE.match(text)
    return wrote[1].strip() if wrote else None
