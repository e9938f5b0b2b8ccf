"""What a page calls its players: each person has one name, and no two have the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.game import Player
from referee.replies import Score
from referee.store.accounts import NamedPlayer
from referee.store.games import Standing
from referee.web.words import Words


class LeaderboardLine(NamedTuple):
    score: Score
    other_names: list[str]
    """Of the person's joined accounts."""


class Roster:
    """Of several persons called Anna, the second to take part is `Anna (2)`."""

    def __init__(
        self, standings: Sequence[Standing], words: Words, others: Iterable[NamedPlayer] = ()
    ) -> None:
        """`others` are named on the page, but may have no score."""
        self._words = words
        self._names: dict[str, str] = {}  # By account, and by person.
        self._taken: Counter[str] = Counter()
        for account in (*(each for them in standings for each in them.players), *others):
            person = account.person
            if person not in self._names:
                self._names[person] = self._unused(words.player(account.name))
            self._names[account.id] = self._names[person]
        self.leaderboard = [*map(self._row, sorted(standings, key=lambda each: each.rank))]

    def name(self, player: Player | None) -> str:
        return self._names.get(player or "") or self._words.player(None)

    def _unused(self, name: str) -> str:
        key = name.casefold()
        self._taken[key] += 1
        return name if self._taken[key] == 1 else self._unused(f"{name} ({self._taken[key]})")

    def _row(self, standing: Standing) -> LeaderboardLine:
        names = dict.fromkeys(self._words.player(account.name) for account in standing.players)
        return LeaderboardLine(
            standing.score._replace(name=self.name(standing.players[0].id)), [*names][1:]
        )
