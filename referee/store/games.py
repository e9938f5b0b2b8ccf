"""Each game as its last ruling left it, and the scores that follow from the games.

Only a thread's latest game can still change. The earlier ones are added up in tallies, so
that a leaderboard costs the same however many there were.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlmodel import col, func, select

from referee.game import Game, Outcome, Player
from referee.replies.template_facts import Score
from referee.store import accounts
from referee.store.accounts import NamedPlayer
from referee.store.database import Session
from referee.store.tables import StoredRuling, Tally, Thread

_FIGURES = Score._fields[1:]

_Scorer = tuple[int, Player]
"""A thread's id, and one of its players."""
_Tallies = dict[_Scorer, Counter[str]]
"""Within a thread, in the order in which the players first took part."""


class Standing(NamedTuple):
    """One person's place on the leaderboard."""

    players: list[NamedPlayer]
    """Several if their accounts are joined. The first gives the score its name."""
    score: Score

    @property
    def rank(self) -> tuple[int, int, int, str]:
        """Sorts the best first."""
        return -self.score.wins, -self.score.steps, self.score.losses, self.score.name


class _Uncounted(NamedTuple):
    thread_id: int
    game: Game
    earlier: Game | None
    """The thread's game before it."""


def numbered(db: Session, thread_id: int, first: int, last: int) -> list[Game]:
    """The thread's games from the number `first` to `last`."""
    is_among = col(StoredRuling.game_number).between(first, last)
    return [game for game, _ in _last_states(db, StoredRuling.thread_id == thread_id, is_among)]


def start_times(db: Session, thread_id: int, numbers: Collection[int]) -> dict[int, datetime]:
    """When each of these games began, by its number."""
    number = col(StoredRuling.game_number)
    query = select(number, func.min(StoredRuling.at)).filter_by(thread_id=thread_id)
    query = query.where(number.in_(numbers), col(StoredRuling.game).is_not(None))
    return dict(db.exec(query.group_by(number)).all())


def add_up(db: Session, thread_id: int, before: int) -> None:
    """Adds the thread's games before that number to the tallies, as far as those lack them."""
    tallies, lacking = _read(db, [thread_id])
    finished = [each for each in lacking if each.game.number < before]
    rows = {row.account_id: row for row in db.exec(select(Tally).filter_by(thread_id=thread_id))}
    for _, player in _count(tallies, finished):
        row = rows.get(player) or Tally(thread_id=thread_id, account_id=player)
        figures = {figure: tallies[thread_id, player][figure] for figure in _FIGURES}
        db.add(row.sqlmodel_update(figures | {"last_game": finished[-1].game.number}))


def standings(db: Session, thread_ids: Collection[int]) -> list[Standing]:
    """The leaderboard, best first. Each name is from the oldest thread in which it scored."""
    tallies, lacking = _read(db, thread_ids)
    _count(tallies, lacking)
    oldest: dict[Player, _Scorer] = {}
    totals: dict[Player, Counter[str]] = defaultdict(Counter)
    for thread_id, player in sorted(tallies, key=lambda scorer: scorer[0]):
        oldest.setdefault(player, (thread_id, player))
        totals[player].update(tallies[thread_id, player])
    persons = defaultdict(list)
    for account in accounts.named(db, oldest.values()):
        persons[account.person].append(account)

    def standing(person: list[NamedPlayer]) -> Standing:
        figures = (sum(totals[each.id][figure] for each in person) for figure in _FIGURES)
        return Standing(person, Score(person[0].name, *figures))

    return sorted(map(standing, persons.values()), key=lambda each: each.rank)


def scores(db: Session, thread_ids: Collection[int]) -> list[Score]:
    return [each.score for each in standings(db, thread_ids)]


def version(db: Session) -> int:
    """A number that grows whenever a score or a name changes, or accounts are joined."""
    of_threads, of_rulings = func.sum(Thread.version), func.max(StoredRuling.id)
    return sum(db.exec(select(each)).one() or 0 for each in (of_threads, of_rulings))


def _last_states(db: Session, *conditions: Any) -> list[tuple[Game, int]]:
    """Each game as its last ruling left it, with its thread's id."""
    last = select(func.max(StoredRuling.id)).where(col(StoredRuling.game).is_not(None), *conditions)
    last = last.group_by(col(StoredRuling.thread_id), col(StoredRuling.game_number)).correlate(None)
    query = select(col(StoredRuling.game), col(StoredRuling.thread_id)).where(
        col(StoredRuling.id).in_(last)
    )
    rows = db.exec(query.order_by(col(StoredRuling.id)))
    return [(game, thread_id) for game, thread_id in rows if game and thread_id]


def _read(db: Session, thread_ids: Collection[int]) -> tuple[_Tallies, list[_Uncounted]]:
    """The stored tallies, and the games that they lack."""
    added = select(func.coalesce(func.max(Tally.last_game), 0)).where(Tally.thread_id == Thread.id)
    # The games come first: if one is added up between the two queries, it is still counted once.
    games = _last_states(
        db,
        col(Thread.id).in_(thread_ids),
        StoredRuling.thread_id == Thread.id,
        StoredRuling.game_number >= added.scalar_subquery(),
    )
    tallies: _Tallies = defaultdict(Counter)
    last_added: dict[int, int] = defaultdict(int)
    for row in db.exec(
        select(Tally).where(col(Tally.thread_id).in_(thread_ids)).order_by(col(Tally.id))
    ):
        figures = {figure: getattr(row, figure) for figure in _FIGURES}
        tallies[row.thread_id, row.account_id].update(figures)
        last_added[row.thread_id] = max(last_added[row.thread_id], row.last_game)
    lacking = []
    earlier: dict[int, Game] = {}
    for game, thread_id in games:
        if game.number > last_added[thread_id]:
            lacking.append(_Uncounted(thread_id, game, earlier.get(thread_id)))
        earlier[thread_id] = game
    return tallies, lacking


def _count(tallies: _Tallies, games: Iterable[_Uncounted]) -> list[_Scorer]:
    """Adds the games to the tallies, and returns whose have changed."""
    changed: dict[_Scorer, None] = {}
    for thread_id, game, earlier in games:
        for player, figure in _points(game, earlier):
            tallies[thread_id, player][figure] += 1
            changed[thread_id, player] = None
    return list(changed)


def _points(game: Game, earlier: Game | None) -> Iterator[tuple[Player, str]]:
    """Who gets one more of which figure. A replayed board and a kept step count once."""
    board = game.author, game.position.board
    is_replay = earlier is not None and (earlier.author, earlier.position.board) == board
    if game.author and not is_replay:
        yield game.author, "boards"
    for mover in filter(None, game.movers[game.kept :]):
        yield mover, "steps"
    if game.last_mover and game.outcome is Outcome.WON:
        yield game.last_mover, "wins"
    if game.last_mover and game.is_lost:
        yield game.last_mover, "losses"
