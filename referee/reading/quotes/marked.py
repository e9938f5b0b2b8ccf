"""Finds the quotes that the text marks: by `>`, or by a heading such as `Anna wrote:`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from referee.reading.lines import UNNAMED, Line, QuoteSource

# Emacs and some mutt users put initials before the mark, or quote with a bar or a colon.
_MARKS = re.compile(r"(?:>|[A-Z][A-Za-z]{0,11}>(?= |$))[> \t]*+|[|:] (?=\d\d?\. ?\|\S)")
_OPEN_ADDRESS = re.compile(r"<[^\s<>@]{1,64}@[^\s<>]{1,200}$")
_FENCE = re.compile(
    r"---(?:(?P<end>End Quote|Zitatende)"
    r"|(?:Quote|Zitat)(?: \((?:Originally by|von) (?P<author>.{1,80})\))?)---"
)
_MOST_FENCES = 40
_SHORTEST_WRAPPED_QUOTE = 64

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


class HeadingKind(Enum):
    ATTRIBUTION = auto()
    """`On Sunday, Anna wrote:`"""
    DIVIDER = auto()
    """`-----Original Message-----`"""
    FIELDS = auto()
    """`From:`, `Sent:` and so on, perhaps below a divider."""


class Heading(NamedTuple):
    kind: HeadingKind
    end: int
    """The index of the first line after it."""
    author: str | None = None


def without_quote_marks(lines: Iterable[Line]) -> list[Line]:
    """Turns quote marks into depth, and the lines that are empty without them into gaps."""
    kept: list[Line] = []
    gap = 0
    for line in _unjoined(lines):
        if marks := _MARKS.match(line.text):
            line.text = line.text[marks.end() :]
            line.depth += marks[0].count(">") or 1
            line.source = UNNAMED
            if kept and not gap and _closes_address(kept[-1], line):
                kept[-1].text += f"> {line.text}".replace(" :", ":")
                continue
        if line.text:
            line.gap += gap
            kept.append(line)
        gap = 0 if line.text else gap + line.gap + 1
    _reclaim_wrapped_ends(kept)
    _deepen_fenced_quotes(kept)
    return kept


def _unjoined(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        text = line.text
        if ("---" in text or ": >" in text) and (seam := _seam_in(text)):
            yield replace(line, text=text[:seam].rstrip())
            marks = _MARKS.match(text)
            yield replace(line, text=(marks[0] if marks else "") + text[seam:], gap=0)
        else:
            yield line


def _closes_address(before: Line, line: Line) -> bool:
    """Whether Gmail wrapped an attribution right before the `>` of its address."""
    return line.text in (":", "wrote:") and bool(_OPEN_ADDRESS.search(before.text[-300:]))


def _reclaim_wrapped_ends(lines: Sequence[Line]) -> None:
    """Marks as quoted the end of a quoted sentence that was wrapped onto a line without marks."""
    for index, (before, line) in enumerate(pairwise(lines[:-1])):
        if line.depth or not before.depth or line.gap or lines[index + 2].depth != before.depth:
            continue
        too_long = len(before.text) + len(line.text) + 2 * before.depth >= _SHORTEST_WRAPPED_QUOTE
        unfinished = before.text[-1].isalpha() or before.text[-1] == ","
        if too_long and unfinished and not lines[index + 2].gap:
            line.depth = before.depth


def _deepen_fenced_quotes(lines: Sequence[Line]) -> None:
    """Marks as quoted what vBulletin puts between `---Quote---` and `---End Quote---`."""
    fences = [(i, f) for i, line in enumerate(lines) if (f := _FENCE.fullmatch(line.text))]
    opened: list[tuple[int, str | None]] = []
    for index, fence in fences[:_MOST_FENCES]:
        if not fence["end"]:
            opened.append((index, fence["author"]))
        elif opened:
            start, author = opened.pop()
            lines[start].skipped = lines[index].skipped = True
            for line in lines[start : index + 1]:
                line.source = line.source if line.depth else QuoteSource(author=author)
                line.depth += 1


def deepen_unmarked_quotes(lines: Sequence[Line]) -> None:
    """Marks what follows a quote's heading as quoted, and the heading too."""
    opened_at: list[int] = []
    authors: dict[int, str] = {}
    above = heading_end = 0
    introduces = False
    for index, line in enumerate(lines):
        depth, is_row = line.depth, line.text[-1] == "|" and ":" not in line.text
        while opened_at and depth < opened_at[-1]:
            opened_at.pop()
        if not is_row and index >= heading_end and (heading := _heading_at(lines, index)):
            heading_end = heading.end
            # At the top of a marked quote, it belongs to that quote.
            opens = depth <= above and _opens(lines, index, heading)
            introduces = depth <= above and not opens
            opened_at += [depth] * opens
            if heading.author and heading.end < len(lines):
                authors[heading.end] = heading.author
        above = depth
        if index < heading_end:
            line.skipped = "|" not in line.text
            line.depth += introduces
        line.depth += len(opened_at)
    _name_quotes(lines, authors)


