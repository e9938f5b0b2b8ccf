"""Follows posts that nobody ruled on: a thread's history, or what came after a gap.

The players were their own referee then. What they went on from counts, whatever the rules say.
"""

from dataclasses import replace

from referee.commands import Command
from referee.game import Game, Outcome, Position, form
from referee.judging.adoption.reconstruction import layout_of
from referee.judging.adoption.unverified_steps import follow_board, follow_word
from referee.judging.assessment import assess
from referee.judging.commands import go_back
from referee.judging.judgement import CaughtUp, Hopeless, Joined, Judgement
from referee.judging.new_games import play_again
from referee.judging.rulings import Ignored, Lost, Moved, Refusal, Ruling, Started, Won
from referee.matching.context import PlayerPost, PostContext
from referee.matching.overlay import Overlay, overlay_of
from referee.matching.quotes import own_boards
from referee.matching.which_game import is_fresh, likeliest_game
from referee.matching.words import with_meant_words
from referee.reading.content import TypedBoard
from referee.solving import explain, last_winnable_step, solve
from referee.solving.results import Solution
from referee.threads.history import History
from referee.threads.state import DeadEndPolicy, Rules, ThreadState, UnverifiedSteps

_COMMANDS = {Command.BACK: go_back, Command.AGAIN: play_again}


def follow(thread: ThreadState, post: PlayerPost, history: History, rules: Rules) -> Judgement:
    """Like `judge`, but it refuses nothing and solves no step. Call `settle` after the last."""
    context = with_meant_words(PostContext(thread, post, history, rules))
    judgement = Judgement(thread)
    if thread.paused or Command.CHECK in context.content.commands:
        return judgement.ruling(Ignored(thread))
    if ruling := _follow_command(context):
        return judgement.ruling(ruling)
    boards = own_boards(context).boards
    if len(boards) > 1 and (game := thread.running_game):
        overlay = overlay_of(boards[-2], game.position)
        won = follow_board(overlay, game, context) if overlay else thread
        judgement = judgement if won.running_game else _noting(won, judgement)
    if boards:
        judgement = _follow_board(boards[-1], judgement, context.on(judgement.thread))
    elif context.content.words:
        judgement = _noting(follow_word(context), judgement)
    return judgement if judgement.rulings else judgement.ruling(Ignored(judgement.thread))


def settle(thread: ThreadState, rules: Rules) -> ThreadState:
    """Solves the followed position, so that `judge` can go on. An unclear one stays as it is."""
    if thread.unclear or not thread.unverified:
        return thread
    game = thread.running_game
    solution = solve(game.position) if game else Solution(None)
    return replace(thread, winnable=solution.winnable, route=solution.route, unverified=None)


def conclude(thread: ThreadState, rules: Rules, notice: Joined | CaughtUp) -> Judgement:
    """Settles the followed position and announces it. If it cannot be won, says why."""
    settled = settle(thread, rules)
    judgement, game = Judgement(settled, remarks=(notice,)), settled.running_game
    if not game or not thread.unverified or settled.unclear or settled.winnable is not False:
        return judgement
    if last_winnable_step(game.position) is not None:
        is_told = rules.dead_end is not DeadEndPolicy.IGNORE
        return judgement.saying(Hopeless(obstacle=explain(game.position))) if is_told else judgement
    assessment = assess(game.position.board, game.position.danger)
    offered = settled.offering(assessment.repair, game.author) if game.author else settled
    return Judgement(offered, remarks=(notice, Hopeless(assessment)))


def _follow_command(context: PostContext) -> Ruling | None:
    """Carries out `!back` or `!again`. Other commands bring boards that nobody has seen."""
    asked = [_COMMANDS[command] for command in context.content.commands if command in _COMMANDS]
    if not asked or context.thread.unclear:
        return None
    ruling = asked[0](context.on(settle(context.thread, context.rules)))
    if not ruling or isinstance(ruling, Refusal):
        return None
    return replace(
        ruling, thread=replace(ruling.thread, on_show=True, unverified=UnverifiedSteps())
    )


def _follow_board(typed: TypedBoard, judgement: Judgement, context: PostContext) -> Judgement:
    game, overlay = likeliest_game(typed, context.thread) or (None, None)
    if not game or not overlay or _begins_anew(typed, game, overlay, context.thread):
        if not (board := layout_of(typed)):
            return judgement
        game = Game(Position(board, context.rules.danger), author=context.post.author)
    elif game is context.thread.game:
        return _noting(follow_board(overlay, game, context), judgement)
    elif not _is_taken_up_again(game, overlay, context.thread):
        return judgement
    thread = context.thread.beginning(game, Solution(None), context.post.arrived)
    thread = replace(thread, on_show=True, unverified=UnverifiedSteps())
    judgement = judgement.ruling(Started(thread))
    if thread.game and (overlay := overlay_of(typed, thread.game.position)):
        return _noting(follow_board(overlay, thread.game, context.on(thread)), judgement)
    return judgement


def _begins_anew(typed: TypedBoard, game: Game, overlay: Overlay, thread: ThreadState) -> bool:
    """Whether a board much like a known one is a replay or a repair of it."""
    if not is_fresh(typed):
        return False
    if game is not thread.running_game:
        return not game.position.trail or overlay.reading.typed != set(game.position.trail)
    is_a_step = any(game.position.mouse.distance(cell) == 1 for cell in overlay.reading.new)
    return bool(overlay.faulty_rows) and not is_a_step and not form.faults(typed.board)


def _is_taken_up_again(game: Game, overlay: Overlay, thread: ThreadState) -> bool:
    """Whether the players took no notice of a new board, and went on with the game before."""
    unplayed = thread.unverified and thread.game and thread.game.moment.step <= 1
    return bool(unplayed and game.running and overlay.reading.new)


def _noting(thread: ThreadState, judgement: Judgement) -> Judgement:
    """With a ruling for the record, if the mouse has moved."""
    if not thread.game or thread.moment == judgement.thread.moment:
        return replace(judgement, thread=thread)
    if thread.game.running:
        return judgement.ruling(Moved(thread))
    return judgement.ruling(Won(thread) if thread.game.outcome is Outcome.WON else Lost(thread))
