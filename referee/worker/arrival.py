"""All that is found out about a post before it is judged, and how the judge is told of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from referee.delivery.context import FeedContext, Placement
from referee.matching.context import PlayerPost
from referee.posts import Post
from referee.reading.content import PostContent
from referee.store import accounts, threads
from referee.store.database import Session
from referee.store.posts import AnsweredPost, StoredHistory
from referee.store.tables import Account, CatchingUp, Thread
from referee.threads.state import ThreadState

ARRIVAL_PRECISION = timedelta(seconds=1)
"""A mail server tells the arrival in whole seconds."""


@dataclass(frozen=True)
class Poll:
    started: datetime
    first_polled: datetime
    catching_up: CatchingUp | None = None
    restored_at: datetime | None = None
    """Posts that arrived before it are judged in silence."""
    after_outage: bool = False
    """The last poll that worked lies far back."""


@dataclass(frozen=True)
class Arrival:
    """A post that is heard, with all that was found out about it before it is judged."""

    post: Post
    poll: Poll
    author: Account
    content: PostContent
    answered: AnsweredPost | None
    placement: Placement
    has_code: bool
    has_own_code: bool
    is_proven: bool
    """Nobody but its author can have written it. Only live mail is doubted."""
    is_past_answers: bool
    """Its author has reached `answers_per_hour`."""
    is_edited: bool
    is_moderation: bool
    """A moderator's command, which may be what an unclear thread waits for."""

    @property
    def state(self) -> ThreadState:
        return self.placement.thread.state if self.placement.thread else ThreadState()

    @property
    def is_followed(self) -> bool:
        """Whether the post is only followed in silence, to find the position."""
        return bool(self.poll.catching_up or (self.state.unclear and not self.is_moderation))


def player_post(
    db: Session, feed: FeedContext, arrival: Arrival, history: StoredHistory
) -> PlayerPost:
    post, author, placement, poll = arrival.post, arrival.author, arrival.placement, arrival.poll
    # A mail was written before it arrived. Of a forum's post only the poll is sure.
    written_by = min(poll.started, post.arrived + ARRIVAL_PRECISION) if feed.mailbox else None
    above = history.before(post.below) if post.below else None
    thread = placement.thread if feed.is_mail else None
    member, on_list = thread and thread.member(author), _is_on_list(post, thread)
    person = frozenset(each.id for each in accounts.of_person(db, author))
    is_private = _is_private(feed, post, thread)
    has_way_in = (member and member.heard) or (arrival.has_code and is_private and not on_list)
    return PlayerPost(
        post_id=post.id,
        author=author.id,
        arrived=poll.started if arrival.is_edited else post.arrived,
        content=arrival.content,
        reply_to=post.reply_to,
        by_mail=feed.is_mail,
        delivered=history.last_shown(written_by or poll.started),
        seen=placement.seen or (above if above != arrival.state.moment else None),
        aliases=person - {author.id},
        moderator=is_moderator(feed, post, author),
        evidence=placement.evidence,
        proven=arrival.is_proven,
        opened_round=bool(thread and thread.opened_by in person),
        is_joining=bool(placement.is_shown and has_way_in and not (member and member.joined)),
        to_referee_alone=is_private
        and bool(member or placement.is_shown or _has_other_round(db, feed, arrival)),
        on_list=on_list,
    )


def _is_private(feed: FeedContext, post: Post, thread: Thread | None) -> bool:
    """Whether it is a mail to the referee alone.

    A replay may not know the referee's address. Then it is the one recipient who does not play.
    """
    others = {each.account for each in post.recipients}
    if not feed.mailbox and not feed.settings.own_name and len(others) == 1 and thread:
        others &= {member.account.handle for member in thread.members if member.joined}
    return feed.is_mail and not others and not post.mailing_list


def _is_on_list(post: Post, thread: Thread | None) -> bool:
    return bool(thread.mailing_list if thread else post.mailing_list)


def _has_other_round(db: Session, feed: FeedContext, arrival: Arrival) -> bool:
    """Whether the author plays anywhere. It is looked up only where an answer depends on it."""
    content = arrival.content
    matters = content.asks or content.wants_no_mail or content.has_unread_content
    return (
        matters
        and not arrival.placement.thread
        and bool(threads.recent(db, feed.name, [arrival.author.id]))
    )


def is_moderator(feed: FeedContext, post: Post, author: Account) -> bool:
    may_be_proven = post.verified or bool(feed.mailbox)
    return may_be_proven and feed.settings.is_moderator(author.handle)
