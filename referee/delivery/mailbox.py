"""What holds for all threads of a mailbox, on a list or not."""

from datetime import datetime, timedelta

from referee.delivery.audience import storing
from referee.delivery.caps import DAY
from referee.delivery.mail_threads import MailAudience
from referee.delivery.plan import Event, Lookup, Plan
from referee.posts import Markup, Post
from referee.settings.mail import MailFeed
from referee.threads.thread import Account, Thread

_OLDEST_TO_ANSWER = 7 * DAY
ARRIVAL_PRECISION = timedelta(seconds=1)
"""A mail server tells the arrival in whole seconds."""


class Mailbox(MailAudience):
    feed: MailFeed
    markups = (Markup.TEXT, Markup.HTML)

    def __init__(self, feed: MailFeed) -> None:
        super().__init__(feed)
        self.address, self.answers_per_hour = feed.address, feed.answers_per_hour

    def objection(self, post: Post) -> str | None:
        return "it has no DMARC pass" if self.feed.require_dmarc and not post.verified else None

    def may_open_thread(self, lookup: Lookup, post: Post, author: Account) -> bool:
        return lookup.threads_opened(author, post.arrived - DAY) < self.feed.threads_per_day

    def is_too_old(self, post: Post, first_polled: datetime) -> bool:
        return post.arrived < first_polled - _OLDEST_TO_ANSWER

    def seen_until(self, post: Post, poll_started: datetime) -> datetime:
        return min(poll_started, post.arrived + ARRIVAL_PRECISION)

    def shown_at(self, post: Post, poll_started: datetime) -> None:
        return None

    def plan(self, lookup: Lookup, thread: Thread, event: Event) -> Plan:
        if event.post and event.author:
            return self.plan_for_post(lookup, thread, event, event.post, event.author)
        return storing(event.as_news(thread), Plan(thread)) if event.needs_reply else Plan(thread)

    def plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        raise NotImplementedError
