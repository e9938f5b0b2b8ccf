"""Why a board is no good, with the cells that show it, and how to repair it."""

from collections.abc import Iterable, Iterator

from referee.game import Board, Cell, Danger, Position, form
from referee.judging.assessment import Assessment
from referee.replies import figures
from referee.replies.blocks import Block, Items
from referee.replies.macros import Wording
from referee.solving import obstacles
from referee.solving.results import Repair

LISTED = 80
"""Enough for a fault in each row and each mark; only a board of noise has more."""


def assessed(wording: Wording, assessment: Assessment, danger: Danger) -> Iterator[Block]:
    if assessment.faults:
        yield from _faults(wording, assessment)
    elif assessment.obstacle:
        yield from obstructed(wording, assessment.obstacle, Position(assessment.board, danger))


def obstructed(
    wording: Wording, obstacle: obstacles.Obstacle, position: Position
) -> Iterator[Block]:
    yield from wording.say(obstacle)
    yield from wording.say("reason_legend")
    yield figures.sketch(position, set(_obstacle_cells(obstacle)))


def repair_offer(
    wording: Wording, repair: Repair, *, author: str | None, running: bool
) -> list[Block]:
    """`author` is who may accept the repair with `!ok`."""
    return [
        *wording.say("repair_intro", author=author),
        *_listed(wording, changes(wording, repair)),
        *wording.say("repair_caption", author=author, running=running),
        figures.repaired(repair),
    ]


def changes(wording: Wording, repair: Repair) -> list[str]:
    return [wording.line(change) for change in repair.changes] or [wording.line("only_resized")]


def marked_cells(assessment: Assessment) -> set[Cell]:
    """The cells that show its faults of form, or else why it cannot be won."""
    if assessment.obstacle:
        return set(_obstacle_cells(assessment.obstacle))
    return {cell for fault in assessment.faults for cell in _fault_cells(fault, assessment.board)}


def _faults(wording: Wording, assessment: Assessment) -> Iterator[Block]:
    layout = assessment.board
    yield from _listed(wording, [wording.line(fault) for fault in assessment.faults])
    marked = marked_cells(assessment)
    if marked and figures.can_be_sketched(layout):
        yield from wording.say("fault_legend")
        yield figures.sketch(Position(layout), marked, zones=False)


def _listed(wording: Wording, lines: list[str]) -> Iterator[Block]:
    if len(lines) > LISTED:
        lines = [*lines[: LISTED - 1], wording.line("and_more", count=len(lines) - LISTED + 1)]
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


def _obstacle_cells(obstacle: obstacles.Obstacle) -> Iterable[Cell]:
    match obstacle:
        case obstacles.DeadlyStop(stop, cat):
            return [stop.cell, cat]
        case obstacles.WalledOff(leg, wall):
            return [leg.source.cell, leg.target.cell, *wall]
        case obstacles.SingleWayIn(stop, way):
            return [stop.cell, way]
        case obstacles.NarrowPassage(cells, _):
            return cells
        case obstacles.CrossingLegs(legs):
            return [stop.cell for leg in legs for stop in leg]