def _name_quotes(lines: Sequence[Line], authors: Mapping[int, str]) -> None:
    """Gives quoted lines their author. `authors` are by the index of a quote's first line."""
    enclosing: list[tuple[int, QuoteSource]] = []
    for index, line in enumerate(lines):
        while enclosing and line.depth < enclosing[-1][0]:
            enclosing.pop()
        if line.depth and index in authors:
            # Of two names for one quote, one was left over from a quote that was cut out.
            is_second = bool(enclosing) and enclosing[-1][0] == line.depth
            enclosing.append(
                (line.depth, UNNAMED if is_second else QuoteSource(author=authors[index]))
            )
        if enclosing and line.depth == enclosing[-1][0] and line.source == UNNAMED:
            line.source = enclosing[-1][1]


def _opens(lines: Sequence[Line], start: int, heading: Heading) -> bool:
    """Whether the heading begins a quote without marks, and doesn't just introduce a marked one."""
    depth = lines[start].depth
    if heading.kind is HeadingKind.FIELDS:
        return True
    if heading.kind is HeadingKind.DIVIDER:
        return heading.end == len(lines) or lines[heading.end].depth <= depth
    shows_board = "|" in lines[heading.end - 1].text
    for index in range(heading.end, len(lines)):
        if lines[index].depth != depth:
            return False
        if _heading_at(lines, index):
            return True
        shows_board = shows_board or "|" in lines[index].text
    # Whoever writes nothing above it has more likely deleted the quote and written below.
    return shows_board or start > 0


def _heading_at(lines: Sequence[Line], index: int) -> Heading | None:
    """The heading that begins on this line."""
    text, depth = lines[index].plain[:_LONGEST].lstrip("*"), lines[index].depth
    if _DIVIDER.match(text):
        end = _end_of_fields(lines, index + 1, depth)
        if end or _fields_in(text) & _SENDER:
            return Heading(HeadingKind.FIELDS, end or index + 1)
        return Heading(HeadingKind.DIVIDER, index + 1)
    if (rule := _RULE.match(text)) or _FIELD.match(text):
        end = _end_of_fields(lines, index + bool(rule and rule.end() == len(text)), depth)
        return Heading(HeadingKind.FIELDS, end) if end else None
    if not (end := _end_of_attribution(lines, index, text)):
        return None
    author = _AUTHOR.search(" ".join(line.plain[:_LONGEST] for line in lines[index:end]))
    return Heading(HeadingKind.ATTRIBUTION, end, author[1] or author[2] if author else None)


def _seam_in(text: str) -> int | None:
    """Where a heading was joined to the text before it, or to the quote after it."""
    seam = _SEAM.search(text)
    return seam.end() if seam else None


def _fields_in(text: str) -> set[str]:
    return {name.lower() for name in _FIELD.findall(text)} if ":" in text else set()


def _end_of_fields(lines: Sequence[Line], start: int, depth: int) -> int | None:
    """The index after the header fields that begin here, which may be wrapped or joined."""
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
