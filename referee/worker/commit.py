"""The one way to change a thread, for posts, the clock, maintainers and the news alike."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

from referee.channels.mail.format.composing import MAX_REFERENCES
from referee.channels.mail.format.ids import trimmed
from referee.delivery import caps
from referee.delivery.plan import Event, Lookup, Plan, Purpose
from referee.store import accounts, news, outbox, posts, rulings, threads, usage
from referee.store.database import Connection, retrying
from referee.store.posts import StoredPost
from referee.threads.thread import Thread
from referee.worker.context import FeedContext
from referee.worker.health.alerts import Alert, raise_alert
from referee.worker.wording import WordedReply, word

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Change:
    event: Event
    plan: Plan | None
    """None for a post that belongs to no thread."""
    post: StoredPost | None = None
    author_changed: tuple[str, ...] = ()
    """The fields of the author's account that the post has changed."""
    chat_before: tuple[int, ...] = ()
    """The stored posts that a new thread takes in."""
    dead_addresses: tuple[str, ...] = ()
    alert: Alert | None = None


def next_version(thread: Thread, **changes: Any) -> Thread:
    return replace(thread, version=thread.version + 1, **changes)


def commit(feed: FeedContext, change: Change) -> None:
    """Words the messages, and then stores everything in one transaction.

    Raises `ConflictError` if the thread has changed since it was read.
    """
    event, plan = change.event, change.plan
    with feed.database.reading() as db:
        text, replies = word(feed, db, event, plan) if plan else (None, [])
        replies = _within_caps(feed, db, event, plan, replies) if plan else []
    with feed.database.writing() as db:
        if author := event.author:
            accounts.store(db, author, *change.author_changed)
            if author.mailbox and author.stopped and "stopped" in change.author_changed:
                outbox.drop_news_to(db, author.handle)
        thread_id = _store_plan(db, plan) if plan else None
        owners = {"thread_id": thread_id, "account_id": author.id if author else None}
        post, post_id = event.post, None
        if post and change.post:
            post_id = posts.store(db, feed.name, change.post, post, **owners)
            posts.move_into(db, thread_id, change.chat_before)
        for address in change.dead_addresses:
            outbox.note_dead_address(db, feed.name, address)
        at = post.arrived if post else feed.now()
        facts = {**owners, "post_id": post_id, "maintainer": event.maintainer, "text": text}
        for ruling in event.judgement.rulings:
            rulings.add(db, feed.name, ruling, at, **facts)
        _store_replies(db, feed.name, thread_id, replies)
        if change.alert:
            raise_alert(feed, db, change.alert)


def change_thread(
    feed: FeedContext, thread_id: int, decide: Callable[[Lookup, Thread], Change | None]
) -> Change | None:
    """Like a post, a change is decided outside the transaction, and anew after a conflict."""

    def decide_and_commit() -> Change | None:
        with feed.database.reading() as db:
            thread = threads.by_id(db, thread_id)
            change = decide(feed.lookup(db), next_version(thread)) if thread else None
        if change:
            commit(feed, change)
        return change

    return retrying(decide_and_commit)


def _within_caps(
    feed: FeedContext, db: Connection, event: Event, plan: Plan, replies: list[WordedReply]
) -> list[WordedReply]:
    """Leaves out the mail that an unproven address has had enough of."""
    mails = [(each.purpose, each.reply.recipient) for each in replies]
    trusted = (
        plan.thread.mailing_list,
        event.author and event.author.proven and event.author.handle,
    )
    if not (addresses := {to for _, to in mails if to and to not in trusted}):
        return replies
    inviting = any(purpose is Purpose.INVITATION for purpose, _ in mails)
    unproven = usage.received_by_unproven(db, addresses, feed.now(), inviting=inviting)
    allowed = list(compress(replies, caps.within_caps(mails, unproven)))
    if left_out := len(replies) - len(allowed):
        log.warning("%s: %d mail(s) to unproven addresses left out", feed.name, left_out)
    return allowed


def _store_replies(
    db: Connection, feed: str, thread_id: int | None, replies: list[WordedReply]
) -> None:
    """What many readers get alike is stored once."""
    alike = defaultdict(list)
    for each in replies:
        alike[each.reply.bodies, each.fingerprint].append(each.reply)
    shared = {}
    for (bodies, fingerprint), group in alike.items():
        posts.add_replies(db, feed, thread_id, group, fingerprint)
        if len(group) > 1:
            shared[bodies] = outbox.share_text(db, group[0])
    for purpose, reply, _ in replies:
        as_sent = replace(reply, references=trimmed(list(reply.references), MAX_REFERENCES))
        outbox.add(db, feed, thread_id, purpose, as_sent, shared.get(reply.bodies))


def _store_plan(db: Connection, plan: Plan) -> int:
    thread_id = threads.store(db, plan.thread)
    for member in plan.members:
        threads.store_member(db, thread_id, member)
    if plan.kept_news is not None:
        news.keep_only(db, thread_id, plan.kept_news)
    if plan.new_news:
        news.add(db, thread_id, plan.new_news)
    return thread_id
