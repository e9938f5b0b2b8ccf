"""A judgement of every kind, built without the judge so that rare ones are there too."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle

from referee.commands import Command
from referee.game import Board, Cell, Direction, Game, Outcome, Position, form, illegal
from referee.judging import judgement, rulings
from referee.judging.assessment import Assessment
from referee.judging.judgement import Judgement
from referee.posts import Markup
from referee.replies import Context, Score, TapToMove, Writer
from referee.solving import results
from referee.solving.results import Change, Leg, Repair, Stop
from referee.threads.state import Offer, Request, Rules, ThreadState
from tests.support.boards import board_from

BOARD = board_from("""
    |S|_|_|1|_|_|_|_|2|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|x|
    |_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|x|_|
    |_|_|x|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|
    |_|_|_|_|_|_|_|_|3|_|_|_|_|_|_|_|_|_|_|_|x|_|_|_|_|
    |x|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|
    |_|_|_|_|_|_|_|_|_|_|_|_|4|_|_|_|_|_|x|_|_|_|_|_|_|
    |_|_|_|_|x|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|
    |_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|x|_|_|
    |_|_|_|_|_|_|_|x|_|_|_|_|5|_|_|_|_|_|_|_|_|_|_|_|_|
    |_|x|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|_|
    |_|_|_|_|_|_|x|_|_|_|_|_|_|_|_|Z|_|_|_|_|_|_|_|_|_|
