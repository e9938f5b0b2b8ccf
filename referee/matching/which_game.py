"""Tells what a board in a post is: a copy of the running game, of a finished one, or new."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from referee.game import Cell, Game, Position, form
from referee.game.board import CAT, GOAL, START, STOPS, WALKED
from referee.matching.context import PostContext
from referee.matching.fingerprints import nearest_first
from referee.matching.overlay import Overlay, overlay_of
from referee.matching.readings import Reading, readings_of
from referee.reading.content import PostContent, TypedBoard
from referee.solving import solve
from referee.threads.state import ThreadState

_NARROWEST_WITHOUT_STOPS = 12


class BoardKind(Enum):
    RUNNING = auto()
    FINISHED = auto()
    NEW = auto()


class BoardCopy:
    """A typed board as a copy of one game's.

    Its readings are found when a rule first asks for them. For a garbled board of the largest size
    that takes 0.2 s, and a post may hold twelve, most of which no rule reads.
    """

    def __init__(self, game: Game, overlay: Overlay) -> None:
        self.game, self.overlay = game, overlay
        self._readings: tuple[Reading, ...] = ()

    @property
    def readings(self) -> tuple[Reading, ...]:
        self._readings = self._readings or readings_of(self.overlay)
        return self._readings

    @property
    def reading(self) -> Reading:
        """The most literal reading."""
        return self.readings[0]


@dataclass(frozen=True)
class ComparedBoard:
    typed: TypedBoard
    kind: BoardKind
    copy: BoardCopy | None
    """Of the game that the board is most like. A new board may be like one too, as a repair is."""


def compare_board(typed: TypedBoard, context: PostContext) -> ComparedBoard:
    """Finds the game that the board is most like, and whether the board goes on with that game."""
    copy = likeliest_copy(typed, context.thread)
    if not copy:
        kind = BoardKind.NEW
    elif copy.game is context.thread.running_game:
        kind = BoardKind.NEW if _replaces(typed, copy, context) else BoardKind.RUNNING
    else:
        kind = BoardKind.FINISHED if _continues(typed, copy, context) else BoardKind.NEW
    return ComparedBoard(typed, kind, copy)


def likeliest_copy(typed: TypedBoard, thread: ThreadState) -> BoardCopy | None:
    """The board as a copy of the game against which it has the fewest faulty rows, if of any."""
    copies = []
    for game in filter(None, (thread.game, *thread.past)):
        if copy := copy_of(typed, game):
            copies.append(copy)
            if not copy.overlay.faulty_rows:
                break
    return min(copies, key=lambda copy: len(copy.overlay.faulty_rows), default=None)


def copy_of(typed: TypedBoard, game: Game) -> BoardCopy | None:
    """The board as a copy of this game, or None if it is another board."""
    overlay = overlay_of(typed, game.position)
    return BoardCopy(game, overlay) if overlay else None


def _replaces(typed: TypedBoard, copy: BoardCopy, context: PostContext) -> bool:
    """Whether the board is a well-formed variation of a game that it may replace, and no slip.

    A step on it takes an abandoned game up again.
    """
    thread, post = context.thread, context.post
    if not post.may_replace(thread) or not copy.overlay.faulty_rows:
        return False
    if not is_fresh(typed) or form.faults(typed.board):
        return False
    if all(copy.game.position.mouse.distance(cell) != 1 for cell in copy.reading.new):
        return True
    is_unwanted = thread.takes_new_board or thread.may_be_swapped_by(post.accounts)
    return is_unwanted and bool(solve(Position(typed.board, context.rules.danger)).winnable)


def _continues(typed: TypedBoard, copy: BoardCopy, context: PostContext) -> bool:
    """Whether a board like a finished game's goes on with it, rather than begins anew."""
    cells, trail = set(typed_cells(typed)), copy.game.position.trail
    if not cells:
        return False
    if copy.overlay.faulty_rows:
        carries_trail = len(trail) > 1 and cells.issuperset(trail)
        variation = len(cells) <= 2 and not carries_trail and not form.faults(typed.board)
        return not is_fresh(typed) and not variation
    if context.thread.running_game or not is_fresh(typed) or cells == set(trail):
        return True
    answers = context.answers
    return bool(answers and answers.game == copy.game.number and answers.step < len(trail))


def shows_running_game(content: PostContent, thread: ThreadState) -> bool:
    """Whether one of the post's boards, quoted or not, is a copy of the running game's."""
    game = thread.running_game
    boards = nearest_first(content.boards)
    return bool(game and any(overlay_of(typed, game.position) for typed in boards))


def is_of_this_game(typed: TypedBoard, thread: ThreadState) -> bool:
    """Whether the grid is a known board or meant as a new one, and not a rota or another game."""
    games = filter(None, (thread.game, *thread.past))
    return looks_like_a_board(typed) or any(overlay_of(typed, game.position) for game in games)


def looks_like_a_board(typed: TypedBoard) -> bool:
    """Whether the grid has several stops once each, or is wide and has a cat in most rows."""
    counts = Counter("".join(row.marks for row in typed.rows))
    once, repeated = sum(counts[m] == 1 for m in STOPS), sum(counts[m] > 1 for m in STOPS)
    if (once >= 3 and once > repeated) or counts[START] == counts[GOAL] == 1:
        return True
    with_one_cat = sum(row.marks.count(CAT) == 1 for row in typed.rows)
    is_wide = typed.board.width >= _NARROWEST_WITHOUT_STOPS and len(typed.rows) > 2
    return is_wide and 2 * with_one_cat > len(typed.rows)


def is_a_stray_part(typed: TypedBoard, thread: ThreadState) -> bool:
    """Whether a grid that fits nowhere is meant as a few rows of the running game, with a step."""
    game = thread.running_game
    if not game or not typed_cells(typed) or any(row.marks.count(CAT) > 1 for row in typed.rows):
        return False
    is_numbered = typed.rows[0].number is not None and len(typed.rows) <= 3
    return is_numbered or abs(typed.board.width - game.position.board.width) <= 2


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
