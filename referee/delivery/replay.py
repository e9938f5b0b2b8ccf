"""A saved thread. Nothing is sent, so a reply counts as seen unless the file holds the replies."""

from referee.delivery.audience import Audience
from referee.delivery.mail_threads import MailAudience, joined
from referee.delivery.plan import Event, Lookup, Plan
from referee.posts import Origin, Post
from referee.settings.common import FeedSettings
from referee.threads.thread import Account, Thread


class MailReplay(MailAudience):
    """It keeps the members, since a mail without headers belongs to a thread of its sender's."""

    def plan(self, lookup: Lookup, thread: Thread, event: Event) -> Plan:
        if not (post := event.post) or not (author := event.author):
            return Plan(thread)
        member = joined(lookup.member(thread, author), author, post)
        return Plan(thread, members=(member, *self.guests(lookup, thread, post, author)))

    def plan_unjudged(self, lookup: Lookup, thread: Thread, post: Post, author: Account) -> Plan:
        """Only the referee's own mail tells whom a thread was sent to."""
        is_ours = post.origin is Origin.REFEREE
        return Plan(thread, members=self.guests(lookup, thread, post, author) if is_ours else ())


def replay_audience(feed: FeedSettings, *, by_mail: bool, holds_replies: bool) -> Audience:
    audience = MailReplay(feed) if by_mail else Audience()
    audience.replies_come_back = holds_replies
    return audience
