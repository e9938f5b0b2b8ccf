"""Whether a feed's polling or sending is stuck, told from the database alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from referee.settings.common import FeedSettings
from referee.store import feeds, outbox
from referee.store.database import Session
from referee.store.outbox import Queue
from referee.store.tables import Duty, Health

_MISSED_POLLS = 3
_SLACK = timedelta(minutes=5)


@dataclass(frozen=True)
class FeedHealth:
    feed: FeedSettings
    polling: Health
    sending: Health
    queues: Sequence[Queue]
    last_sent: datetime | None
    watched_since: datetime | None
    """Stands in for the last poll of a feed that has had none."""
    now: datetime

    @property
    def stuck(self) -> dict[Duty, bool]:
        return {Duty.POLLING: self.poll_is_overdue, Duty.SENDING: self._sending_is_stuck()}

    @property
    def poll_is_overdue(self) -> bool:
        worked_at = self.polling.worked_at
        if self.polling.failures or not (worked_at or self.watched_since):
            return not worked_at or self._long_ago(worked_at)
        # Working off a backlog delays the next poll.
        return self._long_ago(worked_at or self.watched_since, self.last_sent)

    def _sending_is_stuck(self) -> bool:
        due = (queue.oldest for queue in self.queues if not queue.deferred_since)
        since = min(filter(None, (self.sending.failing_since, *due)), default=None)
        if since and self._long_ago(since, self.last_sent, self.sending.busy_until):
            return True
        return self._all_are_put_off()

    def _all_are_put_off(self) -> bool:
        """One full mailbox is its owner's trouble. A server that takes nothing is ours."""
        put_off = {
            queue.recipient
            for queue in self.queues
            if (since := queue.deferred_since)
            and self._long_ago(since)
            and (not self.last_sent or self.last_sent < queue.oldest)
        }
        return len(put_off) > 1

    def _long_ago(self, *times: datetime | None) -> bool:
        patience = _MISSED_POLLS * timedelta(seconds=self.feed.poll_seconds) + _SLACK
        return all(self.now - time > patience for time in times if time)


def health_of(
    db: Session, feed: FeedSettings, now: datetime, watched_since: datetime | None = None
) -> FeedHealth:
    polling, sending = (feeds.health(db, feed.name, duty) for duty in (Duty.POLLING, Duty.SENDING))
    queues, last_sent = outbox.queues(db, feed.name), outbox.nth_last_sent(db, feed.name)
    return FeedHealth(feed, polling, sending, queues, last_sent, watched_since, now)
