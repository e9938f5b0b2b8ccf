"""Cuts one line into the pieces of rows that it holds, and the chat around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.reading.boards.marks import UNKNOWN, as_typed, marks_in
from referee.reading.lines import RED


class Piece(NamedTuple):
    """A row, or as much of it as stands on one line."""

    number: int | None
    text: str
    """Cells and bars. Where it was wrapped, it begins or ends without a bar."""


_MARK = rf"[_oOxXsSzZ0-9]{RED}?"
_CELL = rf"\*{{0,2}}{_MARK}(?:[_oO]{RED}?)?\*{{0,2}}"
_CLEAN_ROW = re.compile(rf"(?:(\d\d?)\. ?)?(\|(?:[_oOxSZ1-5]{RED}?\|)++)")
_NUMBER = rf"(\d{RED}?\d?){RED}?"
_NUMBER_END = rf"(?:\.\)|[.):]){RED}?[\s*`\ufffdÂ?]*+"
_ROW_START = re.compile(rf"(?<!\d){_NUMBER}{_NUMBER_END}(?:({_CELL})\s*)?$")
_BARE_NUMBER = re.compile(rf"[\s>*]*+(\d\d|\d(?={RED}? ))[\s*{RED}]*+")
_DANGLING_NUMBER = re.compile(rf"[\s>]*+{_NUMBER}(?:{_NUMBER_END}|(?<=\d\d)$)")
_SPACED_MOUSE = re.compile(rf" [oO_]{RED}?$")
_LAST_CELL = re.compile(rf"{_CELL}(?=\s|$)")
_LONE_CELL = re.compile(rf"\s*+{_CELL}\s*+")
_BARLESS_ROW = re.compile(
    rf"(?:{_NUMBER}(?:{_NUMBER_END}|(?<=\d\d)\s))?((?:{_MARK}[ \t,;]{{0,3}}+){{5,}}+)"
)
_DOTTED_ROW = re.compile(
    rf"(?:{_NUMBER}[.):]?\s+)?(?=.*[xX])(?=(?:[^.-]*+[.-]){{5}})((?:(?:{_MARK}|[.-]) ?){{8,}}+)"
)
_IN_BRACKETS = re.compile(r"[\[({]([^\[\](){}]{0,4})[\])}]")
_BRACKETS = re.compile(rf"(?:{_NUMBER}(?:{_NUMBER_END}|\s))?((?:{_IN_BRACKETS.pattern} ?){{5,}}+)")
_OTHER_BARS = re.compile(rf"(?:{_NUMBER}{_NUMBER_END})?(([/!Il,;])(?:{_MARK}\3){{5,}}+)")
_BOILERPLATE = re.compile(
    r"[|+:= -]{5,}|[^|]{0,6}\|?(?: ?0?1 ?\| ?0?2 ?\| ?0?3 ?\| ?0?4 ?\| ?0?5 ?\| ?0?6).*"
)
_GLUE = re.compile(r"(?<=\|)[\s>]*+(?=\|)")
_WORD = re.compile(r"\w")


def pieces_of(text: str) -> list[Piece | str]:
    """Pieces and chat in their order; nothing for a table's rule or a line of column numbers."""
    if clean := _CLEAN_ROW.fullmatch(text):
        return [Piece(_number(clean[1]), clean[2])]
    if "|" not in text:
        return [_without_bars(as_typed(text)) or text]
    if _BOILERPLATE.fullmatch(text) and ("-" in text or "6" in text):
        return []
    found: list[Piece | str] = []
    for part in _cut(as_typed(text).split("|")):
        if isinstance(part, Piece) and _is_plausible(part):
            found += _unglued(part)
        elif _WORD.search(chat := part.text if isinstance(part, Piece) else part):
            found.append(chat)
    return found or [text]


def _number(digits: str | None) -> int | None:
    return int(digits.replace(RED, "")) if digits else None


