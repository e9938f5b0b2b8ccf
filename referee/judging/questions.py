"""The referee's questions to a player, and the plain yes that answers one."""

from dataclasses import replace

from referee.commands import Command
from referee.judging.judgement import Judgement
from referee.judging.new_games import refuse_new_game
from referee.judging.rulings import Unconfirmed, UnconfirmedRound
from referee.matching.context import PostContext
from referee.matching.quotes import own_boards
from referee.reading.content import Row, TypedBoard, Word
from referee.threads.state import Request, ThreadState


def with_yes(context: PostContext) -> PostContext:
    """Puts in place of a plain yes what it agrees to: a repair, or what the referee has asked."""
    content = context.content
    if not content.agrees or content.commands or own_boards(context).boards:
        return context
    if _may_accept_repair(context):
        return context.holding(replace(content, commands=(Command.OK,)))
    if content.words or not (request := _asked_request(context)):
        return context
    content = replace(
        content,
        words=(Word(request.direction),) if request.direction else (),
        boards=(TypedBoard(tuple(map(Row, request.board.rows))),) if request.board else (),
        commands=request.commands,
        difficulty=request.difficulty,
        size=request.size,
    )
    return replace(context.holding(content), knows_position=True)


def after_post(judgement: Judgement, context: PostContext) -> ThreadState:
    """The state in which the author's next post answers this judgement, and no earlier one."""
    thread = judgement.thread.after_post_by(context.offer)
    return thread.asking(context.post.author, _request_in(judgement))


def _may_accept_repair(context: PostContext) -> bool:
    offer = context.offer
    if not offer or offer.has_posted_since or refuse_new_game(context):
        return False
    return not (context.content.words and context.thread.running_game)


def _asked_request(context: PostContext) -> Request | None:
    """What the author was asked. A yes to a post of another position is about something else."""
    if context.answers not in (None, context.thread.moment):
        return None
    questions = context.thread.questions
    return next((each.request for each in questions if each.author == context.post.author), None)


def _request_in(judgement: Judgement) -> Request | None:
    match judgement.rulings[-1], judgement.thread.game:
        case Unconfirmed(cell=cell), game if game:
            return Request(game.position.mouse.direction_to(cell))
        case UnconfirmedRound(request=request), _ if request != Request():
            return request
    return None
