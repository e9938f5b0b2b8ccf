"""A saved thread. Nothing is sent, so a reply counts as seen unless the file holds the replies."""

from referee.delivery.audience import Audience
from referee.delivery.mail_threads import (
    MailAudience,
    guest,
    may_invite,
    member_after,
    newly_named,
)
from referee.delivery.plan import Event, Lookup, Plan
from referee.posts import Origin, Post
from referee.reading.codes import NO_ROUND, Code
from referee.reading.subjects import bare_subject
from referee.settings.common import FeedSettings
from referee.threads.thread import Account, Member, Thread


class MailReplay(MailAudience):
    """It keeps the members, since a mail without headers may belong to a thread of its sender's."""

    def is_genuine(self, lookup: Lookup, code: Code) -> bool:
        return True

    def thread_of_code(self, lookup: Lookup, code: Code, post: Post) -> Thread | None:
        """Another record's key made the code, so it counts for the round that the subject names."""
        subject = bare_subject(post.subject).casefold()
        named = (t for t in lookup.latest_threads() if t.subject.casefold() == subject)
        return None if code.token == NO_ROUND else next(named, None)

    def plan(self, lookup: Lookup, thread: Thread, event: Event) -> Plan:
        if not (post := event.post) or not (author := event.author):
            return Plan(thread)
        member = member_after(lookup.member(thread, author), event, post, author)
        guests = _guests(lookup, thread, post, author) if may_invite(event) else ()
        return Plan(thread, members=(member, *guests) if member else ())

    def plan_unjudged(self, lookup: Lookup, thread: Thread, post: Post, author: Account) -> Plan:
        """Only the referee's own mail tells whom a thread was sent to."""
        is_ours = post.origin is Origin.REFEREE
        return Plan(thread, members=_guests(lookup, thread, post, author) if is_ours else ())


def _guests(lookup: Lookup, thread: Thread, post: Post, host: Account) -> tuple[Member, ...]:
    return tuple(guest(*each, post, host) for each in newly_named(lookup, thread, post, host))


def replay_audience(feed: FeedSettings, *, by_mail: bool, holds_replies: bool) -> Audience:
    audience = MailReplay(feed) if by_mail else Audience()
    audience.replies_come_back = holds_replies
    return audience
