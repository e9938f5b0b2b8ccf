"""Reads the cells in one line: cuts it into pieces of rows and chat, and finds their marks."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from referee.game.board import CAT, FREE, GOAL, STOPS, WALKED
from referee.reading.content import Row
from referee.reading.lines import RED, SMILEY

UNKNOWN = "?"

_LOOKALIKES = {
    WALKED: "°ø○◯●•⚫⚪⭕🔴🐭🐁🐀🐾👣😮😯😲😳"
    "\N{CYRILLIC SMALL LETTER O}\N{CYRILLIC CAPITAL LETTER O}"
    "\N{GREEK SMALL LETTER OMICRON}\N{GREEK CAPITAL LETTER OMICRON}",
    FREE: "⬜⬛◻◼◽◾□▢▫▪🔲🔳🟩🟨🟫🟦",
    GOAL: "🏁",
    CAT: "✕✖✗✘❌🐱🐈😺😼😾😡😠🤐\N{MULTIPLICATION SIGN}"
    "\N{CYRILLIC SMALL LETTER HA}\N{CYRILLIC CAPITAL LETTER HA}",
}
_AS_TYPED = {ord(lookalike): mark for mark, alike in _LOOKALIKES.items() for lookalike in alike}
_MARK_OF = (
    {spelling: mark for mark in STOPS + CAT + WALKED for spelling in (mark.lower(), mark.upper())}
    | dict.fromkeys("_-.·\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", FREE)
    | {"0": WALKED}
)
# Emphasis, brackets, the eyes of `:o`, and what a wrong charset makes of a non-breaking space.
_DECORATION = re.compile(rf"""[\s*`~()\[\]{{}}<>"'„“”:Â\ufffd{RED}]+""")
_BETWEEN_MARKS = re.compile(r"(?<=\w)[/+,&-](?=\w)")
_BOLD = re.compile(r"\s*\*+[^*\s]\*+\s*")
_LONGEST_CELL = 24

_CLEAN_ROW = re.compile(r"\|(?:[_oxSZ1-5]\|)++")
_FACE = f"[{SMILEY}\U0001f600-\U0001f644\U0001f910-\U0001f92f]"
_FACE_FOR_CELL = re.compile(rf"(?<=[_*oSZ1-5]){_FACE}|{_FACE}(?=[_*oSZ1-5])")
_FACE_FOR_NUMBER = re.compile(r"(?:^|(?<=^[012]))😎|(?<=\d)😐")
_COMMENT = re.compile("(?<=\\|)[😮😯😲😳]{1,5}$|^• (?=[\\d|])")
_EATEN = re.compile(r"(?<![^|])\*(?![^|])")


class RowPiece(NamedTuple):
    """A row, or as much of it as stands on one line."""

    number: int | None
    text: str
    """Cells and bars. Where it was wrapped, it begins or ends without a bar."""


_MARK = rf"[_oOxXsSzZ0-9]{RED}?"
_CELL = rf"\*{{0,2}}{_MARK}(?:[_oO]{RED}?)?\*{{0,2}}"
_CLEAN_LINE = re.compile(rf"(?:(\d\d?)\. ?)?(\|(?:[_oOxSZ1-5]{RED}?\|)++)")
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
_SPREADSHEET_ROW = re.compile(r'([> ]*+)([\t;," oOxXsSzZ0-9]{7,400})')
_SPREADSHEET_CELL = re.compile(rf"{_MARK}|\d\d|")
_LETTERS_FOR_BARS = re.compile(rf"(?<=\|){_MARK}(?:[Il]{_MARK})++(?=\|)")
_BOILERPLATE = re.compile(
    r"[|+:= -]{5,}|[^|]{0,6}\|?(?: ?0?1 ?\| ?0?2 ?\| ?0?3 ?\| ?0?4 ?\| ?0?5 ?\| ?0?6).*"
)
_GLUE = re.compile(r"(?<=\|)[\s>]*+(?=\|)")
_WORD = re.compile(r"\w")


def with_bars(line: str) -> str:
    """Redraws a row from a spreadsheet, whose empty cells are lost once its line is stripped."""
    if not (row := _SPREADSHEET_ROW.fullmatch(line)) or CAT not in line.lower():
        return line
    (cells,) = csv.reader([row[2]], delimiter=max("\t;,", key=line.count), skipinitialspace=True)
    cells = [cell.strip() for cell in cells]
    if len(cells) < len(STOPS) or not all(map(_SPREADSHEET_CELL.fullmatch, cells)):
        return line
    return f"{row[1]}|{'|'.join(cell or FREE for cell in cells)}|"


def pieces_of(text: str) -> list[RowPiece | str]:
    """Pieces and chat in their order; nothing for a table's rule or a line of column numbers."""
    if clean := _CLEAN_LINE.fullmatch(text):
        return [RowPiece(_number(clean[1]), clean[2])]
    if "|" not in text:
        return [_without_bars(as_typed(text)) or text]
    if _BOILERPLATE.fullmatch(text) and ("-" in text or "6" in text):
        return []
    found: list[RowPiece | str] = []
    for part in _cut(as_typed(text).split("|")):
        if isinstance(part, RowPiece) and _is_plausible(part):
            found += _unglued(part)
        elif _WORD.search(chat := part.text if isinstance(part, RowPiece) else part):
            found.append(chat)
    return found or [text]


def _number(digits: str | None) -> int | None:
    return int(digits.replace(RED, "")) if digits else None


def _without_bars(text: str) -> RowPiece | None:
    """A number or a cell that was wrapped onto a line of its own, or a row copied from a table."""
    if len(text) < 10:
        if number := _DANGLING_NUMBER.fullmatch(text):
            return RowPiece(_number(number[1]), "")
        if _LONE_CELL.fullmatch(text):
            return RowPiece(None, text)
    if row := _BRACKETS.fullmatch(text):
        cells = (cell.strip() or "_" for cell in _IN_BRACKETS.findall(row[2]))
        return RowPiece(_number(row[1]), f"|{'|'.join(cells)}|")
    if "_" not in text and (row := _DOTTED_ROW.fullmatch(text)):
        text = text[: row.start(2)] + " " + row[2].replace(".", "_").replace("-", "_")
        text = text.lstrip()
    if "_" not in text:
        return None
    if row := _OTHER_BARS.fullmatch(text):
        return RowPiece(_number(row[1]), row[2].replace(row[3], "|"))
    if (row := _BARLESS_ROW.fullmatch(text)) and text.strip("_ "):
        return RowPiece(_number(row[1]), f"|{'|'.join(re.findall(_MARK, row[2]))}|")
    return None


def _cut(fields: list[str]) -> Iterator[RowPiece | str]:
    """Cuts at each field that is no cell. Such a field may number the next piece."""
    head, *middle, tail = fields
    is_spaced = 2 * sum(field[:1] == " " for field in fields[1:]) >= max(len(middle), 1)
    chat, number, first = _before_row(head, is_spaced or not middle)
    yield chat
    cells = [first]
    for field in middle:
        if _marks_of_cell(field) and not _is_number(field, number):
            cells.append(field)
            continue
        last, field = _after_row(field)
        if cells != [""]:
            yield RowPiece(number, "|".join([*cells, last]))
        chat, number, first = _before_row(field, is_spaced)
        yield chat
        cells = [first]
    last, tail = _after_row(tail.lstrip() if is_spaced or _SPACED_MOUSE.match(tail) else tail)
    yield RowPiece(number, "|".join([*cells, last]))
    dangling = _DANGLING_NUMBER.fullmatch(tail)
    yield RowPiece(_number(dangling[1]), "") if dangling else tail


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


def _is_plausible(piece: RowPiece) -> bool:
    cells = piece.text.split("|")
    return 3 * sum(_marks_of_cell(cell) == UNKNOWN for cell in cells) <= len(cells)


def _unglued(piece: RowPiece) -> list[RowPiece]:
    """Splits unnumbered rows where two bars meet, unless those are a cell that lost its `_`."""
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
    return [RowPiece(piece.number, rows[0]), *(RowPiece(None, row) for row in rows[1:])]


def as_typed(text: str) -> str:
    """Puts back the marks for which autocorrection, smilies or Markdown put something else."""
    if not text.isascii():
        text = text.replace("🐈⬛", "🐈")  # A black cat, once its joiner is gone.
        text = _FACE_FOR_NUMBER.sub(lambda face: ":|" if face[0] == "😐" else "8)", text)
        text = _FACE_FOR_CELL.sub(_between_bars, _COMMENT.sub("", text)).translate(_AS_TYPED)
    text = _LETTERS_FOR_BARS.sub(lambda cells: re.sub("[Il]", "|", cells[0]), text)
    return _EATEN.sub(FREE, text) if "|*|" in text else text


def _between_bars(face: re.Match[str]) -> str:
    """Puts back the bars that a forum took along when it made a smiley of `|x|`."""
    before, after = face.string[face.start() - 1], face.string[face.end() : face.end() + 1]
    return "|" * (before != "|") + face[0] + "|" * (after != "|")


def _marks_of_cell(cell: str) -> str | None:
    """The marks in one cell's text: several if a bar was lost. None if it is no cell."""
    return _marks_in(cell) if len(cell) <= _LONGEST_CELL else None


@lru_cache(maxsize=1024)  # Without it, the largest post of spaced cells takes four times as long.
def _marks_in(cell: str) -> str | None:
    content = _BETWEEN_MARKS.sub("", _DECORATION.sub("", cell))
    marks = "".join(_MARK_OF.get(character, UNKNOWN) for character in content)
    if len(marks) > 3 or (len(marks) > 1 and UNKNOWN in marks and FREE not in marks):
        return None
    return marks or FREE


def _cells_in(text: str) -> list[str]:
    """Splits a row, which may lack its outer bars."""
    return text.removeprefix("|").removesuffix("|").split("|") if text not in ("", "|") else []


def row_of(text: str, number: int | None, width: int | None = None) -> Row:
    """Reads a row. Given the board's width, it mends a lost or doubled bar to make it fit."""
    if _CLEAN_ROW.fullmatch(text):
        return Row(text[1::2], number)
    cells = _cells_in(text)
    if width:
        cells = _fitted(cells, width)
    marks = "".join(
        [_MARK_OF.get(cell) or _one_mark(_marks_of_cell(cell) or UNKNOWN) for cell in cells]
    )
    if CAT not in marks and len(faces := [i for i, c in enumerate(cells) if SMILEY in c]) == 1:
        marks = marks[: faces[0]] + CAT + marks[faces[0] + 1 :]
    red = (column for column, cell in enumerate(cells, 1) if RED in cell) if RED in text else ()
    bold = (c for c, cell in enumerate(cells, 1) if _BOLD.fullmatch(cell)) if "*" in text else ()
    return Row(marks, number, frozenset(red), frozenset(bold), _unknown(cells, marks))


def _unknown(cells: list[str], marks: str) -> frozenset[tuple[int, str]]:
    if UNKNOWN not in marks:
        return frozenset()
    return frozenset(
        (column, _DECORATION.sub("", cell[:_LONGEST_CELL]))
        for column, (cell, mark) in enumerate(zip(cells, marks, strict=True), 1)
        if mark == UNKNOWN
    )


def _one_mark(marks: str) -> str:
    if len(marks) == 1:
        return marks
    if WALKED in marks:
        return WALKED
    written = set(marks) - {FREE} or {FREE}
    return written.pop() if len(written) == 1 else UNKNOWN


def _fitted(cells: list[str], width: int) -> list[str]:
    if len(cells) > width:
        mended = [cell for cell in cells if cell]
    else:
        mended = [part for cell in cells for part in _parted(cell)]
    return mended if len(mended) == width else cells


def _parted(cell: str) -> list[str]:
    marks = _marks_of_cell(cell) or UNKNOWN
    if len(marks) == 1 or set(marks) == {WALKED, FREE}:  # By the rules, `o_` is one cell.
        return [cell]
    return re.findall(f"[^{RED}]{RED}?", cell.replace(" ", ""))
