"""Taking in one post: look up, admit, read, judge, plan, commit."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from referee.delivery.audience import INSTANT
from referee.delivery.plan import Event
from referee.game import Player
from referee.judging import clock, follow, judge
from referee.judging.judgement import Answer, Judgement
from referee.judging.rulings import Ignored
from referee.matching.context import PlayerPost
from referee.matching.fingerprints import fingerprint_of, fingerprint_of_reply
from referee.posts import Origin, Post
from referee.reading import read
from referee.reading.content import Command, PostContent
from referee.reading.subjects import bare_subject
from referee.store import accounts, posts, rulings
from referee.store.database import Connection, retrying
from referee.store.lookup import StoredLookup
from referee.store.posts import StoredHistory, StoredPost
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.threads.thread import Account, CatchingUp, Thread
from referee.worker import edits
from referee.worker.commit import Change, commit, next_version
from referee.worker.context import FeedContext

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Poll:
    started: datetime
    first_polled: datetime
    catching_up: CatchingUp | None = None


def take_in(feed: FeedContext, post: Post, poll: Poll) -> Judgement | None:
    """None if the post has been judged before."""
    if judgement := retrying(lambda: _take_in(feed, post, poll)):
        verdicts = (f"{r.verdict} {r.reason or ''}".strip() for r in judgement.rulings)
        log.info("%s: post %r: %s", feed.name, post.id, ", ".join(verdicts))
    return judgement


def _take_in(feed: FeedContext, post: Post, poll: Poll) -> Judgement | None:
    with feed.database.reading() as db:
        known = posts.find(db, feed.name, post.id)
        if known and known.text_digest == feed.audience.text_digest(post):
            return None
        author = feed.lookup(db).account(post.author)
        is_robot = post.origin is Origin.ROBOT
        content = PostContent() if is_robot else read(post, feed.settings.language)
        intake = _Intake(feed, db, poll, post, content, author, known)
        if known and not edits.is_judged_anew(known, content, intake.state):
            change: Change | StoredPost = intake.edited(known)
        elif reason := intake.objection():
            log.debug("%s: post %r is not judged: %s", feed.name, post.id, reason)
            change = intake.unjudged()
        else:
            judgement = intake.judge()
            change = intake.plan(judgement)
    if isinstance(change, StoredPost):
        with feed.database.writing() as db:
            posts.note_edit(db, change)
        return None
    commit(feed, change)
    return change.event.judgement


@dataclass(frozen=True)
class _Intake:
    """A post that is read, and the ways in which it can change the record. It writes nothing."""

    feed: FeedContext
    db: Connection
    poll: Poll
    post: Post
    content: PostContent
    author: Account
    known: StoredPost | None
    """The same post before an edit."""

    def objection(self) -> str | None:
        """Why the post is not judged."""
        if self.post.origin is not Origin.PERSON:
            return f"it is a {self.post.origin}'s"
        if not self.feed.settings.may_play(self.author):
            return "its author is blocked, or not among the players"
        audience = self.feed.audience
        if not self.thread and not audience.may_open_thread(self.lookup, self.post, self.author):
            return "its author has reached threads_per_day"
        return audience.objection(self.post)

    def judge(self) -> Judgement:
        rule = follow if self.is_followed else judge
        return rule(self.state, self._player_post(), self.history, self.feed.settings.rules)

    def plan(self, judgement: Judgement) -> Change:
        feed, post, poll, followed = self.feed, self.post, self.poll, self.is_followed
        quiet = followed or feed.audience.is_too_old(post, poll.first_polled)
        thread = self._thread_after(judgement, quiet=quiet)
        author = _with_wishes(replace(self.author, name=post.author.name, bounced=False), judgement)
        event = Event(judgement, post, author, quiet=quiet or self._is_capped(judgement))
        plan = feed.audience.of(thread).plan(self.lookup, thread, event)

        stored = self._stored(fingerprint_of(self.content, judgement.thread))
        if quiet:  # No reply will show the position.
            stored = replace(stored, shown_at=poll.started if followed else poll.started + INSTANT)
        if stored.text_digest and all(r.verdict in edits.VERDICTS for r in judgement.rulings):
            stored = replace(stored, content_digest=edits.content_digest(self.content))
        changed = [name for name, value in vars(author).items() if value != vars(self.author)[name]]
        return Change(event, plan, stored, tuple(changed))

    def unjudged(self) -> Change:
        post, state, thread = self.post, self.state, self.thread
        event = Event(Judgement(state, (Ignored(state),)), post, self.author)
        plan = None
        if thread:
            plan = self.feed.audience.plan_unjudged(
                self.lookup, next_version(thread), post, self.author
            )
        # A reply that comes back shows the position of the time when it was written.
        as_written = self.history.post(post.echo_of) if post.echo_of else None
        fingerprint = fingerprint_of_reply if post.origin is Origin.REFEREE else fingerprint_of
        return Change(event, plan, self._stored(as_written or fingerprint(self.content, state)))

    def edited(self, known: StoredPost) -> StoredPost:
        """The ruling stands, but players may quote what the post shows now."""
        shown = replace(fingerprint_of(self.content, self.state), moment=known.fingerprint.moment)
        return self._stored(shown)

    @cached_property
    def lookup(self) -> StoredLookup:
        return self.feed.lookup(self.db)

    @cached_property
    def aliases(self) -> frozenset[Player]:
        person = accounts.of_person(self.db, self.author)
        return frozenset(account.id for account in person) - {self.author.id}

    @cached_property
    def thread(self) -> Thread | None:
        players = self.aliases | {self.author.id}
        return self.feed.audience.find_thread(self.lookup, self.post, self.content, players)

    @cached_property
    def state(self) -> ThreadState:
        return self.thread.state if self.thread else ThreadState()

    @property
    def is_followed(self) -> bool:
        """Whether the post is only followed in silence, to find the position."""
        return bool(self.poll.catching_up or self.state.unclear)

    @cached_property
    def history(self) -> StoredHistory:
        return StoredHistory(self.db, self.feed.name, self.thread.id if self.thread else 0)

    def _player_post(self) -> PlayerPost:
        post, audience, delivered = self.post, self.feed.audience, None
        if self.content.words or not self.state.on_show:
            delivered = self.history.last_shown(audience.seen_until(post, self.poll.started))
        return PlayerPost(
            post_id=post.id,
            author=self.author.id,
            arrived=self.poll.started if self.known else post.arrived,
            content=self.content,
            reply_to=post.reply_to,
            by_mail=audience.quotes_answered_post,
            delivered=delivered,
            aliases=self.aliases,
            moderator=post.verified and self.feed.settings.is_moderator(self.author),
        )

    def _thread_after(self, judgement: Judgement, *, quiet: bool) -> Thread:
        post = self.post
        thread = self.thread or Thread(
            feed=self.feed.name,
            opened=post.arrived,
            opened_by=self.author.id,
            active_at=post.arrived,
            subject=bare_subject(post.subject),
        )
        return next_version(
            thread,
            state=judgement.thread,
            due_at=None if quiet else clock.due_at(judgement.thread, self.feed.settings.rules),
            active_at=post.arrived,
            references=post.references_of_reply,
            mailing_list=thread.mailing_list or post.mailing_list,
            catching_up=thread.catching_up or self.poll.catching_up,
        )

    def _is_capped(self, judgement: Judgement) -> bool:
        """Whether `answers_per_hour` is reached. This stops a responder that sets no header."""
        most, feed = self.feed.audience.answers_per_hour, self.feed.name
        if not most or judgement.silent or not judgement.public().silent:
            return False
        since = self.post.arrived - timedelta(hours=1)
        if capped := rulings.count_answers(self.db, feed, self.author.id, since) >= most:
            log.warning("%s: no reply to post %r: answers_per_hour reached", feed, self.post.id)
        return capped

    def _stored(self, fingerprint: PostFingerprint) -> StoredPost:
        known, audience = self.known, self.feed.audience
        return StoredPost(
            id=known.id if known else 0,
            fingerprint=edits.merged(fingerprint, known.fingerprint) if known else fingerprint,
            text_digest=audience.text_digest(self.post),
            shown_at=audience.shown_at(self.post, self.poll.started),
        )


def _with_wishes(author: Account, judgement: Judgement) -> Account:
    if Answer(Command.STOP) in judgement.remarks:
        return replace(author, stopped=True)
    return replace(author, stopped=False) if Answer(Command.START) in judgement.remarks else author
