"""The lines with which mail programs and forums introduce a quote."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from referee.reading.lines import Line


class Kind(Enum):
    ATTRIBUTION = auto()
    """`On Sunday, Anna wrote:`"""
    DIVIDER = auto()
    """`-----Original Message-----`"""
    FIELDS = auto()
    """`From:`, `Sent:` and so on, perhaps below a divider."""


class Heading(NamedTuple):
    kind: Kind
    end: int
    """The index of the first line after it."""
    author: str | None = None


_LONGEST, _SHORTEST_WRAPPED = 400, 40
_DIVIDER = re.compile(
    r"[-_=]{2,}+ ?(?:original[- ]?(?:message|nachricht|mail)|ursprüngliche (?:nachricht|mitteilung)"
    r"|forwarded message|weitergeleitete nachricht|reply message|message d'origine"
    r"|oorspronkelijk bericht|mensaje original|messaggio originale)"
    r"|begin forwarded message:|anfang der weitergeleiteten (?:nachricht|e.mail):",
    re.IGNORECASE,
)
_SEAM = re.compile(
    r"[^-*>\s] ?(?=-{4,12} ?(?:Original|Ursprüngliche|Forwarded|Weitergeleitete))"
    r"|[^-](?=---(?:End Quote|Zitatende)---)"
    r"|(?:wrote|schrieb[^:]{0,100}+): (?=>)"
)
_RULE = re.compile(r"[-_]{8,}+ ?")
_SENDER = frozenset({"from", "von", "de", "van", "da"})
_FIELD = re.compile(
    r"(?:^|(?<=[\s*>]))(from|von|de|van|da|sent|gesendet|date|datum|envoyé|verzonden|enviado"
    r"|inviato|to|an|à|aan|para|cc|kopie|subject|betreff|objet|onderwerp|asunto|oggetto"
    r"|reply-to|antwort an)\*{0,2} ?:",
    re.IGNORECASE,
)
_DATED = re.compile(r"(?:-{2,4} ?)?(?:On|Am|Le|El|Em|Op|Il|Den|W dniu) (?=.{0,40}\d)")
_VERB = re.compile(
    r"\b(?:wrote|writes|said|schrieb|schreibt|geschrieben|a écrit|escribió|schreef|ha scritto"
    r"|escreveu|skrev|pisze|Zitat von|Quoting)\b",
    re.IGNORECASE,
)
_STAMP = re.compile(r"\d:\d\d|\b(?:19|20)\d\d\b|\d\.\d\d?\.\d\d|\w@\w")
_FULL_STAMP = re.compile(r"\d:\d\d|\w@\w")
_NAMED = re.compile(r"@[\w.-]+>+ (?:wrote|schrieb):$")
_AUTHOR = re.compile(
    r"(?:schrieb|Zitat von) (?!am )([^<:]{1,80}?) ?(?:<|:|$)"
    r"|(?:^@?|, |\d |[AP]M )(?![AP]M\b)([^\s<,\d][^<,:]{0,80}?) (?:<[^<>]*> )?"
    r"(?:wrote|said|schrieb(?= am |:)|hat geschrieben)\b"
)
_LABEL = re.compile(r"(?:Zitat|Quote)(?: von \S{1,80}|:)")
_COMPLETE = re.compile(r"(?::|wrote -{2,4})$|@[\w.-]+>? ?(?:wrote)?: ")


def at(lines: Sequence[Line], index: int) -> Heading | None:
    """The heading that begins on this line."""
    text, depth = lines[index].plain[:_LONGEST].lstrip("*"), lines[index].depth
    if _DIVIDER.match(text):
        end = _end_of_fields(lines, index + 1, depth)
        if end or _fields_in(text) & _SENDER:
            return Heading(Kind.FIELDS, end or index + 1)
        return Heading(Kind.DIVIDER, index + 1)
    if (rule := _RULE.match(text)) or _FIELD.match(text):
        end = _end_of_fields(lines, index + bool(rule and rule.end() == len(text)), depth)
        return Heading(Kind.FIELDS, end) if end else None
    if not (end := _end_of_attribution(lines, index, text)):
        return None
    author = _AUTHOR.search(" ".join(line.plain[:_LONGEST] for line in lines[index:end]))
    return Heading(Kind.ATTRIBUTION, end, author[1] or author[2] if author else None)


def seam_in(text: str) -> int | None:
    """Where a heading was joined to the text before it, or to the quote after it."""
    seam = _SEAM.search(text)
    return seam.end() if seam else None


def _fields_in(text: str) -> set[str]:
    return {name.lower() for name in _FIELD.findall(text)} if ":" in text else set()


def _end_of_fields(lines: Sequence[Line], start: int, depth: int) -> int | None:
    """Fields may be wrapped, or joined into one line."""
    seen: set[str] = set()
    end = start
    for index, line in enumerate(lines[start : start + 12], start):
        text = line.plain[:_LONGEST].lstrip("*_- ")
        if first := _FIELD.match(text):
            fields = _fields_in(text) if index == start else {first[1].lower()}
            if fields & seen or (not seen and line.depth > depth):
                break
            seen |= fields
            end = index + 1
        elif not seen or index > end or line.gap:
            break
    if not seen & _SENDER or len(seen) < 2:
        return None
    # "Von: 3,4" and "An: 3,5" could be a player's note on a step.
    is_sure = seen - _SENDER - {"an", "to"} or any("@" in line.text for line in lines[start:end])
    return end if is_sure else None


def _end_of_attribution(lines: Sequence[Line], start: int, text: str) -> int | None:
    end = start + 1
    if _DATED.match(text):
        for line in lines[end : end + 2]:
            if _COMPLETE.search(text) or not _may_continue(text, line):
                break
            text, end = f"{text} {line.plain[:_LONGEST]}", end + 1
        if _COMPLETE.search(text) and _VERB.search(text) and _FULL_STAMP.search(text):
            return end
    elif text.endswith(":"):
        if _NAMED.search(text):
            return end
    elif end < len(lines) and _is_wrapped(text, lines[end]):
        text, end = f"{text} {lines[end].plain[:_LONGEST]}", end + 1
    # A looser wording needs a marked quote right below it.
    if end == len(lines) or lines[end].depth <= lines[start].depth:
        return None
    tells_source = text.endswith(":") and (_VERB.search(text) or _FULL_STAMP.search(text))
    return end if tells_source or _LABEL.fullmatch(text) else None


def _is_wrapped(text: str, rest: Line) -> bool:
    return rest.text.endswith(":") and _may_continue(text, rest) and bool(_STAMP.search(text))


def _may_continue(text: str, rest: Line) -> bool:
    """Whether a mail program would have wrapped here. A word or a new attribution stands alone."""
    if rest.gap or rest.text[0] == "!" or _DATED.match(rest.text):
        return False
    return len(text) + len(rest.text.partition(" ")[0]) >= _SHORTEST_WRAPPED or text.endswith("<")
