"""Why a board is no good, with the cells that show it, and how to repair it."""

from collections.abc import Iterable, Iterator

from referee.game import Board, Cell, Danger, Position, form
from referee.judging.assessment import Assessment
from referee.replies import figures
from referee.replies.blocks import Block, Items
from referee.replies.macros import Macros
from referee.solving import results
from referee.solving.results import Repair

LISTED = 80
"""Enough for a fault in each row and each mark; only a board of noise has more."""


def assessed(macros: Macros, assessment: Assessment, danger: Danger) -> Iterator[Block]:
    if assessment.faults:
        yield from _faults(macros, assessment)
    elif assessment.obstacle:
        yield from obstructed(macros, assessment.obstacle, Position(assessment.board, danger))


def obstructed(macros: Macros, obstacle: results.Obstacle, position: Position) -> Iterator[Block]:
    yield from macros.say(obstacle)
    yield from macros.say("reason_legend")
    yield figures.sketch(position, set(_obstacle_cells(obstacle)))


def repair_offer(
    macros: Macros, repair: Repair, *, author: str | None, running: bool
) -> list[Block]:
    """The repair with its changes. `author` is who may accept it with `!ok`."""
    return [
        *macros.say("repair_intro", author=author),
        *_listed(macros, changes(macros, repair)),
        *macros.say("repair_caption", author=author, running=running),
        figures.repaired(repair),
    ]


def changes(macros: Macros, repair: Repair) -> list[str]:
    return [macros.line(change) for change in repair.changes] or [macros.line("only_resized")]


def marked_cells(assessment: Assessment) -> set[Cell]:
    """The cells that show its faults of form, or else why it cannot be won."""
    if assessment.obstacle:
        return set(_obstacle_cells(assessment.obstacle))
    return {cell for fault in assessment.faults for cell in _fault_cells(fault, assessment.board)}


def _faults(macros: Macros, assessment: Assessment) -> Iterator[Block]:
    layout = assessment.board
    yield from _listed(macros, [macros.line(fault) for fault in assessment.faults])
    marked = marked_cells(assessment)
    if marked and figures.can_be_sketched(layout):
        yield from macros.say("fault_legend")
        yield figures.sketch(Position(layout), marked, zones=False)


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
