"""What stands between two bars, and which mark it means."""

import re
from functools import lru_cache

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
_LONGEST_CELL, _LONGEST_CACHED_ROW = 24, 150

_CLEAN_ROW = re.compile(r"\|(?:[_oxSZ1-5]\|)++")
_FACE = f"[{SMILEY}\U0001f600-\U0001f644\U0001f910-\U0001f92f]"
_FACE_FOR_CELL = re.compile(rf"(?<=[_*oSZ1-5]){_FACE}|{_FACE}(?=[_*oSZ1-5])")
_FACE_FOR_NUMBER = re.compile(r"(?:^|(?<=^[012]))😎|(?<=\d)😐")
_COMMENT = re.compile("(?<=\\|)[😮😯😲😳]{1,5}$|^• (?=[\\d|])")
_EATEN = re.compile(r"(?<![^|])\*(?![^|])")


def as_typed(text: str) -> str:
    """With the marks back for which autocorrection, smilies or Markdown put something else."""
    if not text.isascii():
        text = text.replace("🐈⬛", "🐈")  # A black cat, once its joiner is gone.
        text = _FACE_FOR_NUMBER.sub(lambda face: ":|" if face[0] == "😐" else "8)", text)
        text = _FACE_FOR_CELL.sub(_between_bars, _COMMENT.sub("", text)).translate(_AS_TYPED)
    return _EATEN.sub(FREE, text) if "|*|" in text else text


def _between_bars(face: re.Match[str]) -> str:
    """A smiley for `|x|` took the bars along."""
    before, after = face.string[face.start() - 1], face.string[face.end() : face.end() + 1]
    return "|" * (before != "|") + face[0] + "|" * (after != "|")


def marks_in(cell: str) -> str | None:
    """The marks in one cell's text: several if a bar was lost. None if it is no cell."""
    return _marks_in(cell) if len(cell) <= _LONGEST_CELL else None


@lru_cache(maxsize=1024)
def _marks_in(cell: str) -> str | None:
    content = _BETWEEN_MARKS.sub("", _DECORATION.sub("", cell))
    marks = "".join(_MARK_OF.get(character, UNKNOWN) for character in content)
    if len(marks) > 3 or (len(marks) > 1 and UNKNOWN in marks and FREE not in marks):
        return None
    return marks or FREE


def _cells_in(text: str) -> list[str]:
    """A row may lack its outer bars."""
    return text.removeprefix("|").removesuffix("|").split("|") if text not in ("", "|") else []


def row_of(text: str, number: int | None, width: int | None = None) -> Row:
    """Reads a row. Given the board's width, it mends a lost or doubled bar to make it fit."""
    return (_cached_row_of if len(text) <= _LONGEST_CACHED_ROW else _row_of)(text, number, width)


def _row_of(text: str, number: int | None, width: int | None) -> Row:
    if _CLEAN_ROW.fullmatch(text):
        return Row(text[1::2], number)
    cells = _cells_in(text)
    if width:
        cells = _fitted(cells, width)
    marks = "".join([_MARK_OF.get(cell) or _one_mark(marks_in(cell) or UNKNOWN) for cell in cells])
    if CAT not in marks and len(faces := [i for i, c in enumerate(cells) if SMILEY in c]) == 1:
        marks = marks[: faces[0]] + CAT + marks[faces[0] + 1 :]
    red = (column for column, cell in enumerate(cells, 1) if RED in cell) if RED in text else ()
    bold = (c for c, cell in enumerate(cells, 1) if _BOLD.fullmatch(cell)) if "*" in text else ()
    return Row(marks, number, frozenset(red), frozenset(bold), _unknown(cells, marks))


# A step changes one row, and a quote repeats all of them.
_cached_row_of = lru_cache(maxsize=1024)(_row_of)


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
    marks = marks_in(cell) or UNKNOWN
    if len(marks) == 1 or set(marks) == {WALKED, FREE}:  # By the rules, `o_` is one cell.
        return [cell]
    return re.findall(f"[^{RED}]{RED}?", cell.replace(" ", ""))
