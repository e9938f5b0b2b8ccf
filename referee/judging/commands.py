"""What each command does. `referee.commands` has the table that says when, and who may.

An action returns a ruling, or a judgement with remarks, or None if the command does not apply now.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from math import ceil

from referee.commands import Command, Phase
from referee.game import Board, Cell, Game, Outcome, Position
from referee.judging import moderation
from referee.judging.assessment import assess
from referee.judging.judgement import (
    Answer,
    Checked,
    Judgement,
    NotNow,
    OnList,
    RefereePassed,
    Remark,
    TooEarly,
    WinnerPassed,
)
from referee.judging.play import refuse_new_game, start, with_steps_kept
from referee.judging.rulings import (
    BoardSource,
    Intervention,
    Moderated,
    Refusal,
    Rewound,
    Ruling,
    StaleCommand,
    Started,
    StoodIn,
    TakenBack,
)
from referee.matching.comparison import ComparedPost, compare_anew, understood_as
from referee.matching.context import PostContext
from referee.matching.staleness import basis_of_word
from referee.matching.which_game import ComparedBoard, is_fresh
from referee.reading.content import TypedBoard
from referee.solving import last_winnable_step, new_board, solve
from referee.solving.results import Difficulty, Size, Solution
from referee.threads.state import Offer, Rules, ThreadState

_SIZES: Mapping[str | None, Size] = {"small": Size.SMALL, "large": Size.NORMAL}


def asked_for(context: PostContext, *phases: Phase) -> list[Command]:
    """The post's commands of these phases, each once, in the order in which they stand."""
    commands = dict.fromkeys(context.content.commands)
    return [command for command in commands if command.phase in phases]


def carry_out(judgement: Judgement, context: ComparedPost, *phases: Phase) -> Judgement:
    """Adds the result of the post's first command that applies, among those of these phases."""
    if not (asked := asked_for(context, *phases)):
        return judgement
    context = compare_anew(context, judgement.thread)
    for command in asked:
        match _ACTIONS[command](context):
            case Ruling() as ruling:
                return judgement.ruling(ruling)
            case Judgement(thread, remarks=remarks):
                return replace(judgement, thread=thread).saying(*remarks)
    return judgement.saying(*map(NotNow, asked))


def moderate(judgement: Judgement, context: ComparedPost) -> Judgement:
    """Carries out each of the post's commands for moderators, as in `!undo 2` above `!resume`."""
    for command in asked_for(context, Phase.MODERATION):
        alone = understood_as(context, replace(context.content, commands=(command,)))
        judgement = carry_out(judgement, alone, Phase.MODERATION)
    return judgement


def answer(command: Command, thread: ThreadState, context: PostContext) -> Remark:
    """The remark for a command that is a question. `thread` is as the post leaves it."""
    content = context.content
    match command:
        case Command.HINT:
            return _hint(thread)
        case Command.STOP | Command.DAILY if context.post.on_list:
            return OnList()
        case Command.SAY if not content.said:
            return NotNow(command)
        case Command.NAME if not content.name or not context.post.by_mail:
            return NotNow(command)
    return Answer(command)


def _hint(thread: ThreadState) -> Answer | NotNow:
    game = thread.running_game
    if not game or thread.unclear or not (cell := _next_on_route(game, thread)):
        return NotNow(Command.HINT)
    return Answer(Command.HINT, game.position.mouse.direction_to(cell))


def _next_on_route(game: Game, thread: ThreadState) -> Cell | None:
    route = thread.route if thread.winnable else None
    return route[len(game.position.walk)] if route else None


def board_of_command(context: ComparedPost) -> ComparedBoard | None:
    """The board that `!check` or `!position` is about: the author's own, else a quoted one."""
    return context.own or next(iter(context.quoted), None)


def _check(context: ComparedPost) -> Judgement | None:
    """Judges the post's board as a new one. The route is kept secret: it may be played yet."""
    if not (found := board_of_command(context)):
        return None
    board, copy = found.typed.board, found.copy
    if copy and not copy.overlay.faulty_rows and not is_fresh(found.typed):
        board = copy.game.position.board  # The trail may cover its waypoints.
    assessment = assess(board, context.rules.danger, typed=found.typed.unknown)
    return Judgement(context.thread, remarks=(Checked(replace(assessment, route=None)),))


# Taking steps back, and ending a game


def go_back(context: PostContext) -> Ruling | None:
    return _leave_dead_end(context) or _take_back(context)


def _leave_dead_end(context: PostContext) -> Ruling | None:
    """Goes back to the last position from which the game could be won."""
    game = context.thread.running_game
    if not game or context.thread.winnable is not False:
        return None
    if (step := last_winnable_step(game.position)) is None:
        return None
    return Rewound(_back_to(step, game, context), steps=game.moment.step - step)


