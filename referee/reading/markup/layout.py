"""Turns a body of any markup into finished lines, with quotes, signatures and footers marked."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from referee.posts import Body, Markup
from referee.reading.cells import RowPiece, pieces_of, with_bars
from referee.reading.codes import unescaped
from referee.reading.lines import Line
from referee.reading.markup import limits
from referee.reading.markup.bbcode_markdown import lines_of_bbcode, lines_of_markdown
from referee.reading.markup.characters import tidy
from referee.reading.markup.html import lines_of_html
from referee.reading.quotes.marked import deepen_unmarked_quotes, without_quote_marks

_RESERVED = re.compile(rb"\xef\xb7[\x90-\xaf]")
"""U+FDD0 to U+FDEF in UTF-8, where they are found four times as fast as in a string."""
_MOST_LINES_OF_A_BUTTON = 40

_SHORTEST_ROW = 10
_BUTTON = re.compile(r"mailto:[^\s?]{1,320}+\?\S{0,900}body=")
"""A tap-to-move link, as a mail program writes it out in plain text."""
_LINK = re.compile(r"[<(\[]?https?://\S+")
_RULE = re.compile(r"[-_=~]{20,}")
_LIST_FOOTER = re.compile(
    r"mailing[- ]?list|unsubscribe|abmelden|abbestellen|austragen|listinfo|groups\.io",
    re.IGNORECASE,
)
# Only the line itself is passed over, since people type below it.
_NOTICE = re.compile(
    r"sent (?:from|with|via|using) .{2,60}"
    r"|(?:gesendet|versendet) (?:von|mit|über|aus) .{2,70}"
    r"|(?:von|mit) (?:meinem|outlook|samsung|yahoo|der|proton) ?.{0,60} (?:gesendet|versendet)\.?"
    r"|diese (?:nachricht|e-mail) wurde (?:von|mit) .{2,90}"
    r"|(?:get|holen sie sich) outlook f(?:or|ür) .{2,90}|outlook für .{2,20} herunterladen.{0,60}"
    r"|statisti(?:cs|k): (?:posted by|verfasst von) .{2,120}"
    r"|\S{1,100}\.(?:png|jpe?g|gif|webp) \([\d.,]+ [KM]i?B\).{0,40}"  # Below an attached picture.
    r"|code:(?: select all| alles auswählen)?",
    re.IGNORECASE,
)
_GLUED_NOTICE = re.compile(rf"(?<=.)(?=(?-i:[DGHMOSV][a-z]))(?:{_NOTICE.pattern})$", re.IGNORECASE)
_DEVICE = re.compile(
    r"phone|ipad|android|galaxy|samsung|huawei|outlook|mail|app\b|handy|tablet|meinem |from my ",
    re.IGNORECASE,
)


def _lines_of_text(text: str) -> list[Line]:
    return [Line(line) for line in text.split("\n")]


_READERS: dict[Markup, Callable[[str], list[Line]]] = {
    Markup.TEXT: _lines_of_text,
    Markup.HTML: lines_of_html,
    Markup.BBCODE: lines_of_bbcode,
    Markup.MARKDOWN: lines_of_markdown,
}


def lines_of(body: Body) -> list[Line]:
    """The body's lines, none of them empty. Raises `TooLargeError` past a limit."""
    limits.check_size(body)
    content = "\n".join(body.content.replace("\r\r\n", "\n").splitlines())
    limits.check_lines(content.count("\n"))
    if not content.isascii():
        content = _RESERVED.sub(b"", content.encode(errors="ignore")).decode()
    lines = _READERS[body.markup](content)
    limits.check_lines(len(lines))
    lines = limits.abridged(lines)
    for line in lines:
        line.text = tidy(with_bars(line.text))
    lines = [*_unescaped(without_quote_marks(lines))]
    deepen_unmarked_quotes(lines)
    _skip_signatures(lines)
    return lines


def _unescaped(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if (text := unescaped(line.text)) == line.text:
            yield line
        else:
            parts = filter(None, map(tidy, text.splitlines()[:_MOST_LINES_OF_A_BUTTON]))
            yield from (replace(line, text=part) for part in parts)


def _skip_signatures(lines: Sequence[Line]) -> None:
    """Marks footers, and signatures up to a quote's edge, as skipped. Their boards are read."""
    signed_at: int | None = None
    for index, line in enumerate(lines):
        if line.text[0] in "-_=~*" and _begins_signature(line, lines[index + 1 : index + 2]):
            signed_at = line.depth
        elif line.depth != signed_at:
            signed_at = None
        if signed_at is not None:
            line.skipped |= not _is_row(line.text)
        elif line.text[-1] != "|" and (_NOTICE.fullmatch(line.text) or _BUTTON.search(line.text)):
            line.skipped = True
        elif index and lines[index - 1].skipped and _LINK.fullmatch(line.text):
            line.skipped = True  # It belongs to the footer above it.


def without_footer(text: str) -> str:
    """The text without a phone's footer, which some apps join to the last word."""
    start = max(len(text) - 130, 0)
    footer = _DEVICE.search(text, start) and _GLUED_NOTICE.search(text, start)
    return text[: footer.start()].rstrip() if footer and _DEVICE.search(footer[0]) else text


def _is_row(text: str) -> bool:
    pieces = pieces_of(text) if len(text) >= _SHORTEST_ROW else []
    return any(isinstance(piece, RowPiece) and piece.text.count("|") > 4 for piece in pieces)


def _begins_signature(line: Line, below: Sequence[Line]) -> bool:
    if _RULE.fullmatch(line.text):
        return any(_LIST_FOOTER.search(footer.text) for footer in below)
    return line.plain.strip("*_ ") == "--"
