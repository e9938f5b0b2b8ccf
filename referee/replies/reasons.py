"""Why a board is no good, with the cells that show it, and how to repair it."""

from collections.abc import Iterable, Iterator

from referee.game import Board, Cell, Position, form
from referee.judging.assessment import Assessment
from referee.replies import figures
from referee.replies.blocks import Alternatives, Block, Image, Items, Marking, prose
from referee.replies.board_lists import changes, problems
from referee.replies.macros import Macros
from referee.replies.pictures import Picture, can_be_drawn
from referee.replies.template_facts import Context, TemplateFacts
from referee.solving import results
from referee.solving.results import Repair

LISTED = 80
"""Only a board of noise has more, and only if its faults are worded one by one."""


def assessed(
    macros: Macros, assessment: Assessment, context: Context, begun: Position | None = None
) -> Iterator[Block]:
    """Its faults or its obstacle, with a picture. `begun` is the position if it is being played."""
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


def repair_in_words(macros: Macros, repair: Repair, author: str | None) -> list[Block]:
    """`author` is who may accept it with `!ok`."""
    return [*macros.say("repair_intro", author=author), *_listed(macros, changes(macros, repair))]


def repair_to_copy(macros: Macros, repair: Repair, facts: TemplateFacts) -> list[Block]:
    author = facts.author_of(repair)
    caption = macros.say("repair_caption", facts, author=author)
    blocks = [*caption, figures.repaired(repair)]
    if facts.running and author and facts.context.picture_url:
        # The picture shows it, and the running game's board is the one to copy.
        return [Alternatives(tuple(macros.say("accept_repair", author=author)), tuple(blocks))]
    return blocks


def marked_cells(assessment: Assessment) -> set[Cell]:
    """The cells that show its faults of form, or else why it cannot be won."""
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
