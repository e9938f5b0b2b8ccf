"""What mail programs and forums mean by their HTML elements, and whom a quote's element names."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from itertools import islice

from selectolax.lexbor import LexborNode

from referee.reading.lines import LOGO, SMILEY, UNNAMED, QuoteSource, picture_for

Attributes = Mapping[str, str | None]
_SMILEY = re.compile(r"smil(?:ey|ie)|emoji|emoticon", re.IGNORECASE)
_CODE = re.compile(r":[\w+-]{1,30}:|(?![A-Za-z]{2})\S{1,4}")
_SURPRISED = re.compile(r"surpris|shock|eek|ohmy|überrascht|geschockt", re.IGNORECASE)
_LOGO = re.compile(r"logo|signatur|banner|avatar", re.IGNORECASE)
_LARGEST_SMILEY, _SMALLEST_PICTURE = 32, 80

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


class Role(Enum):
    QUOTE = auto()
    DIVIDER = auto()
    """All that follows is quoted, outside the element too."""
    SIGNATURE = auto()
    GRID_ROW = auto()
    CODE = auto()
    SPOILER = auto()
    BOILERPLATE = auto()
    """Put there by software, and not by the writer."""


def _names(*names: str) -> re.Pattern[str]:
    # Webmail prefixes the names in what it quotes: `x_` at Outlook, `ydp…` at Yahoo.
    return re.compile(rf"(?:^| |x_|ydp[0-9a-f]{{1,8}})(?:{'|'.join(names)})(?: |$)")


_QUOTE_TITLES = (
    *("attribution", "bbcodeblock-title"),  # XenForo 1 and 2
    "bbcode_postedby",  # vBulletin 4 and 5
    "quoteheader",  # SMF 2.0
    "quoteboxtitle",  # WoltLab
    "ipsquote_citation",  # Invision
    "quotetitle",  # phpBB's subsilver
)
"""The classes of the line that names the source of a forum's quote."""
_QUOTE = _names(
    "gmail_quote",
    "yahoo_quoted",
    "quote",  # GMX and Web.de, Discourse, phpBB 2
    "protonmail_quote",
    "zmail_extra",
    "messagereplysection",
    "moz-forward-container",
    "quotecontent",
    "bbcode_quote",  # vBulletin 4 and 5
    "bbcodeblock--quote",  # XenForo 2
    "ipsquote",  # Invision
)
_DIVIDER = _names("divrplyfwdmsg", "olk_src_body_section", "zwchr", "stopspelling")
_SIGNATURE = _names(
    "signature",
    "gmail_signature",
    "moz-signature",
    "ms-outlook-mobile-signature",
    "protonmail_signature_block",
    "composer_signature",
    "ymail_android_signature",
)
_BOILERPLATE = _names(
    *("onebox", "quote-controls", "meta", "post_edit", "quoteexpand", "bbcodeblock-expandlink"),
    *("spoiler_header", "spoiler-?title", "sp-head", "codeheader"),
    *_QUOTE_TITLES,
)
_NAMES = {
    Role.QUOTE: _QUOTE,
    Role.DIVIDER: _DIVIDER,
    Role.SIGNATURE: _SIGNATURE,
    Role.BOILERPLATE: _BOILERPLATE,
    Role.CODE: _names("codeblock", "codebox", "bbc_code", "bbcode_code", "codecontent"),
    Role.SPOILER: re.compile("spoil|sp-wrap"),
}
_TOP_BORDER = re.compile(r"border-top: ?(?!none|0)|border(?:-top)?-style: ?solid")
_SENDER_FIELD = re.compile(r"\s*(?:Von|From):")
_ANY_FIELD = re.compile(r"\s*\w{2,12} ?:")
_INDENT_ONLY = re.compile(r"margin: ?0(px)? 0(px)? 0(px)? 40px; ?border: ?(none|medium)")
_LONGEST_CELL = 6


def role_of(node: LexborNode, tag: str, attributes: Attributes) -> Role | None:
    if tag == "blockquote":
        return None if _only_indents(attributes) else Role.QUOTE
    if tag == "tr":
        return Role.GRID_ROW if _is_grid_row(node) else None
    if tag == "summary":
        return Role.BOILERPLATE
    if not attributes or (tag == "span" and attributes.keys() == {"style"}):
        return None
    if tag == "td" and attributes.get("class") == "alt2" and _is_only_cell(node):
        return Role.QUOTE  # vBulletin 3
    if tag == "input":
        return Role.SPOILER if attributes.get("type") == "button" else None
    if tag == "a":
        return Role.BOILERPLATE if _is_tap_to_move(attributes.get("href") or "") else None
    get = attributes.get
    if (style := get("style")) and tag == "div" and _is_outlook_header(node, style):
        return Role.DIVIDER
    if get("class") == "title" and node.parent and node.parent.tag == "aside":
        return Role.BOILERPLATE  # The heading of a quote in Discourse.
    role = _named_role(f"{get('class')} {get('id')} {get('name')} {get('data-smartmail')}"[:300])
    # Around a blockquote it is a mere frame, which also holds the answers typed in between.
    is_frame = role is Role.QUOTE and any(child.tag == "blockquote" for child in node.iter())
    is_lining = role is Role.QUOTE and _is_lining(node)
    return None if is_frame or is_lining else role


