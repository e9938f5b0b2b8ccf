"""Letting mail go that waits for a cap or the feed's budget, and dropping it after three days."""

from functools import partial

from referee.delivery import caps
from referee.delivery.direct_mail import DirectMail
from referee.delivery.plan import Event, Lookup
from referee.judging.judgement import Judgement
from referee.posts import Author
from referee.store import holds
from referee.threads.thread import Thread
from referee.worker.commit import Change, change_thread
from referee.worker.context import FeedContext
from referee.worker.health.alerts import Alert, raise_alert


def release(feed: FeedContext, *, invitations: bool) -> None:
    """Replies go first, so invitations are released only once a poll is over."""
    if not isinstance(audience := feed.audience, DirectMail):
        return
    with feed.database.reading() as db:
        if not holds.any_in(db, feed.name):
            return
    _drop_lapsed(feed, audience)
    with feed.database.writing() as db:
        lookup = feed.lookup(db)
        for address in holds.capped_addresses(db, feed.name):
            if not caps.capped_until(lookup, lookup.account(Author(address, ""))):
                holds.end_cap(db, feed.name, address)
        holds.release_replies_to_players(db, feed.name, lookup.now)
        spent = holds.budget_spent(db, feed.name, lookup.now - caps.DAY)
        left = max(audience.feed.stranger_mails_per_day - spent, 0)
        left -= holds.release(db, feed.name, left, lookup.now, invitations=False)
        if invitations:
            holds.release(db, feed.name, left, lookup.now, invitations=True)


def _drop_lapsed(feed: FeedContext, audience: DirectMail) -> None:
    def tell_hosts(addresses: set[str], lookup: Lookup, thread: Thread) -> Change:
        plan = audience.plan_lapsed_invitations(lookup, thread, addresses)
        return Change(Event(Judgement(thread.state)), plan)

    before = feed.now() - caps.LONGEST_HOLD
    with feed.database.reading() as db:
        if (since := holds.waiting(db, feed.name).since) is None or since >= before:
            return
        invited = holds.invited_before(db, feed.name, before)
    for thread_id, addresses in invited.items():
        change_thread(feed, thread_id, partial(tell_hosts, addresses))
    with feed.database.writing() as db:
        details = (
            f"{holds.drop_before(db, feed.name, before)} had waited for three days. If they were"
            " for real players, raise `stranger_mails_per_day`."
        )
        raise_alert(feed, db, Alert("mails past the budget were dropped", details, daily=True))
