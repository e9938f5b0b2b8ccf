"""How mails form threads, and who belongs to a thread."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import TypeVar

from referee.delivery.audience import Audience
from referee.delivery.plan import Event, Lookup, Plan
from referee.game import Player
from referee.matching.fingerprints import nearest_first
from referee.matching.overlay import overlay_of
from referee.matching.which_game import is_fresh, shows_running_game
from referee.posts import Post
from referee.reading.content import PostContent, TypedBoard
from referee.reading.subjects import bare_subject
from referee.settings.common import FeedSettings
from referee.threads.thread import Account, Member, Thread

T = TypeVar("T")

_GAMES_COMPARED, _BOARDS_COMPARED = 20, 2
"""For a mail without headers: the sender's latest running games, and its least quoted boards."""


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
    # A tap-to-move mail answers nothing, but its reply belongs in the member's conversation.
    references = (*(post.references or member.references[:1]), post.id)
    return replace(
        member, account=author, joined=True, references=references, wrote_at=post.arrived
    )


def plan_opening(
    audience: Audience, lookup: Lookup, thread: Thread, event: Event, chat: Collection[Post]
) -> Plan:
    """Plans a thread's first post. Whoever took part in the chat before it is a member too."""
    if not (opening := event.post) or not chat:
        return audience.plan(lookup, thread, event)
    host = opening.author.account
    writers = {post.author.account: post for post in chat if post.author.account != host}
    own = (post for post in (*chat, opening) if post.author.account == host)
    guests = {each.account: each for post in own for each in post.recipients}
    recipients = tuple(each for each in guests.values() if each.account not in writers)
    event = replace(event, post=replace(opening, recipients=recipients))
    plan = audience.plan(lookup, thread, event)
    members = (joined(None, lookup.account(post.author), post) for post in writers.values())
    return replace(plan, members=(*plan.members, *members))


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
    threads = list(lookup.recent_threads(players, post.mailing_list))
    subject = bare_subject(post.subject).casefold()
    namesakes = [thread for thread in threads if thread.subject.casefold() == subject]
    others = [thread for thread in threads if thread.subject.casefold() != subject]
    running = [t for t in (*namesakes, *others) if t.state.running_game][:_GAMES_COMPARED]
    boards = nearest_first(content.boards)[:_BOARDS_COMPARED]
    if boards and is_fresh(boards[0]) and not namesakes and not post.reply_to:
        return next((thread for thread in running if _is_next_step(boards[0], thread)), None)
    shown = PostContent(tuple(boards))
    by_board = (thread for thread in running if shows_running_game(shown, thread.state))
    by_subject = sorted(namesakes, key=lambda thread: not thread.state.running_game)
    return next(chain(by_board, by_subject), None)


def _is_next_step(typed: TypedBoard, thread: Thread) -> bool:
    game = thread.state.running_game
    if not game or not (overlay := overlay_of(typed, game.position)):
        return False
    return any(game.position.mouse.distance(cell) == 1 for cell in overlay.reading.new)
