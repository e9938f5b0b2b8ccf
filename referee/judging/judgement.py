"""Everything that follows from one post, or from one act of a maintainer or the clock."""

from dataclasses import dataclass

from referee.commands import Command
from referee.game import Direction, Game
from referee.game.board import FREE
from referee.judging.assessment import Assessment
from referee.judging.rulings import (
    Lost,
    Moderated,
    Moved,
    Ruling,
    Started,
    TakenBack,
    Verdict,
    Won,
)
from referee.solving.results import Obstacle
from referee.threads.state import Request, ThreadState


@dataclass(frozen=True)
class Answer:
    """The answer to a command that is a question."""

    command: Command
    direction: Direction | None = None
    """For `!hint`: a step that keeps the game winnable."""


@dataclass(frozen=True)
class Checked:
    assessment: Assessment


@dataclass(frozen=True)
class NotNow:
    """The command does not apply: `!back` in a winnable game, `!check` with no board."""

    command: Command


@dataclass(frozen=True)
class TooEarly:
    """The referee was asked to step while the others still have time."""

    hours_left: int


@dataclass(frozen=True)
class DidYouMean:
    """A command is unknown, or may not be meant."""

    nearest: str
    """From the vocabulary, without its `!`. Empty if nothing is near."""
    request: Request | None = None
    """What a yes then asks for."""
    loses: bool = False
    has_moved_on: bool = False
    """The mouse is no longer where the writer saw it, so a yes needs a look at the board."""


@dataclass(frozen=True)
class WantsOut:
    """The mail seems to ask for no more mail, without the command for that."""


@dataclass(frozen=True)
class OnList:
    """The author wants less mail, which only the list can see to."""


@dataclass(frozen=True)
class NotRead:
    """The mail has its content in a form that the referee does not read."""


@dataclass(frozen=True)
class ShortHelp:
    """The post speaks to the referee, or asks how the game works."""


@dataclass(frozen=True)
class Welcome:
    """The short help before the thread's first board: the rules, and how to start."""


@dataclass(frozen=True)
class EditIgnored:
    """The post with this step was edited after its ruling, which stands."""

    edited_step: int


@dataclass(frozen=True)
class OnHold:
    """The thread is paused or its position unclear, so nothing was judged."""


@dataclass(frozen=True)
class Joined:
    """The referee has adopted the thread's history."""


@dataclass(frozen=True)
class CaughtUp:
    """Posts were missed, and the referee took up the newest consistent board."""


@dataclass(frozen=True)
class Followed:
    """The players have built on a faulty step before the referee could answer. Theirs counts."""


@dataclass(frozen=True)
class StepStands:
    """The last step's post is gone together with the one above it, so nothing is taken back."""


@dataclass(frozen=True)
class ModeratorsHelp:
    """A moderator has asked for help."""


@dataclass(frozen=True)
class Hopeless:
    """The adopted game cannot be won."""

    unwinnable: Assessment | None = None
    """If its board never could."""
    obstacle: Obstacle | None = None
    """Otherwise, what is in the way now."""


@dataclass(frozen=True)
class Reminder:
    quiet_days: int


@dataclass(frozen=True)
class WinnersTimeOver:
    """Now anybody may bring a board."""


@dataclass(frozen=True)
class WinnerPassed:
    """The winner leaves the next board to anybody."""


@dataclass(frozen=True)
class RefereePassed:
    """The referee was asked to step beside the goal. It never wins, so the turn is free."""


@dataclass(frozen=True)
class Unproven:
    """The request's commands are personal, and anybody could have written the mail."""

    request: Request


@dataclass(frozen=True)
class Newcomer:
    """The author has joined the round."""


@dataclass(frozen=True)
class NotInvited:
    """These were on To or Cc, and get no invitation. The names are as the host wrote them."""

    guests: tuple[str, ...]


@dataclass(frozen=True)
class StoppedOther:
    """The `!stop` has ended the mail to the address that its code names."""


@dataclass(frozen=True)
class StoppedByOther:
    """Tells an address that somebody else's `!stop` has ended its mail."""


@dataclass(frozen=True)
class Restored:
    """The record was restored from a backup, and the round has changed since that."""


Notice = (
    Joined
    | CaughtUp
    | Followed
    | StepStands
    | Hopeless
    | Reminder
    | WinnersTimeOver
    | WinnerPassed
    | RefereePassed
    | Newcomer
    | Restored
)
Help = DidYouMean | ShortHelp | Welcome | EditIgnored | ModeratorsHelp | NotRead
AboutMail = Unproven | NotInvited | StoppedOther | StoppedByOther | WantsOut | OnList
Remark = Answer | Checked | NotNow | TooEarly | Help | OnHold | AboutMail | Notice


def _needs_board(remark: Remark) -> bool:
    if isinstance(remark, Answer):
        return remark.command not in (Command.HELP, Command.RULES, Command.STOP)
    if isinstance(remark, DidYouMean):
        return remark.has_moved_on
    return not isinstance(remark, ShortHelp | ModeratorsHelp | AboutMail)


@dataclass(frozen=True)
class Judgement:
    thread: ThreadState
    rulings: tuple[Ruling, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @property
    def silent(self) -> bool:
        return not self.remarks and all(r.verdict is Verdict.IGNORED for r in self.rulings)

    @property
    def is_milestone(self) -> bool:
        """Whether the judgement may start or end a game, which nobody must miss."""
        return Restored() in self.remarks or any(
            isinstance(r, Started | Won | Lost | Moderated)
            or (isinstance(r, TakenBack) and r.was_lost)
            for r in self.rulings
        )

    @property
    def is_refusal(self) -> bool:
        """Whether all of its rulings are refusals."""
        return {ruling.verdict for ruling in self.rulings} == {Verdict.REFUSED}

    @property
    def is_plain_step(self) -> bool:
        """Whether the judgement is one step and nothing else: no slip, waypoint or dead end."""
        match self.rulings, self.remarks, self.thread.game:
            case [Moved(slips=(), spoiled=False)], (), Game(position=position):
                return position.board[position.mouse] == FREE
        return False

    @property
    def needs_board(self) -> bool:
        """Whether the reply shows the position. Help does not, nor an answer about leaving."""
        is_ruled = any(r.verdict not in (Verdict.ANSWERED, Verdict.IGNORED) for r in self.rulings)
        return is_ruled or any(map(_needs_board, self.remarks))

    def ruling(self, *rulings: Ruling) -> "Judgement":
        """The judgement with further rulings, and the thread as the last of them leaves it."""
        thread = rulings[-1].thread if rulings else self.thread
        return Judgement(thread, (*self.rulings, *rulings), self.remarks)

    def saying(self, *remarks: Remark) -> "Judgement":
        return Judgement(self.thread, self.rulings, (*self.remarks, *remarks))

    def public(self) -> "Judgement":
        """The part that the whole thread hears."""
        return self._part(public=True)

    def private(self) -> "Judgement":
        """Refusals and answers, which in mail go to the author alone."""
        return self._part(public=False)

    def _part(self, *, public: bool) -> "Judgement":
        rulings = [r for r in self.rulings if r.verdict.concerns_everybody == public]
        remarks = [r for r in self.remarks if isinstance(r, Notice) == public]
        return Judgement(self.thread, tuple(rulings), tuple(remarks))
