"""A thread, and the accounts that take part in it."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from referee.game import Player
from referee.reading.codes import NO_ROUND
from referee.threads.state import ThreadState


def mailbox_of(address: str) -> str:
    """`anna+maus@example.org` is `anna@example.org`."""
    local_part, at, domain = address.rpartition("@")
    return (local_part.partition("+")[0] or local_part) + at + domain


class CatchingUp(StrEnum):
    """Why posts are followed in silence rather than judged."""

    ADOPTING = "adopting"
    AFTER_GAP = "after_gap"
    UNCLEAR = "unclear"
    RESTORING = "restoring"
    """These posts are judged, since they were before the record was restored."""


@dataclass(frozen=True, kw_only=True)
class Thread:
    id: int = 0
    """0 until it is stored."""
    feed: str
    token: str
    """Unguessable. It names the thread in codes and in its page's address."""
    opened: datetime
    opened_by: Player | None = None
    active_at: datetime
    subject: str = ""
    references: tuple[str, ...] = ()
    mailing_list: str | None = None
    state: ThreadState = field(default_factory=ThreadState)
    version: int = 0
    """Grows by one with each commit."""
    due_at: datetime | None = None
    has_news: bool = False
    """Somebody is to get a mail or post of stored news."""
    news_waits_until: datetime | None = None
    """Until then it is only for members who have had their one mail of the day."""
    catching_up: CatchingUp | None = None

    @property
    def is_round(self) -> bool:
        """False for the stand-in that a mail of no round is answered in. That is never stored."""
        return self.token != NO_ROUND


@dataclass(frozen=True, kw_only=True)
class Account:
    id: Player = field(default_factory=lambda: secrets.token_hex(5))
    realm: str
    """`mail`, or a forum's host."""
    handle: str | None
    """The address or user name; None once the person is forgotten."""
    name: str
    number: str | None = None
    """A forum's number for the member."""
    person: str | None = None
    """The same for all accounts that are declared to be one person."""
    blocked: bool = False
    stopped: bool = False
    bounced: bool = False
    daily: bool = False
    """Wants one mail of news a day."""
    proven: bool = False
    """The address has shown that it gets the referee's mail, or has passed DMARC."""
    is_player: bool = False
    """It has made a step or shown its own code, so its replies need none of the feed's budget."""

    @property
    def mailbox(self) -> str | None:
        """What blocks and caps go by. None for a forum's account."""
        return mailbox_of(self.handle) if self.handle and self.realm == "mail" else None

    @property
    def takes_mail(self) -> bool:
        """Whether the referee may write without having been written to."""
        return bool(self.handle) and not (self.blocked or self.stopped or self.bounced)


@dataclass(frozen=True)
class Member:
    """Somebody who has written in a mail thread (`joined`), or was put on Cc there."""

    account: Account
    since: datetime
    name: str
    """In this thread. Until the member joins, it is what the host wrote."""
    joined: bool = False
    joined_in: int = 0
    """The thread's version after the post with which the member joined."""
    invited_by: Player | None = None
    heard: int = 0
    """The thread's version in the last mail to this member; 0 before any."""
    references: tuple[str, ...] = ()
    """Lead to a mail that this member has, so that news lands in the same conversation."""
    wrote_at: datetime | None = None
    mailed_at: datetime | None = None
    told_of_chat: datetime | None = None
    """When a mail explained `!say`."""
    not_invited: tuple[str, ...] = ()
    """Checksums of the addresses of which this member was told that they get no invitation."""
