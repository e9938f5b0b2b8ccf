"""Rulings as data: one type for each verdict and reason. Only templates word them."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import ClassVar

from referee.game import Cell, Direction, Outcome, Player, illegal
from referee.judging.assessment import Assessment
from referee.matching.context import Trouble
from referee.reading.doubts import Doubt
from referee.solving.results import Obstacle
from referee.threads.state import Request, ThreadState


class Verdict(StrEnum):
    STARTED = "started"
    MOVED = "moved"
    WON = "won"
    LOST = "lost"
    REWOUND = "rewound"
    MODERATED = "moderated"
    REFUSED = "refused"
    ANSWERED = "answered"
    IGNORED = "ignored"

    @property
    def concerns_everybody(self) -> bool:
        return self not in (Verdict.REFUSED, Verdict.ANSWERED, Verdict.IGNORED)


@dataclass(frozen=True)
class Ruling:
    verdict: ClassVar[Verdict]
    code: ClassVar[str | None] = None

    thread: ThreadState
    """As it stands after this ruling."""

    @property
    def reason(self) -> str | None:
        return self.code


class BoardSource(StrEnum):
    POSTED = "posted"
    REPAIR = "repair"
    ASKED_FOR = "asked_for"
    REPLAYED = "replayed"
    REFEREE = "referee"


@dataclass(frozen=True)
class Started(Ruling):
    verdict = Verdict.STARTED
    source: BoardSource = BoardSource.POSTED
    unwinnable: Assessment | None = None
    """For a thread's first board, which is accepted although it cannot be won."""


@dataclass(frozen=True)
class Step(Ruling):
    """An accepted step: the last one of the thread's game."""

    slips: tuple[int, ...] = ()
    """The rows in which the player's copy was faulty."""


@dataclass(frozen=True)
class Moved(Step):
    verdict = Verdict.MOVED
    spoiled: bool = False
    """This step made the game unwinnable, and the thread is to be warned."""
    obstacle: Obstacle | None = None


@dataclass(frozen=True)
class Won(Step):
    verdict = Verdict.WON
    winner_until: datetime | None = None


@dataclass(frozen=True)
class Lost(Step):
    verdict = Verdict.LOST
    last_winnable_step: int | None = None
    """None if the board could never be won."""
    obstacle: Obstacle | None = None

    @property
    def reason(self) -> str | None:
        outcome = self.thread.game.outcome if self.thread.game else None
        return "danger" if outcome is Outcome.CAUGHT else str(outcome)


@dataclass(frozen=True)
class Rewound(Ruling):
    verdict = Verdict.REWOUND
    steps: int


@dataclass(frozen=True)
class TakenBack(Ruling):
    """The player has taken back their own step."""

    verdict = Verdict.REWOUND
    was_lost: bool = False
    """That step had lost the game."""


@dataclass(frozen=True)
class StepDeleted(Ruling):
    """The last step's post is gone from the forum, so the step is taken back."""

    verdict = Verdict.REWOUND


@dataclass(frozen=True)
class StoodIn(Ruling):
    """The referee has made a step, since nobody else did."""

    verdict = Verdict.MOVED


class Intervention(StrEnum):
    UNDONE = "undone"
    ENDED = "ended"
    POSITION_SET = "position_set"
    PAUSED = "paused"
    RESUMED = "resumed"
    BLOCKED = "blocked"
    UNBLOCKED = "unblocked"
    JOINED = "joined"
    UNJOINED = "unjoined"


@dataclass(frozen=True)
class Moderated(Ruling):
    verdict = Verdict.MODERATED
    intervention: Intervention
    players: tuple[Player, ...] = ()
    """Those who were blocked, or declared to be one person, or no longer are."""
    steps: int = 1
    """How many were undone."""
    by_opener: bool = False
    """It is the `!end` of the player who opened the mail round."""

    @property
    def reason(self) -> str | None:
        return self.intervention.value


@dataclass(frozen=True)
class Answered(Ruling):
    """The judgement's remarks hold the answer."""

    verdict = Verdict.ANSWERED


@dataclass(frozen=True)
class Ignored(Ruling):
    verdict = Verdict.IGNORED


@dataclass(frozen=True)
class Refusal(Ruling):
    verdict = Verdict.REFUSED


@dataclass(frozen=True)
class NoGame(Refusal):
    """No game is running, or the step was made on the board of a finished one."""

    code = "no_game"


@dataclass(frozen=True)
class GameRunning(Refusal):
    code = "game_running"


@dataclass(frozen=True)
class UnreadableBoard(Refusal):
    code = "unreadable_board"
    trouble: Trouble
    rows: tuple[int, ...] = ()


@dataclass(frozen=True)
class StaleBoard(Refusal):
    code = "stale_board"
    seen_step: int | None = None
    """The step that the post builds on, if it is one of the running game."""


@dataclass(frozen=True)
class StaleCommand(Refusal):
    """It would replace a running game whose newest position its writer had not seen."""

    code = "stale_board"


@dataclass(frozen=True)
class NoMove(Refusal):
    code = "no_move"


@dataclass(frozen=True)
class SeveralMoves(Refusal):
    code = "several_moves"
    cells: tuple[Cell, ...] = ()
    directions: tuple[Direction, ...] = ()


@dataclass(frozen=True)
class OutOfTurn(Refusal):
    code = "out_of_turn"


@dataclass(frozen=True)
class BoardAltered(Refusal):
    code = "board_altered"
    cell: Cell
    rows: tuple[int, ...]


@dataclass(frozen=True)
class Illegal(Refusal):
    objection: illegal.IllegalStep

    @property
    def reason(self) -> str | None:
        return self.objection.reason


@dataclass(frozen=True)
class Unconfirmed(Refusal):
    code = "unconfirmed"
    doubt: Doubt
    cell: Cell
    loses: bool = False


@dataclass(frozen=True)
class UnconfirmedRound(Refusal):
    """The mail does not show well enough which round it is for."""

    code = "unconfirmed"
    request: Request
    """Empty if the mail's step cannot be told without its round."""
    loses: bool = False


@dataclass(frozen=True)
class DeadEnd(Refusal):
    code = "dead_end"
    cell: Cell
    obstacle: Obstacle | None = None


@dataclass(frozen=True)
class NotWinner(Refusal):
    code = "not_winner"
    winner: Player
    until: datetime


@dataclass(frozen=True)
class BadBoard(Refusal):
    assessment: Assessment

    @property
    def reason(self) -> str | None:
        if self.assessment.faults:
            return "invalid_board"
        return "undecided" if self.assessment.winnable is None else "unwinnable"
