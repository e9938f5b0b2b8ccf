"""What a mail may do, given what it proves. Anybody can forge `From` and guess a subject."""

from dataclasses import replace

from referee.commands import Command, Trait
from referee.game import Board
from referee.judging.judgement import Judgement, Unproven
from referee.judging.rulings import BadBoard, Moved, NotWinner, UnconfirmedRound, Won
from referee.judging.steps import would_lose
from referee.matching.context import Evidence, PostContext
from referee.matching.quotes import own_boards
from referee.matching.which_game import BoardKind, kind_of
from referee.threads.state import Request


def without_unproven(context: PostContext) -> tuple[PostContext, tuple[Unproven, ...]]:
    """Takes out the personal commands that the mail has no proof for, and returns them too."""
    post, content = context.post, context.content
    unproven = tuple(command for command in content.commands if _lacks_proof(command, context))
    if not unproven and post.proven:
        return context, ()
    left = tuple(command for command in content.commands if command not in unproven)
    post = replace(
        post, content=replace(content, commands=left), moderator=post.moderator and post.proven
    )
    said = content.said if Command.SAY in unproven else ""
    return replace(context, post=post), (Unproven(unproven, said),) if unproven else ()


def needs_a_round(context: PostContext) -> bool:
    """Whether the mail shows no round, and holds what can only be done in one."""
    content = context.content
    if context.post.evidence is not Evidence.NONE:
        return False
    has_command = any(c.has(Trait.OF_A_GAME) and not c.is_harmless for c in content.commands)
    return bool(content.words or has_command or own_boards(context).boards)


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


def asking_back(context: PostContext) -> Judgement:
    """Changes nothing, and asks whether the post is meant for this thread."""
    content = context.content
    new = [t for t in own_boards(context).boards[-1:] if kind_of(t, context) is BoardKind.NEW]
    request = Request(
        direction=content.words[0].direction if len(content.words) == 1 else None,
        commands=tuple(command for command in content.commands if command.changes_the_game),
        difficulty=content.difficulty,
        size=content.size,
        board=Board(tuple(row.marks for row in new[0].rows)) if new else None,
    )
    loses = bool(request.direction and would_lose(request.direction, context))
    return Judgement(context.thread).ruling(UnconfirmedRound(context.thread, request, loses))


def _lacks_proof(command: Command, context: PostContext) -> bool:
    """Whether the command needs proof of its author, or of its round, that the post lacks."""
    post, game = context.post, context.thread.game
    if command.has(Trait.FOR_MODERATORS):
        is_own_step = command is Command.UNDO and game and post.is_by(game.last_mover)
        return bool(post.moderator and game and not post.proven and not is_own_step)
    if command.has(Trait.PERSONAL | Trait.OF_A_GAME):
        has_round = post.evidence is not Evidence.NONE or game
        return bool(has_round) and (not post.proven or post.evidence < Evidence.BOARD)
    return command.has(Trait.PERSONAL) and not post.proven
