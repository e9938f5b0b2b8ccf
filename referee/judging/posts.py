"""Rules on a post: its commands, and its step or new board."""

from dataclasses import replace

from referee.commands import Command, Phase
from referee.judging import answers, commands, evidence, questions
from referee.judging.commands import carry_out
from referee.judging.judgement import Judgement, OnHold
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
from referee.matching.edits import edited_step
from referee.matching.find_step import find_step
from referee.matching.fingerprints import nearest_first
from referee.matching.intended_step import Trouble
from referee.matching.quotes import own_boards, typed_into_quote
from referee.matching.red import red_steps
from referee.matching.which_game import (
    BoardKind,
    is_a_stray_part,
    is_fresh,
    kind_of,
    likeliest_game,
)
from referee.matching.words import with_meant_words
from referee.reading.content import TypedBoard
from referee.reading.doubts import Doubt
from referee.threads.history import History
from referee.threads.state import Rules, ThreadState


def judge(thread: ThreadState, post: PlayerPost, history: History, rules: Rules) -> Judgement:
    """Gives at least one ruling, and the thread's state afterwards."""
    context = questions.with_yes(with_meant_words(PostContext(thread, post, history, rules)))
    context, unproven = evidence.without_unproven(context)
    asked = dict.fromkeys(context.content.commands)
    if Command.CHECK in asked:
        judgement = Judgement(thread, remarks=(commands.check(context),))
    elif evidence.needs_a_round(context):
        judgement = evidence.asking_back(context)
        asked.pop(Command.SAY, None)
    elif thread.paused or thread.unclear:
        judgement = _while_paused(context)
    else:
        judgement = carry_out(_rule_on_post(context), context, Phase.LAST)
    if evidence.needs_more_than_a_subject(judgement, context):
        judgement = evidence.asking_back(context)
    answered = (commands.answer(each, context) for each in asked if each.phase is Phase.QUESTION)
    judgement = judgement.saying(*answered, *unproven)
    judgement = judgement.saying(*answers.help_for(context, judgement))
    if not judgement.rulings:
        judgement = judgement.ruling((Answered if judgement.remarks else Ignored)(judgement.thread))
    return replace(judgement, thread=questions.after_post(judgement, context))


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
    context = context.on(judgement.thread)
    context = replace(context, knows_position=context.knows_position or took_back)
    if _brings_new_board(context):
        return judgement.ruling(*_rule_on_play(context))
    if not idle and not context.thread.takes_new_board:
        played = judgement.ruling(*_rule_on_play(context))
        return carry_out(played, replace(context, knows_position=True), Phase.NEW_GAME)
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
    if own.doubtful and not content.chat and not content.has_chat and not content.commands:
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
    intended = find_step(typed, game, context)
    if not typed and not context.knows_position and edited_step(None, context):
        intended = intended.doubted(Doubt.UNSEEN)
    return rule_on_step(intended, game, context)


def _trouble(context: PostContext) -> Trouble | None:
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


def _ask_if_meant(typed: TypedBoard, context: PostContext) -> list[Ruling]:
    """Asks back about a quoted board that may be the player's, if its step is legal now."""
    game = context.thread.running_game
    if not game or kind_of(typed, context) is not BoardKind.RUNNING:
        return []
    intended = find_step(typed, game, context).doubted(Doubt.QUOTED_BOARD)
    ruling = rule_on_step(intended, game, context)
    return [ruling] if isinstance(ruling, Unconfirmed) else []
