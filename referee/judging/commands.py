"""What each command does. None means that it does not apply now."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum, auto

from referee.judging import moderation, new_games
from referee.judging.assessment import assess
from referee.judging.judgement import Checked, Judgement, NotNow
from referee.judging.rulings import Rewound, Ruling
from referee.matching.context import PostContext
from referee.matching.quotes import own_boards, quoted_boards
from referee.matching.which_game import is_fresh, likeliest_game
from referee.reading.content import Command
from referee.solving import last_winnable_step, solve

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


def _for_moderators(intervene: moderation.Moderation) -> Action:
    def act(context: PostContext) -> Ruling | None:
        if not context.post.moderator:
            return None
        try:
            return intervene(context.thread, context.post.arrived, context.rules).rulings[0]
        except moderation.NotPossibleError:
            return None

    return act


class Phase(Enum):
    """When a command is carried out, in the order of a post's rulings."""

    MODERATION = auto()
    BEFORE_THE_STEP = auto()
    NEW_GAME = auto()


ACTIONS: Mapping[Command, tuple[Phase, Action]] = {
    Command.UNDO: (Phase.MODERATION, _for_moderators(moderation.undo)),
    Command.END: (Phase.MODERATION, _for_moderators(moderation.end)),
    Command.BACK: (Phase.BEFORE_THE_STEP, go_back),
    Command.OK: (Phase.NEW_GAME, new_games.accept_repair),
    Command.NEW: (Phase.NEW_GAME, new_games.make_board),
    Command.AGAIN: (Phase.NEW_GAME, new_games.play_again),
}
QUESTIONS = frozenset(Command) - ACTIONS.keys() - {Command.CHECK}
"""These change nothing, and the macro `answer_NAME` answers them."""


def carry_out(judgement: Judgement, context: PostContext, *phases: Phase) -> Judgement:
    """With the ruling of the post's first command that applies, among those of these phases."""
    asked = asked_for(context, *phases)
    for command in asked:
        if ruling := ACTIONS[command][1](context.on(judgement.thread)):
            return judgement.ruling(ruling)
    return judgement.saying(*map(NotNow, asked))


def asked_for(context: PostContext, *phases: Phase) -> list[Command]:
    commands = dict.fromkeys(context.content.commands)
    return [command for command in commands if command in ACTIONS and ACTIONS[command][0] in phases]
