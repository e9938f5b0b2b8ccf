"""Each sender's budget of work within one poll. Past it, their mail waits for everybody else's.

A step that counts is free, so a game that arrives as a backlog keeps its order.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Set
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from referee.judging.rulings import Verdict
from referee.posts import Post, RawPost
from referee.reading.subjects import bare_subject
from referee.threads.thread import mailbox_of

BUDGET_SECONDS = 0.75
"""Of CPU time: several times what an ordinary opening costs, and a quarter of the longest wait."""
_EARNED_BY_A_STEP = 0.1
_EARNED_PER_SECOND = 0.1
"""Of the time between two arrivals, so that only a burst overdraws the budget."""
_MOST_BYTES = 80_000_000


@dataclass
class _Sender:
    spent: float = 0
    last_arrived: datetime | None = None
    is_playing: bool = True
    """Their last post changed a game, so others' mail under its subject may build on the next."""
    waiting: int = 0

    def spent_by(self, arrived: datetime) -> float:
        pause = (arrived - (self.last_arrived or arrived)).total_seconds()
        return max(self.spent - _EARNED_PER_SECOND * max(pause, 0), 0)


class _Waiting(NamedTuple):
    raw_post: RawPost
    id: str
    sender: _Sender
    held_subject: str | None


class Postponed:
    """The mails that wait, in the order of their arrival. Unparsed, they take half the memory."""

    def __init__(self) -> None:
        self._senders: defaultdict[str, _Sender] = defaultdict(_Sender)
        self._queue: deque[_Waiting] = deque()
        self._seen: set[tuple[str, bool]] = set()
        self._ids: set[str] = set()
        self._subjects: Counter[str | None] = Counter()
        self._bytes = 0

    def __bool__(self) -> bool:
        return bool(self._queue)

    @property
    def is_full(self) -> bool:
        return self._bytes > _MOST_BYTES

    def takes(self, post: Post, raw_post: RawPost) -> bool:
        """Postpones the post if its sender is over budget, or if it may build on one that waits."""
        if (post.id, post.is_junk) in self._seen:
            return True
        sender, subject = self._sender_of(post), bare_subject(post.subject).casefold()
        follows = self._subjects[subject] or not self._ids.isdisjoint(post.references)
        if not (follows or sender.waiting or sender.spent_by(post.arrived) >= BUDGET_SECONDS):
            return False
        held_subject = subject if sender.is_playing else None
        self._queue.append(_Waiting(raw_post, post.id, sender, held_subject))
        self._seen.add((post.id, post.is_junk))
        self._ids.add(post.id)
        self._subjects[held_subject] += 1
        self._bytes += len(raw_post.raw)
        sender.waiting += 1
        return True

    def pop(self) -> RawPost:
        raw_post, post_id, sender, held_subject = self._queue.popleft()
        self._ids.discard(post_id)
        self._subjects[held_subject] -= 1
        self._bytes -= len(raw_post.raw)
        sender.waiting -= 1
        return raw_post

    def charge(self, post: Post, seconds: float, verdicts: Set[Verdict]) -> None:
        sender = self._sender_of(post)
        is_step = bool(verdicts) and verdicts <= {Verdict.MOVED, Verdict.WON}
        change = -_EARNED_BY_A_STEP if is_step else seconds
        sender.spent = max(sender.spent_by(post.arrived) + change, 0)
        sender.last_arrived = post.arrived
        sender.is_playing = any(verdict.concerns_everybody for verdict in verdicts)

    def _sender_of(self, post: Post) -> _Sender:
        return self._senders[mailbox_of(post.author.account)]
