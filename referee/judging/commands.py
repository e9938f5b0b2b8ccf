"""What each command does. None means that it does not apply now."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import timedelta
from math import ceil

from referee.commands import Command, Phase
from referee.game import Game
from referee.judging import moderation, new_games
from referee.judging.assessment import assess
from referee.judging.judgement import (
    Answer,
    Checked,
    Judgement,
    NotNow,
    RefereePassed,
    TooEarly,
    WinnerPassed,
)
from referee.judging.rulings import Rewound, Ruling, StoodIn, TakenBack
from referee.matching.context import PostContext
from referee.matching.quotes import own_boards, quoted_boards
from referee.matching.which_game import is_fresh, likeliest_game
from referee.solving import last_winnable_step, solve
from referee.solving.results import Solution
from referee.threads.state import ThreadState

Action = Callable[[PostContext], Ruling | Judgement | None]


def check(context: PostContext) -> Checked | NotNow:
    """Judges the post's board as a new one. The route is kept secret: it may be played yet."""
    boards = own_boards(context).boards[-1:] or quoted_boards(context)
    if not boards:
        return NotNow(Command.CHECK)
    board = boards[0].board
    found = None if is_fresh(boards[0]) else likeliest_game(boards[0], context.thread)
    if found and not found[1].faulty_rows:
        board = found[0].position.board  # The trail may cover its waypoints.
    assessment = assess(board, context.rules.danger, typed=boards[0].unknown)
    return Checked(replace(assessment, route=None))


def leave_dead_end(context: PostContext) -> Ruling | None:
    game = context.thread.running_game
    if not game or context.thread.winnable is not False:
        return None
    if (step := last_winnable_step(game.position)) is None:
        return None
    return Rewound(_back_to(step, game, context), steps=game.moment.step - step)


def take_back(context: PostContext) -> Ruling | None:
    """Takes back the author's own step, also one that lost the game.

    It does not apply to a post about a trail that is gone already.
    """
    game, seen = context.thread.game, context.answers
    if not game or not (game.running or game.is_lost):
        return None
    if not context.post.is_by(game.last_mover):
        return None
    if seen and seen.game and not game.has_passed(seen):
        return None
    return TakenBack(_back_to(game.moment.step - 1, game, context), was_lost=game.is_lost)


def go_back(context: PostContext) -> Ruling | None:
    return leave_dead_end(context) or take_back(context)


def _back_to(step: int, game: Game, context: PostContext) -> ThreadState:
    game = game.back_to(step)
    return context.thread.at(game, solve(game.position), context.post.arrived)


def _undo(context: PostContext) -> Ruling | None:
    if context.post.moderator:
        return _moderate(moderation.undo, context)
    return None if context.thread.paused or context.thread.unclear else take_back(context)


def _end(context: PostContext) -> Ruling | None:
    return _moderate(moderation.end, context) if context.post.moderator else None


def _moderate(intervene: moderation.Moderation, context: PostContext) -> Ruling | None:
    try:
        return intervene(context.thread, context.post.arrived, context.rules).rulings[0]
    except moderation.NotPossibleError:
        return None


def _give_up_next_board(context: PostContext) -> Judgement | None:
    thread, post = context.thread, context.post
    until = thread.winner_until(context.rules)
    if not thread.game or not until or post.arrived >= until:
        return None
    if not post.is_by(thread.game.last_mover):
        return None
    return Judgement(replace(thread, winner_passed=True), remarks=(WinnerPassed(),))


def _stand_in(context: PostContext) -> Ruling | Judgement | None:
    """Makes the next step of a winning route for a player who has waited long enough."""
    thread, post, game = context.thread, context.post, context.thread.running_game
    if not game or not post.is_by(game.last_mover) or not thread.changed_at:
        return None
    if not (route := solve(game.position, thread.route).route):
        return None
    waited = max((post.arrived - thread.changed_at) / timedelta(hours=1), 0)
    if (hours_left := context.rules.stand_in_hours - waited) > 0:
        return Judgement(thread, remarks=(TooEarly(ceil(hours_left)),))
    if route[-1] in game.position.safe_steps():
        freed = replace(thread, game=replace(game, turn_is_free=True))
        return Judgement(freed, remarks=(RefereePassed(),))
    after = game.step(None, route[len(game.position.walk)])
    return StoodIn(thread.at(after, Solution(True, route), post.arrived))


_ACTIONS: Mapping[Command, Action] = {
    Command.UNDO: _undo,
    Command.END: _end,
    Command.BACK: go_back,
    Command.OK: new_games.accept_repair,
    Command.NEW: new_games.make_board,
    Command.AGAIN: new_games.play_again,
    Command.PASS: _give_up_next_board,
    Command.REFEREE: _stand_in,
}


def answer(command: Command, context: PostContext) -> Answer | NotNow:
    """The remark for a command that is a question."""
    lacks_text = command is Command.SAY and not context.content.said
    return NotNow(command) if lacks_text else Answer(command)


def carry_out(judgement: Judgement, context: PostContext, *phases: Phase) -> Judgement:
    """With the ruling of the post's first command that applies, among those of these phases."""
    asked = asked_for(context, *phases)
    for command in asked:
        match _ACTIONS[command](context.on(judgement.thread)):
            case Ruling() as ruling:
                return judgement.ruling(ruling)
            case Judgement(thread, remarks=remarks):
                return replace(judgement, thread=thread).saying(*remarks)
    return judgement.saying(*map(NotNow, asked))


def asked_for(context: PostContext, *phases: Phase) -> list[Command]:
    commands = dict.fromkeys(context.content.commands)
    return [command for command in commands if command.phase in phases]
