"""How much is read. A quote chain 300 deep stays well within all of it."""

import re
from collections.abc import Iterable, Iterator

from referee.posts import Body, Markup
from referee.reading.lines import Line

MAX_CHARACTERS = 10_000_000
MAX_SOURCE_CHARACTERS = 500_000
"""Of BBCode or Markdown."""
MAX_ATTACHED = 100_000
"""The characters of a mail's text attachments together."""
MAX_LINES = 100_000
MAX_BARS = 1_000_000
MAX_TAGS = 120_000
MAX_STYLES = 8_000
MAX_NESTING = 3_000
MAX_REOPENED = 500_000

_READ_AT_START, _READ_AT_END = 600_000, 100_000
_COST_OF_LINE = 50
"""In characters."""
_HARMLESS_TAGS = 400
_TAG = re.compile(
    r"""<!--.*?(?:--!?>|\Z)|<(/?)([a-z][^\s/>]*+)(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+""",
    re.IGNORECASE | re.DOTALL,
)
_NEVER_NESTED = re.compile(r"br|img|hr|meta|link|wbr|col|input|area|base|p|li|t[dhr]|d[dt]|option")
_FORMATTING = re.compile(r"[abisu]|big|code|em|font|nobr|small|strike|strong|tt")


class TooLargeError(Exception):
    """A body is past one of the limits."""


def check_size(body: Body) -> None:
    most = MAX_CHARACTERS if body.markup in (Markup.TEXT, Markup.HTML) else MAX_SOURCE_CHARACTERS
    if len(body.content) > most or body.content.count("|") > MAX_BARS:
        raise TooLargeError


def abridged(lines: list[Line]) -> list[Line]:
    """Drops the middle of a very long post, where only its oldest quotes stand."""
    start = list(_within(_READ_AT_START, lines))
    end = list(_within(_READ_AT_END, reversed(lines[len(start) :])))
    return start + end[::-1]


def _within(budget: int, lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if budget <= 0:
            return
        line.text = line.text[:_READ_AT_END]
        budget -= _COST_OF_LINE + len(line.text.lstrip("> "))
        yield line


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise TooLargeError


def check_styles(count: int) -> None:
    if count >= MAX_STYLES:
        raise TooLargeError


def check_nesting(html: str) -> None:
    """Refuses what would take an HTML5 parser quadratic time.

    The parser searches all open elements at each tag, and opens unclosed formatting anew in each
    paragraph. Only an end tag in its proper place is believed, so this errs on the high side.
    """
    tags = html.count("<")
    if tags <= _HARMLESS_TAGS:
        return
    if tags > MAX_TAGS:
        raise TooLargeError
    open_tags: list[str] = []
    formatting = reopened = 0
    for tag in _TAG.finditer(html):
        name = (tag[2] or "br").lower()
        reopened += formatting
        if not tag[1] and not _NEVER_NESTED.fullmatch(name):
            open_tags.append(name)
            formatting += bool(_FORMATTING.fullmatch(name))
        elif open_tags and open_tags[-1] == name:
            formatting -= bool(_FORMATTING.fullmatch(open_tags.pop()))
        if len(open_tags) > MAX_NESTING or reopened > MAX_REOPENED:
            raise TooLargeError
