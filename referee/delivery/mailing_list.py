"""The players of a thread that runs on a mailing list."""

from dataclasses import replace

from referee.delivery.audience import plan_one_message, public_news, says_it_all
from referee.delivery.mail_threads import member_after
from referee.delivery.mailbox import Mailbox, reply_to
from referee.delivery.plan import Event, Lookup, Message, Plan, Purpose
from referee.judging.judgement import Judgement
from referee.judging.rulings import Started
from referee.posts import Post
from referee.reading.subjects import bare_subject
from referee.replies.template_facts import Reader
from referee.threads.thread import Account, Thread


class MailingList(Mailbox):
    """What concerns everybody goes to the list, and the rest to the author. Nobody is invited."""

    def plan_for_post(
        self, lookup: Lookup, thread: Thread, event: Event, post: Post, author: Account
    ) -> Plan:
        member = member_after(lookup.member(thread, author), event, post, author)
        plan = Plan(thread, members=(member,) if member else ())
        if not event.needs_reply:
            return plan
        if post.mailing_list and says_it_all(self.feed, event):
            return replace(plan, unanswered=True)
        public, private = event.judgement.public(), event.judgement.private()
        if author.handle == thread.mailing_list:  # The list hides who wrote.
            public, private = event.judgement, Judgement(thread.state)
        references = member.references if member else post.references_of_reply
        reply = Message(
            Purpose.REPLY, author.handle, references, subject=bare_subject(post.subject)
        )
        messages = []
        if not public.silent:
            news = (*public_news(lookup, thread), event.as_news(thread, public))
            reader = Reader(is_list=True, needs_rules=_starts_first_game(public))
            messages.append(replace(reply, recipient=thread.mailing_list, news=news, reader=reader))
            plan = replace(plan, thread=replace(thread, has_news=False), kept_news=())
        if not private.silent:
            news = (event.as_news(thread, private),)
            reply = replace(reply, news=news, reader=Reader(author.id))
            messages += reply_to(lookup, author, reply)
        return replace(plan, messages=tuple(messages))

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        return plan_one_message(lookup, thread, Reader(is_list=True))


def _starts_first_game(judgement: Judgement) -> bool:
    starts = (ruling.thread for ruling in judgement.rulings if isinstance(ruling, Started))
    return any(state.game and state.game.number == 1 for state in starts)
