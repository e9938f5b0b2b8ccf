"""Doing a feed's duties with a backoff when they fail, and telling the maintainer."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from threading import Lock
from typing import NamedTuple, Protocol

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
    Sender,
    StoppedError,
)
from referee.delivery.context import FeedContext, utc_now
from referee.posts import Body, Markup, Reply, new_reply_id
from referee.printable import minute
from referee.settings.forums import SyndicationFeed
from referee.settings.loading import Maintainer
from referee.store import accounts, feeds, outbox, rulings
from referee.store.database import OUTAGES, Session
from referee.store.tables import Duty, Health, OutboxItem, Purpose

log = logging.getLogger(__name__)

MAIL_ADVICE = (
    "See that the forum takes mail from `mail.address`, and finds the thread by `mail.to` or "
    "`mail.subject`."
)
_ADVICE = "The referee keeps trying and loses nothing. `referee doctor` tries every connection."
_LONGEST_BACKOFF = timedelta(minutes=15)
_LONGEST_ASKED_WAIT = timedelta(days=1)
_LONGEST_ROUTINE_WAIT = timedelta(minutes=15)
"""A server that asks for more, as for a daily cap, is reported, and a restart tries it again."""
_BETWEEN_TRIES = timedelta(minutes=15)
_TIME_TO_APPEAR = timedelta(minutes=30)
_CLOCKS_DIFFER_BY = timedelta(minutes=1)


class StopSignal(Protocol):
    """Asked before each post and each reply. A `threading.Event` will do."""

    def is_set(self) -> bool: ...


class Alert(NamedTuple):
    what: str
    details: str
    daily: bool = False
    """At most one mail a day says the same `what`."""


def attempt(feed: FeedContext, duty: Duty, work: Callable[[], None], stop: StopSignal) -> bool:
    """Does the work unless it is too early to try again. Returns False while the duty fails."""
    with feed.database.session() as db:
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
        return not note_failure(feed, duty, error).failures
    except Exception as error:
        log.exception("%s: %s crashed", feed.name, duty)
        note_failure(feed, duty, ChannelError(f"Unexpected {type(error).__name__}; see the log."))
        return False
    if health.failures or duty is Duty.POLLING:
        _note_success(feed, duty)
    return True


def note_failure(feed: FeedContext, duty: Duty, error: ChannelError) -> Health:
    now, wait = feed.now(), min(error.wait or timedelta(), _LONGEST_ASKED_WAIT)
    if isinstance(error, BusyError) and wait > _LONGEST_ROUTINE_WAIT:
        asked = f"It asks to wait until {minute(now + wait)}; a restart tries again at once."
        error = NeedsMaintainerError(f"{error} {asked}")
    with feed.database.session() as db:
        db.add(health := feeds.health(db, feed.name, duty))
        if isinstance(error, BusyError):
            health.busy_until = now + wait
            if duty is not Duty.POLLING:  # Waiting out a flood limit is no failure.
                log.info("%s: %s waits: %s", feed.name, duty, error)
                return health
        log.error("%s: %s failed: %s", feed.name, duty, error)
        if health.failures:  # The first retry is simply the next poll.
            wait = max(wait, doubling_wait(feed, health.failures, _LONGEST_BACKOFF))
        health.failures += 1
        health.failing_since = health.failing_since or now
        health.error, health.retry_at = str(error), now + wait
        if duty is not Duty.ALERTING and not health.reported:
            health.reported = _report(feed, db, duty, error, health.failing_since)
    return health


def retry_sending(feed: FeedContext) -> None:
    """Ends the backoff of sending. A longer wait, as after a wrong password, goes on."""
    with feed.database.session() as db:
        feeds.end_short_wait(db, feed.name, Duty.SENDING, feed.now() + _LONGEST_BACKOFF)


def doubling_wait(feed: FeedContext, tries: int, longest: timedelta) -> timedelta:
    first = timedelta(seconds=min(feed.settings.poll_seconds, 60))
    return min(first * (1 << min(tries - 1, 20)), longest)


def raise_alert(feed: FeedContext, db: Session, alert: Alert) -> None:
    """Tells the maintainer: always in the log, and by mail where an address is configured."""
    log.warning("%s: %s. %s", feed.name, alert.what, alert.details)
    subject, now = f"referee, feed {feed.name}: {alert.what}", feed.now()
    is_repeat = alert.daily and outbox.has_alert(db, feed.name, subject, now - timedelta(days=1))
    if feed.maintainer and not is_repeat:
        mail = _mail_to(feed.maintainer, subject, alert.details, now)
        db.add(OutboxItem.of(mail, feed=feed.name, purpose=Purpose.ALERT))


def read_back(feed: FeedContext, stop: StopSignal) -> None:
    """Reports it if a reply by mail is overdue in the feed. A forum may accept and then drop it."""

    def check(user: str) -> None:
        with feed.database.session() as db:
            sent = outbox.last_sent_before(db, feed.name, feed.now() - _TIME_TO_APPEAR)
            ours = accounts.find(db, feed.settings.realm, user)
            since = sent and sent - _CLOCKS_DIFFER_BY
            if not since or (ours and rulings.has_posted_since(db, feed.name, ours.id, since)):
                return
        raise NeedsMaintainerError(
            f"The reply that was mailed at {minute(sent)} has not appeared in the feed. "
            + MAIL_ADVICE
        )

    settings = feed.settings
    if isinstance(settings, SyndicationFeed) and settings.mail and (user := settings.user):
        attempt(feed, Duty.READING_BACK, lambda: check(user), stop)


class DatabaseAlarm:
    """Mails past the outbox, for all feeds: once when the database keeps failing, once after."""

    def __init__(
        self, maintainer: Maintainer, sender: Sender, now: Callable[[], datetime] = utc_now
    ) -> None:
        self._maintainer, self._sender, self._now = maintainer, sender, now
        self._failing_since: dict[str, datetime] = {}
        self._reported = False
        self._next_try = now()
        self._mutex = Lock()

    def failed(self, feed: str, cause: str) -> None:
        with self._mutex:
            since = self._failing_since.setdefault(feed, self._now())
            patience = timedelta(minutes=self._maintainer.after_minutes)
            if not self._reported and self._now() - since >= patience:
                text = f"Since {minute(since)}: {cause}.\nPosts wait, and none is lost."
                self._reported = self._mail("the database keeps failing", text)

    def worked(self, feed: str) -> None:
        with self._mutex:
            self._failing_since.pop(feed, None)
            if self._reported and not self._failing_since:
                self._reported = not self._mail("the database works again", "The feeds go on.")

    def _mail(self, what: str, text: str) -> bool:
        now = self._now()
        if now < self._next_try:
            return False
        try:
            with closing(self._sender):
                self._sender.send(_mail_to(self._maintainer, f"referee: {what}", text, now))
        except (ChannelError, DeferredError, RejectedError) as error:
            log.error("The maintainer could not be told that %s: %s", what, error)
            self._next_try = now + _BETWEEN_TRIES
            return False
        return True


def _must_wait(health: Health, now: datetime) -> bool:
    # A longer wait was stored by the first release, or before the clock was set back.
    is_busy = health.busy_until and now < health.busy_until <= now + _LONGEST_ROUTINE_WAIT
    return bool(is_busy or (health.retry_at and now < health.retry_at))


def _note_success(feed: FeedContext, duty: Duty) -> None:
    with feed.database.session() as db:
        db.add(health := feeds.health(db, feed.name, duty))
        if health.reported:
            since = f"It had failed since {minute(health.failing_since)}."
            raise_alert(feed, db, Alert(f"{duty} works again", since))
        health.worked_at, health.failures, health.reported = feed.now(), 0, False
        health.failing_since = health.error = health.retry_at = None


def _report(
    feed: FeedContext, db: Session, duty: Duty, error: ChannelError, since: datetime
) -> bool:
    """Tells the maintainer of the failure. Returns False instead if it may yet pass by itself."""
    patience = timedelta(minutes=feed.maintainer.after_minutes if feed.maintainer else 15)
    if feed.now() - since < patience and not isinstance(error, NeedsMaintainerError):
        return False
    lines = [f"Since {minute(since)}: {error}", *getattr(error, "__notes__", []), _ADVICE]
    raise_alert(feed, db, Alert(f"{duty} keeps failing", "\n".join(lines)))
    return True


def _mail_to(maintainer: Maintainer, subject: str, text: str, now: datetime) -> Reply:
    bodies = (Body(Markup.TEXT, f"{text}\n"),)
    return Reply(new_reply_id(maintainer.address), bodies, now, maintainer.to, subject)
