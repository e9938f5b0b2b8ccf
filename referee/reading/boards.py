"""Finds the boards in a post's lines.

The pieces that `cells` finds are joined to rows, across line breaks and the edges of quotes. Rows
are grouped into boards, which are told from tables and other things with bars.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from statistics import mode
from typing import NamedTuple

from referee.game.board import (
    CAT,
    FREE,
    GOAL,
    MAX_COLUMNS,
    MAX_ROWS,
    START,
    STOPS,
    WALKED,
    WAYPOINTS,
)
from referee.reading.cells import UNKNOWN, RowPiece, as_typed, pieces_of, row_of
from referee.reading.content import Row
from referee.reading.lines import RED, Line

_LONGEST_REMARK = 6
"""So many lines of chat may stand between two rows whose numbers follow each other."""

_NARROWEST = 3
_TABLE_RULE = re.compile(r"\|?(?: ?:?-++:? ?\|){3,}+[-: ]*")
_ONE_DIGIT = re.compile(r"\d[.):\s]")
_CUT_NUMBER = re.compile(r"\|\s*+(\d\d?)$")
_REST_OF_NUMBER = re.compile(r"\d?[.)]\s*+(?:\||$)")

_FEWEST_ROWS, _FEWEST_COLUMNS, _MOST_SYMBOLS = 4, 8, 16
_DRAWN_OTHERWISE = re.compile(r"[*~]|\| ?\|")
"""Eaten or empty cells; or `~`, as in the sketches of release 1.0, which are no boards."""
_NUMBER = re.compile(r"\d\d?[.):]\s+|\d\d\s+")
_CELL = re.compile(rf"[^\s|{RED}]{RED}?")


@dataclass(slots=True)
class RawRow:
    """A row as it stands in the post, before it is known to be part of a board."""

    number: int | None
    text: str
    depth: int
    lines: list[int]
    blanks_before: int
    chat_before: int
    """How many bits of chat stand between the row before and this one."""
    has_chat: bool
    """Whether chat shares one of its lines."""

    @property
    def width(self) -> int:
        text = self.text
        return text.count("|") + 1 - (text[0] == "|") - (text[-1] == "|") if text else 0


class FoundBoard(NamedTuple):
    rows: tuple[Row, ...]
    raw_rows: Sequence[RawRow]
    anchor: int
    """The index of a line that is quoted as the board is."""

    @property
    def span(self) -> range:
        return range(self.raw_rows[0].lines[0], self.raw_rows[-1].lines[-1] + 1)


def boards_in(lines: Sequence[Line]) -> list[FoundBoard]:
    found = []
    for run in _runs(_raw_rows_in(lines)):
        is_numbered = 2 * len({raw.number for raw in run} - {None}) > len(run)
        for raw_rows in [run] if is_numbered else _boards_without_numbers(run):
            raw_rows = _trimmed(raw_rows)
            rows = _rows(raw_rows)
            if _is_board(rows, raw_rows):
                found.append(FoundBoard(rows, raw_rows, _anchor(raw_rows)))
    return found


def _anchor(raw_rows: Sequence[RawRow]) -> int:
    depths = [raw.depth for raw in raw_rows]
    usual = mode(depths) if len(set(depths)) > 1 else 0
    # Wrapping leaves the marks on the first line.
    return raw_rows[depths.index(usual) if usual else 0].lines[0]


def _runs(raw_rows: Sequence[RawRow]) -> list[list[RawRow]]:
    """Groups the rows, cutting wherever chat or the row numbers say that a board ends."""
    runs: list[list[RawRow]] = []
    for raw in raw_rows:
        if runs and _corrects(runs[-1][-1], raw):
            runs[-1][-1] = raw
        elif runs and _follows(runs[-1], raw):
            runs[-1].append(raw)
        else:
            runs.append([raw])
    return runs


def _corrects(last: RawRow, raw: RawRow) -> bool:
    """Whether the row was typed anew below its quoted self."""
    same_row = raw.number is not None and raw.number == last.number
    return same_row and raw.depth < last.depth and not raw.chat_before


def _follows(run: Sequence[RawRow], raw: RawRow) -> bool:
    last = run[-1]
    if raw.number is not None and last.number is not None and raw.number == last.number + 1:
        return raw.chat_before <= _LONGEST_REMARK
    same_quote = raw.depth == last.depth
    adjoins = raw.chat_before <= last.has_chat and not (raw.has_chat and raw.chat_before)
    if raw.number is None and last.number is None:
        return adjoins or raw.lines[0] == last.lines[-1] + 1  # Each row may have a label.
    if raw.number is None or last.number is None:
        spacing = last.blanks_before if len(run) > 1 else raw.blanks_before
        return adjoins and same_quote and raw.number != 1 and raw.blanks_before <= spacing
    if raw.number > last.number:
        return same_quote and raw.chat_before <= 1
    restarts = raw.number <= 1 < last.number or raw.blanks_before > last.blanks_before
    return adjoins and same_quote and not restarts  # A mistyped number.


def _boards_without_numbers(run: list[RawRow]) -> Iterator[list[RawRow]]:
    """Cuts the run at wider gaps and the edges of quotes, unless the parts make one board."""
    spacing = min((raw.blanks_before for raw in run[1:]), default=0)
    parts = [[run[0]]]
    for last, raw in pairwise(run):
        if raw.blanks_before > spacing or raw.depth != last.depth:
            parts.append([])
        parts[-1].append(raw)
    board, stops = parts[0], _stops(parts[0])
    for part, following in zip(parts[1:], [*parts[2:], None], strict=False):
        more = _stops(part)
        if not stops & more and _same_level(board, part, following):
            board += part
            stops |= more
        else:
            yield from _repeats(board)
            board, stops = part, more
    yield from _repeats(board)


def _same_level(board: list[RawRow], part: list[RawRow], following: list[RawRow] | None) -> bool:
    """Whether the part is quoted as the board is. A row that was typed into may lack its marks."""
    depth, other = board[0].depth, part[0].depth
    if other < depth:
        return len(part) == 1 or (following is not None and following[0].depth == depth)
    return other == depth or (len(board) == 1 and not part[0].blanks_before)


def _stops(raw_rows: Sequence[RawRow]) -> set[str]:
    return set("".join(raw.text for raw in raw_rows).upper()).intersection(STOPS)


def _repeats(raw_rows: list[RawRow]) -> list[list[RawRow]]:
    """Splits the rows into boards of one size that have nothing at all between them."""
    count = sum(START in raw.text.upper() for raw in raw_rows)
    if count < 2 or len(raw_rows) % count:
        return [raw_rows]
    height = len(raw_rows) // count
    boards = [raw_rows[top : top + height] for top in range(0, len(raw_rows), height)]
    whole = all(START in stops and len(stops) > 1 for stops in map(_stops, boards))
    return boards if whole and len(_stops(boards[0]) & _stops(boards[1])) > 1 else [raw_rows]


def _trimmed(raw_rows: list[RawRow]) -> list[RawRow]:
    """Drops a few cells that the chat above or below the board points to."""
    width = raw_rows[len(raw_rows) // 2].width
    start, end = (
        raw.number is None and 2 * raw.width < width for raw in (raw_rows[0], raw_rows[-1])
    )
    return raw_rows[start : len(raw_rows) - end]


def _rows(raw_rows: Sequence[RawRow]) -> tuple[Row, ...]:
    rows = [row_of(raw.text, raw.number) for raw in raw_rows]
    if len(widths := [len(row.marks) for row in rows]) > 2 and len(set(widths)) > 1:
        width = mode(widths)
        rows = [row_of(raw.text, raw.number, width) for raw in raw_rows]
    if _first_column_counts(rows):
        return tuple(_without_first_column(row, number) for number, row in enumerate(rows, 1))
    if len(rows) > 2 and len({row.number for row in rows}) == 1:  # Markdown's `1.` on every row.
        return tuple(replace(row, number=None) for row in rows)
    if rows[0].number == 0:
        return tuple(replace(row, number=number) for number, row in enumerate(rows, 1))
    return tuple(rows)


def _first_column_counts(rows: Sequence[Row]) -> bool:
    """Whether row numbers without a dot were taken for cells."""
    if rows[0].number is not None or len(rows) < 2:
        return False
    column = "".join(row.marks[0] for row in rows[:6])
    if len(column) == 6:
        return column == WAYPOINTS + UNKNOWN
    return WAYPOINTS.startswith(column) and any("1" in row.marks[1:] for row in rows)


def _without_first_column(row: Row, number: int) -> Row:
    if row.number is not None:
        return row
    red, bold = (frozenset(c - 1 for c in columns if c > 1) for columns in (row.red, row.bold))
    unknown = frozenset((column - 1, text) for column, text in row.unknown if column > 1)
    return Row(row.marks[1:], number, red, bold, unknown)


def _is_board(rows: Sequence[Row], raw_rows: Sequence[RawRow]) -> bool:
    marks = "".join(row.marks for row in rows)
    width = len(marks) / len(rows)
    if len(rows) == 1:
        has_trail = WALKED in marks and CAT in marks and UNKNOWN not in marks
        if raw_rows[0].has_chat:
            return has_trail and width >= 12
        is_excerpt = (has_trail or rows[0].number is not None) and width >= 8
        return is_excerpt or set(marks) >= {START, GOAL, CAT, "5"}
    if 5 * marks.count(UNKNOWN) > len(marks):
        return False
    if START in marks and (GOAL in marks or (CAT in marks and "1" in marks)):
        return True
    # A part of a board, or one whose author forgot much. Empty cells are common in tables, too.
    is_drawn = any("_" in raw.text for raw in raw_rows)
    is_open = 2 * (marks.count(FREE) + marks.count(WALKED)) >= len(marks)
    has_marks = CAT in marks or START in marks or GOAL in marks or width >= 12
    is_inline = all(raw.has_chat and raw.number is None for raw in raw_rows)
    return is_open and has_marks and not is_inline and width >= (4 if is_drawn else 15)


def _raw_rows_in(lines: Sequence[Line]) -> list[RawRow]:
    raw_rows: list[RawRow] = []
    blanks = chat = 0
    for index, line, text in _texts(lines):
        blanks += line.gap
        if line.skipped:
            chat += 1
            continue
        parts = pieces_of(text)
        has_chat = len(parts) > 1 and any(isinstance(part, str) for part in parts)
        for part in parts:
            if isinstance(part, str):
                chat += 1
            elif part.number is None and raw_rows and not chat and _continues(raw_rows, part):
                _extend(raw_rows[-1], part, index, has_chat)
                blanks = 0
            else:
                raw_rows.append(RawRow(*part, line.depth, [index], blanks, chat, has_chat))
                blanks = chat = 0
    return _without_scraps(raw_rows)


def _texts(lines: Sequence[Line]) -> Iterator[tuple[int, Line, str]]:
    """Yields each line's index and text. A row's number that wrapping cut in two is rejoined."""
    carried, redrawn = "", _redrawn_rows(lines)
    for index, line in enumerate(lines):
        text, carried = carried + redrawn.get(index, line.text), ""
        if "_" not in text and _heads_a_table(text, lines[index + 1 : index + 2]):
            continue
        if text[-1].isdigit() and index + 1 < len(lines):
            carried = _start_of_number(text, lines[index + 1].text)
            text = text.removesuffix(carried).rstrip()
        yield index, line, text


def _heads_a_table(text: str, below: Sequence[Line]) -> bool:
    """Whether the line is the head that Markdown demands of every table."""
    return "x" not in text and any(_TABLE_RULE.fullmatch(line.text) for line in below)


def _start_of_number(text: str, following: str) -> str:
    cut, rest = _CUT_NUMBER.search(text[-12:]), _REST_OF_NUMBER.match(following)
    if not cut or not rest:
        return ""
    # Between rows `3.` and `4.`, a last `0` or `1` is a cell without its bar.
    is_first_digit = cut[1] in ("0", "1") and not _ONE_DIGIT.match(text)
    return cut[1] if is_first_digit or following[0] in ".)0" else ""


def _continues(raw_rows: Sequence[RawRow], piece: RowPiece) -> bool:
    row = raw_rows[-1]
    if not row.text:
        return True
    if len(row.text) > 20 * MAX_COLUMNS:
        return False
    # Wrapping leaves the bar on one side of the break, where two rows have one on each.
    torn = not (row.text.endswith("|") and piece.text.startswith("|"))
    if len(raw_rows) > 1 and _is_full(row, raw_rows[-2]):
        return torn and _finishes(row, piece)
    if "x" in row.text.lower() and "x" in piece.text.lower():
        return torn and row.number is not None and piece.text.endswith("|")
    return torn or (row.number is not None and piece.text.count("|") <= row.width + 20)


def _is_full(row: RawRow, above: RawRow) -> bool:
    """Whether the row is as wide as the one above it on the same board."""
    if row.number is None:
        is_apart = row.chat_before or row.depth != above.depth or above.number is not None
    else:
        is_apart = row.number - 1 != above.number
    return not is_apart and row.width >= above.width >= _NARROWEST


def _finishes(row: RawRow, piece: RowPiece) -> bool:
    """Whether the piece is the last bar or an extra cell of a row that looks full already."""
    bars = piece.text.count("|")
    return bars <= 2 and piece.text.endswith("|") if bars else not row.text.endswith("|")


def _extend(row: RawRow, piece: RowPiece, index: int, has_chat: bool) -> None:
    # Two bars that meet are one too many, unless this row's free cells are all empty.
    is_doubled = row.text.endswith("|") and "|||" not in row.text + piece.text[1:]
    row.text += piece.text.removeprefix("|") if is_doubled else piece.text
    row.lines.append(index)
    row.has_chat |= has_chat


def _without_scraps(raw_rows: list[RawRow]) -> list[RawRow]:
    """Drops what is too narrow for a row, or mere bars, and counts it as chat."""
    kept = []
    scraps = 0
    for raw in raw_rows:
        if raw.width < _NARROWEST or (raw.number is None and not raw.text.strip("|")):
            scraps += 1 + raw.chat_before
        else:
            raw.chat_before += scraps
            scraps = 0
            kept.append(raw)
    return kept


def _redrawn_rows(lines: Sequence[Line]) -> dict[int, str]:
    """Redraws boards of other symbols, such as emoji. Returns each line's new text by its index."""
    drawn = [
        (i, *_number_and_cells(line.text))
        for i, line in enumerate(lines)
        if _may_be_a_row(line.text)
    ]
    runs = groupby(enumerate(drawn), key=lambda each: (each[1][0] - each[0], len(each[1][2])))
    return dict(pair for _, run in runs for pair in _redrawn([row for _, row in run]))


def _may_be_a_row(text: str) -> bool:
    fits = FREE not in text and _FEWEST_COLUMNS <= len(text) <= 4 * MAX_COLUMNS
    return fits and not _DRAWN_OTHERWISE.search(text) and len(set(text)) <= _MOST_SYMBOLS


def _number_and_cells(text: str) -> tuple[str, list[str]]:
    number = _NUMBER.match(text)
    start = number.end() if number else 0
    return text[:start], _CELL.findall(as_typed(text[start:]))


def _redrawn(rows: Sequence[tuple[int, str, list[str]]]) -> Iterator[tuple[int, str]]:
    """Redraws rows: the commonest symbol is free, and one that stands once in each row a cat."""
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
