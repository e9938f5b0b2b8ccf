"""Tells what a board in a post is: a copy of the running game, of a finished one, or new."""

from collections import Counter
from enum import Enum, auto

from referee.game import Cell, Game, Position, form
from referee.game.board import CAT, GOAL, START, STOPS, WALKED
from referee.matching.context import PostContext
from referee.matching.fingerprints import nearest_first
from referee.matching.overlay import Overlay, overlay_of
from referee.reading.content import PostContent, TypedBoard
from referee.solving import solve
from referee.threads.state import ThreadState

_NARROWEST_WITHOUT_STOPS = 12


class BoardKind(Enum):
    RUNNING = auto()
    FINISHED = auto()
    NEW = auto()


def shows_running_game(content: PostContent, thread: ThreadState) -> bool:
    """Whether one of the post's boards, quoted or not, is a copy of the running game's."""
    game = thread.running_game
    boards = nearest_first(content.boards)
    return bool(game and any(overlay_of(typed, game.position) for typed in boards))


def is_of_this_game(typed: TypedBoard, thread: ThreadState) -> bool:
    """Whether the grid is a known board or meant as a new one, and not a rota or another game."""
    counts = Counter("".join(row.marks for row in typed.rows))
    once, repeated = sum(counts[m] == 1 for m in STOPS), sum(counts[m] > 1 for m in STOPS)
    if (once >= 3 and once > repeated) or counts[START] == counts[GOAL] == 1:
        return True
    with_one_cat = sum(row.marks.count(CAT) == 1 for row in typed.rows)
    is_wide = typed.board.width >= _NARROWEST_WITHOUT_STOPS and len(typed.rows) > 2
    return (is_wide and 2 * with_one_cat > len(typed.rows)) or bool(likeliest_game(typed, thread))


def likeliest_game(typed: TypedBoard, thread: ThreadState) -> tuple[Game, Overlay] | None:
    """The game that the copy is most like. A repair is much like the board that it replaced."""
    best: tuple[Game, Overlay] | None = None
    for game in (thread.game, *thread.past):
        overlay = overlay_of(typed, game.position) if game else None
        if game and overlay and (not best or len(overlay.faulty_rows) < len(best[1].faulty_rows)):
            best = game, overlay
            if not overlay.faulty_rows:
                break
    return best


def kind_of(typed: TypedBoard, context: PostContext) -> BoardKind:
    if not (found := likeliest_game(typed, context.thread)):
        return BoardKind.NEW
    game, overlay = found
    if game is context.thread.running_game:
        return BoardKind.NEW if replaces(typed, overlay, context) else BoardKind.RUNNING
    return BoardKind.FINISHED if _continues(typed, game, overlay, context) else BoardKind.NEW


def typed_cells(typed: TypedBoard) -> list[Cell]:
    """Where an `o` stands, taking the copy as it is."""
    return [
        Cell(number, column)
        for number, row in enumerate(typed.rows, 1)
        if WALKED in row.marks
        for column, mark in enumerate(row.marks, 1)
        if mark == WALKED
    ]


def is_fresh(typed: TypedBoard) -> bool:
    """Whether the board carries at most a first step."""
    cells, starts = typed_cells(typed), typed.board.find(START)
    return not cells or (len(cells) == 1 and any(cells[0].distance(s) == 1 for s in starts))


def replaces(typed: TypedBoard, overlay: Overlay, context: PostContext) -> bool:
    """Whether it is a well-formed variation of an unwinnable game's board, and so no slip."""
    if context.thread.winnable is not False or not overlay.faulty_rows:
        return False
    if not is_fresh(typed) or form.faults(typed.board):
        return False
    is_a_step = any(overlay.position.mouse.distance(cell) == 1 for cell in overlay.reading.new)
    return not is_a_step or bool(solve(Position(typed.board, context.rules.danger)).winnable)


def _continues(typed: TypedBoard, game: Game, overlay: Overlay, context: PostContext) -> bool:
    """Whether a board like a finished game's goes on with it, rather than begins anew."""
    cells, trail = set(typed_cells(typed)), game.position.trail
    if not cells:
        return False
    if overlay.faulty_rows:
        carries_trail = len(trail) > 1 and cells.issuperset(trail)
        variation = len(cells) <= 2 and not carries_trail and not form.faults(typed.board)
        return not is_fresh(typed) and not variation
    if context.thread.running_game or not is_fresh(typed) or cells == set(trail):
        return True
    answers = context.answers
    return bool(answers and answers.game == game.number and answers.step < len(trail))


def is_a_stray_part(typed: TypedBoard, thread: ThreadState) -> bool:
    """Whether it is meant as a few rows of the running game with a step, but fits nowhere."""
    game = thread.running_game
    if not game or not typed_cells(typed) or any(row.marks.count(CAT) > 1 for row in typed.rows):
        return False
    is_numbered = typed.rows[0].number is not None and len(typed.rows) <= 3
    return is_numbered or abs(typed.board.width - game.position.board.width) <= 2
