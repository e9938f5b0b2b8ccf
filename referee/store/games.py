"""Each game as its last ruling left it, and the scores that follow from the games.

Only a thread's latest game can still change. The earlier ones are added up in the table `score`, so
that a leaderboard costs the same however many there were.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from referee.game import Game, Outcome, Player
from referee.replies import Score
from referee.store import names
from referee.store.sql.statements import save, table_of
from referee.store.tables import RulingRow, ScoreRow, ThreadRow
from referee.threads.thread import Account

_TABLE = table_of(ScoreRow)
_C, _RULING, _THREAD = _TABLE.c, table_of(RulingRow).c, table_of(ThreadRow).c
_FIGURES = Score._fields[1:]

_Tallies = dict[Player, Counter[str]]
"""Each player's figures, in the order in which the players first took part."""


def _last_rulings(*conditions: Any) -> Any:
    last = select(func.max(_RULING.id)).where(_RULING.game.is_not(None), *conditions)
    last = last.group_by(_RULING.thread_id, _RULING.game_number).correlate(None)
    return select(_RULING.game, _RULING.thread_id).where(_RULING.id.in_(last)).order_by(_RULING.id)


_NUMBERED = _last_rulings(
    _RULING.thread_id == bindparam("thread"),
    _RULING.game_number.between(bindparam("first"), bindparam("last")),
)
_LAST_ADDED = select(func.coalesce(func.max(_C.last_game), 0)).where(_C.thread_id == _THREAD.id)
_FROM_LAST_ADDED = _last_rulings(
    _THREAD.id.in_(bindparam("threads")),
    _RULING.thread_id == _THREAD.id,
    _RULING.game_number >= _LAST_ADDED.scalar_subquery(),
)
_ADDED = select(_TABLE).where(_C.thread_id.in_(bindparam("threads"))).order_by(_C.id)


class Standing(NamedTuple):
    """One person's place on the leaderboard."""

    accounts: list[Account]
    """Several if they are joined. The first gives the score its name."""
    score: Score

    @property
    def rank(self) -> tuple[int, int, int, str]:
        """Sorts the best first."""
        return -self.score.wins, -self.score.steps, self.score.losses, self.score.name


def numbered(db: Connection, thread_id: int, first: int, last: int) -> list[Game]:
    return list(db.scalars(_NUMBERED, {"thread": thread_id, "first": first, "last": last}))


def add_up(db: Connection, thread_id: int, before: int) -> None:
    """Adds the thread's games before that number to the table, as far as it lacks them."""
    tallies, lacking = _read(db, [thread_id])
    finished = [(game, earlier) for game, earlier in lacking if game.number < before]
    changed = _count(tallies, finished)
    for player in changed:
        figures = {figure: tallies[player][figure] for figure in _FIGURES}
        key = {"thread_id": thread_id, "account_id": player}
        save(db, _TABLE, key, last_game=finished[-1][0].number, **figures)


def standings(db: Connection, thread_ids: Collection[int]) -> list[Standing]:
    """In the order in which the persons first took part."""
    tallies, lacking = _read(db, thread_ids)
    _count(tallies, lacking)
    persons = defaultdict(list)
    for account in names.accounts_in(db, thread_ids, list(tallies)):
        persons[account.person or account.id].append(account)
    order = {player: place for place, player in enumerate(tallies)}

    def standing(person: list[Account]) -> Standing:
        totals = (sum(tallies[each.id][figure] for each in person) for figure in _FIGURES)
        return Standing(person, Score(person[0].name, *totals))

    oldest_first = sorted(persons.values(), key=lambda them: min(order[one.id] for one in them))
    return [standing(person) for person in oldest_first]


def scores(db: Connection, thread_ids: Collection[int]) -> list[Score]:
    """The leaderboard, best first."""
    return [each.score for each in sorted(standings(db, thread_ids), key=lambda each: each.rank)]


def _read(
    db: Connection, thread_ids: Collection[int]
) -> tuple[_Tallies, list[tuple[Game, Game | None]]]:
    """The table's figures, and the games that it lacks, each with the game before it."""
    threads = {"threads": list(thread_ids)}
    # The games come first: if one is added up between the two queries, it is still counted once.
    games = db.execute(_FROM_LAST_ADDED, threads).all()
    tallies: _Tallies = defaultdict(Counter)
    last_added: dict[int, int] = defaultdict(int)
    for row in db.execute(_ADDED, threads):
        tallies[row.account_id].update({figure: getattr(row, figure) for figure in _FIGURES})
        last_added[row.thread_id] = max(last_added[row.thread_id], row.last_game)
    lacking = []
    earlier: dict[int, Game] = {}
    for game, thread_id in games:
        if game.number > last_added[thread_id]:
            lacking.append((game, earlier.get(thread_id)))
        earlier[thread_id] = game
    return tallies, lacking


def _count(tallies: _Tallies, games: Iterable[tuple[Game, Game | None]]) -> list[Player]:
    """Adds the games to the tallies, and returns whose have changed."""
    points = [point for game, earlier in games for point in _points(game, earlier)]
    for player, figure in points:
        tallies[player][figure] += 1
    return list(dict.fromkeys(player for player, _ in points))


def _points(game: Game, earlier: Game | None) -> Iterator[tuple[Player, str]]:
    """Who gets one more of which figure. A board that is played again counts once."""
    board = game.author, game.position.board
    is_replay = earlier is not None and (earlier.author, earlier.position.board) == board
    if game.author and not is_replay:
        yield game.author, "boards"
    for mover in filter(None, game.movers):
        yield mover, "steps"
    if game.last_mover and game.outcome is Outcome.WON:
        yield game.last_mover, "wins"
    if game.last_mover and game.is_lost:
        yield game.last_mover, "losses"
