"""The one way to change a thread, for posts, the clock, maintainers and the news alike."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from referee.channels.mail.format.composing import MAX_REFERENCES
from referee.channels.mail.format.ids import trimmed
from referee.delivery.plan import Event, Lookup, Plan, Purpose
from referee.store import accounts, holds, keys, news, outbox, posts, rulings, threads
from referee.store.database import Connection, retrying
from referee.store.posts import StoredPost
from referee.threads.thread import Account, Thread
from referee.worker.context import FeedContext
from referee.worker.health.alerts import Alert, raise_alert
from referee.worker.wording import WordedReply, word


@dataclass(frozen=True)
class Change:
    event: Event
    plan: Plan | None
    """None for a post that belongs to no thread."""
    post: StoredPost | None = None
    author_changed: tuple[str, ...] = ()
    """The fields of the author's account that the post has changed."""
    dead_addresses: tuple[str, ...] = ()
    alert: Alert | None = None


def next_version(thread: Thread, **changes: Any) -> Thread:
    return replace(thread, version=thread.version + 1, **changes)


def commit(feed: FeedContext, change: Change) -> int | None:
    """Words the messages, and stores everything in one transaction. Returns the thread's id.

    Raises `ConflictError` if the thread has changed since it was read.
    """
    event, plan = change.event, change.plan
    with feed.database.reading() as db:
        text, replies = word(feed, db, event, plan) if plan else (None, [])
    with feed.database.writing() as db:
        if author := event.author:
            _store_account(db, author, *change.author_changed)
        if stopped := event.placement.stops:
            _store_account(db, replace(stopped, stopped=True), "stopped")
        thread_id = _store_plan(db, plan) if plan and plan.thread.is_round else None
        owners = {"thread_id": thread_id, "account_id": author.id if author else None}
        post, post_id = event.post, None
        if post and change.post:
            post_id = posts.store(db, feed.name, change.post, post, **owners)
        for address in change.dead_addresses:
            outbox.note_dead_address(db, feed.name, address)
        at = post.arrived if post else feed.now()
        facts = {**owners, "post_id": post_id, "maintainer": event.maintainer, "text": text}
        for ruling in event.judgement.rulings:
            rulings.add(db, feed.name, ruling, at, **facts)
        _store_replies(db, feed, thread_id, replies)
        if change.alert:
            raise_alert(feed, db, change.alert)
    return thread_id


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


def _store_account(db: Connection, account: Account, *changed: str) -> None:
    accounts.store(db, account, *changed)
    if account.mailbox and "stopped" in changed:
        if account.stopped:
            outbox.drop_news_to(db, account.handle)
        else:
            keys.drop_opt_out(db, account, "stopped")


def _store_replies(
    db: Connection, feed: FeedContext, thread_id: int | None, replies: list[WordedReply]
) -> None:
    """What many readers get alike is stored once."""
    alike = defaultdict(list)
    for each in replies:
        alike[each.reply.bodies, each.fingerprint].append(each.reply)
    for (_, fingerprint), group in alike.items():
        posts.add_replies(db, feed.name, thread_id, group, fingerprint)
    if feed.is_restoring:
        return
    for message, reply, _ in replies:
        if (
            thread_id
            and reply.recipient
            and (message.purpose is Purpose.REPLY or message.is_milestone)
        ):
            holds.drop_outdated(db, thread_id, reply.recipient)
    groups = (group for group in alike.values() if len(group) > 1)
    shared = {group[0].bodies: outbox.share_text(db, group[0]) for group in groups}
    for message, reply, _ in replies:
        as_sent = replace(reply, references=trimmed(list(reply.references), MAX_REFERENCES))
        text = shared.get(reply.bodies)
        outbox.add(db, feed.name, thread_id, message.purpose, as_sent, text, message.hold)


def _store_plan(db: Connection, plan: Plan) -> int:
    thread_id = threads.store(db, plan.thread)
    for member in plan.members:
        threads.store_member(db, thread_id, member)
    for member in plan.former_members:
        threads.remove_member(db, thread_id, member)
    if plan.kept_news is not None:
        news.keep_only(db, thread_id, plan.kept_news)
    if plan.new_news:
        news.add(db, thread_id, plan.new_news)
    return thread_id
