"""What the worker asks of a channel: fetch posts after a cursor, and send a reply."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from threading import Event
from typing import Protocol

from referee.errors import Finding
from referee.posts import Post, RawPost, Reply

AN_HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Checkpoint:
    """All that was yielded before need not be fetched again, given this cursor."""

    cursor: str


@dataclass(frozen=True)
class Gap:
    """Posts before the next arrival may be missing, and cannot be had."""


@dataclass(frozen=True)
class Deleted:
    """A post that was yielded before is gone from the thread."""

    id: str
    above_stands: bool
    """The post that stood above it is still there."""
    was_at_the_end: bool
    """No known post stands below it, so the forum may give its number out again."""


@dataclass(frozen=True)
class SourceWarning:
    """Some posts cannot be had for now, and not for the first time. The others still come."""

    what: str
    details: str


class ChannelError(Exception):
    """The channel as a whole does not work now. The message is for the maintainer."""

    def __init__(self, message: str, *, wait: timedelta | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """The least time before it is worth another try."""


class NeedsMaintainerError(ChannelError):
    """Waiting will not help (a wrong password, a locked thread), so it is reported at once."""


class BusyError(ChannelError):
    """The server works but asks for patience: a flood limit, or Retry-After."""


class StoppedError(ChannelError):
    """The worker is ending, so the channel broke off. That is no failure."""

    def __init__(self) -> None:
        super().__init__("The worker is stopping.")


class DeferredError(Exception):
    """This one reply was put off (SMTP 4xx, or a forum's refusal); others may still go."""

    def __init__(self, message: str, *, patience: timedelta = timedelta(days=5)) -> None:
        super().__init__(message)
        self.patience = patience
        """How long the reply may be put off before it is set aside."""


class RejectedError(Exception):
    """This one reply will never be taken (SMTP 5xx), or waits for a moderator's approval."""

    def __init__(self, message: str, *, dead_address: bool = False) -> None:
        super().__init__(message)
        self.dead_address = dead_address


class Endpoint(Protocol):
    """Connects when first used, and again after `close`. Used by one thread at a time."""

    def diagnose(self) -> Iterator[Finding]:
        """Try every connection and credential, and send nothing."""

    def close(self) -> None:
        """Ends the connection after a poll. It never raises, and a forum's login is kept."""


class Source(Endpoint, Protocol):
    def fetch(
        self, cursor: str | None
    ) -> Iterator[RawPost | Checkpoint | Deleted | Gap | SourceWarning]:
        """Oldest first. A post may come again: the worker knows it by its id."""

    def parse(self, raw_post: RawPost) -> Post:
        """Turns the raw bytes into a post. It needs no connection."""


class Sender(Endpoint, Protocol):
    def send(self, reply: Reply) -> None:
        """Returns once the reply is delivered, by this call or (in a forum) an earlier one."""


@dataclass(frozen=True)
class Channel:
    source: Source
    sender: Sender | None
    watch: Callable[[Callable[[], None], Event], None] | None = None
    """Blocks until the event is set, and calls back whenever there may be new posts."""
