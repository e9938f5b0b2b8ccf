"""The players of a mail thread, each with mails of their own."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime
from itertools import groupby, islice

from referee.commands import Command
from referee.delivery import caps
from referee.delivery.audience import Audience, says_it_all, storing, with_news
from referee.delivery.caps import DAY
from referee.delivery.mail_threads import guest, may_invite, member_after, newly_named
from referee.delivery.mailbox import Mailbox, reply_to, subscription_of
from referee.delivery.mailing_list import MailingList
from referee.delivery.plan import Event, Hold, Lookup, Message, News, Plan, Purpose
from referee.judging.judgement import Answer, Judgement, Newcomer, NotInvited, Welcome
from referee.names import CHAT_LENGTH
from referee.posts import Post
from referee.reading.subjects import bare_subject
from referee.replies.template_facts import Reader
from referee.settings.mail import MailFeed
from referee.threads.thread import Account, Member, Thread

_SILENCE = 2 * DAY
"""A member who has not written for so long gets one mail a day."""
_STEPS_PER_MAIL = 10
"""A player needs the newest position, not a whole backlog. Milestones are never left out."""
_KEPT_NOT_INVITED = 200


class DirectMail(Mailbox):
    """The author gets a reply at once, and the other members the news at the end of the poll."""

    def __init__(self, feed: MailFeed) -> None:
        super().__init__(feed)
        self.passes_on_chat = feed.pass_on_chat

    def of(self, thread: Thread) -> Audience:
        return MailingList(self.feed) if thread.mailing_list else self

    def plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        before = lookup.member(thread, author)
        if not (member := member_after(before, event, post, author)):
            visitor = Member(author, post.arrived, "", references=post.references_of_reply)
            reply = self._message(Purpose.REPLY, visitor, (event.as_news(thread),), lookup.now)
            return Plan(thread, reply_to(lookup, author, reply) if event.needs_reply else ())
        if is_new := not (before and before.joined):
            member = replace(member, joined_in=thread.version)
        if event.quiet:
            return Plan(thread, members=(member,))

        guests = self._guests(lookup, thread, event, post, author)
        member, not_invited = _noting_not_invited(lookup, thread, post, member, guests)
        chat = event.chat[: 2 * CHAT_LENGTH] if self.passes_on_chat and event.chat else None
        own = replace(event.as_news(thread, event.judgement.saying(*not_invited)), chat=chat)
        plan = Plan(with_news(thread) if guests else thread)
        if says_it_all(self.feed, event) and not not_invited:
            plan = replace(plan, unanswered=True)
        elif not own.judgement.silent:
            member, replies = self._reply(lookup, thread, post, member, own)
            plan = replace(plan, messages=replies)
        plan = replace(plan, members=(member, *guests))

        arrival = [Newcomer()] if is_new and event.placement.thread else []
        public = event.as_news(thread, event.judgement.public().saying(*arrival))
        public = replace(public, chat=chat, written=post.arrived if chat else None)
        return storing(public, plan) if public.is_worth_a_message else plan

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        """A member whose last news is still unsent waits, and then gets all in one mail."""
        news, now = lookup.news(thread, steps=_STEPS_PER_MAIL), lookup.now
        busy = lookup.with_unsent_news(thread)
        messages, mailed, waits, kept = [], [], [], set()
        for member in lookup.members(thread):
            if not self._is_reachable(lookup, member.account):
                continue
            unheard = self._for(member, news) if member.joined else ()
            if message := self._news_or_invitation(member, thread, unheard, now):
                due = _due_at(lookup, member, message)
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

    def plan_lapsed_invitations(
        self, lookup: Lookup, thread: Thread, addresses: Collection[str | None]
    ) -> Plan:
        """Takes the guests out of the round, so that they can be invited again, and tells hosts."""
        members = {member.account.id: member for member in lookup.members(thread)}
        guests = [m for m in members.values() if m.account.handle in addresses and not m.joined]
        guests.sort(key=lambda each: each.invited_by or "")
        messages = []
        for host_id, theirs in groupby(guests, lambda each: each.invited_by or ""):
            if (host := members.get(host_id)) and self._is_reachable(lookup, host.account):
                remark = NotInvited(tuple(each.name for each in theirs))
                news = (News(thread.version, Judgement(thread.state, remarks=(remark,)), host_id),)
                message = self._message(Purpose.REPLY, host, news, lookup.now)
                hold = caps.hold_of_reply(lookup, host.account, is_milestone=False)
                messages.append(replace(message, hold=hold))
        return Plan(thread, tuple(messages), former_members=tuple(guests))

    def _reply(
        self, lookup: Lookup, thread: Thread, post: Post, member: Member, own: News
    ) -> tuple[Member, tuple[Message, ...]]:
        """The reply with the milestones and chat that the author has missed.

        One that waits for the cap holds none of those, since a later reply takes its place.
        """
        alone = self._message(Purpose.REPLY, member, (own,), lookup.now)
        replies = reply_to(
            lookup, member.account, replace(alone, subject=bare_subject(post.subject))
        )
        if not replies or replies[0].hold is Hold.CAP:
            return member, replies
        is_new = member.joined_in == thread.version
        missed = (
            () if is_new else self._for(member, lookup.news(thread, after=member.heard, steps=0))
        )
        return self._mailed(member, thread, lookup.now), (replace(replies[0], news=(*missed, own)),)

    def _guests(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, host: Account
    ) -> tuple[Member, ...]:
        if not post.recipients or not may_invite(event):
            return ()
        left = self.feed.invitations_per_day - lookup.invitations_made(host, post.arrived - DAY)
        by_mailbox: dict[str | None, list[Member]] = {}
        for named, account in newly_named(lookup, thread, post, host):
            alike = by_mailbox.setdefault(account.mailbox, [])
            is_welcome = caps.may_be_invited(lookup, account, post.arrived, besides=len(alike))
            if is_welcome and self._is_reachable(lookup, account):
                alike.append(guest(named, account, post, host))
        return tuple(islice((m for alike in by_mailbox.values() for m in alike), max(left, 0)))

    def _is_reachable(self, lookup: Lookup, account: Account) -> bool:
        may_get_mail = account.takes_mail and self.feed.may_play(account)
        return may_get_mail and not lookup.has_stopped_mailbox(account)

    def _for(self, member: Member, news: Iterable[News]) -> tuple[News, ...]:
        """What the member has not heard, without what was said before they joined."""
        unheard = (n for n in news if n.version > member.heard and n.author != member.account.id)
        allowed = (
            each
            if self.passes_on_chat and each.version > member.joined_in
            else replace(each, chat=None)
            for each in unheard
        )
        return tuple(each for each in allowed if each.is_worth_a_message)

    def _news_or_invitation(
        self, member: Member, thread: Thread, unheard: tuple[News, ...], now: datetime
    ) -> Message | None:
        if unheard:
            return self._message(Purpose.NEWS, member, unheard, now)
        if member.joined or member.heard or not thread.state.game:
            return None
        invitation = self._message(Purpose.INVITATION, member, (), now)
        return replace(invitation, inviter=member.invited_by, hold=Hold.BUDGET)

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
            subscription=subscription_of(account, daily=_is_daily(member, now)),
        )
        return Message(purpose, account.handle, member.references, news, reader=reader)

    def _mailed(self, member: Member, thread: Thread, now: datetime) -> Member:
        told = now if self._needs_chat_notice(member) else member.told_of_chat
        return replace(member, heard=thread.version, mailed_at=now, told_of_chat=told)

    def _needs_chat_notice(self, member: Member) -> bool:
        is_due = member.joined and not member.told_of_chat and not member.account.stopped
        return self.passes_on_chat and is_due


def _noting_not_invited(
    lookup: Lookup, thread: Thread, post: Post, host: Member, guests: Iterable[Member]
) -> tuple[Member, tuple[NotInvited, ...]]:
    """Whom the post names in vain. The host is told once, since a reply to all names them again."""
    invited = {each.account.handle for each in guests}
    left_out = {
        lookup.signer.checksum("guest", thread.token, named.account)[:8]: named.name
        for named, account in newly_named(lookup, thread, post, host.account)
        if account.handle not in invited
    }
    if not (untold := {key: name for key, name in left_out.items() if key not in host.not_invited}):
        return host, ()
    told = (*host.not_invited, *untold)[-_KEPT_NOT_INVITED:]
    return replace(host, not_invited=told), (NotInvited(tuple(untold.values())),)


def _is_daily(member: Member, now: datetime) -> bool:
    return member.account.daily or now - (member.wrote_at or member.since) >= _SILENCE


def _due_at(lookup: Lookup, member: Member, message: Message) -> datetime:
    """When the member may get the message. A start, an end and an invitation never wait."""
    now = lookup.now
    if message.is_milestone or message.purpose is Purpose.INVITATION:
        return now
    daily = member.mailed_at + DAY if member.mailed_at and _is_daily(member, now) else now
    return daily if daily > now else caps.capped_until(lookup, member.account) or now
