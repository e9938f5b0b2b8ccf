"""How mails form threads, and who belongs to a thread."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from referee.delivery.audience import Audience
from referee.delivery.plan import Lookup
from referee.game import Player
from referee.matching.which_game import shows_running_game
from referee.posts import Post
from referee.reading.content import PostContent
from referee.reading.subjects import bare_subject
from referee.settings.common import FeedSettings
from referee.threads.thread import Account, Member, Thread

T = TypeVar("T")


class MailAudience(Audience):
    """What holds for all mail, sent or saved."""

    quotes_answered_post = True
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

    def find_thread(
        self, lookup: Lookup, post: Post, content: PostContent, players: Collection[Player]
    ) -> Thread | None:
        return (
            _by_headers(lookup, post)
            or (content.link and lookup.thread_of_token(content.link.thread))
            or lookup.thread_of_answer_to(post.id)
            or _by_likeness(lookup, post, content, players)
        )

    def guests(
        self, lookup: Lookup, thread: Thread, post: Post, host: Account, most: int | None = None
    ) -> tuple[Member, ...]:
        """The new members among those on To and Cc."""
        accounts = map(lookup.account, () if thread.mailing_list else post.recipients)
        new = (
            Member(guest, post.arrived, invited_by=host.id, references=post.references_of_reply)
            for guest in accounts
            if guest.handle != host.handle
            and self.is_reachable(guest)
            and not lookup.member(thread, guest)
        )
        return tuple(islice(new, most))

    def is_reachable(self, account: Account) -> bool:
        return account.takes_mail and self.feed.may_play(account)


def joined(member: Member | None, author: Account, post: Post) -> Member:
    """The author as a member after the post."""
    member = member or Member(author, post.arrived)
    return replace(member, joined=True, references=post.references_of_reply)


def _by_headers(lookup: Lookup, post: Post) -> Thread | None:
    """The answered mail may be unknown (a service replaced its id) while an earlier one is not."""
    for key in filter(None, (post.echo_of, post.reply_to)):
        if thread := lookup.thread_of_post(key):
            return thread
    return lookup.thread_of_post(*post.references) if post.references else None


def _by_likeness(
    lookup: Lookup, post: Post, content: PostContent, players: Collection[Player]
) -> Thread | None:
    """By board, then by subject, among the sender's own: two groups may play the same board."""
    subject = bare_subject(post.subject).casefold()

    def likeness(thread: Thread) -> tuple[bool, bool, bool]:
        same_subject = thread.subject.casefold() == subject
        running = thread.state.running_game is not None
        return shows_running_game(content, thread.state), same_subject, same_subject and running

    best = max(lookup.recent_threads(players, post.mailing_list), key=likeness, default=None)
    return best if best and any(likeness(best)) else None
