"""BBCode and Markdown to lines.

Both are read as their writer typed them, and not as a forum would render them: rendering is
what eats underscores and row numbers. Their structure is restated as HTML, and their colour
tags are left for `characters`, which must know them anyway from code blocks.
"""

import re
from html import escape
from itertools import cycle

from referee.reading.lines import Line, QuoteSource, picture_for
from referee.reading.markup.html import lines_of_html

_QUOTE = re.compile(
    r"\[quote((?:[= ](?:\"[^\"\n]{0,200}\"|[^\]\n]){0,300}+)?)\]|\[/quote\]", re.IGNORECASE
)
_STRUCTURE = re.compile(
    r"\[(/?)(code|list|ol|ul|li|\*|table|tr|td|th|hr|br|spoiler|hide|details)"
    r"(?:[= ]([^\]\n]{0,80}))?\]",
    re.IGNORECASE,
)
_PICTURE = re.compile(
    r"\[(img|attach|attachment)\b[^\]\n]{0,100}\](?:[^\[]{0,2000}+\[/\1\])?"
    r"|(\[)?!\[[^\[\]\n]{0,200}+\]\([^()\n]{0,2000}+\)(?(2)\]\([^()\n]{0,2000}+\))",
    re.IGNORECASE,
)
_NOT_A_TAG = re.compile(
    r"<(?!!--|/?(?:pre|code|mark|del|span|font|b|strong|i|em|u|s|strike|ins|kbd|br|hr|p|div|blockquote"
    r"|table|thead|tbody|tr|td|th|ol|ul|li|img|a|small|big|sub|sup|details|summary)[\s/>])",
    re.IGNORECASE,
)
_FENCE = re.compile(r"^([> ]*+)(?:```|~~~)[`~]*+\w*+[ \r]*$", re.MULTILINE)
_STRUCK = re.compile(r"~~((?:[^~\n]|\n(?!\n)){1,4000}+)~~")
_SPOILER = re.compile(r"^\|\|(!?\w\w[^|\n]{0,200})\|\|", re.MULTILINE)
_STRIKE_TAG = re.compile(r"(\[/?(?:s|strike|del)\])", re.IGNORECASE)
_BBCODE_POST = re.compile(r"""\b(?:post_id|pid|post)\s?[=:]\s?["']?(\d{1,12})|;n?(\d{1,12})""")
_BBCODE_AUTHOR = re.compile(
    r"""=\s*(?:"([^",;]*)|'([^',;]*)|(.*?)(?=\s\w+=|[,;]|$))|\sauthor=(\S+)"""
)


def lines_of_bbcode(source: str) -> list[Line]:
    return _lines(escape(source, quote=False))


def lines_of_markdown(source: str) -> list[Line]:
    """Reads Markdown, with the BBCode and HTML that Discourse and its like allow in it."""
    tags = cycle(("<samp>", "</samp>"))
    source = _STRUCK.sub(r"<del>\1</del>", _NOT_A_TAG.sub("&lt;", source))
    source = _FENCE.sub(lambda fence: fence[1] + next(tags), source)
    lines = _lines(_SPOILER.sub(r"\1", source))
    for line in lines:
        line.in_code |= line.text.startswith(("    ", "\t"))
    return lines


def _lines(source: str) -> list[Line]:
    source = _with_deletions(_PICTURE.sub(lambda image: picture_for(image[0]), source))
    html = _STRUCTURE.sub(_as_element, _with_blockquotes(source))
    return lines_of_html(html, preformatted=True)


def _with_deletions(source: str) -> str:
    """Makes `<del>` of each closed strike tag. A lone `[S]` may be a start in brackets."""
    parts = _STRIKE_TAG.split(source)
    for index in range(3, len(parts), 2):
        if parts[index].startswith("[/") and not parts[index - 2].startswith(("[/", "<")):
            parts[index - 2], parts[index] = "<del>", "</del>"
    return "".join(parts)


def _with_blockquotes(source: str) -> str:
    """Makes a `<blockquote>` of each pair of quote tags. A lone tag quotes nothing."""
    parts = _QUOTE.split(source)
    unclosed: list[tuple[int, str]] = []
    for index in range(1, len(parts), 2):
        arguments, parts[index] = parts[index], "\n"
        if arguments is not None:
            unclosed.append((index, arguments))
        elif unclosed:
            start, arguments = unclosed.pop()
            post, author = _quote_source(arguments)
            name = (author or "").replace('"', "&quot;")
            parts[start] = f'<blockquote data-post="{post or ""}" data-username="{name}">'
            parts[index] = "</blockquote>"
    return "".join(parts)


def _quote_source(arguments: str) -> QuoteSource:
    """The source after `[quote`, as phpBB, MyBB, Discourse, vBulletin and SMF write it."""
    post, author = _BBCODE_POST.search(arguments), _BBCODE_AUTHOR.match(arguments)
    name = "".join(author.groups("")).strip() if author else ""
    return QuoteSource("".join(post.groups("")) if post else None, name or None)


def _as_element(tag: re.Match[str]) -> str:
    slash, name = tag[1], tag[2].lower()
    names = {
        "code": "pre",
        "spoiler": "div",
        "details": "div",
        "hide": "div",
        "*": "li",
        "list": "ol" if tag[3] else "ul",
    }
    if name == "list" and slash:
        return "</ol></ul>"
    return f"<{slash}{names.get(name, name)}>"
