"""Puts rows together from their pieces, across line breaks and the edges of quotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.game.board import MAX_COLUMNS
from referee.reading.boards.pieces import Piece, pieces_of
from referee.reading.boards.symbols import redrawn_rows
from referee.reading.lines import Line

_NARROWEST = 3
_TABLE_RULE = re.compile(r"\|?(?: ?:?-++:? ?\|){3,}+[-: ]*")
_ONE_DIGIT = re.compile(r"\d[.):\s]")
_CUT_NUMBER = re.compile(r"\|\s*+(\d\d?)$")
_REST_OF_NUMBER = re.compile(r"\d?[.)]\s*+(?:\||$)")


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


def raw_rows_in(lines: Sequence[Line]) -> list[RawRow]:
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
    """Where glued rows were wrapped within a row's number, its start is carried over."""
    carried, redrawn = "", redrawn_rows(lines)
    for index, line in enumerate(lines):
        text, carried = carried + redrawn.get(index, line.text), ""
        if "_" not in text and _heads_a_table(text, lines[index + 1 : index + 2]):
            continue
        if text[-1].isdigit() and index + 1 < len(lines):
            carried = _start_of_number(text, lines[index + 1].text)
            text = text.removesuffix(carried).rstrip()
        yield index, line, text


def _heads_a_table(text: str, below: Sequence[Line]) -> bool:
    """Whether it is the head that Markdown demands of every table."""
    return "x" not in text and any(_TABLE_RULE.fullmatch(line.text) for line in below)


def _start_of_number(text: str, following: str) -> str:
    cut, rest = _CUT_NUMBER.search(text[-12:]), _REST_OF_NUMBER.match(following)
    if not cut or not rest:
        return ""
    # Between rows `3.` and `4.`, a last `0` or `1` is a cell without its bar.
    is_first_digit = cut[1] in ("0", "1") and not _ONE_DIGIT.match(text)
    return cut[1] if is_first_digit or following[0] in ".)0" else ""


def _continues(raw_rows: Sequence[RawRow], piece: Piece) -> bool:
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


def _finishes(row: RawRow, piece: Piece) -> bool:
    """Whether the piece is the last bar or an extra cell of a row that looks full already."""
    bars = piece.text.count("|")
    return bars <= 2 and piece.text.endswith("|") if bars else not row.text.endswith("|")


def _extend(row: RawRow, piece: Piece, index: int, has_chat: bool) -> None:
    # Two bars that meet are one too many, unless this row's free cells are all empty.
    is_doubled = row.text.endswith("|") and "|||" not in row.text + piece.text[1:]
    row.text += piece.text.removeprefix("|") if is_doubled else piece.text
    row.lines.append(index)
    row.has_chat |= has_chat


def _without_scraps(raw_rows: list[RawRow]) -> list[RawRow]:
    """What is too narrow for a row, or mere bars, was chat after all."""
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
