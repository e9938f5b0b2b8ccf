"""How much is read. A quote chain 300 deep stays well within all of it."""

import re

MAX_CHARACTERS = 10_000_000
MAX_LINES = 100_000
MAX_BARS = 1_000_000
MAX_TAGS = 400_000
MAX_NESTING = 3_000
MAX_REOPENED = 500_000

_HARMLESS_TAGS = 400
_TAG = re.compile(
    r"""<!--.*?(?:--!?>|\Z)|<(/?)([a-z][^\s/>]*+)(?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+""",
    re.IGNORECASE | re.DOTALL,
)
_NEVER_NESTED = re.compile(r"br|img|hr|meta|link|wbr|col|input|area|base|p|li|t[dhr]|d[dt]|option")
_FORMATTING = re.compile(r"[abisu]|big|code|em|font|nobr|small|strike|strong|tt")


class TooLargeError(Exception):
    """A body is past one of the limits."""


def check_size(content: str) -> None:
    if len(content) > MAX_CHARACTERS or content.count("|") > MAX_BARS:
        raise TooLargeError


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise TooLargeError


def check_nesting(html: str) -> None:
    """Refuse what would take an HTML5 parser quadratic time.

    It searches all open elements at each tag, and opens unclosed formatting anew in each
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
