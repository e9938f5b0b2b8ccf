"""The players of a mailbox: each by a mail of their own, or all through a list."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from referee.delivery.audience import Audience, plan_one_message, storing
from referee.delivery.mail_threads import MailAudience, joined
from referee.delivery.plan import Event, Lookup, Message, News, Plan, Purpose
from referee.judging.judgement import Judgement
from referee.posts import Markup, Post
from referee.reading.subjects import bare_subject
from referee.settings.mail import MailFeed
from referee.threads.thread import Account, Member, Thread

_DAY = timedelta(days=1)
_OLDEST_TO_ANSWER = 7 * _DAY
_STEPS_PER_MAIL = 10
"""A player needs the newest position, not a whole backlog. Milestones are never left out."""


class _Mailbox(MailAudience):
    feed: MailFeed
    markups = (Markup.TEXT, Markup.HTML)

    def __init__(self, feed: MailFeed) -> None:
        super().__init__(feed)
        self.address, self.answers_per_hour = feed.address, feed.answers_per_hour

    def objection(self, post: Post) -> str | None:
        return "it has no DMARC pass" if self.feed.require_dmarc and not post.verified else None

    def may_open_thread(self, lookup: Lookup, post: Post, author: Account) -> bool:
        return lookup.threads_opened(author, post.arrived - _DAY) < self.feed.threads_per_day

    def is_too_old(self, post: Post, first_polled: datetime) -> bool:
        return post.arrived < first_polled - _OLDEST_TO_ANSWER

    def seen_until(self, post: Post, poll_started: datetime) -> datetime:
        # A mail server tells the arrival in whole seconds.
        return min(poll_started, post.arrived + timedelta(seconds=1))

    def shown_at(self, post: Post, poll_started: datetime) -> None:
        return None

    def of(self, thread: Thread) -> Audience:
        return MailingList(self.feed) if thread.mailing_list else self

    def plan(self, lookup: Lookup, thread: Thread, event: Event) -> Plan:
        if event.post and event.author:
            return self._plan_for_post(lookup, thread, event, event.post, event.author)
        return storing(event.as_news(thread), Plan(thread)) if event.needs_reply else Plan(thread)

    def _plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        raise NotImplementedError


class DirectMail(_Mailbox):
    """The author gets a reply at once, and the other members the news at the end of the poll."""

    def _plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        before = lookup.member(thread, author)
        member = joined(before, author, post)
        guests = () if event.quiet else self._guests_within_cap(lookup, thread, post, author)
        thread = replace(thread, has_news=True) if guests else thread
        if not event.needs_reply:
            return Plan(thread, members=(member, *guests))
        missed = (
            lookup.news(thread, after=before.heard, others=0) if before and before.joined else ()
        )
        reply = _reply(post, author.handle, *missed, event.as_news(thread))
        plan = Plan(thread, (reply,), (replace(member, heard=thread.version), *guests))
        public = event.judgement.public()
        return plan if public.silent else storing(event.as_news(thread, public), plan)

    def _guests_within_cap(
        self, lookup: Lookup, thread: Thread, post: Post, host: Account
    ) -> tuple[Member, ...]:
        if not post.recipients:
            return ()
        left = self.feed.invitations_per_day - lookup.invitations_made(host, post.arrived - _DAY)
        return self.guests(lookup, thread, post, host, max(left, 0))

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        """A member whose last news is still unsent waits, and then gets all in one mail."""
        news, busy = lookup.news(thread, others=_STEPS_PER_MAIL), lookup.with_unsent_news(thread)
        due = [
            (member, message)
            for member in lookup.members(thread)
            if (message := self._message_for(member, thread, news))
        ]
        now = [(member, message) for member, message in due if message.recipient not in busy]
        later = [member for member, message in due if message.recipient in busy]
        if later and not now:
            return None
        heard_by_all = min((member.heard for member in later), default=thread.version)
        return Plan(
            replace(thread, has_news=bool(later)),
            messages=tuple(message for _, message in now),
            members=tuple(replace(member, heard=thread.version) for member, _ in now),
            kept_news=tuple(each for each in news if each.version > heard_by_all),
        )

    def _message_for(self, member: Member, thread: Thread, news: Sequence[News]) -> Message | None:
        address, references = member.account.handle, member.references
        if not self.is_reachable(member.account):
            return None
        if member.joined:
            unheard = tuple(each for each in news if each.version > member.heard)
            return Message(Purpose.NEWS, address, references, unheard) if unheard else None
        if member.heard or not thread.state.game:
            return None
        return Message(Purpose.INVITATION, address, references, inviter=member.invited_by)


class MailingList(_Mailbox):
    """What concerns everybody goes to the list, and the rest to the author. Nobody is invited."""

    def _plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        plan = Plan(thread, members=(joined(lookup.member(thread, author), author, post),))
        if not event.needs_reply:
            return plan
        public, private = event.judgement.public(), event.judgement.private()
        if author.handle == thread.mailing_list:  # The list hides who wrote.
            public, private = event.judgement, Judgement(thread.state)
        messages = []
        if not public.silent:
            news = (*lookup.news(thread), event.as_news(thread, public))
            messages.append(_reply(post, thread.mailing_list, *news))
            plan = replace(plan, thread=replace(thread, has_news=False), kept_news=())
        if not private.silent:
            messages.append(_reply(post, author.handle, event.as_news(thread, private)))
        return replace(plan, messages=tuple(messages))

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        return plan_one_message(lookup, thread)


def _reply(post: Post, recipient: str | None, *news: News) -> Message:
    subject = bare_subject(post.subject)
    return Message(Purpose.REPLY, recipient, post.references_of_reply, news, subject)
