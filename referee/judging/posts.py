"""Rules on a post: on its commands and on its step or new board, in their order."""

from collections.abc import Iterator
from dataclasses import replace

from referee.commands import Command, Phase, Trait
from referee.judging import questions
from referee.judging.commands import answer, asked_for, carry_out, moderate
from referee.judging.judgement import (
    Answer,
    EditIgnored,
    Judgement,
    ModeratorsHelp,
    NotRead,
    OnHold,
    OnList,
    Remark,
    ShortHelp,
    WantsOut,
    Welcome,
)
from referee.judging.play import rule_on_first_word, rule_on_play
from referee.judging.rulings import Answered, Ignored, Refusal, Started, Step, TakenBack
from referee.matching.comparison import ComparedPost, compare, compare_anew, with_meant_words
from referee.matching.context import PlayerPost, PostContext, context_of
from referee.matching.edits import edited_step
from referee.matching.red import red_steps
from referee.matching.which_game import BoardKind
from referee.threads.history import History
from referee.threads.state import Rules, ThreadState


def judge(thread: ThreadState, post: PlayerPost, history: History, rules: Rules) -> Judgement:
    """Gives at least one ruling, and the thread's state afterwards."""
    context = compare(context_of(thread, post, history, rules))
    context = with_meant_words(context)
    context = questions.with_yes(context)
    context, unproven = questions.without_unproven(context)

    to_answer = asked_for(context, Phase.QUESTION)
    if asked_for(context, Phase.INSTEAD):
        judgement = carry_out(Judgement(thread), context, Phase.INSTEAD)
    elif questions.needs_a_round(context):
        judgement = questions.ask_for_the_round(context)
        to_answer = [command for command in to_answer if not command.has(Trait.TAKES_TEXT)]
    else:
        judgement = _rule_after_moderation(moderate(Judgement(thread), context), context)
    if questions.needs_more_than_a_subject(judgement, context):
        judgement = questions.ask_for_the_round(context)

    answers = dict.fromkeys(answer(command, judgement.thread, context) for command in to_answer)
    judgement = judgement.saying(*answers, *unproven)
    judgement = judgement.saying(*_help_for(context, judgement))
    if not judgement.rulings:
        judgement = judgement.ruling((Answered if judgement.remarks else Ignored)(judgement.thread))
    return replace(judgement, thread=questions.after_post(judgement, context))


def _rule_after_moderation(judgement: Judgement, context: ComparedPost) -> Judgement:
    if Command.POSITION in context.content.commands:  # Its board is no step.
        return judgement
    if judgement.thread.paused or judgement.thread.unclear:
        return _rule_while_paused(judgement, context)
    if context.content.commands:
        return carry_out(_rule_with_commands(judgement, context), context, Phase.LAST)
    return judgement.ruling(*rule_on_play(context))


def _rule_with_commands(judgement: Judgement, context: ComparedPost) -> Judgement:
    """Rules first on taking steps back, then on the step or board, then on a new game.

        !zurück, !rechts    the step is made from the position that `!zurück` leads to
        !rechts, !neu       while a game runs, the step is its own, and may win it
        !neu, !rechts       with no game to go on with, the step is the new game's first

    Beside such a command, a board without a step only shows what the command is about.
    """
    idle = _holds_no_step(context)
    if not judgement.rulings:
        judgement = carry_out(judgement, context, Phase.BEFORE_THE_STEP)
    context = compare_anew(context, judgement.thread)
    if any(isinstance(ruling, TakenBack) for ruling in judgement.rulings):
        context = replace(context, knows_position=True)
    if context.own and context.own.kind is BoardKind.NEW:
        return judgement.ruling(*rule_on_play(context))
    if not idle and not context.post.may_replace(context.thread):
        played = judgement.ruling(*rule_on_play(context))
        return carry_out(played, replace(context, knows_position=True), Phase.NEW_GAME)
    judgement = carry_out(judgement, context, Phase.NEW_GAME)
    match judgement.rulings[-1:]:
        case (Started(),):
            return judgement.ruling(*rule_on_first_word(context.on(judgement.thread)))
        case (_,) if idle:
            return judgement
    return judgement.ruling(*rule_on_play(context))


def _holds_no_step(context: ComparedPost) -> bool:
    """Whether the post has no word, and at most a known board with nothing new on it."""
    if context.content.words:
        return False
    if not context.own:
        return True
    copy = context.own.copy
    return bool(copy and not copy.reading.new and not red_steps(copy.reading, context))


def _rule_while_paused(judgement: Judgement, context: ComparedPost) -> Judgement:
    """Tells a post with any play in it that it is on hold."""
    acts = asked_for(context, Phase.BEFORE_THE_STEP, Phase.NEW_GAME, Phase.LAST)
    if acts or context.own or context.content.words or context.content.has_garbled_board:
        return judgement.saying(OnHold())
    return judgement


def _help_for(context: ComparedPost, judgement: Judgement) -> Iterator[Remark]:
    """The further remarks for a post that is unclear, or that speaks to the referee."""
    content, post = context.content, context.post
    is_new = not judgement.thread.game and not judgement.thread.offers
    is_first_mail = is_new and post.by_mail and not context.answered and not post.to_referee_alone
    may_be_unrelated = is_first_mail and not content.names_game and not content.addresses_referee
    asks_how = content.asks_how and not may_be_unrelated
    if step := _edit_built_on(context, judgement):
        yield EditIgnored(step)
    if post.moderator and Command.HELP in content.commands:
        yield ModeratorsHelp()
    if _has_unclear_command(context, may_be_unrelated=may_be_unrelated):
        yield questions.did_you_mean(judgement, context)
    elif judgement.remarks or judgement.rulings:
        if asks_how and not judgement.remarks:
            yield ShortHelp()
    elif remark := _answer_to_own_mail(context):
        yield remark
    elif asks_how or content.addresses_referee or (post.to_referee_alone and content.asks):
        yield Welcome() if is_new and not post.to_referee_alone else ShortHelp()
    elif is_first_mail and content.names_game and not post.reply_to:
        yield Welcome()


def _has_unclear_command(context: PostContext, *, may_be_unrelated: bool) -> bool:
    """Whether a command is unknown, or may not be meant. In a forum a bare "stop" is chat."""
    content = context.content
    if isinstance(content.suggested, Command) and content.suggested.has(Trait.BY_MAIL):
        return context.post.by_mail or content.has_marked_word
    if content.did_you_mean == "":  # It is like no command, as the `!important` of a style sheet.
        return not (may_be_unrelated and "\n" in content.chat)
    return bool(content.did_you_mean)


def _answer_to_own_mail(context: PostContext) -> Remark | None:
    """The answer to a mail that wants out, wants in, or cannot be read."""
    content, post = context.content, context.post
    is_for_referee = post.to_referee_alone or (post.by_mail and content.addresses_referee)
    if is_for_referee and content.wants_no_mail and not content.asks_how:
        return OnList() if post.on_list else WantsOut()
    if post.is_joining:
        return Answer(Command.BOARD)
    return NotRead() if post.to_referee_alone and content.has_unread_content else None


def _edit_built_on(context: ComparedPost, judgement: Judgement) -> int | None:
    """The step whose edited post may have misled the writer."""
    rulings = judgement.rulings
    if context.post.by_mail or not any(isinstance(ruling, Step | Refusal) for ruling in rulings):
        return None
    if context.own:
        return edited_step(context.own, context) if isinstance(rulings[-1], Refusal) else None
    return edited_step(None, context) if context.content.words else None
