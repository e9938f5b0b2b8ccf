"""The players of a mail thread, each with mails of their own."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from referee.delivery.audience import Audience, says_it_all, storing, with_news
from referee.delivery.caps import DAY
from referee.delivery.mail_threads import joined
from referee.delivery.mailbox import ARRIVAL_PRECISION, Mailbox
from referee.delivery.mailing_list import MailingList
from referee.delivery.plan import Event, Lookup, Message, News, Plan, Purpose
from referee.judging.judgement import Answer, Welcome
from referee.names import CHAT_LENGTH
from referee.posts import Post
from referee.reading.content import Command
from referee.reading.subjects import bare_subject
from referee.replies.template_facts import Reader
from referee.threads.thread import Account, Member, Thread

_SILENCE = 2 * DAY
"""A member who has not written for so long gets one mail a day."""
_STEPS_PER_MAIL = 10
"""A player needs the newest position, not a whole backlog. Milestones are never left out."""


class DirectMail(Mailbox):
    """The author gets a reply at once, and the other members the news at the end of the poll."""

    def of(self, thread: Thread) -> Audience:
        return MailingList(self.feed) if thread.mailing_list else self

    def plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        before = lookup.member(thread, author)
        member = joined(before, author, post)
        guests = () if event.quiet else self._guests_within_cap(lookup, thread, post, author)
        plan = Plan(with_news(thread) if guests else thread, members=(member, *guests))
        if event.quiet:
            return plan
        if says_it_all(self.feed, event):
            plan = replace(plan, unanswered=True)
        elif event.needs_reply:
            is_old = before and before.joined
            missed = lookup.news(thread, after=member.heard, steps=0) if is_old else ()
            news = (*self._for(member, missed), event.as_news(thread))
            reply = self._message(Purpose.REPLY, member, news, lookup.now)
            reply = replace(reply, subject=bare_subject(post.subject))
            plan = replace(
                plan, messages=(reply,), members=(self._mailed(member, thread, lookup.now), *guests)
            )

        public = event.as_news(thread, event.judgement.public())
        if self._passes_on_chat(member, event, post):
            public = replace(public, chat=event.chat[: 2 * CHAT_LENGTH], written=post.arrived)
        if public.is_worth_a_message:
            return storing(public, plan)
        return replace(plan, new_news=public) if public.chat else plan

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        """A member whose last news is still unsent waits, and then gets all in one mail."""
        news, now = lookup.news(thread, steps=_STEPS_PER_MAIL), lookup.now
        busy = lookup.with_unsent_news(thread)
        messages, mailed, waits, kept = [], [], [], set()
        for member in filter(lambda each: self.is_reachable(each.account), lookup.members(thread)):
            unheard = self._for(member, news) if member.joined else ()
            if message := self._news_or_invitation(member, thread, unheard, now):
                due = _due_at(member, unheard, now)
                if due <= now and message.recipient not in busy:
                    messages.append(message)
                    mailed.append(self._mailed(member, thread, now))
                    continue
                waits.append(due)
            kept |= {each.version for each in unheard}
        until = min(waits, default=now)
        if waits and until <= now and not messages:
            return None
        return Plan(
            replace(thread, has_news=bool(waits), news_waits_until=until if until > now else None),
            messages=tuple(messages),
            members=tuple(mailed),
            kept_news=tuple(each for each in news if each.version in kept),
        )

    def _guests_within_cap(
        self, lookup: Lookup, thread: Thread, post: Post, host: Account
    ) -> tuple[Member, ...]:
        if not post.recipients:
            return ()
        left = self.feed.invitations_per_day - lookup.invitations_made(host, post.arrived - DAY)
        return self.guests(lookup, thread, post, host, max(left, 0))

    def _passes_on_chat(self, writer: Member, event: Event, post: Post) -> bool:
        """Only what was written after the notice, and not what was said to the referee."""
        told = writer.told_of_chat
        is_told = bool(writer.account.proven and told and told < post.arrived + ARRIVAL_PRECISION)
        is_for_referee = bool(event.judgement.private().remarks)
        return self.feed.pass_on_chat and bool(event.chat) and is_told and not is_for_referee

    def _for(self, member: Member, news: Iterable[News]) -> tuple[News, ...]:
        """What the member has not heard. Chat is only for those who have answered our mail."""
        unheard = (n for n in news if n.version > member.heard and n.author != member.account.id)
        if self.feed.pass_on_chat and member.account.proven:
            return tuple(each for each in unheard if each.is_worth_a_message or each.chat)
        return tuple(replace(each, chat=None) for each in unheard if each.is_worth_a_message)

    def _news_or_invitation(
        self, member: Member, thread: Thread, unheard: tuple[News, ...], now: datetime
    ) -> Message | None:
        if any(each.is_worth_a_message for each in unheard):
            return self._message(Purpose.NEWS, member, unheard, now)
        if member.joined or member.heard or not thread.state.game:
            return None
        return replace(
            self._message(Purpose.INVITATION, member, (), now), inviter=member.invited_by
        )

    def _message(
        self, purpose: Purpose, member: Member, news: tuple[News, ...], now: datetime
    ) -> Message:
        account = member.account
        remarks = (remark for each in news for remark in each.judgement.remarks)
        has_rules = any(remark in (Answer(Command.RULES), Welcome()) for remark in remarks)
        reader = Reader(
            account.id,
            needs_rules=member.joined and not (member.heard or has_rules or account.stopped),
            needs_chat_notice=self._needs_chat_notice(member),
            subscription=None if account.stopped else "daily" if _is_daily(member, now) else "all",
        )
        return Message(purpose, account.handle, member.references, news, reader=reader)

    def _mailed(self, member: Member, thread: Thread, now: datetime) -> Member:
        told = now if self._needs_chat_notice(member) else member.told_of_chat
        return replace(member, heard=thread.version, mailed_at=now, told_of_chat=told)

    def _needs_chat_notice(self, member: Member) -> bool:
        return self.feed.pass_on_chat and not member.told_of_chat and not member.account.stopped


def _is_daily(member: Member, now: datetime) -> bool:
    return member.account.daily or now - (member.wrote_at or member.since) >= _SILENCE


def _due_at(member: Member, unheard: Iterable[News], now: datetime) -> datetime:
    if member.mailed_at and _is_daily(member, now) and not any(n.is_milestone for n in unheard):
        return member.mailed_at + DAY
    return now