def _take_back(context: PostContext) -> Ruling | None:
    """Takes back the author's own step, also one that lost the game.

    The command does not apply to a post about a trail that is gone already.
    """
    game, seen = context.thread.game, context.answers
    if not game or not (game.running or game.is_lost):
        return None
    if not context.post.is_by(game.last_mover):
        return None
    if seen and seen.game and not game.has_passed(seen):
        return None
    return TakenBack(_back_to(game.moment.step - 1, game, context), was_lost=game.is_lost)


def _back_to(step: int, game: Game, context: PostContext) -> ThreadState:
    game = game.back_to(step)
    return context.thread.at(game, solve(game.position), context.post.arrived)


def _undo(context: PostContext) -> Ruling | None:
    """Takes back anybody's step for a moderator, and else only the author's own."""
    steps = 1 if context.content.steps is None else context.content.steps
    if context.post.moderator:
        return _moderate(partial(moderation.undo, steps=steps), context)
    is_on_hold = context.thread.paused or context.thread.unclear
    return None if is_on_hold or steps != 1 else _take_back(context)


def _set_position(context: ComparedPost) -> Ruling | None:
    """Makes the post's board the record. Where its trail has several ends, the red cell decides."""
    if not (found := board_of_command(context)):
        return None
    typed = found.typed
    red = [Cell(row, column) for row, each in enumerate(typed.rows, 1) for column in each.red]
    for mouse in (None, *red) if len(red) == 1 else (None,):
        if ruling := _moderate(partial(_position, typed, mouse), context):
            return ruling
    return None


def _position(
    typed: TypedBoard, mouse: Cell | None, thread: ThreadState, now: datetime, rules: Rules
) -> Judgement:
    return moderation.set_position(thread, typed, mouse, now, rules)


def _end(context: PostContext) -> Ruling | None:
    """Calls the game off for a moderator, or for whoever opened the mail round."""
    post = context.post
    if post.moderator or not post.opened_round or not context.thread.running_game:
        return _moderate(moderation.end, context)
    ended = moderation.end(context.thread, post.arrived, context.rules).thread
    return Moderated(ended, Intervention.ENDED, by_opener=True)


def _moderate(intervene: moderation.Moderation, context: PostContext) -> Ruling | None:
    if not context.post.moderator:
        return None
    try:
        return intervene(context.thread, context.post.arrived, context.rules).rulings[0]
    except moderation.NotPossibleError:
        return None


# Beginning a game


def _accept_repair(context: ComparedPost) -> Ruling | None:
    offer = offer_to_author(context)
    if not offer or refuse_new_game(context):
        return None
    if refusal := _refuse_command(context):
        return refusal
    game = with_steps_kept(context.thread, offer.repair) or _game_on(offer.repair.board, context)
    return _start_for(context, replace(game, author=context.post.author), BoardSource.REPAIR)


def offer_to_author(context: PostContext) -> Offer | None:
    """The repair that the post's author may accept."""
    return next((each for each in context.thread.offers if context.post.is_by(each.author)), None)


def _make_board(context: ComparedPost) -> Ruling:
    if refusal := _refuse_command(context):
        return refusal
    difficulty = Difficulty(context.content.difficulty or Difficulty.NORMAL)
    size = _SIZES.get(context.content.size, context.thread.size)
    board = new_board(context.post.post_id, difficulty, context.rules.danger, size)
    sized = context.on(replace(context.thread, size=size))
    return _start_for(sized, _game_on(board, context), BoardSource.ASKED_FOR)


def play_again(context: ComparedPost) -> Ruling | None:
    game = context.thread.game
    if not game or game.outcome is Outcome.WON:
        return None
    if refusal := _refuse_command(context):
        return refusal
    again = replace(_game_on(game.position.board, context), author=game.author)
    started = _start_for(context, again, BoardSource.REPLAYED)
    return started if started.thread.winnable else None


def _refuse_command(context: ComparedPost) -> Refusal | None:
    """Why no command may begin a game now. An old mail's button must not replace today's game."""
    game = context.thread.running_game
    if (refusal := refuse_new_game(context)) or not game:
        return refusal
    is_own_position = context.post.is_by(game.last_mover) and not context.answers
    is_stale = not is_own_position and basis_of_word(game, context).stale
    return StaleCommand(context.thread) if is_stale else None


def _game_on(board: Board, context: PostContext) -> Game:
    return Game(Position(board, context.rules.danger))


def _start_for(context: PostContext, game: Game, source: BoardSource) -> Started:
    started = start(context.thread, game, source, context.post.arrived)
    return replace(started, thread=replace(started.thread, starter=context.post.author))


# Passing the turn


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


_ACTIONS: Mapping[Command, Callable[[ComparedPost], Ruling | Judgement | None]] = {
    Command.CHECK: _check,
    Command.BACK: go_back,
    Command.UNDO: _undo,
    Command.END: _end,
    Command.PAUSE: partial(_moderate, moderation.pause),
    Command.RESUME: partial(_moderate, moderation.resume),
    Command.POSITION: _set_position,
    Command.OK: _accept_repair,
    Command.NEW: _make_board,
    Command.AGAIN: play_again,
    Command.PASS: _give_up_next_board,
    Command.REFEREE: _stand_in,
}
