"""Seeing that replies by mail reach a feed's thread. A forum may accept a mail and then drop it."""

from datetime import timedelta

from referee.channels.base import NeedsMaintainerError
from referee.printable import minute
from referee.settings.forums import SyndicationFeed
from referee.store import accounts, feeds
from referee.store.feeds import Duty
from referee.worker.context import FeedContext, Stop
from referee.worker.health.duties import attempt

MAIL_ADVICE = (
    "See that the forum takes mail from `mail.address`, and finds the thread by `mail.to` or "
    "`mail.subject`."
)
_TIME_TO_APPEAR = timedelta(minutes=30)
_CLOCKS_DIFFER_BY = timedelta(minutes=1)


def read_back(feed: FeedContext, stop: Stop) -> None:
    """After a poll, reports it if the referee's last reply is overdue in the feed."""
    settings = feed.settings
    if isinstance(settings, SyndicationFeed) and settings.mail and (user := settings.user):
        attempt(feed, Duty.READING_BACK, lambda: _check(feed, user), stop)


def _check(feed: FeedContext, user: str) -> None:
    with feed.database.reading() as db:
        if not (sent := feeds.last_sent_before(db, feed.name, feed.now() - _TIME_TO_APPEAR)):
            return
        account = accounts.find(db, feed.settings.realm, user)
        if account and feeds.has_posted_since(db, feed.name, account.id, sent - _CLOCKS_DIFFER_BY):
            return
    raise NeedsMaintainerError(
        f"The reply that was mailed at {minute(sent)} has not appeared in the feed. {MAIL_ADVICE}"
    )
