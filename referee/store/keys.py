"""The record's secret key, and the blocks and stops of forgotten people, which it hides."""

from dataclasses import replace

from sqlalchemy import Connection, bindparam, select

from referee.delivery.signing import Signer
from referee.store.sql import direct
from referee.store.sql.statements import insert, table_of
from referee.store.tables import KeyRow, OptOutRow
from referee.threads.thread import Account

_OPT_OUTS = table_of(OptOutRow)
_KEY = select(table_of(KeyRow).c.key)
_KNOWN = select(_OPT_OUTS.c.checksum).where(_OPT_OUTS.c.checksum.in_(bindparam("checksums")))


def signer(db: Connection) -> Signer:
    return Signer(bytes.fromhex(direct.first(db, _KEY).key))


def keep_opt_outs(db: Connection, account: Account) -> None:
    """Keeps checksums of the account's block and stop, before it is forgotten."""
    for flag in ("blocked", "stopped"):
        if getattr(account, flag):
            drop_opt_out(db, account, flag)
            for checksum in _checksums(db, account, flag):
                insert(db, _OPT_OUTS, checksum=checksum)


def drop_opt_out(db: Connection, account: Account, flag: str) -> None:
    """`flag` is `blocked` or `stopped`."""
    db.execute(_OPT_OUTS.delete().where(_OPT_OUTS.c.checksum.in_(_checksums(db, account, flag))))


def with_opt_outs(db: Connection, new: Account) -> Account:
    """A new account, blocked or stopped if its person was when they were forgotten."""
    blocked = new.blocked or has_opt_out(db, new, "blocked")
    return replace(new, blocked=blocked, stopped=has_opt_out(db, new, "stopped"))


def has_opt_out(db: Connection, account: Account, flag: str) -> bool:
    return bool(direct.rows(db, _KNOWN, checksums=_checksums(db, account, flag)))


def _checksums(db: Connection, account: Account, flag: str) -> list[str]:
    """A block goes by the mailbox, and in a forum by the member's number too."""
    name = (flag == "blocked" and account.mailbox) or account.handle
    checksum, number = signer(db).checksum, account.number
    by_number = [checksum(flag, account.realm, "number", number)] if number else []
    return [checksum(flag, account.realm, name), *by_number]
