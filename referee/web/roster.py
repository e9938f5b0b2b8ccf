"""What a page calls its players, and the lines of a leaderboard."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.game import Player
from referee.replies import Score
from referee.store import accounts
from referee.store.database import Session
from referee.store.games import Standing
from referee.store.tables import Thread
from referee.web.words import Words

_LINES = 50


class Roster:
    """The names that these players and the thread's opener have in the thread."""

    def __init__(
        self, db: Session, thread: Thread, players: Iterable[Player | None], words: Words
    ) -> None:
        named = accounts.named_in(db, [thread.id], {*filter(None, (thread.opened_by, *players))})
        self._names = {each.id: words.player(each.name) for each in named}
        self._anonymous = words.player(None)
        self.opener = self.name(thread.opened_by)

    def name(self, player: Player | None) -> str:
        return self._names.get(player or "", self._anonymous)


class LeaderboardLine(NamedTuple):
    score: Score
    other_names: list[str]
    """Of the person's joined accounts."""
    thread_id: int | None
    """Where the name is from, if a player of another thread has the same."""


class Leaderboard(NamedTuple):
    lines: list[LeaderboardLine]
    left_out: int


def leaderboard(standings: Sequence[Standing], words: Words) -> Leaderboard:
    best = standings[:_LINES]
    uses = Counter(words.player(each.score.name).casefold() for each in best)

    def line(standing: Standing) -> LeaderboardLine:
        name, *others = dict.fromkeys(words.player(each.name) for each in standing.players)
        is_ambiguous = standing.score.name and uses[name.casefold()] > 1
        thread_id = standing.players[0].thread_id if is_ambiguous else None
        return LeaderboardLine(standing.score._replace(name=name), others, thread_id)

    return Leaderboard([*map(line, best)], len(standings) - len(best))
