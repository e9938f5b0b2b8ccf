"""How much mail an address can be made to get. Anybody can write any address into From or Cc."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from referee.delivery.plan import Plan, Purpose
from referee.threads.thread import Account, mailbox_of

DAY, MONTH = timedelta(days=1), timedelta(days=31)
MAILS_PER_DAY = 100
INVITATIONS_PER_MONTH = 3


@dataclass(frozen=True)
class Received:
    """What was written to the unproven addresses of one mailbox."""

    mails_today: int = 0
    invitations_this_month: int = 0
    stopped: bool = False
    """`anna@` has said `!stop`, which holds for `anna+x@` too."""

    def has_room_for(self, purpose: Purpose) -> bool:
        is_invitation = purpose is Purpose.INVITATION
        invited_enough = is_invitation and self.invitations_this_month >= INVITATIONS_PER_MONTH
        return self.mails_today < MAILS_PER_DAY and not invited_enough

    def after(self, purpose: Purpose) -> "Received":
        invitations = self.invitations_this_month + (purpose is Purpose.INVITATION)
        return replace(self, mails_today=self.mails_today + 1, invitations_this_month=invitations)


def within_caps(
    mails: Iterable[tuple[Purpose, str | None]], unproven: Mapping[str, Received]
) -> Iterator[bool]:
    """Whether each mail, given by its purpose and recipient, may be sent.

    `unproven` has the recipients that have not shown that they get our mail. Others have no cap.
    """
    by_mailbox = {mailbox_of(address): received for address, received in unproven.items()}
    for purpose, recipient in mails:
        if not recipient or recipient not in unproven:
            yield True
            continue
        mailbox = mailbox_of(recipient)
        allowed = by_mailbox[mailbox].has_room_for(purpose) and not unproven[recipient].stopped
        if allowed:
            by_mailbox[mailbox] = by_mailbox[mailbox].after(purpose)
        yield allowed


def without_mail_to(account: Account, plan: Plan) -> Plan:
    """The others still hear of what the account did, even from a list that poses as the author."""
    if account.handle == plan.thread.mailing_list:
        return plan
    return replace(plan, messages=tuple(m for m in plan.messages if m.recipient != account.handle))