""")
UNWINNABLE = BOARD.with_marks({Cell(9, 13): "_", Cell(9, 9): "5"})
MISSHAPEN = Board(
    ("S_1_2_?_x", "__3_3_x_x", "_________", "x___4______", "x___5__"),
)

NAMES = {"anna": "Anna", "bernd": "Bernd", "clara": "Clara"}
FORUM = Context(NAMES, Rules(), page="https://games.example/g/k3x9")
MAIL = replace(FORUM, tap_to_move=TapToMove("referee@example.org", "Re: Maus & Co", "k3x9"))
SCORES = (Score("Clara", 2, 41, 0, 1), Score("Anna", 1, 1, 3, 2))

_WAYS = {"u": Direction.UP, "d": Direction.DOWN, "l": Direction.LEFT, "r": Direction.RIGHT}


def played(steps, board=BOARD):
    """The thread after Anna, Bernd and Clara took turns at steps such as `rrd`."""
    game = Game(Position(board))
    for player, step in zip(cycle(NAMES), steps):
        game = game.step(player, _WAYS[step])
    return ThreadState(game, winnable=True if game.running else None)


def ended(thread, outcome):
    return ThreadState(replace(thread.game, outcome=outcome))


def ruled(kind, thread, *fields, **named):
    return Judgement(thread, (kind(thread, *fields, **named),))


def remarked(thread, remark):
    return Judgement(thread, (), (remark,))


def replies(judgement, language="en", context=MAIL, name="Anna", writer=None):
    """The whole reply to one post, by markup."""
    writer = writer or Writer(language)
    passage = writer.passage(judgement, name, context, Markup)
    bodies = writer.reply([passage], judgement.thread, context, Markup)
    return {body.markup: body.content for body in bodies}


def text(judgement, *arguments, **named):
    return replies(judgement, *arguments, **named)[Markup.TEXT]


S, ONE, TWO, THREE, FOUR, FIVE, Z = (Stop(BOARD[cell], cell) for cell in BOARD.stops)
OBSTACLES = [
    results.DeadlyStop(Stop("5", Cell(9, 9)), Cell(9, 8)),
    results.WalledOff(Leg(Stop("o", Cell(1, 5)), TWO), (Cell(2, 5), Cell(1, 6))),
    results.SingleWayIn(ONE, Cell(1, 3)),
    results.NarrowPassage((Cell(1, 4),), (Leg(S, ONE), Leg(FIVE, Z))),
    results.CrossingLegs((Leg(TWO, THREE), Leg(FOUR, FIVE))),
    results.CrossingLegs((Leg(S, ONE), Leg(TWO, THREE), Leg(FOUR, FIVE))),
]
REPAIR = Repair(BOARD, (Change("5", Cell(9, 9), Cell(9, 13)),))
NO_ROUTE = Assessment(UNWINNABLE, winnable=False, obstacle=OBSTACLES[0], repair=REPAIR)
NO_FORM = Assessment(
    MISSHAPEN,
    form.faults(MISSHAPEN),
    repair=Repair(BOARD, (Change("x", None, Cell(3, 3)), Change("?", Cell(1, 7), None))),
)
HUGE = Board(("x" * 70,) * 3)

FRESH, RUNNING = played(""), played("rrrr")
OFFERED = ThreadState(offers=(Offer(REPAIR, "anna"),))
BEGUN_IN_VAIN = replace(played("r", UNWINNABLE), winnable=False, offers=OFFERED.offers)
WON = played("rrrrrrrrddddd" + "rrrr" + "ddddd" + "rrr")
CAUGHT = played("rrrd")
LATER = datetime(2026, 3, 4, 10, 7, tzinfo=UTC)
BESIDE = Cell(1, 6)

EXAMPLES = {
    **{f"started {s}": ruled(rulings.Started, FRESH, s) for s in rulings.BoardSource},
    "started in vain": ruled(rulings.Started, BEGUN_IN_VAIN, unwinnable=NO_ROUTE),
    "moved": ruled(rulings.Moved, RUNNING),
    "moved to a waypoint": ruled(rulings.Moved, played("rrr"), slips=(2, 7)),
    "spoiled": ruled(rulings.Moved, RUNNING, spoiled=True, obstacle=OBSTACLES[4]),
    "won": ruled(rulings.Won, WON, winner_until=LATER),
    "caught": ruled(rulings.Lost, CAUGHT, last_winnable_step=3),
    "trapped": ruled(rulings.Lost, ended(RUNNING, Outcome.TRAPPED)),
    "lost in a dead end": ruled(
        rulings.Lost, ended(RUNNING, Outcome.DEAD_END), last_winnable_step=2, obstacle=OBSTACLES[1]
    ),
    "rewound": ruled(rulings.Rewound, RUNNING, 3),
    "taken back": ruled(rulings.TakenBack, RUNNING),
    "step deleted": ruled(rulings.StepDeleted, RUNNING),
    "step stands": remarked(RUNNING, judgement.StepStands()),
    "followed": remarked(RUNNING, judgement.Followed()),
    "help for moderators": remarked(RUNNING, judgement.ModeratorsHelp()),
    "moderated several steps": ruled(
        rulings.Moderated, RUNNING, rulings.Intervention.UNDONE, steps=3
    ),
    "stood in": ruled(rulings.StoodIn, RUNNING),
    "too early to stand in": remarked(RUNNING, judgement.TooEarly(5)),
    "referee passed": remarked(RUNNING, judgement.RefereePassed()),
    "winner passed": remarked(replace(WON, winner_passed=True), judgement.WinnerPassed()),
    **{
        f"moderated {i}": ruled(rulings.Moderated, RUNNING, i, ("anna", "bernd"))
        for i in rulings.Intervention
    },
    "no game": ruled(rulings.NoGame, ThreadState()),
    "finished game": ruled(rulings.NoGame, RUNNING),
    "game running": ruled(rulings.GameRunning, RUNNING),
    **{
        f"unreadable {t}": ruled(rulings.UnreadableBoard, RUNNING, t, (2, 3, 5, 8))
        for t in rulings.Trouble
    },
    "unreadable at first": ruled(rulings.UnreadableBoard, ThreadState(), rulings.Trouble.GARBLED),
    "stale": ruled(rulings.StaleBoard, RUNNING, 3),
    "stale and undone": ruled(rulings.StaleBoard, RUNNING),
    "no move": ruled(rulings.NoMove, RUNNING),
    "two cells": ruled(rulings.SeveralMoves, RUNNING, (BESIDE, Cell(1, 7))),
    "cell and word": ruled(rulings.SeveralMoves, RUNNING, (BESIDE,), (Direction.DOWN,)),
    "out of turn": ruled(rulings.OutOfTurn, RUNNING),
    "altered": ruled(rulings.BoardAltered, RUNNING, BESIDE, (3,)),
    "jump": ruled(rulings.Illegal, RUNNING, illegal.NotAdjacent(Cell(2, 8))),
    "off board": ruled(rulings.Illegal, RUNNING, illegal.OffBoard(Cell(0, 5))),
    "revisit": ruled(rulings.Illegal, RUNNING, illegal.Revisit(Cell(1, 4))),
    "order": ruled(rulings.Illegal, RUNNING, illegal.WaypointOrder(BESIDE, "4", "2")),
    "too early": ruled(rulings.Illegal, RUNNING, illegal.GoalTooEarly(BESIDE, "2")),
    **{f"unconfirmed {d}": ruled(rulings.Unconfirmed, RUNNING, d, BESIDE) for d in rulings.Doubt},
    "dead end": ruled(rulings.DeadEnd, RUNNING, BESIDE, OBSTACLES[3]),
    "not winner": ruled(rulings.NotWinner, WON, "clara", LATER),
    "unwinnable": ruled(rulings.BadBoard, OFFERED, NO_ROUTE),
    "invalid": ruled(rulings.BadBoard, ThreadState(), NO_FORM),
    "uneven": ruled(rulings.BadBoard, ThreadState(), replace(NO_FORM, repair=Repair(BOARD, ()))),
    "too large": ruled(rulings.BadBoard, ThreadState(), Assessment(HUGE, form.faults(HUGE))),
    "undecided": ruled(rulings.BadBoard, ThreadState(), Assessment(BOARD)),
    **{
        f"answer {c}": remarked(RUNNING, judgement.Answer(Command(c)))
        for c in (
            "help",
            "board",
            "rules",
            "scores",
            "stop",
            "start",
            "daily",
            "say",
            "who",
            "name",
        )
    },
    "answer hint": remarked(RUNNING, judgement.Answer(Command.HINT, Direction.RIGHT)),
    "wants out": remarked(RUNNING, judgement.WantsOut()),
    "on a list": remarked(RUNNING, judgement.OnList()),
    "not read": remarked(RUNNING, judgement.NotRead()),
    "steps kept": ruled(rulings.Started, RUNNING, rulings.BoardSource.REPAIR),
    "ended by the opener": ruled(
        rulings.Moderated,
        ended(RUNNING, Outcome.CALLED_OFF),
        rulings.Intervention.ENDED,
        by_opener=True,
    ),
    "answer board after a win": remarked(WON, judgement.Answer(Command.BOARD)),
    **{f"not now {c}": remarked(RUNNING, judgement.NotNow(c)) for c in Command},
    "checked fine": remarked(RUNNING, judgement.Checked(Assessment(BOARD, winnable=True))),
    "checked undecided": remarked(ThreadState(), judgement.Checked(Assessment(BOARD))),
    **{
        f"checked obstacle {n}": remarked(
            ThreadState(), judgement.Checked(replace(NO_ROUTE, obstacle=obstacle))
        )
        for n, obstacle in enumerate(OBSTACLES)
    },
    "did you mean": remarked(
        RUNNING, judgement.DidYouMean("rechts", Request(Direction.RIGHT), loses=True)
    ),
    "unknown command": remarked(RUNNING, judgement.DidYouMean("")),
    "short help": remarked(RUNNING, judgement.ShortHelp()),
    "short help after a win": remarked(WON, judgement.ShortHelp()),
    "welcome": remarked(ThreadState(), judgement.Welcome()),
    "edit ignored": remarked(RUNNING, judgement.EditIgnored(4)),
    "adopted in vain": remarked(BEGUN_IN_VAIN, judgement.Hopeless(NO_ROUTE)),
    "adopted in a dead end": remarked(RUNNING, judgement.Hopeless(obstacle=OBSTACLES[4])),
    "on hold": remarked(replace(RUNNING, paused=True), judgement.OnHold()),
    "joined": remarked(RUNNING, judgement.Joined()),
    "joined unclear": remarked(replace(RUNNING, unclear=True), judgement.Joined()),
    "joined idle": remarked(ThreadState(), judgement.Joined()),
    "caught up": remarked(RUNNING, judgement.CaughtUp()),
    "restored": remarked(RUNNING, judgement.Restored()),
    "restored after a win": remarked(WON, judgement.Restored()),
    "newcomer": remarked(RUNNING, judgement.Newcomer()),
    "not invited": remarked(RUNNING, judgement.NotInvited(("Oma", "Olaf"))),
    "unproven": remarked(
        RUNNING, judgement.Unproven(Request(commands=(Command.STOP, Command.SAY), said="Hallo"))
    ),
    "stopped other": remarked(ThreadState(), judgement.StoppedOther()),
    "stopped by other": remarked(ThreadState(), judgement.StoppedByOther()),
    "stale command": ruled(rulings.StaleCommand, RUNNING),
    **{
        f"unconfirmed round {number}": ruled(rulings.UnconfirmedRound, RUNNING, request)
        for number, request in enumerate(
            [
                Request(),
                Request(Direction.UP),
                Request(commands=(Command.NEW,), difficulty="easy", size="small"),
                Request(Direction.UP, (Command.BACK,)),
            ]
        )
    },
    "reminder": remarked(RUNNING, judgement.Reminder(4)),
    "winner's time over": remarked(WON, judgement.WinnersTimeOver()),
}
