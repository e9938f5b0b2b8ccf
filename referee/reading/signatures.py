"""Finds signatures and footers, which are not read."""

import re
from collections.abc import Sequence

from referee.reading.lines import Line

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


def skip_signatures(lines: Sequence[Line]) -> None:
    """A signature runs until a quote begins or ends."""
    signed_at: int | None = None
    for index, line in enumerate(lines):
        if line.text[0] in "-_=~" and _begins_signature(line, lines[index + 1 : index + 2]):
            signed_at = line.depth
        elif line.depth != signed_at:
            signed_at = None
        if signed_at is not None or (line.text[-1] != "|" and _NOTICE.fullmatch(line.text)):
            line.skipped = True


def _begins_signature(line: Line, below: Sequence[Line]) -> bool:
    if _RULE.fullmatch(line.text):
        return any(_LIST_FOOTER.search(footer.text) for footer in below)
    return line.plain == "--"
