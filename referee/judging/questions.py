"""Asks back where a mail lacks evidence, and takes a plain yes as the answer to a question.

Anybody can forge `From` and guess a subject, so what a mail may do depends on what it proves.
"""

from dataclasses import replace

from referee.commands import Command, Trait
from referee.game import Board, Direction
from referee.judging.commands import board_of_command, offer_to_author
from referee.judging.judgement import DidYouMean, Judgement, Unproven, WantsOut
from referee.judging.play import refuse_new_game, would_lose
from referee.judging.rulings import BadBoard, Moved, NotWinner, Unconfirmed, UnconfirmedRound, Won
from referee.matching.comparison import ComparedPost, understood_as
from referee.matching.context import Evidence, PostContext
from referee.matching.staleness import basis_of_word
from referee.matching.which_game import BoardKind, ComparedBoard
from referee.reading.content import Row, TypedBoard, Word
from referee.threads.state import Request, ThreadState


def without_unproven(context: ComparedPost) -> tuple[ComparedPost, tuple[Unproven, ...]]:
    """Takes out the personal commands that the mail has no proof for, and returns them too."""
    post, content = context.post, context.content
    unproven = tuple(command for command in content.commands if _lacks_proof(command, context))
    if not post.proven:
        context = replace(context, post=replace(post, moderator=False, opened_round=False))
    if not unproven:
        return context, ()
    left = tuple(command for command in content.commands if command not in unproven)
    board = board_of_command(context) if Command.POSITION in unproven else None
    request = Request(
        commands=unproven,
        board=_with_trail(board),
        steps=content.steps,
        said=content.said,
        name=content.name,
    )
    content = replace(content, commands=left, boards=() if board else content.boards)
    return understood_as(context, content), (Unproven(request),)


def _with_trail(board: ComparedBoard | None) -> Board | None:
    return Board(tuple(row.marks for row in board.typed.rows)) if board else None


def _lacks_proof(command: Command, context: PostContext) -> bool:
    """Whether the command needs proof of its author, or of its round, that the post lacks."""
    post, game = context.post, context.thread.game
    if command.has(Trait.FOR_MODERATORS):
        is_one_step = command is Command.UNDO and context.content.steps in (None, 1)
        is_own_step = is_one_step and game and post.is_by(game.last_mover)
        may_use_it = post.moderator or (post.opened_round and command.has(Trait.FOR_THE_OPENER))
        return bool(may_use_it and game and not post.proven and not is_own_step)
    if command.has(Trait.PERSONAL | Trait.OF_A_GAME):
        has_round = post.evidence is not Evidence.NONE or game
        return bool(has_round) and (not post.proven or post.evidence < Evidence.BOARD)
    changes_nothing = post.on_list and command in (Command.STOP, Command.DAILY)
    return command.has(Trait.PERSONAL) and not post.proven and not changes_nothing


def needs_a_round(context: ComparedPost) -> bool:
    """Whether the mail shows no round, and holds what can only be done in one."""
    content = context.content
    if context.post.evidence is not Evidence.NONE:
        return False
    has_command = any(c.has(Trait.OF_A_GAME) and not c.is_harmless for c in content.commands)
    return bool(content.words or has_command or context.own)


def needs_more_than_a_subject(judgement: Judgement, context: PostContext) -> bool:
    """Whether the mail has only its subject, and does more than make a safe step or ask."""
    if context.post.evidence is not Evidence.SUBJECT:
        return False
    public = judgement.public()
    return (
        bool(public.remarks)
        or any(not isinstance(ruling, Moved | Won) for ruling in public.rulings)
        or any(isinstance(ruling, BadBoard | NotWinner) for ruling in judgement.rulings)
    )


def ask_for_the_round(context: ComparedPost) -> Judgement:
    """Changes nothing, and asks whether the post is meant for this thread."""
    content, own = context.content, context.own
    new = own if own and own.kind is BoardKind.NEW else None
    if Command.POSITION in content.commands:
        new = board_of_command(context)
    request = Request(
        direction=content.words[0].direction if len(content.words) == 1 else None,
        commands=tuple(command for command in content.commands if command.changes_the_game),
        difficulty=content.difficulty,
        size=content.size,
        board=_with_trail(new),
        steps=content.steps,
    )
    loses = bool(request.direction and would_lose(request.direction, context))
    return Judgement(context.thread).ruling(UnconfirmedRound(context.thread, request, loses))


def did_you_mean(judgement: Judgement, context: ComparedPost) -> DidYouMean:
    """Suggests the nearest word. A direction is judged from where the post leaves the mouse."""
    nearest = context.content.did_you_mean or ""
    match context.content.suggested:
        case Direction() as direction:
            game = context.thread.running_game
            loses = would_lose(direction, context.on(judgement.thread))
            has_moved_on = bool(game and basis_of_word(game, context).stale)
            return DidYouMean(nearest, Request(direction), loses, has_moved_on)
        case Command() as command if not command.has(Trait.TAKES_TEXT):
            return DidYouMean(nearest, Request(commands=(command,)))
    return DidYouMean(nearest)


# The answer


def with_yes(context: ComparedPost) -> ComparedPost:
    """Puts in place of a plain yes what it agrees to: a repair, or what the referee has asked."""
    content = context.content
    is_marked_yes = content.commands == (Command.OK,) and not offer_to_author(context)
    if context.own or not (is_marked_yes or (content.agrees and not content.commands)):
        return context
    if _may_accept_repair(context):
        return understood_as(context, replace(content, commands=(Command.OK,)))
    request = _asked_request(context)
    if not request or any(word.direction is not request.direction for word in content.words):
        return context
    content = replace(
        content,
        words=(Word(request.direction),) if request.direction else (),
        boards=(TypedBoard(tuple(map(Row, request.board.rows))),) if request.board else (),
        commands=request.commands,
        difficulty=request.difficulty,
        size=request.size,
        steps=request.steps,
        did_you_mean=None,
        doubts_step=False,
    )
    return replace(understood_as(context, content), knows_position=True)


def _may_accept_repair(context: PostContext) -> bool:
    offer = offer_to_author(context)
    if not offer or offer.has_posted_since or refuse_new_game(context):
        return False
    return not (context.content.words and context.thread.running_game)


def _asked_request(context: PostContext) -> Request | None:
    """What the author was asked. A yes to a post of another position is about something else."""
    if context.answers not in (None, context.thread.moment):
        return None
    questions = context.thread.questions
    return next((each.request for each in questions if each.author == context.post.author), None)


def after_post(judgement: Judgement, context: PostContext) -> ThreadState:
    """The state in which the author's next post answers this judgement, and no earlier one."""
    thread = judgement.thread.after_post_by(offer_to_author(context))
    return thread.asking(context.post.author, _request_in(judgement))


def _request_in(judgement: Judgement) -> Request | None:
    """What a yes to this judgement would ask for."""
    match judgement.rulings[-1], judgement.thread.game:
        case Unconfirmed(cell=cell), game if game:
            return Request(game.position.mouse.direction_to(cell))
        case UnconfirmedRound(request=request), _ if request != Request():
            return request
    for remark in judgement.remarks:
        match remark:
            case DidYouMean(request=suggested):
                return suggested
            case WantsOut():
                return Request(commands=(Command.STOP,))
    return None
