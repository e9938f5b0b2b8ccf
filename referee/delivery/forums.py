"""The readers of a forum thread."""

from datetime import datetime

from referee.delivery.audience import Audience, plan_one_message, says_it_all, storing
from referee.delivery.plan import Event, Lookup, Plan
from referee.posts import Markup, Post
from referee.settings.common import FeedSettings
from referee.threads.thread import Thread


class Forum(Audience):
    """All rulings of a poll go into one post, or into one mail to the forum's address."""

    def __init__(
        self, feed: FeedSettings, markups: tuple[Markup, ...], *, replies_come_back: bool
    ) -> None:
        self.feed, self.markups, self.answers_per_hour = feed, markups, feed.answers_per_hour
        # A reply that counts as shown once it is sent would count for all posts of that poll.
        self.replies_come_back = self.sends_before_first_poll = replies_come_back

    def shown_at(self, post: Post, poll_started: datetime) -> datetime | None:
        return super().shown_at(post, poll_started) if self.replies_come_back else None

    def plan(self, lookup: Lookup, thread: Thread, event: Event) -> Plan:
        # A reply that is due anyway names every step up to its board.
        if says_it_all(self.feed, event) and not thread.has_news:
            return Plan(thread, unanswered=True)
        return storing(event.as_news(thread), Plan(thread)) if event.needs_reply else Plan(thread)

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        return plan_one_message(lookup, thread)


class ReadOnlyFeed(Audience):
    """Nothing is sent. Players find the rulings on the thread's web page."""
