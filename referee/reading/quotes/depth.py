"""Finds the quotes that only the text marks: by `>`, or by a heading that all the rest follows."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from referee.reading.lines import UNNAMED, Line, Source
from referee.reading.quotes import headings
from referee.reading.quotes.headings import Heading, Kind

# Emacs and some mutt users put initials before the mark, or quote with a bar or a colon.
_MARKS = re.compile(r"(?:>|[A-Z][A-Za-z]{0,11}>(?= |$))[> \t]*+|[|:] (?=\d\d?\. ?\|\S)")
_OPEN_ADDRESS = re.compile(r"<[^\s<>@]{1,64}@[^\s<>]{1,200}$")
_FENCE = re.compile(
    r"---(?:(?P<end>End Quote|Zitatende)"
    r"|(?:Quote|Zitat)(?: \((?:Originally by|von) (?P<author>.{1,80})\))?)---"
)
_MOST_FENCES = 40
_SHORTEST_WRAPPED = 64


def without_quote_marks(lines: Iterable[Line]) -> list[Line]:
    """Marks become depth, and the lines that are empty without them become gaps."""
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
        if ("---" in text or ": >" in text) and (seam := headings.seam_in(text)):
            yield replace(line, text=text[:seam].rstrip())
            marks = _MARKS.match(text)
            yield replace(line, text=(marks[0] if marks else "") + text[seam:], gap=0)
        else:
            yield line


def _closes_address(before: Line, line: Line) -> bool:
    """Whether Gmail wrapped an attribution right before the `>` of its address."""
    return line.text in (":", "wrote:") and bool(_OPEN_ADDRESS.search(before.text[-300:]))


def _reclaim_wrapped_ends(lines: Sequence[Line]) -> None:
    """The end of a quoted sentence that was wrapped onto a line without marks is still quoted."""
    for index, (before, line) in enumerate(pairwise(lines[:-1])):
        if line.depth or not before.depth or line.gap or lines[index + 2].depth != before.depth:
            continue
        too_long = len(before.text) + len(line.text) + 2 * before.depth >= _SHORTEST_WRAPPED
        unfinished = before.text[-1].isalpha() or before.text[-1] == ","
        if too_long and unfinished and not lines[index + 2].gap:
            line.depth = before.depth


def _deepen_fenced_quotes(lines: Sequence[Line]) -> None:
    """vBulletin's feeds and mails put a quote between `---Quote---` and `---End Quote---`."""
    fences = [(i, f) for i, line in enumerate(lines) if (f := _FENCE.fullmatch(line.text))]
    opened: list[tuple[int, str | None]] = []
    for index, fence in fences[:_MOST_FENCES]:
        if not fence["end"]:
            opened.append((index, fence["author"]))
        elif opened:
            start, author = opened.pop()
            lines[start].skipped = lines[index].skipped = True
            for line in lines[start : index + 1]:
                line.source = line.source if line.depth else Source(author=author)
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
        if not is_row and index >= heading_end and (heading := headings.at(lines, index)):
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
    enclosing: list[tuple[int, Source]] = []
    for index, line in enumerate(lines):
        while enclosing and line.depth < enclosing[-1][0]:
            enclosing.pop()
        if line.depth and index in authors:
            # Of two names for one quote, one was left over from a quote that was cut out.
            is_second = bool(enclosing) and enclosing[-1][0] == line.depth
            enclosing.append((line.depth, UNNAMED if is_second else Source(author=authors[index])))
        if enclosing and line.depth == enclosing[-1][0] and line.source == UNNAMED:
            line.source = enclosing[-1][1]


def _opens(lines: Sequence[Line], start: int, heading: Heading) -> bool:
    """Whether the heading begins a quote without marks, and doesn't just introduce a marked one."""
    depth = lines[start].depth
    if heading.kind is Kind.FIELDS:
        return True
    if heading.kind is Kind.DIVIDER:
        return heading.end == len(lines) or lines[heading.end].depth <= depth
    shows_board = "|" in lines[heading.end - 1].text
    for index in range(heading.end, len(lines)):
        if lines[index].depth != depth:
            return False
        if headings.at(lines, index):
            return True
        shows_board = shows_board or "|" in lines[index].text
    # Whoever writes nothing above it has more likely deleted the quote and written below.
    return shows_board or start > 0
