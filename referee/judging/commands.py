"""What each command does. None means that it does not apply now."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime

from referee.judging import moderation, new_games
from referee.judging.assessment import assess
from referee.judging.judgement import Checked, Judgement, NotNow
from referee.judging.rulings import Rewound, Ruling
from referee.matching.context import PostContext
from referee.matching.quotes import own_boards, quoted_boards
from referee.matching.which_game import is_fresh, likeliest_game
from referee.reading.content import Command
from referee.solving import last_winnable_step, solve
from referee.threads.rules import Rules
from referee.threads.state import ThreadState

Action = Callable[[PostContext], Ruling | None]


def check(context: PostContext) -> Checked | NotNow:
    """Judges the post's board as a new one. The route is kept secret: it may be played yet."""
    boards = own_boards(context).boards[-1:] or quoted_boards(context)
    if not boards:
        return NotNow(Command.CHECK)
    board = boards[0].board
    found = None if is_fresh(boards[0]) else likeliest_game(boards[0], context.thread)
    if found and not found[1].faulty_rows:
        board = found[0].position.board  # The trail may cover its waypoints.
    return Checked(replace(assess(board, context.rules.danger), route=None))


def go_back(context: PostContext) -> Ruling | None:
    game = context.thread.running_game
    if not game or context.thread.winnable is not False:
        return None
    if (step := last_winnable_step(game.position)) is None:
        return None
    rewound = game.back_to(step)
    thread = context.thread.at(rewound, solve(rewound.position), context.post.arrived)
    return Rewound(thread, steps=game.moment.step - step)


def _for_moderators(intervene: Callable[[ThreadState, datetime, Rules], Judgement]) -> Action:
    def act(context: PostContext) -> Ruling | None:
        if not context.post.moderator:
            return None
        try:
            return intervene(context.thread, context.post.arrived, context.rules).rulings[0]
        except moderation.NotPossibleError:
            return None

    return act


MODERATION: Mapping[Command, Action] = {
    Command.UNDO: _for_moderators(moderation.undo),
    Command.END: _for_moderators(moderation.end),
}

BEFORE_THE_STEP: Mapping[Command, Action] = {**MODERATION, Command.BACK: go_back}

NEW_GAME: Mapping[Command, Action] = {
    Command.OK: new_games.accept_repair,
    Command.NEW: new_games.make_board,
    Command.AGAIN: new_games.play_again,
}

QUESTIONS = frozenset(
    {Command.HELP, Command.BOARD, Command.RULES, Command.SCORES, Command.STOP, Command.START}
)
