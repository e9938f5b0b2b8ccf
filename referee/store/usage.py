"""What a mailbox has done and got: the counts behind the caps. `anna+x@` counts as `anna@`."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, and_, bindparam, distinct, exists, func, or_, select

from referee.delivery.plan import Hold, Purpose
from referee.judging.rulings import Verdict
from referee.store.sql import direct
from referee.store.sql.statements import table_of
from referee.store.tables import AccountRow, MemberRow, OutboxRow, PostRow, RulingRow, ThreadRow
from referee.threads.thread import Account, mailbox_of

_ACCOUNT, _MEMBER, _OUTBOX, _POST, _RULING, _THREAD = (
    table_of(row).c for row in (AccountRow, MemberRow, OutboxRow, PostRow, RulingRow, ThreadRow)
)
_SINCE: Any = bindparam("since")
_ITS_ACCOUNTS = select(_ACCOUNT.id).where(
    or_(_ACCOUNT.id == bindparam("account"), _ACCOUNT.mailbox == bindparam("mailbox"))
)
_OPENED = select(func.count()).where(_THREAD.opened_by.in_(_ITS_ACCOUNTS), _THREAD.opened > _SINCE)
_INVITED = select(func.count()).where(_MEMBER.invited_by.in_(_ITS_ACCOUNTS), _MEMBER.since > _SINCE)
_ANSWERS = select(func.count(distinct(_RULING.post_id))).where(
    _RULING.account_id.in_(_ITS_ACCOUNTS),
    _RULING.at > _SINCE,
    _RULING.feed == bindparam("feed"),
    _RULING.text.is_not(None),
    or_(
        *(_RULING.verdict == v for v in (Verdict.REFUSED, Verdict.ANSWERED)),
        *(_RULING.verdict == v for v in (Verdict.LOST, Verdict.REWOUND)),
        and_(_RULING.verdict == Verdict.STARTED, _RULING.game_number > 1),
    ),
)

_WAS_INVITED = select(func.count()).where(
    _MEMBER.account_id.in_(_ITS_ACCOUNTS.where(~_ACCOUNT.proven)),
    _MEMBER.invited_by.is_not(None),
    _MEMBER.since > _SINCE,
)
_TO_MAILBOX = (_OUTBOX.recipient == _ACCOUNT.handle) & (_ACCOUNT.mailbox == bindparam("mailbox"))
_NTH_LAST_MAIL = (
    select(_OUTBOX.written)
    .where(_TO_MAILBOX, ~_ACCOUNT.proven, _OUTBOX.hold.is_distinct_from(Hold.CAP))
    .order_by(_OUTBOX.written.desc())
    .offset(bindparam("skipped"))
    .limit(1)
)
_HAS_GOT = select(func.count()).where(
    _OUTBOX.recipient == bindparam("address"),
    _OUTBOX.written > _SINCE,
    _OUTBOX.purpose == bindparam("purpose"),
)
_AFTER_LAST_POST = select(func.count()).where(
    _TO_MAILBOX,
    _OUTBOX.key.in_(bindparam("keys")),
    _POST.feed == _OUTBOX.feed,
    _POST.key == _OUTBOX.key,
    ~exists().where(_RULING.account_id == _ACCOUNT.id, _RULING.post_id > _POST.id),
    ~exists().where(_THREAD.mailing_list == _OUTBOX.recipient),
)


def threads_opened(db: Connection, account: Account, since: datetime) -> int:
    return _count(db, _OPENED, account, since=since)


def invitations_made(db: Connection, account: Account, since: datetime) -> int:
    return _count(db, _INVITED, account, since=since)


def answers(db: Connection, feed: str, account: Account, since: datetime) -> int:
    """Its posts that got a reply for a question, a refusal, a loss, a take-back or a new start."""
    return _count(db, _ANSWERS, account, feed=feed, since=since)


def invitations_got(db: Connection, account: Account, since: datetime) -> int:
    return _count(db, _WAS_INVITED, account, since=since)


def nth_last_mail(db: Connection, account: Account, n: int) -> datetime | None:
    row = direct.first(db, _NTH_LAST_MAIL, mailbox=account.mailbox, skipped=n - 1)
    return row.written if row else None


def has_got(db: Connection, account: Account, purpose: Purpose, since: datetime) -> bool:
    return bool(direct.first(db, _HAS_GOT, address=account.handle, purpose=purpose, since=since)[0])


def was_sent_after_last_post(db: Connection, address: str, keys: Collection[str]) -> bool:
    """Whether one of these replies went to that mailbox, and nothing has come from there since.

    An answer to all shows our Message-ID to everybody on Cc, and a list to every subscriber.
    """
    values = {"mailbox": mailbox_of(address), "keys": list(keys)}
    return bool(keys) and bool(direct.first(db, _AFTER_LAST_POST, **values)[0])


def _count(db: Connection, query: Any, account: Account, **values: object) -> int:
    return int(direct.first(db, query, account=account.id, mailbox=account.mailbox, **values)[0])
