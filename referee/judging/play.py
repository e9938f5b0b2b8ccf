"""Rules on a post's step or new board. The reasons to refuse are tried in the rules' order."""

from dataclasses import replace
from datetime import datetime

from referee.game import Direction, Game, Outcome, Position
from referee.judging import rulings
from referee.judging.assessment import assess
from referee.judging.rulings import BoardSource, Lost, Moved, Refusal, Ruling, Started, Won
from referee.matching.comparison import ComparedPost, running_board_above
from referee.matching.context import Evidence, IntendedStep, PostContext, Trouble
from referee.matching.edits import edited_step
from referee.matching.find_step import find_first_step, find_step
from referee.matching.fingerprints import nearest_first
from referee.matching.which_game import BoardKind, ComparedBoard, is_a_stray_part, is_fresh
from referee.reading.content import TypedBoard, Word
from referee.reading.doubts import Certainty, Doubt, certainty
from referee.solving import last_winnable_step, solve
from referee.solving.explaining import why_lost
from referee.solving.generating import shape_of
from referee.solving.results import Repair, Size, Solution
from referee.threads.state import DeadEndPolicy, ThreadState

_LISTED_CELLS = 8
_FEWEST_KEPT_STEPS = 2


def rule_on_play(context: ComparedPost) -> list[Ruling]:
    """Rules on the post's step or board. Returns no ruling if the post holds neither."""
    own, content, game = context.own, context.content, context.thread.running_game
    if own and (won := _win_before_next_board(own, context)):
        return [won, *_rule_on_new_board(own.typed, (), context.on(won.thread))]
    if own and own.kind is BoardKind.NEW:
        return _rule_on_new_board(own.typed, content.words, context)
    if own or content.words:
        if not game or (own and own.kind is BoardKind.FINISHED):
            return [rulings.NoGame(context.thread)]
        return [rule_on_step(_intended_step(own, game, context), game, context)]
    if trouble := _trouble(context):
        return [rulings.UnreadableBoard(context.thread, trouble)]
    if context.doubtful and not content.chat and not content.has_chat and not content.commands:
        return _ask_if_meant(context.doubtful, context)
    return []


def _intended_step(board: ComparedBoard | None, game: Game, context: ComparedPost) -> IntendedStep:
    """The post's step. A word right after an edited post may step from what the edit shows."""
    intended = find_step(board, game, context)
    if not board and not context.knows_position and edited_step(None, context):
        return intended.doubted(Doubt.UNSEEN)
    return intended


def _win_before_next_board(own: ComparedBoard, context: ComparedPost) -> Won | None:
    """The winning step of a post whose last board is already the next game's."""
    game = context.thread.running_game
    if not game or game.position.mouse.distance(game.position.board.stops[-1]) != 1:
        return None
    if own.kind is not BoardKind.NEW and not (context.above and is_fresh(own.typed)):
        return None
    board = running_board_above(context)
    if not board and not context.content.words:
        return None
    ruling = rule_on_step(_intended_step(board, game, context), game, context)
    return ruling if isinstance(ruling, Won) else None


def _trouble(context: PostContext) -> Trouble | None:
    """Why a post that seems to be meant as a board has none that can be read."""
    content, thread = context.content, context.thread
    if content.too_large:
        return Trouble.TOO_LARGE
    if content.has_garbled_board:
        return Trouble.GARBLED
    unquoted = (typed for typed in nearest_first(content.boards) if not typed.quote)
    if any(is_a_stray_part(typed, thread) for typed in unquoted):
        return Trouble.GARBLED
    if not content.has_picture or content.commands:
        return None
    answers_a_board = thread.running_game or (context.answered and context.answered.boards)
    if content.presents_board:
        return Trouble.PICTURE if answers_a_board or thread.game or thread.offers else None
    return Trouble.PICTURE if answers_a_board and not content.has_chat else None


def _ask_if_meant(board: ComparedBoard, context: ComparedPost) -> list[Ruling]:
    """Asks back about a quoted board that may be the player's, if its step is legal now."""
    game = context.thread.running_game
    if not game or board.kind is not BoardKind.RUNNING:
        return []
    intended = find_step(board, game, context).doubted(Doubt.QUOTED_BOARD)
    ruling = rule_on_step(intended, game, context)
    return [ruling] if isinstance(ruling, rulings.Unconfirmed) else []


# A step


def rule_on_step(intended: IntendedStep, game: Game, context: PostContext) -> Ruling:
    """Refuses the step, asks back about it, or makes it."""
    if refusal := _refuse_step(intended, game, context):
        return refusal
    if context.post.evidence is Evidence.SUBJECT:
        intended = intended.doubted(Doubt.SUBJECT_ONLY)
    (cell,), thread = intended.cells, context.thread
    after = game.step(context.post.author, cell)
    if intended.doubt:
        # Only a certain step can lose, and a possible one never counts.
        loses = _loses(after, context)
        if loses or certainty(intended.doubt) is Certainty.POSSIBLE:
            return rulings.Unconfirmed(thread, intended.doubt, cell, loses)

    solution, policy = _solve(after, thread), context.rules.dead_end
    spoils = _spoils(after, solution, thread)
    if spoils and policy is DeadEndPolicy.REFUSE:
        return rulings.DeadEnd(thread, cell, why_lost(after.position))
    dead_end = spoils and after.running and policy is not DeadEndPolicy.IGNORE
    obstacle = why_lost(after.position) if dead_end else None
    if dead_end and policy is DeadEndPolicy.END:
        after = replace(after, outcome=Outcome.DEAD_END)

    moved = replace(thread.at(after, solution, context.post.arrived), on_show=intended.on_board)
    if after.running:
        return Moved(moved, intended.faulty_rows, spoiled=dead_end, obstacle=obstacle)
    if after.outcome is Outcome.WON:
        until = moved.winner_until(context.rules) if context.rules.winner_days else None
        return Won(replace(moved, offers=()), intended.faulty_rows, until)
    last_chance = game.moment.step if thread.winnable else last_winnable_step(game.position)
    return Lost(moved, intended.faulty_rows, last_chance, obstacle)


