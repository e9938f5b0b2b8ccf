"""Taking in one post: look up, admit, read, judge, plan, commit."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime

from propcache import cached_property

from referee.delivery import caps
from referee.delivery.audience import INSTANT
from referee.delivery.mail_threads import plan_opening
from referee.delivery.plan import Event
from referee.delivery.proof import marks_in
from referee.game import Moment, Player
from referee.judging import clock, follow, judge
from referee.judging.judgement import Judgement
from referee.judging.rulings import Ignored
from referee.matching.context import PlayerPost
from referee.matching.fingerprints import fingerprint_of, fingerprint_of_reply
from referee.posts import Origin, Post
from referee.reading import read
from referee.reading.content import PostContent
from referee.reading.subjects import bare_subject
from referee.store import accounts, posts, usage
from referee.store.database import Connection, retrying
from referee.store.lookup import StoredLookup
from referee.store.posts import AnsweredPost, StoredHistory, StoredPost
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.threads.thread import Account, CatchingUp, Thread
from referee.worker import admission, edits
from referee.worker.commit import Change, commit, next_version
from referee.worker.context import FeedContext
from referee.worker.standing import AuthorStanding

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
        intake = _Intake(feed, db, poll, post, author, known)
        if known and not edits.is_judged_anew(known, intake.content, intake.state):
            change: Change | StoredPost = intake.edited(known)
        elif reason := intake.objection or intake.objection_to_new_thread():
            level = logging.INFO if post.origin is Origin.PERSON else logging.DEBUG
            log.log(level, "%s: post %r is not judged: %s", feed.name, post.id, reason)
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
    """A post, and the ways in which it can change the record. It writes nothing."""

    feed: FeedContext
    db: Connection
    poll: Poll
    post: Post
    author: Account
    known: StoredPost | None
    """The same post before an edit."""

    @cached_property
    def objection(self) -> str | None:
        return admission.objection(self.feed, self.post, self.author)

    def objection_to_new_thread(self) -> str | None:
        if self.thread or self.feed.audience.may_open_thread(self.lookup, self.post, self.author):
            return None
        return "its author has reached threads_per_day"

    @cached_property
    def content(self) -> PostContent:
        """A post that is not heard is read only for its fingerprint, where players may quote it."""
        post = self.post
        if self.objection:
            is_seen = self.feed.audience.is_one_thread or self.thread
            if not is_seen or self.as_written or not admission.is_worth_a_fingerprint(post):
                return PostContent()
        return read(
            post,
            self.feed.settings.language,
            answered=self.answered.fingerprint if self.answered else None,
            referee=self.feed.settings.own_name,
            site=self.feed.site,
        )

    def judge(self) -> Judgement:
        rule, post = follow if self.is_followed else judge, self._player_post()
        if admission.needs_solver(post, self.thread) and self.standing.is_capped:
            post = replace(post, content=admission.only_stop(post.content))
        return rule(self.state, post, self.history, self.feed.settings.rules)

    def plan(self, judgement: Judgement) -> Change:
        feed, post, poll, followed = self.feed, self.post, self.poll, self.is_followed
        quiet = followed or feed.audience.is_too_old(post, poll.first_polled)
        thread = self._thread_after(judgement, quiet=quiet)
        author = self.standing.account_after(judgement)
        muted = self.standing.withholds_reply(judgement)
        untold = quiet or (muted and judgement.public().silent)
        event = Event(judgement, post, author, quiet=untold, chat=self.content.chat)
        plan, earlier = None, {}
        if self.thread or feed.audience.is_one_thread:
            plan = feed.audience.of(thread).plan(self.lookup, thread, event)
        elif not _is_unrelated(judgement):
            earlier = posts.chat_before(self.db, feed.name, post)
            plan = plan_opening(
                feed.audience.of(thread), self.lookup, thread, event, earlier.values()
            )
        plan = caps.without_mail_to(author, plan) if plan and muted else plan

        stored = self._stored(fingerprint_of(self.content, judgement.thread))
        if quiet:  # No reply will show the position.
            stored = replace(stored, shown_at=poll.started if followed else poll.started + INSTANT)
        if stored.text_digest and edits.can_be_overturned(judgement):
            stored = replace(stored, content_digest=edits.content_digest(self.content))
        changed = [name for name, value in vars(author).items() if value != vars(self.author)[name]]
        return Change(event, plan, stored, tuple(changed), tuple(earlier))

    def unjudged(self) -> Change:
        post, state, thread = self.post, self.state, self.thread
        event = Event(Judgement(state, (Ignored(state),)), post, self.author)
        plan = None
        if thread:
            plan = self.feed.audience.plan_unjudged(
                self.lookup, next_version(thread), post, self.author
            )
        fingerprint = fingerprint_of_reply if post.origin is Origin.REFEREE else fingerprint_of
        stored = self._stored(self.as_written or fingerprint(self.content, state))
        dead = (each for each in post.bounced if usage.was_sent(self.db, each, marks_in(post)))
        return Change(event, plan, replace(stored, keeps_text=False), dead_addresses=tuple(dead))

    def edited(self, known: StoredPost) -> StoredPost:
        """The ruling stands, but players may quote what the post shows now."""
        return self._stored(edits.fingerprint_after(known, self.content, self.state))

    @cached_property
    def lookup(self) -> StoredLookup:
        return self.feed.lookup(self.db)

    @cached_property
    def aliases(self) -> frozenset[Player]:
        person = accounts.of_person(self.db, self.author)
        return frozenset(account.id for account in person) - {self.author.id}

    @cached_property
    def thread(self) -> Thread | None:
        if self.objection:  # By its headers alone.
            return self.feed.audience.find_thread(self.lookup, self.post, PostContent(), ())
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
        thread_id = self.thread.id if self.thread else 0
        return StoredHistory(self.db, self.feed.name, thread_id, self.answered)

    @cached_property
    def answered(self) -> AnsweredPost | None:
        if not self.post.reply_to or not self.feed.audience.quotes_answered_post:
            return None
        return posts.answered(self.db, self.feed.name, self.post.reply_to)

    @cached_property
    def as_written(self) -> PostFingerprint | None:
        """A reply that comes back shows the position of the time when it was written."""
        return self.history.post(self.post.echo_of) if self.post.echo_of else None

    @cached_property
    def standing(self) -> AuthorStanding:
        link, is_followed = self.content.link, self.is_followed
        return AuthorStanding(self.feed, self.db, self.post, self.author, link, is_followed)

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
            seen=self._position_above(),
            aliases=self.aliases,
            moderator=post.verified and self.feed.settings.is_moderator(self.author),
            invited=self._is_invited(),
        )

    def _position_above(self) -> Moment | None:
        """For a forum post that turns up late: what stands above it, if the mouse has moved on."""
        above = self.history.before(self.post.below) if self.post.below else None
        return None if above == self.state.moment else above

    def _is_invited(self) -> bool:
        """Whether the author has had an invitation, and has not written since."""
        if not self.thread or self.feed.audience.is_one_thread or self.content.words:
            return False
        member = self.lookup.member(self.thread, self.author)
        return bool(member and member.heard and not member.joined)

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

    def _stored(self, fingerprint: PostFingerprint) -> StoredPost:
        known, audience = self.known, self.feed.audience
        return StoredPost(
            id=known.id if known else 0,
            fingerprint=edits.merged(fingerprint, known.fingerprint) if known else fingerprint,
            text_digest=audience.text_digest(self.post),
            shown_at=audience.shown_at(self.post, self.poll.started),
            keeps_text=admission.is_worth_keeping(self.post),
        )


def _is_unrelated(judgement: Judgement) -> bool:
    """Whether the post has left no trace that a thread would have to keep."""
    return judgement.silent and judgement.thread == ThreadState()
