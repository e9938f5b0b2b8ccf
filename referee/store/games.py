"""Each game as its last ruling left it, and the scores that follow from the games.

Only a thread's latest game can still change. The earlier ones are added up in tallies, so
that a leaderboard costs the same however many there were.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlmodel import col, func, select

from referee.game import Game, Outcome, Player
from referee.replies.template_facts import Score
from referee.store import accounts
from referee.store.accounts import NamedPlayer
from referee.store.database import Session
from referee.store.tables import StoredRuling, Tally, Thread

_FIGURES = Score._fields[1:]

_Tallies = dict[Player, Counter[str]]
"""Each player's figures, in the order in which the players first took part."""


class Standing(NamedTuple):
    """One person's place on the leaderboard."""

    players: list[NamedPlayer]
    """Several if their accounts are joined. The first gives the score its name."""
    score: Score

    @property
    def rank(self) -> tuple[int, int, int, str]:
        """Sorts the best first."""
        return -self.score.wins, -self.score.steps, self.score.losses, self.score.name


def numbered(db: Session, thread_id: int, first: int, last: int) -> list[Game]:
    """The thread's games from the number `first` to `last`."""
    is_among = col(StoredRuling.game_number).between(first, last)
    return [game for game, _ in _last_states(db, StoredRuling.thread_id == thread_id, is_among)]


def add_up(db: Session, thread_id: int, before: int) -> None:
    """Adds the thread's games before that number to the tallies, as far as those lack them."""
    tallies, lacking = _read(db, [thread_id])
    finished = [(game, earlier) for game, earlier in lacking if game.number < before]
    rows = {row.account_id: row for row in db.exec(select(Tally).filter_by(thread_id=thread_id))}
    for player in _count(tallies, finished):
        row = rows.get(player) or Tally(thread_id=thread_id, account_id=player)
        figures = {figure: tallies[player][figure] for figure in _FIGURES}
        db.add(row.sqlmodel_update(figures | {"last_game": finished[-1][0].number}))


def standings(db: Session, thread_ids: Collection[int]) -> list[Standing]:
    """In the order in which the persons first took part."""
    tallies, lacking = _read(db, thread_ids)
    _count(tallies, lacking)
    persons = defaultdict(list)
    for player in accounts.named_in(db, thread_ids, list(tallies)):
        persons[player.person].append(player)
    order = {player: place for place, player in enumerate(tallies)}

    def standing(person: list[NamedPlayer]) -> Standing:
        totals = (sum(tallies[each.id][figure] for each in person) for figure in _FIGURES)
        return Standing(person, Score(person[0].name, *totals))

    oldest_first = sorted(persons.values(), key=lambda them: min(order[one.id] for one in them))
    return [standing(person) for person in oldest_first]


def scores(db: Session, thread_ids: Collection[int]) -> list[Score]:
    """The leaderboard, best first."""
    return [each.score for each in sorted(standings(db, thread_ids), key=lambda each: each.rank)]


def _last_states(db: Session, *conditions: Any) -> list[tuple[Game, int]]:
    """Each game as its last ruling left it, with its thread's id."""
    last = select(func.max(StoredRuling.id)).where(col(StoredRuling.game).is_not(None), *conditions)
    last = last.group_by(col(StoredRuling.thread_id), col(StoredRuling.game_number)).correlate(None)
    query = select(col(StoredRuling.game), col(StoredRuling.thread_id)).where(
        col(StoredRuling.id).in_(last)
    )
    rows = db.exec(query.order_by(col(StoredRuling.id)))
    return [(game, thread_id) for game, thread_id in rows if game and thread_id]


def _read(
    db: Session, thread_ids: Collection[int]
) -> tuple[_Tallies, list[tuple[Game, Game | None]]]:
    """The stored tallies, and the games that they lack, each with the game before it."""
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