def _is_only_cell(cell: LexborNode) -> bool:
    return cell.parent is not None and len(list(islice(cell.parent.iter(), 2))) == 1


def _is_lining(node: LexborNode) -> bool:
    """Whether the node is the inner element of XenForo 1's quote."""
    return bool(node.parent and node.parent.attributes.get("class") == "quoteContainer")


def number(attributes: Attributes, name: str, default: int) -> int:
    digits = re.match(r"\d{1,5}(?![\d%])", attributes.get(name) or "")
    return int(digits[0]) if digits else default


def _named_role(names: str) -> Role | None:
    return next((role for role, pattern in _NAMES.items() if pattern.search(names.lower())), None)


def opening_text(node: LexborNode) -> str:
    """The start of the element's text. Gathering all of it is quadratic in nested elements."""
    nodes = islice(node.traverse(include_text=True), 60)
    return "".join([(inner.text_content or "")[:500] for inner in nodes])


def _only_indents(attributes: Attributes) -> bool:
    """Whether a blockquote is the borderless one of Gmail's and Apple Mail's indent button."""
    return "type" not in attributes and bool(_INDENT_ONLY.match(attributes.get("style") or ""))


def _is_grid_row(row: LexborNode) -> bool:
    cells = list(row.iter())
    return len(cells) > 2 and all(
        len(opening_text(cell).strip()) <= _LONGEST_CELL for cell in cells
    )


def _is_tap_to_move(address: str) -> bool:
    """Whether the link is one of our buttons, which players copy along with a board."""
    return address.startswith("mailto:") and "body=" in address


def _is_outlook_header(node: LexborNode, style: str) -> bool:
    """Whether the element has a top border and header fields. A signature has only the border."""
    if not _TOP_BORDER.search(style.lower()):
        return False
    text = opening_text(node)
    return bool(_SENDER_FIELD.match(text) or (_ANY_FIELD.match(text) and text.count(":") >= 4))


def text_for_image(attributes: Attributes) -> str:
    alt = attributes.get("alt") or attributes.get("title") or ""
    names = " ".join((attributes.get(name) or "")[:300] for name in ("class", "src", "title"))
    sides = [number(attributes, side, _SMALLEST_PICTURE) for side in ("width", "height")]
    is_code = _CODE.fullmatch(alt)
    if min(sides) <= 2:
        return LOGO
    if _SMILEY.search(names) or max(sides) <= _LARGEST_SMILEY or (is_code and not alt.isalnum()):
        if is_code:
            return alt
        return "\N{FACE WITH OPEN MOUTH}" if _SURPRISED.search(f"{names} {alt}") else SMILEY
    is_logo = min(sides) < _SMALLEST_PICTURE or _LOGO.search(names + alt)
    return LOGO if is_logo else picture_for(f"{names} {alt[:300]}")


def source_of(quote: LexborNode) -> QuoteSource:
    """The quote's source, from Discourse's or XenForo's attributes or the line before it."""
    attributes = quote.attributes
    if attributes.get("type") == "cite" or "gmail" in (attributes.get("class") or ""):
        return UNNAMED
    if (frame := quote.parent) and frame.tag == "aside":
        attributes = frame.attributes
    post = _NUMBER.search(attributes.get("data-post") or attributes.get("data-source") or "")
    author = attributes.get("data-username") or attributes.get("data-quote")
    if post or author:
        return QuoteSource(post[0] if post else None, author or None)
    introduction = _cite_in(quote) or _title_of(quote) or _paragraph_before(quote)
    addresses = [attributes.get("cite")]
    if introduction:
        addresses += [node.attributes.get("href") for node in islice(introduction.traverse(), 20)]
        author = _author_in(introduction)
    linked = _POST_IN_ADDRESS.search(" ".join(filter(None, addresses)))
    return QuoteSource(linked[1] if linked else None, author)


def _cite_in(quote: LexborNode) -> LexborNode | None:
    first = next(quote.iter(), None)
    if first and first.tag == "div":
        first = next(first.iter(), None)
    return first if first and first.tag == "cite" else None


def _title_of(quote: LexborNode) -> LexborNode | None:
    """The title of a forum's quote box, which stands at its top or right above it."""
    for node in filter(None, (_element_before(quote), *islice(quote.traverse(), 1, 8))):
        if node.tag == "blockquote":
            break
        if not {*_QUOTE_TITLES}.isdisjoint((node.attributes.get("class") or "").lower().split()):
            return node
    first = next(quote.iter(), None) if quote.tag == "td" else None  # vBulletin 3
    return first if first and _author_in(first) else None


def _paragraph_before(quote: LexborNode) -> LexborNode | None:
    """The paragraph with which Redmine introduces a quote."""
    before = _element_before(quote)
    if before and before.tag == "p" and opening_text(before).rstrip().endswith(":"):
        return before if _author_in(before) else None
    return None


def _element_before(node: LexborNode) -> LexborNode | None:
    return node.prev.prev if node.prev and node.prev.tag == "-text" else node.prev


def _author_in(introduction: LexborNode) -> str | None:
    text = _MYBB_DATE.sub("", " ".join(opening_text(introduction)[:300].split()))
    wrote = _QUOTE_FROM.match(text) or _WROTE.match(text)
    return wrote[1].strip() if wrote else None
