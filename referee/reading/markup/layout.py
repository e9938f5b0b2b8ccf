"""Any body to finished lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from referee.posts import Body, Markup
from referee.reading.codes import unescaped
from referee.reading.lines import Line
from referee.reading.markup import limits
from referee.reading.markup.bbcode_markdown import lines_of_bbcode, lines_of_markdown
from referee.reading.markup.characters import tidy
from referee.reading.markup.html import lines_of_html
from referee.reading.quotes.depth import deepen_unmarked_quotes, without_quote_marks
from referee.reading.signatures import skip_signatures

_RESERVED = re.compile(rb"\xef\xb7[\x90-\xaf]")
"""U+FDD0 to U+FDEF in UTF-8, where they are found four times as fast as in a string."""
_MOST_LINES_OF_A_BUTTON = 40


def _lines_of_text(text: str) -> list[Line]:
    return [Line(line) for line in text.split("\n")]


_READERS: dict[Markup, Callable[[str], list[Line]]] = {
    Markup.TEXT: _lines_of_text,
    Markup.HTML: lines_of_html,
    Markup.BBCODE: lines_of_bbcode,
    Markup.MARKDOWN: lines_of_markdown,
}


def lines_of(body: Body) -> list[Line]:
    """Raises `TooLargeError`."""
    limits.check_size(body)
    content = "\n".join(body.content.replace("\r\r\n", "\n").splitlines())
    limits.check_lines(content.count("\n"))
    if not content.isascii():
        content = _RESERVED.sub(b"", content.encode(errors="ignore")).decode()
    lines = _READERS[body.markup](content)
    limits.check_lines(len(lines))
    lines = limits.abridged(lines)
    for line in lines:
        line.text = tidy(line.text)
    lines = [*_unescaped(without_quote_marks(lines))]
    deepen_unmarked_quotes(lines)
    skip_signatures(lines)
    return lines


def _unescaped(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if (text := unescaped(line.text)) == line.text:
            yield line
        else:
            parts = filter(None, map(tidy, text.splitlines()[:_MOST_LINES_OF_A_BUTTON]))
            yield from (replace(line, text=part) for part in parts)
