"""Why a board is no good, with the cells that show it, and how to repair it."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from referee.game import Board, Cell, Position, form
from referee.game.board import CAT, WAYPOINTS
from referee.judging.assessment import Assessment
from referee.judging.play import with_steps_kept
from referee.names import safe_text
from referee.replies.blocks import (
    Alternatives,
    Block,
    Image,
    Items,
    Marking,
    prose,
    repair_figure,
)
from referee.replies.macros import Macros, macro_name
from referee.replies.pictures import Picture, can_be_drawn
from referee.replies.template_facts import Context, TemplateFacts
from referee.solving import results
from referee.solving.results import Change, Repair

LISTED = 80
"""Only a board of noise has more, and only if its faults are worded one by one."""

_FEW = 3
"""More than so many of a kind are summed up in one sentence."""
_LONGEST_MARK = 12

T = TypeVar("T")


def assessed(
    macros: Macros, assessment: Assessment, context: Context, begun: Position | None = None
) -> Iterator[Block]:
    """Words and pictures a board's faults or obstacle. `begun` is its position, if it is played."""
    layout, marked = assessment.board, marked_cells(assessment)
    if assessment.faults:
        yield from _listed(macros, problems(macros, assessment.faults))
    elif assessment.obstacle:
        yield from macros.say(assessment.obstacle)
    if marked and can_be_drawn(layout):
        position = begun or Position(layout, context.rules.danger)
        # The repair of a misshapen board may shift whole rows.
        suggested = assessment.repair.changes if assessment.repair and not assessment.faults else ()
        legend = macros.fill("fault_legend" if assessment.faults else "reason_legend")
        legend += f" {macros.fill('repair_legend')}" if suggested else ""
        picture = Picture.of(position, marked, suggested, with_mouse=begun is not None)
        yield Marking(position, frozenset(marked))
        yield from pictured(macros, picture, context, legend)


def obstructed(
    macros: Macros, obstacle: results.Obstacle, position: Position, context: Context
) -> Iterator[Block]:
    marked = frozenset(_obstacle_cells(obstacle))
    yield from macros.say(obstacle)
    yield Marking(position, marked)
    yield from pictured(macros, Picture.of(position, marked), context, macros.fill("reason_legend"))


def pictured(
    macros: Macros, picture: Picture, context: Context, legend: str = "", link: str | None = None
) -> Iterator[Block]:
    if context.picture_url:
        url, description = context.picture_url(picture), macros.line("picture_description")
        yield Alternatives((*prose(legend), Image(picture, url, description, link)))


def repair_in_words(macros: Macros, repair: Repair, facts: TemplateFacts) -> list[Block]:
    """Words the repair's changes. Beside a running game it is an aside, and gives no causes."""
    if facts.running:
        repair = replace(repair, changes=tuple(replace(c, cause=None) for c in repair.changes))
    intro = macros.say("repair_intro", author=None if facts.running else facts.author_of(repair))
    return [*intro, *_listed(macros, changes(macros, repair))]


def repair_to_copy(macros: Macros, repair: Repair, facts: TemplateFacts) -> list[Block]:
    author = facts.author_of(repair)
    kept = [*macros.say("keeps_steps")] if author and with_steps_kept(facts.thread, repair) else []
    blocks = [*macros.say("repair_caption", facts, author=author), repair_figure(repair), *kept]
    if facts.running and author and facts.context.picture_url:
        # The picture shows it, and the running game's board is the one to copy.
        return [Alternatives((*macros.say("accept_repair", author=author), *kept), tuple(blocks))]
    return blocks


def marked_cells(assessment: Assessment) -> set[Cell]:
    """The cells that show the board's faults of form, or else why it cannot be won."""
    if assessment.obstacle:
        return set(_obstacle_cells(assessment.obstacle))
    return {cell for fault in assessment.faults for cell in _fault_cells(fault, assessment.board)}


def _listed(macros: Macros, lines: list[str]) -> Iterator[Block]:
    if len(lines) > LISTED:
        lines = [*lines[: LISTED - 1], macros.line("and_more", count=len(lines) - LISTED + 1)]
    if lines:
        yield Items(tuple(lines))


def _fault_cells(fault: form.Fault, layout: Board) -> Iterable[Cell]:
    match fault:
        case form.UnevenRow(row, length, expected):
            return [Cell(row, column) for column in range(min(length, expected + 1), length + 1)]
        case form.WrongCatCount(row, cats):
            return cats or [cell for cell in layout if cell.row == row]
        case form.RepeatedMark(_, cells):
            return cells
        case form.UnknownMark(cell):
            return [cell]
        case form.TooLarge() | form.MissingMark():
            return []


def _obstacle_cells(obstacle: results.Obstacle) -> Iterable[Cell]:
    match obstacle:
        case results.DeadlyStop(stop, cat):
            return [stop.cell, cat]
        case results.WalledOff(leg, wall):
            return [leg.source.cell, leg.target.cell, *wall]
        case results.SingleWayIn(stop, way):
            return [stop.cell, way]
        case results.NarrowPassage(cells, _):
            return cells
        case results.CrossingLegs(legs):
            return [stop.cell for leg in legs for stop in leg]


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
