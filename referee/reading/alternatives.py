"""Reconciles the text and the HTML of one mail, so that no step in either is lost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from referee.game.board import START, WALKED
from referee.reading.body import contents_of
from referee.reading.content import PostContent, Row, TypedBoard
from referee.reading.lines import RED, Line


def reconciled(alternatives: Sequence[Sequence[Line]], language: str) -> PostContent:
    """Give the richest alternative first: its quotes are believed, unless it shows none."""
    guide = max(alternatives, key=lambda lines: any(line.depth for line in lines))
    others = [_guided(lines, guide) for lines in alternatives if _differs(lines, guide)]
    contents = [contents_of(lines, language) for lines in (guide, *others)]
    return reduce(_combined, sorted(contents, key=_completeness, reverse=True))


def _differs(lines: Sequence[Line], guide: Sequence[Line]) -> bool:
    """Most text parts hold the same as their HTML, and need not be searched."""
    return lines is not guide and _essence(lines) != [t.replace(RED, "") for t in _essence(guide)]


def _essence(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines if "|" in line.text or line.is_own]


def _guided(lines: Sequence[Line], guide: Sequence[Line]) -> list[Line]:
    """Set aside what the guide knows as quoted, as a signature or as a part of a sentence."""
    own = {line.plain for line in guide if line.is_own}
    skipped = {line.plain for line in guide if line.skipped}
    known = {word for line in guide if "|" not in line.text for word in line.plain.split()}

    def is_explained(text: str) -> bool:
        is_scrap = len(text) <= 3 and text.isascii()  # Perhaps of a wrapped row.
        is_known = text in skipped or (known.issuperset(text.split()) and not is_scrap)
        return is_known and text not in own

    return [
        replace(line, skipped=True) if line.is_own and is_explained(line.plain) else line
        for line in lines
    ]


def _completeness(content: PostContent) -> tuple[int, bool]:
    whole = sum(any(START in row.marks for row in typed.rows) for typed in content.boards)
    return whole, bool(content.boards)


def _combined(best: PostContent, other: PostContent) -> PostContent:
    directions = {word.direction for word in best.words}
    return replace(
        best,
        boards=_merged(best.boards, other.boards),
        words=best.words + tuple(word for word in other.words if word.direction not in directions),
        commands=tuple(dict.fromkeys(best.commands + other.commands)),
        difficulty=best.difficulty or other.difficulty,
        link=best.link or other.link,
        has_garbled_board=best.has_garbled_board or (other.has_garbled_board and not best.boards),
    )


def _merged(best: Sequence[TypedBoard], other: Sequence[TypedBoard]) -> tuple[TypedBoard, ...]:
    """The best alternative's boards, with each `o` and all red that their twins have."""
    if len(best) == len(other):
        return tuple(map(_merged_board, best, other))
    twins = dict(zip(_places(other), other, strict=True))
    pairs = zip(_places(best), best, strict=True)
    return tuple(_merged_board(typed, twins.get(place, typed)) for place, typed in pairs)


def _places(boards: Sequence[TypedBoard]) -> Iterator[tuple[int, int]]:
    """Each board's quote depth, and how many follow it at that depth."""
    depths = [typed.quote.depth if typed.quote else 0 for typed in boards]
    left = Counter(depths)
    for depth in depths:
        left[depth] -= 1
        yield depth, left[depth]


def _merged_board(typed: TypedBoard, twin: TypedBoard) -> TypedBoard:
    if typed.rows == twin.rows or len(typed.rows) != len(twin.rows):
        return typed
    pairs = list(zip(typed.rows, twin.rows, strict=True))
    if 2 * sum(_agree(*pair) for pair in pairs) <= len(pairs):
        return typed
    return TypedBoard(tuple(_merged_row(*pair) for pair in pairs), typed.quote)


def _agree(row: Row, twin: Row) -> bool:
    return row.marks == twin.marks or (
        len(row.marks) == len(twin.marks)
        and all(a == b or WALKED in (a, b) for a, b in zip(row.marks, twin.marks, strict=True))
    )


def _merged_row(row: Row, twin: Row) -> Row:
    if (row.marks == twin.marks and not twin.red) or not _agree(row, twin):
        return row
    marks = (b if b == WALKED else a for a, b in zip(row.marks, twin.marks, strict=True))
    return replace(row, marks="".join(marks), red=row.red | twin.red)
