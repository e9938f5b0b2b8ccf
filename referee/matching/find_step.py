"""Finds the step that a post's board and its words mean."""

from dataclasses import replace

from referee.game import Cell, Game, illegal
from referee.game.board import FREE
from referee.matching.comparison import ComparedPost
from referee.matching.context import IntendedStep, PostContext, Trouble
from referee.matching.overlay import MAX_FAULTY_ROWS, Overlay
from referee.matching.readings import Reading
from referee.matching.red import bold_step, red_steps
from referee.matching.staleness import basis_of_word, had_time_to_see, stale_board
from referee.matching.which_game import BoardCopy, ComparedBoard, typed_cells
from referee.reading.content import TypedBoard, Word
from referee.reading.doubts import Doubt, certainty, gravest

_UNKNOWN_MARK = "?"


def find_step(board: ComparedBoard | None, game: Game, context: ComparedPost) -> IntendedStep:
    """Finds the step in a running game. `board` is the player's own board of this game."""
    if board and board.copy:
        intended = _step_on_board(board.copy, context)
        if intended.on_board and game.position.visited.issuperset(intended.cells):
            intended = _repeats_last_step(board.typed, game, context) or intended
    else:
        intended = basis_of_word(game, context)
    if intended.stale or intended.trouble or intended.on_finished_board:
        return intended
    intended = _with_words(intended, context.content.words, game.position.mouse)
    return intended.doubted(Doubt.DENIED if context.content.doubts_step else None)


def find_first_step(typed: TypedBoard, words: tuple[Word, ...], start: Cell) -> IntendedStep | None:
    """Finds the step on a new board. Red on a mark counts only if nothing else is red."""
    cells = typed_cells(typed)
    red = [Cell(n, column) for n, row in enumerate(typed.rows, 1) for column in row.red]
    if not cells and len(red) == 1 and start.distance(red[0]) == 1:
        cells = [cell for cell in red if typed.board[cell] != FREE]
    if not cells and not words:
        return None
    intended = _with_words(IntendedStep(tuple(cells), on_board=True), words, start)
    return replace(intended, doubt=Doubt.FIRST_STEP)


def _with_words(intended: IntendedStep, words: tuple[Word, ...], mouse: Cell) -> IntendedStep:
    """Adds the words to the step. One that agrees with the board is the same step, made surer."""
    if not words:
        return intended
    directions = tuple(word.direction for word in words)
    spoken = tuple(map(mouse.towards, directions))
    doubt = gravest(*(word.doubt for word in words))
    if intended.cells == spoken:
        surest = max(intended.doubt, doubt, key=certainty)
        return replace(intended, directions=directions, doubt=surest)
    cells, on_board = (*intended.cells, *spoken), bool(intended.cells)
    return replace(intended, cells=cells, directions=directions, on_board=on_board).doubted(doubt)


def _repeats_last_step(typed: TypedBoard, game: Game, context: ComparedPost) -> IntendedStep | None:
    """Returns a stale step if the board has nothing new since another player made the same step."""
    if not game.position.trail:
        return None
    before, mouse = game.position.walk[-2:]
    stale = IntendedStep(stale=True, seen_step=game.moment.step - 1)
    words = () if context.answers else context.content.words
    has_seen = None if context.answers else had_time_to_see(context)
    if typed.quote:
        return stale
    if words:
        is_the_same = any(before.towards(word.direction) == mouse for word in words)
        return stale if is_the_same and not has_seen else None
    if has_seen is False:
        return stale
    basis = basis_of_word(game, context)
    return basis if basis.stale else None


def _step_on_board(copy: BoardCopy, context: PostContext) -> IntendedStep:
    """The step on which all readings of the copy agree, or else the likeliest one."""
    game, overlay = copy.game, copy.overlay
    if not overlay.is_readable:
        return IntendedStep(trouble=Trouble.FAULTY_ROWS, faulty_rows=overlay.faulty_rows)
    steps: dict[IntendedStep, tuple[IntendedStep, Reading]] = {}
    for reading in copy.readings:
        may_hide_trail = not reading.new and any(_UNKNOWN_MARK in row.marks for row in reading.rows)
        stale = None if may_hide_trail else stale_board(reading, game, context)
        intended = stale or _read(reading, overlay, context)
        steps.setdefault(replace(intended, misled=False), (intended, reading))
    if len(steps) == 1:
        return next(iter(steps.values()))[0]
    return _choose(list(steps.values()), game, context)


def _read(reading: Reading, overlay: Overlay, context: PostContext) -> IntendedStep:
    """The step in one reading: its new `o`s and new red, else the due waypoint in bold."""
    cells = tuple(sorted(reading.new | red_steps(reading, context))) or _over_the_start(reading)
    doubt = Doubt.SOME_ROWS if overlay.missing_rows else None
    if not cells and (bold := bold_step(reading, context)) and not context.content.words:
        cells, doubt = (bold,), Doubt.NOT_RED
    slips = () if overlay.is_excerpt else overlay.faulty_rows
    faulty = tuple(sorted({*slips, *(cell.row for cell in reading.holes())}))
    if len(faulty) > MAX_FAULTY_ROWS:
        return IntendedStep(trouble=Trouble.FAULTY_ROWS, faulty_rows=faulty)
    if not cells and any(_UNKNOWN_MARK in row.marks for row in reading.rows):
        return IntendedStep(trouble=Trouble.GARBLED, faulty_rows=faulty)
    if not cells and not context.content.words and _lacks_a_row_near_the_mouse(reading):
        return IntendedStep(trouble=Trouble.FAULTY_ROWS, faulty_rows=overlay.faulty_rows)
    intended = IntendedStep(cells, on_board=True, faulty_rows=faulty, doubt=doubt)
    return (
        _allowing_for_faults(intended, reading, overlay) if len(cells) == 1 and faulty else intended
    )


def _allowing_for_faults(
    intended: IntendedStep, reading: Reading, overlay: Overlay
) -> IntendedStep:
    """The step with a doubt, or marked as misled, if the copy's faults may have caused it.

    the record       the copy has lost a cat, so its step looks safe: misled
    |S|o|_|_|x|      |S|o|o|_|x|
    |_|_|_|x|_|      |_|_|_|_|_|
    """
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
    blind = position.mouse in reading.holes()
    return replace(intended, doubt=Doubt.FAULTY_COPY) if may_be_swapped or blind else intended


def _lacks_a_row_near_the_mouse(reading: Reading) -> bool:
    """Whether a row is missing that may have held the step."""
    row = reading.position.mouse.row
    return None in reading.order[max(row - 2, 0) : row + 1]


def _over_the_start(reading: Reading) -> tuple[Cell, ...]:
    """The start, if an `o` is written over the `S` beside the mouse: a step back."""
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
    """Picks one step, where slips that shifted the `o`s allow several readings."""
    stale_ones = [a for a, _ in found if a.stale or a.on_finished_board]
    if stale_ones and context.answers != game.moment:
        return stale_ones[0]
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
