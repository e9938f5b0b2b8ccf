"""Rules on a post: its commands, and its step or new board."""

from dataclasses import replace

from referee.judging import commands
from referee.judging.commands import Phase, carry_out
from referee.judging.judgement import Answer, Judgement, OnHold
from referee.judging.new_games import rule_on_first_word, rule_on_new_board
from referee.judging.rulings import (
    Answered,
    Ignored,
    NoGame,
    Ruling,
    Started,
    TakenBack,
    Unconfirmed,
    UnreadableBoard,
    Won,
)
from referee.judging.steps import rule_on_step
from referee.matching.context import PlayerPost, PostContext
from referee.matching.find_step import find_step
from referee.matching.fingerprints import KEPT_PHRASES
from referee.matching.intended_step import Doubt, Trouble
from referee.matching.quotes import own_boards, typed_into_quote
from referee.matching.red import red_steps
from referee.matching.which_game import BoardKind, is_fresh, kind_of, likeliest_game
from referee.reading.content import Command, TypedBoard, Word
from referee.threads.history import History
from referee.threads.state import Rules, ThreadState


def judge(thread: ThreadState, post: PlayerPost, history: History, rules: Rules) -> Judgement:
    """Gives at least one ruling, and the thread's state afterwards."""
    context = PostContext(thread, post, history, rules)
    asked = dict.fromkeys(context.content.commands)
    if Command.CHECK in asked:
        judgement = Judgement(thread, remarks=(commands.check(context),))
    elif thread.paused or thread.unclear:
        judgement = _while_paused(context)
    else:
        judgement = carry_out(_rule_on_post(context), context, Phase.LAST)
    judgement = judgement.saying(*(Answer(c) for c in asked if c in commands.QUESTIONS))
    if judgement.rulings:
        return judgement
    return judgement.ruling((Answered if judgement.remarks else Ignored)(judgement.thread))


def _rule_on_post(context: PostContext) -> Judgement:
    """Rules first on taking steps back, then on the step or board, then on a new game.

    Beside such a command, a board without a step only shows what the command is about.
    """
    if not context.content.commands:
        return Judgement(context.thread).ruling(*_rule_on_play(context))
    idle = _holds_no_step(context)
    judgement = carry_out(
        Judgement(context.thread), context, Phase.MODERATION, Phase.BEFORE_THE_STEP
    )
    took_back = any(isinstance(ruling, TakenBack) for ruling in judgement.rulings)
    context = replace(context, thread=judgement.thread, took_back=took_back)
    if _brings_new_board(context):
        return judgement.ruling(*_rule_on_play(context))
    if not idle and not context.thread.takes_new_board:
        return carry_out(judgement.ruling(*_rule_on_play(context)), context, Phase.NEW_GAME)
    judgement = carry_out(judgement, context, Phase.NEW_GAME)
    match judgement.rulings[-1:]:
        case (Started(),):
            return judgement.ruling(*rule_on_first_word(context.on(judgement.thread)))
        case (_,) if idle:
            return judgement
    return judgement.ruling(*_rule_on_play(context))


def _while_paused(context: PostContext) -> Judgement:
    """While the thread is paused, only moderators change anything."""
    judgement = carry_out(Judgement(context.thread), context, Phase.MODERATION)
    acts = commands.asked_for(context, Phase.BEFORE_THE_STEP, Phase.NEW_GAME, Phase.LAST)
    if (
        acts
        or context.content.words
        or context.content.has_garbled_board
        or own_boards(context).boards
    ):
        return judgement.saying(OnHold())
    return judgement


def _rule_on_play(context: PostContext) -> list[Ruling]:
    """Rules on the post's step or board. Empty if it holds neither."""
    own, content = own_boards(context), context.content
    if own.boards:
        return _rule_on_boards(own.boards, context)
    if content.words:
        return [_rule_on_step(None, context)]
    if trouble := _trouble(context):
        return [UnreadableBoard(context.thread, trouble)]
    if words := _typed_below_the_quote(context):
        post = replace(context.post, content=replace(content, words=words))
        return [_rule_on_step(None, replace(context, post=post))]
    if own.doubtful and not content.has_chat and not content.commands:
        return _ask_if_meant(own.doubtful, context)
    return []


def _brings_new_board(context: PostContext) -> bool:
    return any(
        kind_of(typed, context) is BoardKind.NEW for typed in own_boards(context).boards[-1:]
    )


def _holds_no_step(context: PostContext) -> bool:
    """Whether the post has no word, and at most a known board with nothing new on it."""
    found = [likeliest_game(typed, context.thread) for typed in own_boards(context).boards[-1:]]
    return not context.content.words and all(
        known and not known[1].reading.new and not red_steps(known[1].reading, context)
        for known in found
    )


def _rule_on_boards(boards: tuple[TypedBoard, ...], context: PostContext) -> list[Ruling]:
    *earlier, last = boards
    kind = kind_of(last, context)
    if (kind is BoardKind.NEW or (earlier and is_fresh(last))) and (
        won := _win_before(earlier, context)
    ):
        return [won, *rule_on_new_board(last, (), context.on(won.thread))]
    if kind is BoardKind.NEW:
        return rule_on_new_board(last, context.content.words, context)
    return [_rule_on_step(last, context) if kind is BoardKind.RUNNING else NoGame(context.thread)]


def _win_before(earlier: list[TypedBoard], context: PostContext) -> Won | None:
    """The winning step on an earlier board of the post that brings the next board."""
    game = context.thread.running_game
    if not game or game.position.mouse.distance(game.position.board.stops[-1]) != 1:
        return None
    boards = [*typed_into_quote(context).boards, *earlier]
    typed = next((c for c in reversed(boards) if kind_of(c, context) is BoardKind.RUNNING), None)
    ruling = _rule_on_step(typed, context) if typed or context.content.words else None
    return ruling if isinstance(ruling, Won) else None


def _rule_on_step(typed: TypedBoard | None, context: PostContext) -> Ruling:
    if not (game := context.thread.running_game):
        return NoGame(context.thread)
    return rule_on_step(find_step(typed, game, context), game, context)


def _trouble(context: PostContext) -> Trouble | None:
    content = context.content
    if content.too_large:
        return Trouble.TOO_LARGE
    if content.has_garbled_board:
        return Trouble.GARBLED
    only_picture = content.has_picture and not content.has_chat and not content.commands
    answers_a_board = context.thread.running_game or (context.answered and context.answered.boards)
    return Trouble.PICTURE if only_picture and answers_a_board else None


def _typed_below_the_quote(context: PostContext) -> tuple[Word, ...]:
    """Words at the end of a mail's quote that the answered post is known not to have had."""
    postscript, answered = context.content.postscript, context.answered
    if not postscript or not answered or not context.post.by_mail:
        return ()
    known = len(answered.phrases) < KEPT_PHRASES
    return postscript.words if known and postscript.phrases.isdisjoint(answered.phrases) else ()


def _ask_if_meant(typed: TypedBoard, context: PostContext) -> list[Ruling]:
    """Asks back about a quoted board that may be the player's, if its step is legal now."""
    game = context.thread.running_game
    if not game or kind_of(typed, context) is not BoardKind.RUNNING:
        return []
    intended = replace(find_step(typed, game, context), doubt=Doubt.QUOTED_BOARD)
    ruling = rule_on_step(intended, game, context)
    return [ruling] if isinstance(ruling, Unconfirmed) else []
