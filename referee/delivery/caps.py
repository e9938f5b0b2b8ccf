"""How much mail an address can be made to get. Anybody can write any address into From or Cc."""

from dataclasses import replace
from datetime import datetime, timedelta

from referee.delivery.plan import Hold, Lookup, Plan
from referee.threads.thread import Account

DAY, MONTH = timedelta(days=1), timedelta(days=31)
MAILS_PER_DAY = 100
INVITATIONS_PER_MONTH = 3
LONGEST_HOLD = 3 * DAY


def capped_until(lookup: Lookup, account: Account) -> datetime | None:
    """When an unproven address that has had a day's mail may get more. None if it may now."""
    oldest = None if account.proven else lookup.nth_last_mail(account, MAILS_PER_DAY)
    return oldest + DAY if oldest and oldest + DAY > lookup.now else None


def hold_of_reply(lookup: Lookup, account: Account, *, is_milestone: bool) -> Hold | None:
    if not is_milestone and capped_until(lookup, account):
        return Hold.CAP
    return None if account.is_player else Hold.BUDGET


def may_be_invited(lookup: Lookup, account: Account, now: datetime, *, besides: int) -> bool:
    """`besides` is how many other addresses of its mailbox the same post invites."""
    if account.proven:
        return True
    return lookup.invitations_got(account, now - MONTH) + besides < INVITATIONS_PER_MONTH


def without_mail_to(account: Account, plan: Plan) -> Plan:
    """The others still hear of what the account did, even from a list that poses as the author."""
    if account.handle == plan.thread.mailing_list:
        return plan
    return replace(plan, messages=tuple(m for m in plan.messages if m.recipient != account.handle))
