"""What the referee says to a post that speaks to it without a step or a known command."""

from collections.abc import Iterator

from referee.commands import Command
from referee.judging.judgement import (
    Answer,
    DidYouMean,
    EditIgnored,
    Judgement,
    Remark,
    ShortHelp,
    Welcome,
)
from referee.judging.rulings import Refusal, Step
from referee.matching.context import PostContext
from referee.matching.edits import edited_step
from referee.matching.quotes import own_boards


def help_for(context: PostContext, judgement: Judgement) -> Iterator[Remark]:
    """The remarks that the post needs besides those that it has got."""
    content, post, thread = context.content, context.post, judgement.thread
    is_new = not thread.game and not thread.offers
    is_first_mail = is_new and post.by_mail and not context.answered
    may_be_unrelated = is_first_mail and not content.names_game and not content.addresses_referee
    is_unclear = content.did_you_mean or (
        content.did_you_mean is not None and not (may_be_unrelated and "\n" in content.chat)
    )
    asks = content.asks_how and not may_be_unrelated
    if step := _edit_built_on(context, judgement):
        yield EditIgnored(step)
    if is_unclear:
        yield DidYouMean(content.did_you_mean or "")
    elif judgement.remarks or judgement.rulings:
        yield from [ShortHelp()] if asks and not judgement.remarks else []
    elif asks or content.addresses_referee:
        yield Welcome() if is_new else ShortHelp()
    elif is_first_mail and content.names_game and not post.reply_to:
        yield Welcome()
    elif post.invited:
        yield Answer(Command.BOARD)


def _edit_built_on(context: PostContext, judgement: Judgement) -> int | None:
    rulings = judgement.rulings
    if context.post.by_mail or not any(isinstance(ruling, Step | Refusal) for ruling in rulings):
        return None
    if boards := own_boards(context).boards:
        return edited_step(boards[-1], context) if isinstance(rulings[-1], Refusal) else None
    return edited_step(None, context) if context.content.words else None
