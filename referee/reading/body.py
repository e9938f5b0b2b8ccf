"""What the lines of one body hold."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from referee.reading.boards.grouping import boards_in
from referee.reading.boards.rows import RawRow
from referee.reading.codes import Code, tapped_in, without_codes
from referee.reading.content import PostContent, Quote, QuotedWord, TypedBoard
from referee.reading.lines import PICTURE, Line
from referee.reading.quotes.phrases import phrase_of, phrases_not_own, phrases_of, quoted_phrases
from referee.reading.quotes.repeats import Answered, mark_repeats
from referee.reading.signatures import without_footer
from referee.reading.words.said import said_in
from referee.reading.words.steps import MAX_WORDS, word_of_line
from referee.reading.words.vocabulary import Vocabulary

_GRID = re.compile(r"(?:[^_\s] ?_ ?){5}|(?:\|[_*oxSZ1-5]?){8}")
_STEP_IN_ROW = re.compile(r"\d\d?[.)] ?\|(?=.*[|_][oO0][|_])")
_OF_OUR_GAME = re.compile(r"[|_] ?[SZ] ?[|_]")
_JOINED = re.compile(r"^(!\w+) (?:\d\d?[.)] ?)?\||\| (!\w+)$")
_GRIDS_IN_GARBLED_BOARD = 12
_MOST_QUOTED_LINES = 300
_MOST_CODES = 10


@dataclass(frozen=True)
class Envelope:
    """What is known about a body from outside it."""

    vocabulary: Vocabulary
    subject: str = ""
    writer: str = ""
    referee: str | None = None
    """The name of the referee's account."""
    answered: Answered | None = None


def contents_of(lines: Sequence[Line], envelope: Envelope) -> PostContent:
    boards = boards_in(lines)
    if envelope.answered:
        unmarked = [board for board in boards if not lines[board.anchor].depth]
        marks = {board.span: [row.marks for row in board.rows] for board in unmarked}
        mark_repeats(lines, marks, envelope.answered)
    rows = {index for board in boards for raw in board.raw_rows for index in raw.lines}
    unquoted = [(i, line) for i, line in enumerate(lines) if not line.depth and i not in rows]
    own = {index: line.plain for index, line in unquoted if not line.skipped}
    texts = {index: left for index, text in own.items() if (left := _spoken(text))}
    own_rows = [raw for board in boards if not lines[board.anchor].depth for raw in board.raw_rows]
    texts = dict(sorted([*texts.items(), *_joined_to(own_rows, lines)]))
    said = said_in(
        [replace(lines[index], text=text) for index, text in texts.items()],
        envelope.vocabulary,
        subject=envelope.subject,
        writer=envelope.writer,
        referee=envelope.referee,
    )
    phrases, own_phrases = quoted_phrases(lines, rows), phrases_of(own.values())
    codes = Code.all_in(" ".join(line.plain for line in lines if "[#" in line.text))
    return replace(
        said,
        boards=tuple(TypedBoard(b.rows, _quote_at(b.anchor, lines, phrases)) for b in boards),
        quoted_words=tuple(
            islice(_quoted_words(lines, rows, phrases, envelope.vocabulary), MAX_WORDS)
        ),
        tap=tapped_in(" ".join(line.plain for _, line in unquoted)),
        codes=tuple(islice((code for code in codes if not code.action), _MOST_CODES)),
        phrases=own_phrases,
        quoted_phrases=phrases_not_own(lines, rows, own_phrases),
        has_chat=said.has_chat or any(raw.has_chat for raw in own_rows),
        has_picture=any(PICTURE in text for text in own.values()),
        has_garbled_board=_is_garbled_board(list(own.values())),
    )


def _spoken(text: str) -> str:
    return without_footer(without_codes(text.replace(PICTURE, "")).strip())


def _joined_to(rows: Sequence[RawRow], lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """A command or word that stood alone until its line was joined to the board."""
    for index in {index for row in rows if row.has_chat for index in row.lines}:
        if joined := _JOINED.search(lines[index].plain):
            yield index, joined[1] or joined[2]


def _quote_at(
    index: int, lines: Sequence[Line], phrases: dict[int, frozenset[int]]
) -> Quote | None:
    line = lines[index]
    return Quote(line.depth, *line.source, phrases.get(index, frozenset())) if line.depth else None


def _quoted_words(
    lines: Sequence[Line],
    rows: Container[int],
    phrases: dict[int, frozenset[int]],
    vocabulary: Vocabulary,
) -> Iterator[QuotedWord]:
    """Yields the words that have a line of their own in the outermost quotes.

    A bare word must stand apart, or it may be the wrapped end of a sentence.
    """
    outermost = (i for i, line in enumerate(lines) if line.depth == 1 and i not in rows)
    for index in islice(outermost, _MOST_QUOTED_LINES):
        line = lines[index]
        is_apart = bool(line.gap) or index - 1 in rows
        direction = word_of_line(line.plain, vocabulary, may_be_bare=is_apart)
        if direction and not line.skipped and (quote := _quote_at(index, lines, phrases)):
            yield QuotedWord(direction, phrase_of(line.plain), quote)


def _is_garbled_board(texts: Sequence[str]) -> bool:
    """Whether there is much of a grid, or a lone row with a trail."""
    grids = [text for text in texts if _GRID.search(text)]
    if any(_STEP_IN_ROW.match(text) for text in grids):
        return True
    with_one_cat = sum(text.lower().count("x") == 1 for text in grids)
    if 2 * with_one_cat <= len(grids) and not any(map(_OF_OUR_GAME.search, grids)):
        return False
    return sum(len(_GRID.findall(text)) for text in grids) >= _GRIDS_IN_GARBLED_BOARD
