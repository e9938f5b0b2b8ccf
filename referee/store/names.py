"""What players are called in a thread. By mail each round has its own name for a member."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from sqlalchemy import Connection, bindparam, select

from referee.game import Player
from referee.store import accounts
from referee.store.sql import direct
from referee.store.sql.statements import table_of
from referee.store.tables import MemberRow
from referee.threads.thread import Account, Thread

_C = table_of(MemberRow).c
_OF_MEMBERS = (
    select(_C.account_id, _C.name)
    .where(_C.thread_id.in_(bindparam("threads")), _C.account_id.in_(bindparam("players")))
    .order_by(_C.thread_id)
)


class NamesInThread:
    """Fetches a name when it is first asked for: a reply needs few of a game's players."""

    def __init__(self, db: Connection, thread_id: int, unstored: Mapping[Player, str]) -> None:
        self._db, self._thread_id = db, thread_id
        self._known: dict[Player, str | None] = dict(unstored)

    def get(self, player: Player) -> str | None:
        if player not in self._known:
            self._known[player] = in_threads(self._db, [self._thread_id], [player]).get(player)
        return self._known[player]


def in_threads(
    db: Connection, thread_ids: Collection[int], players: Collection[Player]
) -> dict[Player, str]:
    """Of several names, that in the newest thread."""
    given = dict(direct.rows(db, _OF_MEMBERS, threads=list(thread_ids), players=list(players)))
    others = [player for player in players if player not in given]
    return (accounts.names(db, others) if others else {}) | given


def of_opener(db: Connection, thread: Thread) -> str | None:
    opener = thread.opened_by
    return in_threads(db, [thread.id], [opener]).get(opener) if opener else None


def accounts_in(
    db: Connection, thread_ids: Collection[int], players: Collection[Player]
) -> list[Account]:
    """The accounts, each under its name in those threads."""
    called = in_threads(db, thread_ids, players)
    return [replace(each, name=called[each.id]) for each in accounts.with_ids(db, players)]
