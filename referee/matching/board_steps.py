"""Finds the step on a copy of the running game's board."""

from dataclasses import replace

from referee.game import Cell, Game, illegal
from referee.matching.context import PostContext
from referee.matching.intended_step import Doubt, IntendedStep, Trouble
from referee.matching.overlay import MAX_FAULTY_ROWS, Overlay, Reading
from referee.matching.red import red_steps
from referee.matching.staleness import outdated

UNKNOWN_MARK = "?"


def step_on_board(overlay: Overlay, game: Game, context: PostContext) -> IntendedStep:
    if not overlay.mendable:
        return IntendedStep(trouble=Trouble.FAULTY_ROWS, faulty_rows=overlay.faulty_rows)
    steps: dict[IntendedStep, tuple[IntendedStep, Reading]] = {}
    for reading in overlay.readings:
        intended = outdated(reading, game, context) or _read(reading, overlay, context)
        steps.setdefault(replace(intended, misled=False), (intended, reading))
    if len(steps) == 1:
        return next(iter(steps.values()))[0]
    return _choose(list(steps.values()), game, context)


def _read(reading: Reading, overlay: Overlay, context: PostContext) -> IntendedStep:
    cells = tuple(sorted(reading.new | red_steps(reading, context))) or _over_the_start(reading)
    faulty = tuple(sorted({*overlay.faulty_rows, *(cell.row for cell in reading.holes)}))
    if len(faulty) > MAX_FAULTY_ROWS:
        return IntendedStep(trouble=Trouble.FAULTY_ROWS, faulty_rows=faulty)
    if not cells and any(UNKNOWN_MARK in row.marks for row in reading.rows):
        return IntendedStep(trouble=Trouble.GARBLED, faulty_rows=faulty)
    if not cells and not context.content.words and _lacks_a_row_near_the_mouse(reading):
        return IntendedStep(trouble=Trouble.FAULTY_ROWS, faulty_rows=faulty)
    intended = IntendedStep(cells, on_board=True, faulty_rows=faulty)
    return (
        _allowing_for_faults(intended, reading, overlay) if len(cells) == 1 and faulty else intended
    )


def _allowing_for_faults(
    intended: IntendedStep, reading: Reading, overlay: Overlay
) -> IntendedStep:
    (cell,), position = intended.cells, reading.position
    if overlay.faulty_rows and _looks_fine(cell, reading):
        # In a shifted row, the writer went by the column that the mouse stands in.
        typed = reading.as_typed(cell)
        meant = Cell(cell.row, typed.column) if typed else cell
        if meant.column == position.mouse.column and meant in position.safe_steps():
            return replace(intended, cells=(meant,), doubt=Doubt.FAULTY_COPY)
        return replace(intended, misled=True)
    # One cell lost and one added would swap left and right, and leave the row its length.
    sideways = cell.row == position.mouse.row
    may_be_swapped = (
        sideways and cell.row in intended.faulty_rows and cell.row not in reading.shifted
    )
    blind = position.mouse in reading.holes
    return replace(intended, doubt=Doubt.FAULTY_COPY) if may_be_swapped or blind else intended


def _lacks_a_row_near_the_mouse(reading: Reading) -> bool:
    """Then the step may have been lost with it."""
    row = reading.position.mouse.row
    return None in reading.order[max(row - 2, 0) : row + 1]


def _over_the_start(reading: Reading) -> tuple[Cell, ...]:
    """An `o` written over the `S` beside the mouse is a step back."""
    start = reading.position.walk[0]
    beside = reading.position.mouse.distance(start) == 1
    return (start,) if beside and start in reading.typed else ()


def _looks_fine(cell: Cell, reading: Reading) -> bool:
    """Whether a step is deadly or illegal, and the copy does not show why."""
    position = reading.position
    match position.objection(cell):
        case illegal.NotAdjacent():
            step, mouse = reading.as_typed(cell), reading.as_typed(position.mouse)
            return bool(step and mouse and step.distance(mouse) == 1)
        case illegal.WaypointOrder() | illegal.GoalTooEarly():
            elsewhere = set(reading.typed_marks(position.board[cell])) - {reading.as_typed(cell)}
            return bool(elsewhere) or cell.row in reading.shifted
        case None:
            return cell in position.deadly and not reading.shows_danger_at(cell)
    return False


def _choose(
    found: list[tuple[IntendedStep, Reading]], game: Game, context: PostContext
) -> IntendedStep:
    """Among the readings of a copy whose slips shifted its `o`s."""
    outdated_ones = [a for a, _ in found if a.stale or a.on_finished_board]
    if outdated_ones and context.answers != game.moment:
        return outdated_ones[0]
    safe_steps = [(cell,) for cell in game.position.safe_steps()]
    safe = [(intended, reading) for intended, reading in found if intended.cells in safe_steps]
    if red := [pair for pair in found if pair[0].cells and pair[1].red.issuperset(pair[0].cells)]:
        safe = [pair for pair in safe if pair in red]
        found = red
    intended = (safe or found)[0][0]
    if len({intended.cells for intended, _ in safe}) > 1:
        return IntendedStep(trouble=Trouble.AMBIGUOUS, faulty_rows=intended.faulty_rows)
    return (
        replace(intended, doubt=Doubt.FAULTY_COPY) if _rivals(intended, found, game) else intended
    )


def _rivals(intended: IntendedStep, found: list[tuple[IntendedStep, Reading]], game: Game) -> bool:
    """Whether another reading gives another step that the rules allow."""
    others = {other.cells for other, _ in found if len(other.cells) == 1} - {intended.cells}
    return any(not game.position.objection(cell) for (cell,) in others)
