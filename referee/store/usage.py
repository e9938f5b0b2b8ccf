"""What a mailbox has done and got: the counts behind the caps. `anna+x@` counts as `anna@`."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, and_, bindparam, distinct, exists, func, or_, select

from referee.delivery.caps import DAY, MONTH, Received
from referee.delivery.plan import Purpose
from referee.delivery.proof import MARK_LENGTH
from referee.judging.rulings import Verdict
from referee.store.sql import direct
from referee.store.sql.statements import table_of
from referee.store.tables import AccountRow, MemberRow, OutboxRow, RulingRow, ThreadRow
from referee.threads.thread import Account, mailbox_of

_ACCOUNT, _MEMBER, _OUTBOX, _RULING, _THREAD = (
    table_of(row).c for row in (AccountRow, MemberRow, OutboxRow, RulingRow, ThreadRow)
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

_TO_ACCOUNT = _OUTBOX.recipient == _ACCOUNT.handle
_WAS_SENT = (
    select(_OUTBOX.id)
    .where(_TO_ACCOUNT, _ACCOUNT.mailbox == bindparam("mailbox"))
    .where(func.substr(_OUTBOX.key, 1, MARK_LENGTH).in_(bindparam("marks", expanding=True)))
    .where(~exists().where(_THREAD.mailing_list == _OUTBOX.recipient))
    .limit(1)
)
_STANDING = select(_ACCOUNT.handle, _ACCOUNT.proven, _ACCOUNT.stopped).where(
    _ACCOUNT.realm == "mail", _ACCOUNT.handle.in_(bindparam("addresses"))
)
_MAILS = (
    select(_ACCOUNT.mailbox, func.count().label("mails"))
    .where(_ACCOUNT.mailbox.in_(bindparam("mailboxes")), ~_ACCOUNT.proven)
    .where(_TO_ACCOUNT, _OUTBOX.written > _SINCE)
    .group_by(_ACCOUNT.mailbox)
)
_INVITATIONS = _MAILS.where(_OUTBOX.purpose == Purpose.INVITATION)


def threads_opened(db: Connection, account: Account, since: datetime) -> int:
    return _count(db, _OPENED, account, since=since)


def invitations_made(db: Connection, account: Account, since: datetime) -> int:
    return _count(db, _INVITED, account, since=since)


def answers(db: Connection, feed: str, account: Account, since: datetime) -> int:
    """Its posts that got a reply for a question, a refusal, a loss, a take-back or a new start."""
    return _count(db, _ANSWERS, account, feed=feed, since=since)


def was_sent(db: Connection, address: str, marks: Collection[str]) -> bool:
    """Whether a reply with one of these marks (see `delivery.proof`) went to that mailbox.

    A list's mail does not count, since every subscriber knows it.
    """
    values = {"mailbox": mailbox_of(address), "marks": list(marks)}
    return bool(marks) and bool(direct.rows(db, _WAS_SENT, **values))


def received_by_unproven(
    db: Connection, addresses: Collection[str], now: datetime, *, inviting: bool
) -> dict[str, Received]:
    """For each of the addresses that is unproven. Invitations are counted only if `inviting`."""
    rows = direct.rows(db, _STANDING, addresses=list({*addresses, *map(mailbox_of, addresses)}))
    known = {row.handle: row for row in rows}
    unproven = {a: mailbox_of(a) for a in addresses if a not in known or not known[a].proven}
    if not unproven:
        return {}

    def counts(query: Any, since: datetime) -> dict[str, int]:
        return dict(direct.rows(db, query, mailboxes=list(unproven.values()), since=since))

    mails = counts(_MAILS, now - DAY)
    invitations = counts(_INVITATIONS, now - MONTH) if inviting else {}
    return {
        address: Received(
            mails.get(mailbox, 0),
            invitations.get(mailbox, 0),
            stopped=mailbox != address and mailbox in known and known[mailbox].stopped,
        )
        for address, mailbox in unproven.items()
    }


def _count(db: Connection, query: Any, account: Account, **values: object) -> int:
    return int(direct.first(db, query, account=account.id, mailbox=account.mailbox, **values)[0])
