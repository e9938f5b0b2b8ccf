"""Groups rows into boards, and tells boards from tables and other things with bars."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from referee.game.board import CAT, FREE, GOAL, START, STOPS, WALKED, WAYPOINTS
from referee.reading.boards.marks import UNKNOWN, row_of
from referee.reading.boards.rows import RawRow, raw_rows_in
from referee.reading.content import Row
from referee.reading.lines import Line

_LONGEST_REMARK = 6
"""So many lines of chat may stand between two rows whose numbers follow each other."""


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
    for run in _runs(raw_rows_in(lines)):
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
    """A row typed anew below its quoted self."""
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
    """Cut at wider gaps and the edges of quotes, unless the parts make one board together."""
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
    """A row that was typed into may have lost its quote marks."""
    depth, other = board[0].depth, part[0].depth
    if other < depth:
        return len(part) == 1 or (following is not None and following[0].depth == depth)
    return other == depth or (len(board) == 1 and not part[0].blanks_before)


def _stops(raw_rows: Sequence[RawRow]) -> set[str]:
    return set("".join(raw.text for raw in raw_rows).upper()).intersection(STOPS)


def _repeats(raw_rows: list[RawRow]) -> list[list[RawRow]]:
    """Boards of one size with nothing at all between them."""
    count = sum(START in raw.text.upper() for raw in raw_rows)
    if count < 2 or len(raw_rows) % count:
        return [raw_rows]
    height = len(raw_rows) // count
    boards = [raw_rows[top : top + height] for top in range(0, len(raw_rows), height)]
    whole = all(START in stops and len(stops) > 1 for stops in map(_stops, boards))
    return boards if whole and len(_stops(boards[0]) & _stops(boards[1])) > 1 else [raw_rows]


def _trimmed(raw_rows: list[RawRow]) -> list[RawRow]:
    """Without a few cells that the chat above or below the board points to."""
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
