"""The audience of a round by mail. Each member gets their own message."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime

from referee.commands import Command
from referee.delivery import caps, members
from referee.delivery.audience import Audience
from referee.delivery.caps import DAY
from referee.delivery.context import Event, Message
from referee.judging.judgement import (
    Answer,
    Judgement,
    Newcomer,
    NotInvited,
    StoppedByOther,
    Welcome,
)
from referee.judging.rulings import BoardSource, Started
from referee.names import CHAT_LENGTH, has_number
from referee.posts import Post
from referee.reading.subjects import bare_subject
from referee.replies.template_facts import Reader, Subscription
from referee.store import outbox, threads
from referee.store.tables import Account, Hold, Member, News, Purpose

_SILENCE = 2 * DAY
"""A member who has not written for so long gets one mail a day."""
_STEPS_PER_MAIL = 10
"""A player needs the newest position, not a whole backlog. Milestones are never left out."""


class ByMail(Audience):
    """The author gets a reply at once, and the other members the news at the end of the poll."""

    @property
    def passes_on_chat(self) -> bool:
        return bool(self.feed.mailbox and self.feed.mailbox.pass_on_chat)

    def tell(self, event: Event) -> list[Message]:
        thread, post, author = self.thread, event.post, event.author
        if not post or not author:
            if event.needs_reply:
                self.store(event.as_news(thread))
            return []
        member = None if event.is_turned_away else members.join(thread, event, post, author)
        if not member:
            return self._tell_outside_the_round(event, post, author)
        if event.quiet:
            return []
        if members.may_invite(event) and members.invite(self.db, self.feed, thread, post, author):
            thread.has_news, thread.news_waits_until = True, None
        left_out = members.named_in_vain(self.db, thread, post, member)
        own = event.judgement.saying(*[NotInvited(left_out)] if left_out else [])
        chat = event.chat[: 2 * CHAT_LENGTH] if self.passes_on_chat and event.chat else None

        needs_reply = not own.silent and (left_out or not self.has_seen(event))
        replies = []
        if needs_reply and not event.muted:
            replies = self._reply(member, post, event.as_news(thread, own, chat=chat))
        is_newcomer = member.joined_in == thread.version and event.placement.thread
        public = event.judgement.public().saying(*[Newcomer()] if is_newcomer else [])
        if chat or not public.silent:
            self.store(event.as_news(thread, public, chat=chat, written=post.arrived))
        return replies

    def tell_news(self) -> list[Message]:
        """A member whose last news is still unsent waits, and then gets all in one mail."""
        db, thread, now = self.db, self.thread, self.feed.now()
        news = threads.news(db, thread, steps=_STEPS_PER_MAIL)
        busy = outbox.with_unsent_news(db, thread)
        messages, waits, kept = [], [], set()
        for member in sorted(thread.members, key=lambda each: each.account.handle or ""):
            if not (message := self._news_or_invitation(member, news)):
                continue
            due = self._due_at(member, message, now)
            if due <= now and message.recipient not in busy:
                messages.append(message)
                self._note_mailed(member)
            else:
                waits.append(due)
                kept |= {each.version for each in message.news}
        threads.drop_news(db, thread, but=kept)
        until = min(waits, default=now)
        thread.has_news, thread.news_waits_until = bool(waits), until if until > now else None
        return messages

    def give_up_invitations(self, addresses: Collection[str | None]) -> list[Message]:
        """Takes the guests out of the round, so that they can be invited again, and tells hosts."""
        thread, messages = self.thread, []
        guests = [m for m in thread.members if m.account.handle in addresses and not m.joined]
        for host in thread.members:
            names = sorted(guest.name for guest in guests if guest.invited_by == host.account_id)
            if names and caps.is_reachable(self.db, self.feed, host.account):
                judgement = Judgement(thread.state, remarks=(NotInvited(tuple(names)),))
                news = News.of(judgement, thread.version, author=host.account_id)
                message = self._message(Purpose.REPLY, host, [news])
                messages += caps.within_caps(self.db, self.feed, host.account, message)
        for guest in guests:
            thread.members.remove(guest)
        return messages

    def _reply(self, member: Member, post: Post, own: News) -> list[Message]:
        """The reply to a member's post, after the milestones and the chat that they have missed.

        One that waits for the cap holds none of those, since a later reply takes its place.
        """
        alone = self._message(Purpose.REPLY, member, [own])
        alone = replace(alone, subject=bare_subject(post.subject))
        replies = caps.within_caps(self.db, self.feed, member.account, alone)
        if not replies or replies[0].hold is Hold.CAP:
            return replies
        missed: Iterable[News] = ()
        if self.thread.has_news and member.joined_in != self.thread.version:
            steps = 0 if own.judgement.needs_board else 1  # A missed step brings the board along.
            missed = threads.news(self.db, self.thread, after=member.heard, steps=steps)
        reply = replace(replies[0], news=(*self._unheard(member, missed), own))
        self._note_mailed(member)
        return [reply]

    def _tell_outside_the_round(self, event: Event, post: Post, author: Account) -> list[Message]:
        """The reply to a mail that makes nobody a member, and the notice of a stop from outside."""
        thread, messages = self.thread, []
        if event.needs_reply:
            reader = Reader(author.id, subscription=_subscription(author, daily=author.daily))
            news = (event.as_news(thread),)
            reply = Message(Purpose.REPLY, author.handle, post.references_of_reply, news, reader)
            messages += caps.within_caps(self.db, self.feed, author, reply)
        if (account := event.placement.stops) and not account.stopped:
            if account.takes_mail:
                notice = News.of(Judgement(thread.state, remarks=(StoppedByOther(),)), 0)
                messages.append(Message(Purpose.REPLY, account.handle, (), (notice,), Reader()))
            account.stopped = True
            outbox.drop_news_to(self.db, account.handle)
        return messages

    def _news_or_invitation(self, member: Member, news: Iterable[News]) -> Message | None:
        if not caps.is_reachable(self.db, self.feed, member.account):
            return None
        if member.joined:
            unheard = self._unheard(member, news)
            return self._message(Purpose.NEWS, member, unheard) if unheard else None
        if member.heard or not self.thread.state.game:
            return None
        invitation = self._message(Purpose.INVITATION, member, [])
        return replace(invitation, inviter=member.invited_by, hold=Hold.BUDGET)

    def _unheard(self, member: Member, news: Iterable[News]) -> list[News]:
        """The news that the member has not heard. A newcomer gets no chat from before joining."""
        return [
            each
            for each in news
            if each.version > member.heard and each.author != member.account_id
            if not each.is_only_chat
            or (each.chat and self.passes_on_chat and each.version >= member.joined_in)
        ]

    def _due_at(self, member: Member, message: Message, now: datetime) -> datetime:
        """When the member may get the message. A start, an end and an invitation never wait."""
        if message.is_milestone or message.purpose is Purpose.INVITATION:
            return now
        if member.mailed_at and self._is_daily(member) and member.mailed_at + DAY > now:
            return member.mailed_at + DAY
        return caps.capped_until(self.db, member.account, now) or now

    def _message(self, purpose: Purpose, member: Member, news: Collection[News]) -> Message:
        account = member.account
        is_first = member.joined and not member.heard and not account.stopped
        reader = Reader(
            account.id,
            is_new=is_first,
            is_alone=len(self.thread.members) == 1,
            is_newly_numbered=member.heard < member.joined_in and has_number(member.name),
            needs_rules=is_first and not any(_shows_rules_known(each, member) for each in news),
            needs_chat_notice=self._needs_chat_notice(member),
            is_newly_daily=purpose is Purpose.NEWS and self._is_newly_daily(member),
            subscription=_subscription(account, daily=self._is_daily(member)),
        )
        chat_from = member.joined_in if self.passes_on_chat else None
        return Message(
            purpose, account.handle, member.references, tuple(news), reader, chat_from=chat_from
        )

    def _note_mailed(self, member: Member) -> None:
        member.heard, member.mailed_at = self.thread.version, self.feed.now()
        if self._needs_chat_notice(member):
            member.told_of_chat = member.mailed_at

    def _needs_chat_notice(self, member: Member) -> bool:
        is_due = member.joined and not member.told_of_chat and not member.account.stopped
        has_company = any(each.joined and each is not member for each in self.thread.members)
        return self.passes_on_chat and is_due and has_company

    def _is_daily(self, member: Member) -> bool:
        return member.account.daily or _daily_from(member) <= self.feed.now()

    def _is_newly_daily(self, member: Member) -> bool:
        """Whether silence has moved the member to one mail a day since their last mail."""
        since = _daily_from(member)
        is_untold = not member.mailed_at or member.mailed_at < since
        return not member.account.daily and since <= self.feed.now() and is_untold


def _daily_from(member: Member) -> datetime:
    """When silence moves the member to one mail a day."""
    return (member.wrote_at or member.since) + _SILENCE


def _shows_rules_known(news: News, member: Member) -> bool:
    """Whether the news gives the rules anyway, or tells of the member's own board."""
    has_drawn = news.author == member.account_id and any(
        isinstance(each, Started) and each.source is BoardSource.POSTED for each in news.rulings
    )
    return has_drawn or any(each in (Answer(Command.RULES), Welcome()) for each in news.remarks)


def _subscription(account: Account, *, daily: bool) -> Subscription | None:
    return None if account.stopped else "daily" if daily else "all"
