"""Doing one of a feed's duties: backing off when it fails, and telling the maintainer once."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from referee.channels.base import (
    BusyError,
    ChannelError,
    NeedsMaintainerError,
    StoppedError,
)
from referee.printable import minute
from referee.store import feeds
from referee.store.database import OUTAGES, Connection
from referee.store.feeds import Duty, Health
from referee.worker.context import FeedContext, Stop
from referee.worker.health.alerts import Alert, raise_alert

log = logging.getLogger(__name__)

_LONGEST_BACKOFF = timedelta(minutes=15)
_LONGEST_ASKED_WAIT = timedelta(days=1)
_LONGEST_ROUTINE_WAIT = timedelta(minutes=15)
"""A server that asks for more, as for a daily cap, is reported, and a restart tries it again."""
_ADVICE = "The referee keeps trying and loses nothing. `referee doctor` tries every connection."


def attempt(feed: FeedContext, duty: Duty, work: Callable[[], None], stop: Stop) -> bool:
    """Does the work unless it is too early to try again. False while the duty is failing."""
    with feed.database.reading() as db:
        health = feeds.health(db, feed.name, duty)
    if _must_wait(health, feed.now()) or stop.is_set():
        return not health.failures
    try:
        work()
    except OUTAGES:
        raise
    except StoppedError:
        return not health.failures
    except ChannelError as error:
        _failed(feed, duty, health, error)
        return not health.failures
    except Exception as error:
        log.exception("%s: %s crashed", feed.name, duty)
        _failed(
            feed, duty, health, ChannelError(f"Unexpected {type(error).__name__}; see the log.")
        )
        return False
    if health.failures or duty is Duty.POLLING:
        _worked(feed, duty, health)
    return True


def doubling_wait(feed: FeedContext, tries: int, longest: timedelta) -> timedelta:
    first = timedelta(seconds=min(feed.settings.poll_seconds, 60))
    return min(first * (1 << min(tries - 1, 20)), longest)


def _must_wait(health: Health, now: datetime) -> bool:
    # A longer one was stored by release 1.0, or before the clock was set back.
    is_busy = health.busy_until and now < health.busy_until <= now + _LONGEST_ROUTINE_WAIT
    return bool(is_busy or (health.retry_at and now < health.retry_at))


def _worked(feed: FeedContext, duty: Duty, before: Health) -> None:
    with feed.database.writing() as db:
        feeds.store_health(db, feed.name, duty, Health(feed.now(), busy_until=before.busy_until))
        if before.reported:
            since = f"It had failed since {minute(before.failing_since)}."
            raise_alert(feed, db, Alert(f"{duty} works again", since))


def _failed(feed: FeedContext, duty: Duty, health: Health, error: ChannelError) -> None:
    now, wait = feed.now(), min(error.wait or timedelta(), _LONGEST_ASKED_WAIT)
    if isinstance(error, BusyError) and wait > _LONGEST_ROUTINE_WAIT:
        asked = f"It asks to wait until {minute(now + wait)}; a restart tries again at once."
        error = NeedsMaintainerError(f"{error} {asked}")
    if is_busy := isinstance(error, BusyError):
        health.busy_until = now + wait
    with feed.database.writing() as db:
        if is_busy and duty is not Duty.POLLING:  # Waiting out a flood limit is no failure.
            log.info("%s: %s waits: %s", feed.name, duty, error)
        else:
            log.error("%s: %s failed: %s", feed.name, duty, error)
            if health.failures:  # The first retry is simply the next poll.
                wait = max(wait, doubling_wait(feed, health.failures, _LONGEST_BACKOFF))
            health.failures += 1
            health.failing_since = health.failing_since or now
            health.error, health.retry_at = str(error), now + wait
            if duty is not Duty.ALERTING and not health.reported:
                health.reported = _report(feed, db, duty, error, health.failing_since)
        feeds.store_health(db, feed.name, duty, health)


def _report(
    feed: FeedContext, db: Connection, duty: Duty, error: ChannelError, since: datetime
) -> bool:
    """False if the failure may yet pass by itself."""
    patience = timedelta(minutes=feed.maintainer.after_minutes if feed.maintainer else 15)
    if feed.now() - since < patience and not isinstance(error, NeedsMaintainerError):
        return False
    lines = [f"Since {minute(since)}: {error}", *getattr(error, "__notes__", []), _ADVICE]
    raise_alert(feed, db, Alert(f"{duty} keeps failing", "\n".join(lines)))
    return True
