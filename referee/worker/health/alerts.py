"""Telling the maintainer: always in the log, and by mail where an address is configured."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from threading import Lock
from typing import NamedTuple

from referee.channels.base import (
    ChannelError,
    DeferredError,
    RejectedError,
    Sender,
)
from referee.delivery.plan import Purpose
from referee.posts import Body, Markup, Reply, new_reply_id
from referee.printable import minute
from referee.settings.loading import Maintainer
from referee.store import outbox
from referee.store.database import Connection
from referee.worker.context import FeedContext, utc_now

log = logging.getLogger(__name__)

_BETWEEN_TRIES = timedelta(minutes=15)


class Alert(NamedTuple):
    what: str
    details: str
    daily: bool = False
    """At most one mail a day says the same `what`."""


def raise_alert(feed: FeedContext, db: Connection, alert: Alert) -> None:
    log.warning("%s: %s. %s", feed.name, alert.what, alert.details)
    subject, now = f"referee, feed {feed.name}: {alert.what}", feed.now()
    is_repeat = alert.daily and outbox.has_alert(db, feed.name, subject, now - timedelta(days=1))
    if feed.maintainer and not is_repeat:
        mail = _mail_to(feed.maintainer, subject, alert.details, now)
        outbox.add(db, feed.name, None, Purpose.ALERT, mail)


def _mail_to(maintainer: Maintainer, subject: str, text: str, now: datetime) -> Reply:
    bodies = (Body(Markup.TEXT, f"{text}\n"),)
    return Reply(new_reply_id(maintainer.address), bodies, now, maintainer.to, subject)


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
