"""What holds for all threads of a mailbox, on a list or not."""

from dataclasses import replace
from datetime import datetime, timedelta

from referee.commands import Command
from referee.delivery import caps
from referee.delivery.audience import storing
from referee.delivery.caps import DAY
from referee.delivery.mail_threads import MailAudience
from referee.delivery.plan import Event, Lookup, Message, News, Plan, Purpose
from referee.judging.judgement import Judgement, StoppedByOther, Unproven
from referee.posts import Markup, Post
from referee.replies.template_facts import Reader, Subscription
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
        if not (post := event.post) or not (author := event.author):
            news = event.as_news(thread)
            return storing(news, Plan(thread)) if event.needs_reply else Plan(thread)
        if thread.is_round:
            return self.plan_for_post(lookup, thread, event, post, author)
        return Plan(thread, _mails_of_no_round(lookup, thread, event, post, author))

    def plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        raise NotImplementedError


def reply_to(lookup: Lookup, author: Account, reply: Message) -> tuple[Message, ...]:
    """The reply to the post's author alone, with what it has to wait for. Empty if it is not due.

    A reply that only holds the button for `!stop` or `!start` goes out once a day, past all caps.
    """
    hold = caps.hold_of_reply(lookup, author, is_milestone=reply.is_milestone)
    reply = replace(reply, hold=hold)
    if not (purpose := button_asked_for(reply.news[-1].judgement)):
        return (reply,)
    if lookup.has_got(author, purpose, lookup.now - DAY):
        return ()
    has_our_mail = author.stopped or any(lookup.recent_threads([author.id], None))
    return (replace(reply, purpose=purpose, hold=None if has_our_mail else hold),)


def button_asked_for(judgement: Judgement) -> Purpose | None:
    """Whether the post did nothing but ask, without proof, to end the news or to start it."""
    match judgement.remarks:
        case [Unproven(commands)] if judgement.public().silent and not judgement.is_refusal:
            if Command.STOP in commands:
                return Purpose.STOP_BUTTON
            if Command.START in commands or Command.DAILY in commands:
                return Purpose.START_BUTTON
    return None


def subscription_of(account: Account, *, daily: bool) -> Subscription | None:
    return None if account.stopped else "daily" if daily else "all"


def _mails_of_no_round(
    lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
) -> tuple[Message, ...]:
    mails: tuple[Message, ...] = ()
    if event.needs_reply:
        reader = Reader(author.id, subscription=subscription_of(author, daily=author.daily))
        news = (event.as_news(thread),)
        reply = Message(Purpose.REPLY, author.handle, post.references_of_reply, news, reader=reader)
        mails = reply_to(lookup, author, reply)
    if (stopped := event.placement.stops) and stopped.takes_mail:
        notice = News(thread.version, Judgement(thread.state, remarks=(StoppedByOther(),)))
        mails += (Message(Purpose.REPLY, stopped.handle, (), (notice,), reader=Reader()),)
    return mails
