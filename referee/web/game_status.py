"""How a game stands, in a few sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from referee.commands import Command
from referee.game import Game, Outcome
from referee.replies.buttons import was_winnable
from referee.threads.state import DeadEndPolicy, Rules, ThreadState
from referee.web.roster import Roster
from referee.web.words import Words


@dataclass(frozen=True)
class GameStatus:
    thread: ThreadState
    game: Game
    rules: Rules
    roster: Roster
    words: Words

    @property
    def is_current(self) -> bool:
        return self.thread.game is not None and self.thread.game.number == self.game.number

    @property
    def state(self) -> str:
        """`unclear`, `paused`, `running`, `hopeless`, `replaced`, or the game's outcome."""
        if not self.is_current:
            return self.game.outcome or "replaced"
        if self.thread.unclear:
            return "unclear"
        if self.thread.paused:
            return "paused"
        told = self.thread.winnable is False and self.rules.dead_end is not DeadEndPolicy.IGNORE
        return self.game.outcome or ("hopeless" if told else "running")

    @property
    def takes_steps(self) -> bool:
        """Whether a page should offer a step. In a dead end, it offers only the way back."""
        return self.state == "running" or (self.state == "hopeless" and not was_winnable(self.game))

    def commands(self, now: datetime) -> list[Command]:
        """The commands with which anybody can get the thread going again."""
        if self.state == "hopeless":
            return [Command.BACK if was_winnable(self.game) else Command.NEW]
        if not isinstance(self.state, Outcome) or self._is_winners_time(now):
            return []
        may_replay = self.game.is_lost and was_winnable(self.game)
        return [Command.AGAIN, Command.NEW] if may_replay else [Command.NEW]

    def _is_winners_time(self, now: datetime) -> bool:
        until = self.thread.winner_until(self.rules)
        return bool(until and now < until)

    @property
    def winner(self) -> str | None:
        return self.roster.name(self.game.last_mover) if self.state is Outcome.WON else None

    def sentences(self, now: datetime) -> Iterator[str]:
        say, game = self.words, self.game
        mover = self.roster.name(game.last_mover)
        if self.state != "running":
            yield say(f"status_{self.state}", name=mover)
        if self.takes_steps:
            yield say("status_all_but", name=mover) if game.last_mover else say("status_all")
            for stop in game.position.stops_ahead[:1]:
                yield say("status_next", mark=game.position.board[stop], cell=stop)
        elif self.is_current and isinstance(self.state, Outcome):
            yield say("status_winner" if self._is_winners_time(now) else "status_open", name=mover)
