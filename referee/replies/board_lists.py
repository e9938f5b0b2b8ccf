"""A board's faults of form and a repair's changes, as short lists of sentences."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeVar

from referee.game import form
from referee.game.board import CAT, WAYPOINTS
from referee.names import safe_text
from referee.replies.macros import Macros, macro_name
from referee.solving.results import Change, Repair

_FEW = 3
"""More than so many of a kind are summed up in one sentence."""
_LONGEST_MARK = 12

T = TypeVar("T")


def problems(macros: Macros, faults: Sequence[form.Fault]) -> list[str]:
    """Words the faults. Those of a kind share a sentence, unless the single one is overridden."""
    lines: list[str] = []
    for alike in _grouped(faults, type):
        kind = type(alike[0])
        if kind in _SUMMARIES and not macros.is_overridden(macro_name(kind)):
            lines += _SUMMARIES[kind](macros, alike)
        else:
            lines += map(macros.line, alike)
    return lines


def _uneven_rows(macros: Macros, faults: Sequence[form.UnevenRow]) -> Iterator[str]:
    if len(by_length := _grouped(faults, lambda fault: fault.length)) > _FEW:
        yield _line(macros, faults, "uneven_rows", spans=_spans(f.row for f in faults), length=None)
        return
    for alike in by_length:
        yield _line(macros, alike, "uneven_rows", spans=_spans(fault.row for fault in alike))


def _wrong_cat_counts(macros: Macros, faults: Sequence[form.WrongCatCount]) -> Iterator[str]:
    for alike in _grouped(faults, lambda fault: bool(fault.cats)):
        spans = _spans(fault.row for fault in alike)
        yield _line(macros, alike, "wrong_cat_counts", spans=spans, too_many=bool(alike[0].cats))


def _missing_marks(macros: Macros, faults: Sequence[form.MissingMark]) -> Iterator[str]:
    for alike in _grouped(faults, lambda fault: WAYPOINTS if fault.mark in WAYPOINTS else fault):
        yield _line(macros, alike, "missing_waypoints", marks=[fault.mark for fault in alike])


def _unknown_marks(macros: Macros, faults: Sequence[form.UnknownMark]) -> Iterator[str]:
    if len(by_text := _grouped(faults, _shown)) > _FEW:
        yield macros.line("unknown_marks", text="", cells=[fault.cell for fault in faults])
        return
    for alike in by_text:
        if (text := _shown(alike[0])) or len(alike) > 1:
            yield macros.line("unknown_marks", text=text, cells=[fault.cell for fault in alike])
        else:
            yield macros.line(alike[0])


_SUMMARIES: dict[type, Callable[[Macros, Any], Iterator[str]]] = {
    form.UnevenRow: _uneven_rows,
    form.WrongCatCount: _wrong_cat_counts,
    form.MissingMark: _missing_marks,
    form.UnknownMark: _unknown_marks,
}


def _line(macros: Macros, alike: Sequence[form.Fault], plural: str, **facts: object) -> str:
    return macros.line(plural, alike[0], **facts) if len(alike) > 1 else macros.line(alike[0])


def _shown(fault: form.UnknownMark) -> str:
    """What was typed, made safe. Empty if that would turn it into another character."""
    if len(fault.text) == 1 and fault.text.isascii() and fault.text.isprintable():
        return fault.text
    is_plain = unicodedata.is_normalized("NFKC", fault.text)
    return safe_text(fault.text, _LONGEST_MARK) if is_plain else ""


def changes(macros: Macros, repair: Repair) -> list[str]:
    """Each moved mark with its cause, and what is added and taken away."""
    cats = [c.target.row for c in repair.changes if c.mark == CAT and c.target and not c.source]
    removed = sum(not change.target for change in repair.changes)
    listed, sums = list(repair.changes), []
    if len(cats) > _FEW:
        listed = [change for change in listed if change.source or change.mark != CAT]
        sums.append(macros.line("cats_added", spans=_spans(cats)))
    if removed > _FEW:
        listed = [change for change in listed if change.target]
        sums.append(macros.line("marks_removed", count=removed))
    return [*(_change(macros, change) for change in listed), *sums] or [macros.line("only_resized")]


def _change(macros: Macros, change: Change) -> str:
    if not change.cause:
        return macros.line(change)
    because = macros.line(f"because_{macro_name(type(change.cause))}", change, change.cause)
    return f"{macros.line(change)} {because}"


def _grouped(things: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return list(groups.values())


def _spans(rows: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of three or more rows. Any other row is its own span."""
    spans = []
    for _, numbered in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        run = [row for _, row in numbered]
        spans += [(run[0], run[-1])] if len(run) >= 3 else [(row, row) for row in run]
    return spans
