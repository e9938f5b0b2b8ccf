"""Rules on a step: the first reason in `_OF_A_STEP` refuses it, or else it is made."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from propcache import cached_property

from referee.game import Cell, Direction, Game, Outcome
from referee.judging import rulings
from referee.judging.rulings import Lost, Moved, Refusal, Ruling, Won
from referee.matching.context import Evidence, PostContext
from referee.matching.intended_step import IntendedStep
from referee.reading.doubts import Certainty, Doubt, certainty
from referee.solving import last_winnable_step, solve
from referee.solving.explaining import why_lost
from referee.solving.results import Solution
from referee.threads.state import DeadEndPolicy, ThreadState

_LISTED_CELLS = 8


@dataclass(frozen=True)
class _Candidate:
    """An attempt in a running game. What would follow from it is worked out when first asked."""

    intended: IntendedStep
    game: Game
    context: PostContext

    @property
    def thread(self) -> ThreadState:
        return self.context.thread

    @property
    def cell(self) -> Cell:
        return self.intended.cells[0]

    @cached_property
    def game_after(self) -> Game:
        return self.game.step(self.context.post.author, self.cell)

    @cached_property
    def solution(self) -> Solution:
        if self.thread.winnable is False or not self.game_after.running:
            return Solution(self.game_after.outcome is Outcome.WON)
        return solve(self.game_after.position, self.thread.route)

    @property
    def spoils(self) -> bool:
        """Whether it is a safe step that makes the game unwinnable."""
        caught = self.game_after.outcome is Outcome.CAUGHT
        return not caught and self.thread.winnable is not False and self.solution.winnable is False

    @property
    def loses(self) -> bool:
        policy = self.context.rules.dead_end
        if policy in (DeadEndPolicy.END, DeadEndPolicy.REFUSE) and self.spoils:
            return policy is DeadEndPolicy.END
        return self.game_after.outcome in (Outcome.CAUGHT, Outcome.TRAPPED)


def rule_on_step(intended: IntendedStep, game: Game, context: PostContext) -> Ruling:
    if context.post.evidence is Evidence.SUBJECT:
        intended = intended.doubted(Doubt.SUBJECT_ONLY)
    candidate = _Candidate(intended, game, context)
    return next(filter(None, (check(candidate) for check in _OF_A_STEP)), None) or _accept(
        candidate
    )


def would_lose(direction: Direction, context: PostContext) -> bool:
    """Whether the step is legal in the running game, and loses it."""
    if not (game := context.thread.running_game):
        return False
    cell = game.position.mouse.towards(direction)
    is_legal = not game.position.objection(cell)
    return is_legal and _Candidate(IntendedStep((cell,)), game, context).loses


def _accept(candidate: _Candidate) -> Ruling:
    rules, slips, game = (
        candidate.context.rules,
        candidate.intended.faulty_rows,
        candidate.game_after,
    )
    dead_end = game.running and candidate.spoils and rules.dead_end is not DeadEndPolicy.IGNORE
    obstacle = why_lost(game.position) if dead_end else None
    if dead_end and rules.dead_end is DeadEndPolicy.END:
        game = replace(game, outcome=Outcome.DEAD_END)
    thread = candidate.thread.at(game, candidate.solution, candidate.context.post.arrived)
    thread = replace(thread, on_show=candidate.intended.on_board)
    if game.running:
        return Moved(thread, slips, spoiled=dead_end, obstacle=obstacle)
    if game.outcome is Outcome.WON:
        until = thread.winner_until(rules) if rules.winner_days else None
        return Won(replace(thread, offers=()), slips, until)
    return Lost(thread, slips, _last_chance(candidate), obstacle)


def _last_chance(candidate: _Candidate) -> int | None:
    before = candidate.game.position
    return len(before.trail) if candidate.thread.winnable else last_winnable_step(before)


def _no_game(candidate: _Candidate) -> Refusal | None:
    return rulings.NoGame(candidate.thread) if candidate.intended.on_finished_board else None


def _unreadable_board(candidate: _Candidate) -> Refusal | None:
    trouble, rows = candidate.intended.trouble, candidate.intended.faulty_rows
    return rulings.UnreadableBoard(candidate.thread, trouble, rows) if trouble else None


def _stale_board(candidate: _Candidate) -> Refusal | None:
    intended = candidate.intended
    return rulings.StaleBoard(candidate.thread, intended.seen_step) if intended.stale else None


def _no_move(candidate: _Candidate) -> Refusal | None:
    return None if candidate.intended.cells else rulings.NoMove(candidate.thread)


def _several_moves(candidate: _Candidate) -> Refusal | None:
    cells, directions = candidate.intended.cells, candidate.intended.directions
    if len(cells) == 1:
        return None
    on_board = cells[: len(cells) - len(directions)]
    return rulings.SeveralMoves(candidate.thread, on_board[:_LISTED_CELLS], directions)


def _out_of_turn(candidate: _Candidate) -> Refusal | None:
    return (
        rulings.OutOfTurn(candidate.thread)
        if candidate.context.post.is_by(candidate.game.last_mover)
        else None
    )


def _board_altered(candidate: _Candidate) -> Refusal | None:
    if not candidate.intended.misled:
        return None
    return rulings.BoardAltered(candidate.thread, candidate.cell, candidate.intended.faulty_rows)


def _illegal(candidate: _Candidate) -> Refusal | None:
    objection = candidate.game.position.objection(candidate.cell)
    return rulings.Illegal(candidate.thread, objection) if objection else None


def _unconfirmed(candidate: _Candidate) -> Refusal | None:
    """Only a certain step can lose, and a possible one never counts."""
    doubt = candidate.intended.doubt
    if doubt and (certainty(doubt) is Certainty.POSSIBLE or candidate.loses):
        return rulings.Unconfirmed(candidate.thread, doubt, candidate.cell, candidate.loses)
    return None


def _dead_end(candidate: _Candidate) -> Refusal | None:
    if candidate.context.rules.dead_end is DeadEndPolicy.REFUSE and candidate.spoils:
        return rulings.DeadEnd(
            candidate.thread, candidate.cell, why_lost(candidate.game_after.position)
        )
    return None


_OF_A_STEP: tuple[Callable[[_Candidate], Refusal | None], ...] = (
    _no_game,
    _unreadable_board,
    _stale_board,
    _no_move,
    _several_moves,
    _out_of_turn,
    _board_altered,
    _illegal,
    _unconfirmed,
    _dead_end,
)
