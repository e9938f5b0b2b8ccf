"""The ways in which a game begins: a posted board, `!ok`, `!new` and `!again`."""

from dataclasses import replace
from datetime import datetime

from referee.game import Board, Game, Outcome, Player, Position
from referee.judging.assessment import assess
from referee.judging.rulings import (
    BadBoard,
    BoardSource,
    GameRunning,
    NotWinner,
    Refusal,
    Ruling,
    StaleCommand,
    Started,
)
from referee.judging.steps import rule_on_step
from referee.matching.context import PostContext
from referee.matching.find_step import find_first_step
from referee.matching.staleness import basis_of_word
from referee.reading.content import TypedBoard, Word
from referee.solving import Size, new_board, solve
from referee.solving.results import Difficulty, Solution
from referee.threads.state import Rules, ThreadState


def rule_on_new_board(
    typed: TypedBoard, words: tuple[Word, ...], context: PostContext
) -> list[Ruling]:
    """Rules on the board, and then on its first step if it has one."""
    if refusal := refuse_new_game(context):
        return [refusal]
    author = context.post.author
    assessment = assess(typed.board, context.rules.danger, typed=typed.unknown)
    first_step = None if assessment.faults else find_first_step(typed, words, typed.board.stops[0])
    is_very_first = not context.thread.game and not context.thread.offers
    begun_already = first_step and is_very_first and assessment.winnable is False
    if not assessment.winnable and not begun_already:
        return [BadBoard(context.thread.offering(assessment.repair, author), assessment)]

    game = Game(Position(typed.board, context.rules.danger), author=author)
    solution = Solution(assessment.winnable, assessment.route)
    thread = context.thread.beginning(game, solution, context.post.arrived)
    thread = replace(thread.offering(assessment.repair, author), on_show=True)
    started = Started(thread, unwinnable=None if assessment.winnable else assessment)
    if not first_step or not thread.game:
        return [started]
    return [started, rule_on_step(first_step, thread.game, context.on(thread))]


def refuse_new_game(context: PostContext) -> Refusal | None:
    """Why no game may begin now, whatever its board is like."""
    thread, post = context.thread, context.post
    if not thread.takes_new_board:
        return GameRunning(thread)
    until, winner = thread.winner_until(context.rules), thread.game and thread.game.last_mover
    if until and winner and post.arrived < until and not post.is_by(winner):
        return NotWinner(thread, winner, until)
    return None


def _refuse_command(context: PostContext) -> Refusal | None:
    """Why no command may begin a game now. An old mail's button must not replace today's game."""
    game = context.thread.running_game
    if (refusal := refuse_new_game(context)) or not game:
        return refusal
    is_own_position = context.post.is_by(game.last_mover) and not context.answers
    is_stale = not is_own_position and basis_of_word(game, context).stale
    return StaleCommand(context.thread) if is_stale else None


def rule_on_first_word(context: PostContext) -> list[Ruling]:
    """Rules on a word beside the command that started the game, as its first step."""
    game = context.thread.game
    step = (
        find_first_step(TypedBoard(()), context.content.words, game.position.mouse)
        if game
        else None
    )
    return [rule_on_step(step, game, context)] if game and step else []


def accept_repair(context: PostContext) -> Ruling | None:
    offer = context.offer
    if not offer or refuse_new_game(context):
        return None
    return _refuse_command(context) or _start_for(
        context, offer.repair.board, context.post.author, BoardSource.REPAIR
    )


def make_board(context: PostContext) -> Ruling:
    if refusal := _refuse_command(context):
        return refusal
    difficulty = Difficulty(context.content.difficulty or Difficulty.NORMAL)
    size = Size(context.content.size or Size.NORMAL)
    board = new_board(context.post.post_id, difficulty, context.rules.danger, size)
    return _start_for(context, board, None, BoardSource.ASKED_FOR)


def play_again(context: PostContext) -> Ruling | None:
    game = context.thread.game
    if not game or game.outcome is Outcome.WON:
        return None
    if refusal := _refuse_command(context):
        return refusal
    started = _start_for(context, game.position.board, game.author, BoardSource.REPLAYED)
    return started if started.thread.winnable else None


def start(
    thread: ThreadState,
    board: Board,
    author: Player | None,
    source: BoardSource,
    now: datetime,
    rules: Rules,
) -> Started:
    position = Position(board, rules.danger)
    return Started(thread.beginning(Game(position, author=author), solve(position), now), source)


def _start_for(
    context: PostContext, board: Board, author: Player | None, source: BoardSource
) -> Started:
    return start(context.thread, board, author, source, context.post.arrived, context.rules)
