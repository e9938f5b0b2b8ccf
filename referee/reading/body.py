"""What the lines of one body hold."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from referee.reading.boards.grouping import FoundBoard, boards_in
from referee.reading.boards.rows import RawRow
from referee.reading.content import Link, PostContent, Postscript, Quote, TypedBoard, Word
from referee.reading.lines import PICTURE, Line
from referee.reading.quotes.phrases import phrases_of, quoted_phrases
from referee.reading.words import said_in

_GRID = re.compile(r"(?:[^_\s] ?_ ?){5}|(?:\|[_*oxSZ1-5]?){8}")
_STEP_IN_ROW = re.compile(r"\d\d?[.)] ?\|(?=.*[|_][oO0][|_])")
_JOINED = re.compile(r"^(!\w+) (?:\d\d?[.)] ?)?\||\| (!\w+)$")
_GRIDS_IN_GARBLED_BOARD = 12


def contents_of(lines: Sequence[Line], language: str) -> PostContent:
    boards = boards_in(lines)
    rows = {index for board in boards for raw in board.raw_rows for index in raw.lines}
    unquoted = [(i, line) for i, line in enumerate(lines) if not line.depth and i not in rows]
    own = {index: line.plain for index, line in unquoted if not line.skipped}
    spoken = {index: left for index, text in own.items() if (left := _spoken(text))}
    own_rows = [raw for board in boards if not lines[board.anchor].depth for raw in board.raw_rows]
    spoken = dict(sorted([*spoken.items(), *_joined_to(own_rows, lines)]))
    after_board = bool(own_rows) and own_rows[0].lines[0] < min(spoken, default=0)
    said = said_in(list(spoken.values()), language, begins_post=not after_board)
    return replace(
        said,
        boards=tuple(_typed_boards(boards, lines, rows)),
        postscript=None if spoken or own_rows else _postscript(boards, lines, language),
        link=Link.find(" ".join(line.plain for _, line in unquoted)),
        phrases=phrases_of(spoken.values()),
        has_chat=said.has_chat or any(raw.has_chat for raw in own_rows),
        has_picture=any(PICTURE in text for text in own.values()),
        has_garbled_board=_is_garbled_board(list(own.values())),
    )


def _spoken(text: str) -> str:
    return Link.removed_from(text.replace(PICTURE, "")).strip()


def _joined_to(rows: Sequence[RawRow], lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """A command or word that stood alone until its line was joined to the board."""
    for index in {index for row in rows if row.has_chat for index in row.lines}:
        if joined := _JOINED.search(lines[index].plain):
            yield index, joined[1] or joined[2]


def _typed_boards(
    boards: Sequence[FoundBoard], lines: Sequence[Line], rows: Container[int]
) -> Iterator[TypedBoard]:
    phrases = quoted_phrases(lines, rows) if boards else {}
    for board in boards:
        line = lines[board.anchor]
        said = phrases.get(board.anchor, frozenset())
        yield TypedBoard(board.rows, Quote(line.depth, *line.source, said) if line.depth else None)


def _postscript(
    boards: Sequence[FoundBoard], lines: Sequence[Line], language: str
) -> Postscript | None:
    if not boards or (last := boards[-1].raw_rows[-1]).depth != 1:
        return None
    below = [line.plain for line in lines[last.lines[-1] + 1 :] if line.depth == 1]
    said = {text: said_in([text], language, begins_post=False).words for text in below}
    # They count as bare, since a guess must not lose the game.
    words = tuple(Word(word.direction, bare=True) for words in said.values() for word in words)
    return Postscript(words, phrases_of(text for text in said if said[text])) if words else None


def _is_garbled_board(texts: Sequence[str]) -> bool:
    """Whether there is much of a grid, or a lone row with a trail."""
    grids = [text for text in texts if _GRID.search(text)]
    if any(_STEP_IN_ROW.match(text) for text in grids):
        return True
    return sum(len(_GRID.findall(text)) for text in grids) >= _GRIDS_IN_GARBLED_BOARD
