"""What differs between the kinds of audience."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeVar

from referee.delivery.placing import Mail
from referee.delivery.plan import Event, Lookup, Message, News, Placement, Plan, Purpose
from referee.posts import Markup, Origin, Post
from referee.reading.codes import Code
from referee.replies.template_facts import Reader
from referee.settings.common import FeedSettings
from referee.threads.thread import Account, Thread

T = TypeVar("T")

INSTANT = timedelta(microseconds=1)


class Audience:
    """Those who follow a feed's threads. As it stands here, it is told nothing."""

    markups: tuple[Markup, ...] = (Markup.TEXT,)
    address: str | None = None
    """Where players mail their steps."""
    answers_per_hour: int | None = None
    replies_come_back = False
    """A reply counts as shown once it appears among the posts, and not once it is sent."""
    quotes_answered_post = False
    """Otherwise a quote must name or repeat its source."""
    announces_adoption = True
    sends_before_first_poll = True
    passes_on_chat = False
    is_one_thread = True
    """Every post belongs to it, and all read it in the same order."""

    def in_order(self, posts: Sequence[tuple[Post, T]]) -> Iterable[tuple[Post, T]]:
        """In the order of judging, given the order of arrival."""
        return posts

    def text_digest(self, post: Post) -> str | None:
        """It changes when the post is edited. None where posts cannot be edited."""
        texts = [body.content for body in (*post.bodies, *post.attachments)]
        return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]

    def thread_by_headers(self, lookup: Lookup, post: Post) -> Thread | None:
        """The thread of a post that is not read."""
        return lookup.only_thread()

    def place(self, lookup: Lookup, mail: Mail, default_subject: str) -> Placement:
        return Placement(lookup.only_thread())

    def is_genuine(self, lookup: Lookup, code: Code) -> bool:
        return False

    def objection(self, post: Post) -> str | None:
        """Why a player's post is not even read here, for the log."""
        return None

    def may_open_thread(self, lookup: Lookup, post: Post, author: Account) -> bool:
        return True

    def is_too_old(self, post: Post, first_polled: datetime) -> bool:
        """Whether the post is judged without a reply."""
        return False

    def seen_until(self, post: Post, poll_started: datetime) -> datetime:
        """The post's writer had seen what was shown up to this time."""
        return poll_started

    def shown_at(self, post: Post, poll_started: datetime) -> datetime | None:
        """When players see the position after the post. None if that takes a reply."""
        if self.replies_come_back:
            return poll_started if post.origin is Origin.REFEREE else None
        return poll_started + INSTANT  # From the next poll on.

    def of(self, thread: Thread) -> "Audience":
        """The audience of one of the feed's threads."""
        return self

    def plan(self, lookup: Lookup, thread: Thread, event: Event) -> Plan:
        """What follows at once from an event. `thread` is as the event leaves it."""
        return Plan(thread)

    def plan_unjudged(self, lookup: Lookup, thread: Thread, post: Post, author: Account) -> Plan:
        return Plan(thread)

    def plan_news(self, lookup: Lookup, thread: Thread) -> Plan | None:
        """What becomes of the stored news at the end of a poll. None if it must wait."""
        return Plan(replace(thread, has_news=False), kept_news=())


def storing(news: News, plan: Plan) -> Plan:
    """The plan, with news that goes out at the end of the poll."""
    return replace(plan, thread=with_news(plan.thread), new_news=news)


def with_news(thread: Thread) -> Thread:
    return replace(thread, has_news=True, news_waits_until=None)


def says_it_all(feed: FeedSettings, event: Event) -> bool:
    """Whether the post is a clean, correct board in a feed that replies only when needed."""
    judgement = event.judgement
    return feed.replies == "when_needed" and judgement.is_plain_step and judgement.thread.on_show


def plan_one_message(lookup: Lookup, thread: Thread, reader: Reader | None = None) -> Plan | None:
    """All news in one message to a forum or list. It waits while the last one is unsent."""
    if thread.mailing_list in lookup.with_unsent_news(thread):
        return None
    news = public_news(lookup, thread)
    message = Message(Purpose.NEWS, thread.mailing_list, thread.references, news, reader=reader)
    return Plan(replace(thread, has_news=False), (message,) if news else (), kept_news=())


def public_news(lookup: Lookup, thread: Thread) -> tuple[News, ...]:
    """Without chat, which may be left from the time before a thread moved to a list."""
    news = lookup.news(thread) if thread.has_news else ()
    silenced = (replace(each, chat=None) for each in news)
    return tuple(each for each in silenced if each.is_worth_a_message)
