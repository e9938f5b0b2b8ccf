"""Redraws a board that is made of other symbols, such as emoji, with the usual marks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from referee.game.board import CAT, FREE, MAX_COLUMNS, MAX_ROWS, WAYPOINTS
from referee.reading.boards.marks import as_typed
from referee.reading.lines import RED, Line

_FEWEST_ROWS, _FEWEST_COLUMNS, _MOST_SYMBOLS = 4, 8, 16
_DRAWN_OTHERWISE = re.compile(r"[*~]|\| ?\|")
"""Eaten or empty cells; or `~`, as in the sketches of release 1.0, which are no boards."""
_NUMBER = re.compile(r"\d\d?[.):]\s+|\d\d\s+")
_CELL = re.compile(rf"[^\s|{RED}]{RED}?")


def redrawn_rows(lines: Sequence[Line]) -> dict[int, str]:
    """The new text of each such line, by its index."""
    drawn = [(i, *_row(line.text)) for i, line in enumerate(lines) if _may_be_a_row(line.text)]
    runs = groupby(enumerate(drawn), key=lambda each: (each[1][0] - each[0], len(each[1][2])))
    return dict(pair for _, run in runs for pair in _redrawn([row for _, row in run]))


def _may_be_a_row(text: str) -> bool:
    fits = FREE not in text and _FEWEST_COLUMNS <= len(text) <= 4 * MAX_COLUMNS
    return fits and not _DRAWN_OTHERWISE.search(text) and len(set(text)) <= _MOST_SYMBOLS


def _row(text: str) -> tuple[str, list[str]]:
    number = _NUMBER.match(text)
    start = number.end() if number else 0
    return text[:start], _CELL.findall(as_typed(text[start:]))


def _redrawn(rows: Sequence[tuple[int, str, list[str]]]) -> Iterator[tuple[int, str]]:
    """The commonest symbol is a free cell, and one that stands once in each row is a cat."""
    if not _FEWEST_ROWS <= len(rows) <= MAX_ROWS or len(rows[0][2]) < _FEWEST_COLUMNS:
        return
    counts = Counter(cell[0] for *_, cells in rows for cell in cells)
    free, count = counts.most_common(1)[0]
    if 2 * count < counts.total() or sum(counts[mark] == 1 for mark in WAYPOINTS) < 2:
        return
    cats = (s for s in counts if all([c[0] for c in cells].count(s) == 1 for *_, cells in rows))
    marks = {free: FREE, next(cats, CAT): CAT}
    for index, number, cells in rows:
        yield index, f"{number}|{'|'.join(marks.get(c[0], c[0]) + c[1:] for c in cells)}|"
