"""What maintainers and moderators may do to a thread."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from referee.game import Cell, Game, Outcome, Position, form
from referee.judging.adoption.reconstruction import find_walk, layout_of, steps_in_common, walked_on
from referee.judging.judgement import Judgement
from referee.judging.rulings import Intervention, Moderated, StepDeleted
from referee.matching.overlay import Overlay
from referee.matching.which_game import likeliest_copy, typed_cells
from referee.reading.content import TypedBoard
from referee.solving import solve
from referee.solving.results import Solution
from referee.threads.state import Rules, ThreadState

Moderation = Callable[[ThreadState, datetime, Rules], Judgement]


class NotPossibleError(Exception):
    """The message is one English sentence that says why."""


def undo(thread: ThreadState, now: datetime, rules: Rules, steps: int = 1) -> Judgement:
    """Takes back the last steps, also one that ended the game."""
    game = thread.game
    if thread.unclear:
        raise NotPossibleError("The position is unclear, so set it instead.")
    if not game or not game.position.trail:
        raise NotPossibleError("There is no step to undo.")
    if not 0 < steps <= game.moment.step:
        raise NotPossibleError(f"The game has only {game.moment.step} steps.")
    game = game.back_to(game.moment.step - steps)
    undone = thread.at(game, _solution(game), now)
    return Judgement(undone).ruling(Moderated(undone, Intervention.UNDONE, steps=steps))


def undo_deleted(thread: ThreadState, now: datetime, rules: Rules) -> Judgement:
    """Takes back the last step, whose post is gone from the forum."""
    undone = undo(thread, now, rules).thread
    return Judgement(undone).ruling(StepDeleted(undone))


def end(thread: ThreadState, now: datetime, rules: Rules) -> Judgement:
    """Calls the game off, so that anybody may bring a board."""
    if not (game := thread.running_game):
        raise NotPossibleError("No game is running.")
    game = replace(game, outcome=Outcome.CALLED_OFF)
    return _done(thread.at(game, _solution(game), now), Intervention.ENDED)


def pause(thread: ThreadState, now: datetime, rules: Rules) -> Judgement:
    if thread.paused:
        raise NotPossibleError("The thread is paused already.")
    return _done(replace(thread, paused=True), Intervention.PAUSED)


def resume(thread: ThreadState, now: datetime, rules: Rules) -> Judgement:
    """Ends a pause. Waiting times begin again, unless the winner's time is over already."""
    if not thread.paused:
        raise NotPossibleError("The thread is not paused.")
    over = not thread.running_game and thread.moment in thread.reminded
    changed_at = thread.changed_at if over else now
    return _done(replace(thread, paused=False, changed_at=changed_at), Intervention.RESUMED)


def set_position(
    thread: ThreadState, typed: TypedBoard, mouse: Cell | None, now: datetime, rules: Rules
) -> Judgement:
    """Makes the board the record. `mouse` is needed where the trail could end in several cells."""
    copy = likeliest_copy(typed, thread)
    if copy and copy.game is thread.game and _keeps_layout(typed, copy.overlay):
        game = _retraced(copy.game, copy.reading.typed, mouse)
        return _done(thread.at(game, _solution(game), now), Intervention.POSITION_SET)
    if not (board := layout_of(typed)):
        raise NotPossibleError("The board needs one S and one Z, and no waypoint twice.")
    game = _retraced(Game(Position(board, rules.danger)), frozenset(typed_cells(typed)), mouse)
    return _done(thread.beginning(game, _solution(game), now), Intervention.POSITION_SET)


def _keeps_layout(typed: TypedBoard, overlay: Overlay) -> bool:
    """Whether the copy is the game's board with at most a slip, and no well-formed variation."""
    return not overlay.faulty_rows or (overlay.mendable and bool(form.faults(typed.board)))


def _retraced(game: Game, walked: frozenset[Cell], mouse: Cell | None) -> Game:
    """The game walked over these cells. Steps that follow the record keep their players."""
    board = game.position.board
    if mouse and mouse not in walked and mouse not in board.stops:
        raise NotPossibleError(f"Row {mouse.row}, column {mouse.column} is not on the trail.")
    wanted = (walked | {mouse} if mouse else walked).intersection(board)
    for step in dict.fromkeys((steps_in_common(game, wanted), 0)):
        base = game.back_to(step)
        cells = wanted - base.position.visited
        if not cells and mouse in (None, base.position.mouse):
            return walked_on(base, ())
        if walk := find_walk(base.position, cells, mouse):
            if not walk.certain:
                raise NotPossibleError("The trail can end in several cells, so name the mouse's.")
            return walked_on(base, walk.cells)
    goal = f" to row {mouse.row}, column {mouse.column}" if mouse else ""
    raise NotPossibleError(f"No walk from S{goal} passes every o once.")


def _solution(game: Game) -> Solution:
    return solve(game.position) if game.running else Solution(None)


def _done(thread: ThreadState, intervention: Intervention) -> Judgement:
    return Judgement(thread).ruling(Moderated(thread, intervention))
