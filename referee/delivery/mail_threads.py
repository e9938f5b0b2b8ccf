"""How mails form threads, and who belongs to a thread."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from referee.commands import Command
from referee.delivery import placing
from referee.delivery.audience import Audience
from referee.delivery.placing import Mail
from referee.delivery.plan import Event, Lookup, Placement
from referee.judging.judgement import Answer, Unproven
from referee.matching.context import Evidence
from referee.posts import Author, Post
from referee.reading.codes import Code
from referee.settings.common import FeedSettings
from referee.threads.thread import Account, Member, Thread

T = TypeVar("T")


class MailAudience(Audience):
    """What holds for all mail, sent or saved."""

    quotes_answered_post = True
    is_one_thread = False
    announces_adoption = False  # A mailbox may hold years of finished threads.

    def __init__(self, feed: FeedSettings) -> None:
        self.feed = feed

    def in_order(self, posts: Sequence[tuple[Post, T]]) -> Iterator[tuple[Post, T]]:
        """An answer that overtook the mail it answers waits for that mail."""
        to_come = {post.id for post, _ in posts}
        waiting: dict[str, list[tuple[Post, T]]] = {}
        for pair in posts:
            if (parent := pair[0].reply_to) in to_come and parent != pair[0].id:
                waiting.setdefault(parent or "", []).append(pair)
                continue
            ready = [pair]
            for post, raw in ready:
                yield post, raw
                to_come.discard(post.id)
                ready += waiting.pop(post.id, [])
        for circle in waiting.values():
            yield from circle

    def text_digest(self, post: Post) -> None:
        return None

    def thread_by_headers(self, lookup: Lookup, post: Post) -> Thread | None:
        return placing.by_headers(lookup, post)

    def place(self, lookup: Lookup, mail: Mail, default_subject: str) -> Placement:
        def thread_of_code(code: Code) -> Thread | None:
            return self.thread_of_code(lookup, code, mail.post)

        return placing.place(lookup, mail, self.feed.rules, default_subject, thread_of_code)

    def is_genuine(self, lookup: Lookup, code: Code) -> bool:
        if code.signature:
            return lookup.signer.has_signed(code)
        return bool(lookup.thread_of_token(code.token))

    def thread_of_code(self, lookup: Lookup, code: Code, post: Post) -> Thread | None:
        return lookup.thread_of_token(code.token)


def member_after(before: Member | None, event: Event, post: Post, author: Account) -> Member | None:
    """The author as a member after the post. None if the post does not make or show them one."""
    is_in = bool(before and before.joined)
    if event.placement.evidence is Evidence.NONE or (not is_in and _only_wants_out(event)):
        return None
    member = before or Member(author, post.arrived, post.author.name)
    # A tap-to-move mail answers nothing, but its reply belongs in the member's conversation.
    references = (*(post.references or member.references[:1]), post.id)
    return replace(
        member,
        account=author,
        name=member.name if is_in and not event.proven else post.author.name,
        joined=True,
        references=references,
        wrote_at=post.arrived,
    )


def newly_named(
    lookup: Lookup, thread: Thread, post: Post, host: Account
) -> list[tuple[Author, Account]]:
    """Those on To and Cc who are no members, as the host wrote them and as accounts."""
    named = ((each, lookup.account(each)) for each in post.recipients)
    return [
        (author, account)
        for author, account in (() if thread.mailing_list else named)
        if account.handle != host.handle and not lookup.member(thread, account)
    ]


def guest(named: Author, account: Account, post: Post, host: Account) -> Member:
    return Member(
        account, post.arrived, named.name, invited_by=host.id, references=post.references_of_reply
    )


def may_invite(event: Event) -> bool:
    """A round's first post always may. Its guests are invited once the round has a game."""
    placement = event.placement
    is_refused = bool(placement.thread) and event.judgement.is_refusal
    return placement.evidence is Evidence.CERTAIN and not is_refused


def _only_wants_out(event: Event) -> bool:
    remarks = event.judgement.remarks
    unproven = (c for each in remarks if isinstance(each, Unproven) for c in each.commands)
    wants_out = Answer(Command.STOP) in remarks or Command.STOP in unproven
    return wants_out and event.judgement.public().silent
