"""Players' accounts."""

import secrets
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from referee.game import Player
from referee.posts import Author
from referee.store.sql import direct
from referee.store.sql.statements import count, insert, select_as, table_of, update
from referee.store.tables import AccountRow, FeedRow, RulingRow
from referee.threads.thread import Account

_TABLE, _FEEDS = table_of(AccountRow), table_of(FeedRow)
_C = _TABLE.c
_ALL = select_as(Account, _TABLE)
_BY_HANDLE = _ALL.where(_C.realm == bindparam("realm"), _C.handle == bindparam("handle"))
_BY_NUMBER = _ALL.where(_C.realm == bindparam("realm"), _C.number == bindparam("number"))
_BLOCKED_IN_MAILBOX = select(_C.id).where(_C.mailbox == bindparam("mailbox"), _C.blocked).limit(1)
_HANDLE = select(_C.handle).where(_C.id == bindparam("account"))
_NAMES = select(_C.id, _C.name).where(_C.id.in_(bindparam("players")))


def find(db: Connection, realm: str, handle: str) -> Account | None:
    row = direct.first(db, _BY_HANDLE, realm=realm, handle=handle)
    return Account(**row._asdict()) if row else None


def of_author(db: Connection, realm: str, author: Author) -> Account | None:
    """The stored account of a post's author, with the handle and number that the post shows."""
    account = _of_member(db, realm, author.account, author.number)
    if account and author.number:
        return replace(account, handle=author.account, number=author.number)
    return account


def _of_member(db: Connection, realm: str, handle: str, number: str | None) -> Account | None:
    """Finds the account by its number. The handle counts only where a number is missing."""
    if number and (row := direct.first(db, _BY_NUMBER, realm=realm, number=number)):
        return Account(**row._asdict())
    account = find(db, realm, handle)
    return None if account and account.number and number else account


def new(db: Connection, realm: str, author: Author) -> Account:
    """An account that is not stored yet. It is blocked if its mailbox is."""
    account = Account(realm=realm, handle=author.account, name=author.name, number=author.number)
    blocked = account.mailbox and db.scalar(_BLOCKED_IN_MAILBOX, {"mailbox": account.mailbox})
    return replace(account, blocked=bool(blocked))


def with_ids(db: Connection, players: Collection[Player]) -> list[Account]:
    return _where(db, _C.id.in_(players))


def with_handle_like(db: Connection, *handles: str | None) -> list[Account]:
    """In any realm and letter case. Compared here, since SQLite knows the case of ASCII only."""
    rows = db.execute(select(_C.id, _C.handle).where(_C.handle.is_not(None)))
    return with_ids(db, [row.id for row in rows if row.handle.casefold() in handles])


def of_person(db: Connection, account: Account) -> list[Account]:
    """The account, and all that are joined with it."""
    return _where(db, _C.person == account.person) if account.person else [account]


def blocked(db: Connection, realm: str) -> list[Account]:
    return _where(db, _C.realm == realm, _C.blocked)


def joined(db: Connection, realm: str) -> list[Account]:
    """Those that are one person with an account of this realm."""
    return _where(db, _C.person.in_(select(_C.person).where(_C.realm == realm)))


def names(db: Connection, players: Collection[Player]) -> dict[Player, str]:
    return {row.id: row.name for row in direct.rows(db, _NAMES, players=list(players))}


def store(db: Connection, account: Account, *changed: str) -> None:
    """Adds a new account. Of a known one it writes only these fields, so others' changes stand.

    An account with a number also gets its handle and number written.
    """
    if account.number and account.handle:
        _claim_handle(db, account, account.handle)
    values = {name: getattr(account, name) for name in changed}
    still_known = {"handle": account.handle} if account.handle else {}  # Not forgotten meanwhile.
    if values:
        is_known = update(db, _TABLE, {"id": account.id, **still_known}, **values)
    else:
        row = direct.first(db, _HANDLE, account=account.id)
        is_known = bool(row) and account.handle in (None, row.handle)
    if not is_known:
        insert(db, _TABLE, **vars(account), mailbox=account.mailbox)


def _claim_handle(db: Connection, account: Account, handle: str) -> None:
    """Gives a forum's member the handle, and takes it from whoever had that name before."""
    holder = find(db, account.realm, handle)
    if holder and (holder.id, holder.number) == (account.id, account.number):
        return
    if holder and holder.id != account.id:
        update(db, _TABLE, {"id": holder.id}, handle=_spare_handle(holder))
    own_row = _TABLE.update().where(_C.id == account.id, _C.handle.is_not(None))  # Not forgotten.
    db.execute(own_row.values(handle=handle, number=account.number))


def _spare_handle(account: Account) -> str:
    """What maintainers call an account whose name is somebody else's now."""
    return f"{account.handle}#{account.id}"


def set_blocked(db: Connection, account: Account, *, blocked: bool) -> None:
    """For all accounts of its mailbox."""
    store(db, replace(account, blocked=blocked), "blocked")
    if account.mailbox:
        update(db, _TABLE, {"mailbox": account.mailbox}, blocked=blocked)


def move_realm(db: Connection, old: str, new: str) -> None:
    """Brings a forum's players to its new host, with their turns, scores and blocks.

    While a feed is left on the old host, each account stays there and is joined with a copy.
    """
    is_left = count(db, _FEEDS.c.location.startswith(f"{old} ", autoescape=True)) > 0
    for player in db.scalars(select(_C.id).where(_C.realm == old)).all():
        (account,) = with_ids(db, [player])  # Joining an earlier one may have changed it.
        if not account.handle:
            continue
        copy = _copy_in(db, new, account, account.handle)
        if not is_left and not _has_record(db, copy):
            db.execute(_TABLE.delete().where(_C.id == copy.id))
            kept = {name: getattr(copy, name) for name in ("realm", "handle", "number", "blocked")}
            update(db, _TABLE, {"id": account.id}, **kept)
    alone = select(_C.person).group_by(_C.person).having(func.count() == 1).correlate(None)
    db.execute(_TABLE.update().where(_C.person.in_(alone)).values(person=None))


def _copy_in(db: Connection, realm: str, account: Account, handle: str) -> Account:
    """Finds or adds the member's account in another realm, and makes the two one person."""
    if not (copy := _of_member(db, realm, handle, account.number)):
        handle = _spare_handle(account) if find(db, realm, handle) else handle
        copy = Account(realm=realm, handle=handle, name=account.name)
    copy = replace(
        copy, number=copy.number or account.number, blocked=copy.blocked or account.blocked
    )
    store(db, copy, "blocked")
    person = [each.id for one in (account, copy) for each in of_person(db, one)]
    db.execute(_TABLE.update().where(_C.id.in_(person)).values(person=secrets.token_hex(5)))
    return copy


def _has_record(db: Connection, account: Account) -> bool:
    """Whether the log has a ruling on the account or on one of its posts."""
    return count(db, table_of(RulingRow).c.account_id == account.id) > 0


def _where(db: Connection, *conditions: Any) -> list[Account]:
    rows = db.execute(_ALL.where(*conditions).order_by(_C.name, _C.handle))
    return [Account(**row._asdict()) for row in rows]
