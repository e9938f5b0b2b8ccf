"""Finds signatures and footers, which are not read."""

import re
from collections.abc import Sequence

from referee.reading.boards.pieces import Piece, pieces_of
from referee.reading.lines import Line

_SHORTEST_ROW = 10
_BUTTON = re.compile(r"mailto:[^\s?]{1,320}+\?\S{0,900}body=")
"""A tap-to-move link, as a mail program writes it out in plain text."""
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
_GLUED_NOTICE = re.compile(rf"(?<=.)(?=(?-i:[DGHMSV][a-z]))(?:{_NOTICE.pattern})$", re.IGNORECASE)
_DEVICE = re.compile(
    r"phone|ipad|android|galaxy|samsung|huawei|outlook|mail|app\b|handy|tablet", re.IGNORECASE
)


def skip_signatures(lines: Sequence[Line]) -> None:
    """A signature runs until a quote begins or ends. A board in it is read all the same."""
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


def without_footer(text: str) -> str:
    """Without a phone's footer, which some apps join to the last word."""
    start = max(len(text) - 130, 0)
    footer = _DEVICE.search(text, start) and _GLUED_NOTICE.search(text, start)
    return text[: footer.start()].rstrip() if footer and _DEVICE.search(footer[0]) else text


def _is_row(text: str) -> bool:
    pieces = pieces_of(text) if len(text) >= _SHORTEST_ROW else []
    return any(isinstance(piece, Piece) and piece.text.count("|") > 4 for piece in pieces)


def _begins_signature(line: Line, below: Sequence[Line]) -> bool:
    if _RULE.fullmatch(line.text):
        return any(_LIST_FOOTER.search(footer.text) for footer in below)
    return line.plain.strip("*_ ") == "--"