def _without_bars(text: str) -> Piece | None:
    """A number or a cell that was wrapped onto a line of its own, or a row copied from a table."""
    if len(text) < 10:
        if number := _DANGLING_NUMBER.fullmatch(text):
            return Piece(_number(number[1]), "")
        if _LONE_CELL.fullmatch(text):
            return Piece(None, text)
    if row := _BRACKETS.fullmatch(text):
        cells = (cell.strip() or "_" for cell in _IN_BRACKETS.findall(row[2]))
        return Piece(_number(row[1]), f"|{'|'.join(cells)}|")
    if "_" not in text and (row := _DOTTED_ROW.fullmatch(text)):
        text = text[: row.start(2)] + " " + row[2].replace(".", "_").replace("-", "_")
        text = text.lstrip()
    if "_" not in text:
        return None
    if row := _OTHER_BARS.fullmatch(text):
        return Piece(_number(row[1]), row[2].replace(row[3], "|"))
    if (row := _BARLESS_ROW.fullmatch(text)) and text.strip("_ "):
        return Piece(_number(row[1]), f"|{'|'.join(re.findall(_MARK, row[2]))}|")
    return None


def _cut(fields: list[str]) -> Iterator[Piece | str]:
    """Cuts at each field that is no cell. Such a field may number the next piece."""
    head, *middle, tail = fields
    is_spaced = 2 * sum(field[:1] == " " for field in fields[1:]) >= max(len(middle), 1)
    chat, number, first = _before_row(head, is_spaced or not middle)
    yield chat
    cells = [first]
    for field in middle:
        if marks_in(field) and not _is_number(field, number):
            cells.append(field)
            continue
        last, field = _after_row(field)
        if cells != [""]:
            yield Piece(number, "|".join([*cells, last]))
        chat, number, first = _before_row(field, is_spaced)
        yield chat
        cells = [first]
    last, tail = _after_row(tail.lstrip() if is_spaced or _SPACED_MOUSE.match(tail) else tail)
    yield Piece(number, "|".join([*cells, last]))
    dangling = _DANGLING_NUMBER.fullmatch(tail)
    yield Piece(_number(dangling[1]), "") if dangling else tail


def _is_number(field: str, current: int | None) -> bool:
    """Whether a field that could also be marks, like `2.` or `10`, is a row's number."""
    if len(field) < 2:
        return False
    if bare := _BARE_NUMBER.fullmatch(field):
        return len(bare[1]) == 2 and current in (None, int(bare[1]) - 1)
    return bool(_DANGLING_NUMBER.fullmatch(field))


def _before_row(field: str, is_spaced: bool) -> tuple[str, int | None, str]:
    """The chat, the row's number, and its first cell if no bar stands before that."""
    bare = _BARE_NUMBER.fullmatch(field)
    if bare and (len(bare[1]) == 2 or not is_spaced):
        return "", int(bare[1]), ""
    if _LONE_CELL.fullmatch(field):
        return "", None, field
    if start := _ROW_START.search(field, max(0, len(field) - 30)):
        return field[: start.start()], _number(start[1]), start[2] or ""
    return field, None, ""


def _after_row(field: str) -> tuple[str, str]:
    """The row's last cell if no bar stands after that, and the rest."""
    last = _LAST_CELL.match(field)
    return (last[0], field[last.end() :]) if last else ("", field)


def _is_plausible(piece: Piece) -> bool:
    cells = piece.text.split("|")
    return 3 * sum(marks_in(cell) == UNKNOWN for cell in cells) <= len(cells)


def _unglued(piece: Piece) -> list[Piece]:
    """Rows without numbers meet in two bars, which within a row are a cell that lost its `_`."""
    text = piece.text
    cats = text.lower().count("x")
    if cats < 2:
        return [piece]
    free = text.count("_") + text.count("*")
    rows = _GLUE.split(text)
    if len(rows) > free:  # All underscores are gone, so only a space can be a seam.
        rows = re.split(r"(?<=\|) (?=\|)", text)
    if len(rows) > cats + 3 or min(row.count("|") for row in rows) < 4:
        return [piece]
    return [Piece(piece.number, rows[0]), *(Piece(None, row) for row in rows[1:])]