def _refuse_step(intended: IntendedStep, game: Game, context: PostContext) -> Refusal | None:
    """The first reason why this is not one legal step of a player whose turn it is."""
    thread, cells, directions = context.thread, intended.cells, intended.directions
    if intended.on_finished_board:
        return rulings.NoGame(thread)
    if intended.trouble:
        return rulings.UnreadableBoard(thread, intended.trouble, intended.faulty_rows)
    if intended.stale:
        return rulings.StaleBoard(thread, intended.seen_step)
    if not cells:
        return rulings.NoMove(thread)
    if len(cells) > 1:
        on_board = cells[: len(cells) - len(directions)]
        return rulings.SeveralMoves(thread, on_board[:_LISTED_CELLS], directions)
    if context.post.is_by(game.last_mover):
        return rulings.OutOfTurn(thread)
    if intended.misled:
        return rulings.BoardAltered(thread, cells[0], intended.faulty_rows)
    if objection := game.position.objection(cells[0]):
        return rulings.Illegal(thread, objection)
    return None


def would_lose(direction: Direction, context: PostContext) -> bool:
    """Whether the step is legal in the running game, and loses it."""
    game = context.thread.running_game
    if not game or game.position.objection(game.position.mouse.towards(direction)):
        return False
    return _loses(game.step(context.post.author, direction), context)


def _loses(after: Game, context: PostContext) -> bool:
    """Whether the step that leads to `after` loses the game, under the thread's rules."""
    thread, policy = context.thread, context.rules.dead_end
    is_strict = policy in (DeadEndPolicy.END, DeadEndPolicy.REFUSE)
    if is_strict and _spoils(after, _solve(after, thread), thread):
        return policy is DeadEndPolicy.END
    return after.is_lost


def _solve(after: Game, before: ThreadState) -> Solution:
    """Whether the game can be won after the step."""
    if before.winnable is False or not after.running:
        return Solution(after.outcome is Outcome.WON)
    return solve(after.position, before.route)


def _spoils(after: Game, solution: Solution, before: ThreadState) -> bool:
    """Whether the step is safe, and makes the game unwinnable."""
    is_safe = after.outcome is not Outcome.CAUGHT
    return is_safe and before.winnable is not False and solution.winnable is False


# A new game


def _rule_on_new_board(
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
        return [rulings.BadBoard(context.thread.offering(assessment.repair, author), assessment)]

    game = Game(Position(typed.board, context.rules.danger), author=author)
    solution = Solution(assessment.winnable, assessment.route)
    thread = context.thread.beginning(game, solution, context.post.arrived)
    thread = replace(thread.offering(assessment.repair, author), on_show=True)
    if not context.thread.game and (typed.board.height, typed.board.width) == shape_of(Size.SMALL):
        thread = replace(thread, size=Size.SMALL)  # Opening with such a board asks for the size.
    started = Started(thread, unwinnable=None if assessment.winnable else assessment)
    if not first_step or not thread.game:
        return [started]
    return [started, rule_on_step(first_step, thread.game, context.on(thread))]


def refuse_new_game(context: PostContext) -> Refusal | None:
    """Why no game may begin now, whatever its board is like."""
    thread, post = context.thread, context.post
    if not post.may_replace(thread):
        return rulings.GameRunning(thread)
    until, winner = thread.winner_until(context.rules), thread.game and thread.game.last_mover
    if until and winner and post.arrived < until and not post.is_by(winner):
        return rulings.NotWinner(thread, winner, until)
    return None


def rule_on_first_word(context: PostContext) -> list[Ruling]:
    """Rules on a word beside the command that started the game, as its first step."""
    game, words = context.thread.game, context.content.words
    if not game or not (step := find_first_step(TypedBoard(()), words, game.position.mouse)):
        return []
    return [rule_on_step(step, game, context)]


def start(thread: ThreadState, game: Game, source: BoardSource, now: datetime) -> Started:
    """Begins a game on a board that the referee holds, rather than on one in a post."""
    return Started(thread.beginning(game, solve(game.position), now), source)


def with_steps_kept(thread: ThreadState, repair: Repair) -> Game | None:
    """The running game on its repaired board, if it has two steps and can be won after them."""
    game = thread.running_game
    if not game or game.moment.step < _FEWEST_KEPT_STEPS:
        return None
    changed = {cell for each in repair.changes for cell in (each.source, each.target)}
    differing = {cell for cell, _ in game.position.board.marks.items() ^ repair.board.marks.items()}
    kept = game.moved_to(repair.board) if differing <= changed else None
    return kept if kept and solve(kept.position).winnable else None
