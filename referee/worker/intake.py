"""Taking in one post: look up, admit, read, judge, plan, commit."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial, reduce

from propcache import cached_property

from referee.commands import Command
from referee.delivery import caps, placing
from referee.delivery.audience import INSTANT
from referee.delivery.mailbox import ARRIVAL_PRECISION
from referee.delivery.placing import Mail
from referee.delivery.plan import Event, Placement, Plan
from referee.game import Moment, Player
from referee.judging import clock, follow, judge
from referee.judging.judgement import Answer, Judgement, StoppedOther
from referee.judging.rulings import Answered, BadBoard, Ignored, Started
from referee.matching.context import Evidence, PlayerPost
from referee.matching.fingerprints import fingerprint_of, fingerprint_of_reply
from referee.posts import Origin, Post
from referee.reading import read
from referee.reading.codes import NO_ROUND, Code
from referee.reading.content import PostContent
from referee.reading.subjects import bare_subject
from referee.store import accounts, feeds, posts, usage
from referee.store.database import Connection, retrying
from referee.store.lookup import StoredLookup
from referee.store.posts import AnsweredPost, StoredHistory, StoredPost
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.threads.thread import Account, CatchingUp, Thread
from referee.worker import admission, edits, upkeep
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
    """Judges the post and stores the result. Returns None if it was judged before, or is spam."""
    with feed.database.reading() as db:
        restored_at = feeds.restored_at(db, feed.name)
    if restored_at and post.arrived < restored_at:
        feed = feed.restoring(post.arrived)
        upkeep.keep_time(feed)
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
        if post.is_junk and not intake.has_code():
            return None  # It is not stored, so it is judged if somebody moves it to the inbox.
        if known and not edits.is_judged_anew(known, intake.content, intake.state):
            change: Change | StoredPost = intake.edited(known)
        elif reason := intake.objection or intake.objection_to_new_thread():
            level = logging.INFO if post.origin is Origin.PERSON else logging.DEBUG
            log.log(level, "%s: post %r is not judged: %s", feed.name, post.id, reason)
            change = intake.unjudged()
        else:
            judgement = intake.judge()
            if intake.opens_round and not _leaves_a_trace(judgement):
                intake = replace(intake, brings_no_game=True)
                judgement = intake.judge()
            change = intake.plan(judgement)
    if isinstance(change, StoredPost):
        with feed.database.writing() as db:
            posts.note_edit(db, change)
        return None
    if (thread_id := commit(feed, change)) and feed.is_restoring:
        upkeep.write_news(feed, [thread_id])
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
    brings_no_game: bool = False
    """The mail seemed to open a round, but the judge has found no board of its sender's in it."""

    @cached_property
    def objection(self) -> str | None:
        return admission.objection(self.feed, self.post, self.author)

    def objection_to_new_thread(self) -> str | None:
        audience = self.feed.audience
        if not self.opens_round or audience.may_open_thread(self.lookup, self.post, self.author):
            return None
        return "its author has reached threads_per_day"

    def has_code(self) -> bool:
        """Whether the mail carries a code of ours, or answers a mail of an earlier release."""
        is_answer = bool(self.answered and self.answered.is_reply)
        return is_answer or bool(self.header_codes or self.content.tap or self.content.codes)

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
            is_genuine=partial(self.feed.audience.is_genuine, self.lookup),
        )

    def judge(self) -> Judgement:
        if self.placement.stops:
            return Judgement(self.state, (Answered(self.state),), (StoppedOther(),))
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
        is_dropped = muted and judgement.public().silent and not self.placement.stops
        chat = self.content.said if Answer(Command.SAY) in judgement.remarks else ""
        event = Event(
            judgement,
            post,
            author,
            quiet=quiet or is_dropped,
            placement=self.placement,
            proven=self.standing.is_proven,
            chat=chat,
        )
        if is_dropped:
            plan = Plan(thread)
        else:
            plan = feed.audience.of(thread).plan(self.lookup, thread, event)
        plan = caps.without_mail_to(author, plan) if muted else plan
        stored = self._stored(fingerprint_of(self.content, judgement.thread))
        if quiet:  # No reply will show the position.
            stored = replace(stored, shown_at=poll.started if followed else poll.started + INSTANT)
        elif feed.is_restoring and not feed.audience.replies_come_back:
            stored = replace(stored, shown_at=post.arrived + ARRIVAL_PRECISION + INSTANT)
        if stored.text_digest and edits.can_be_overturned(judgement):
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
        fingerprint = fingerprint_of_reply if post.origin is Origin.REFEREE else fingerprint_of
        stored = self._stored(self.as_written or fingerprint(self.content, state))
        returned = [*filter(None, (*post.references, post.reply_to))]
        dead = (a for a in post.bounced if usage.was_sent_after_last_post(self.db, a, returned))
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
    def header_codes(self) -> list[Code]:
        ids = dict.fromkeys(filter(None, (self.post.reply_to, *reversed(self.post.references))))
        codes = filter(None, map(Code.in_message_id, ids))
        return [c for c in codes if c.signature and self.feed.audience.is_genuine(self.lookup, c)]

    @cached_property
    def placement(self) -> Placement:
        audience = self.feed.audience
        if self.objection:
            thread = audience.thread_by_headers(self.lookup, self.post)
            return Placement(thread, Evidence.CERTAIN if thread else Evidence.NONE)
        players = self.aliases | {self.author.id}
        mail = Mail(self.post, self.content, self.header_codes, self.author, players)
        placement = audience.place(self.lookup, mail, self.feed.writer.default_subject())
        if self.brings_no_game:
            return replace(
                placing.without_round(self.lookup, mail), has_own_code=placement.has_own_code
            )
        return placement

    @property
    def thread(self) -> Thread | None:
        return self.placement.thread

    @property
    def opens_round(self) -> bool:
        is_mail = not self.feed.audience.is_one_thread
        return is_mail and not self.thread and self.placement.evidence is Evidence.CERTAIN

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
        known = posts.answered(self.db, self.feed.name, self.post.reply_to)
        return known or self._answered_by_code(self.post.reply_to)

    def _answered_by_code(self, key: str) -> AnsweredPost | None:
        """For a mail of ours whose id was replaced, or lost in a restore: all at its position."""
        code = placing.answered_code(self.post)
        thread = code in self.header_codes and code and self.lookup.thread_of_token(code.token)
        if not code or not thread or not (alike := posts.replies_showing(self.db, thread.id, code)):
            return None
        return AnsweredPost(key, thread.id, reduce(edits.merged, alike), is_reply=True)

    @cached_property
    def as_written(self) -> PostFingerprint | None:
        """A reply that comes back shows the position of the time when it was written."""
        return self.history.post(self.post.echo_of) if self.post.echo_of else None

    @cached_property
    def standing(self) -> AuthorStanding:
        own_code, is_followed = self.placement.has_own_code, self.is_followed
        return AuthorStanding(self.feed, self.db, self.post, self.author, own_code, is_followed)

    def _player_post(self) -> PlayerPost:
        post, audience, delivered = self.post, self.feed.audience, None
        if self.content.words or not self.state.on_show:
            delivered = self.history.last_shown(audience.seen_until(post, self.poll.started))
        may_moderate = post.verified or bool(audience.address)  # By mail, a code can prove it.
        return PlayerPost(
            post_id=post.id,
            author=self.author.id,
            arrived=self.poll.started if self.known else post.arrived,
            content=self.content,
            reply_to=post.reply_to,
            by_mail=audience.quotes_answered_post,
            delivered=delivered,
            seen=self.placement.seen or self._position_above(),
            aliases=self.aliases,
            moderator=may_moderate and self.feed.settings.is_moderator(self.author),
            evidence=self.placement.evidence,
            proven=self.standing.is_proven,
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
        feed, post, evidence = self.feed, self.post, self.placement.evidence
        has_no_round = evidence is Evidence.NONE
        thread = self.thread or Thread(
            feed=feed.name,
            token=NO_ROUND if has_no_round else self.lookup.signer.token(feed.name, post.id),
            opened=post.arrived,
            opened_by=self.author.id,
            active_at=post.arrived,
            subject=bare_subject(post.subject),
        )
        if has_no_round:
            return next_version(thread, state=judgement.thread)
        is_changed = feed.is_restoring and not judgement.public().silent
        return next_version(
            thread,
            state=judgement.thread,
            due_at=None if quiet else clock.due_at(judgement.thread, feed.settings.rules),
            active_at=post.arrived,
            references=post.references_of_reply,
            mailing_list=thread.mailing_list
            or (post.mailing_list if evidence is Evidence.CERTAIN else None),
            catching_up=thread.catching_up
            or self.poll.catching_up
            or (CatchingUp.RESTORING if is_changed else None),
        )

    def _stored(self, fingerprint: PostFingerprint) -> StoredPost:
        known, audience, evidence = self.known, self.feed.audience, self.placement.evidence
        is_on_list = bool(self.thread and self.thread.mailing_list and self.post.mailing_list)
        return StoredPost(
            id=known.id if known else 0,
            fingerprint=edits.merged(fingerprint, known.fingerprint) if known else fingerprint,
            text_digest=audience.text_digest(self.post),
            shown_at=audience.shown_at(self.post, self.poll.started),
            keeps_text=evidence is not Evidence.NONE and admission.is_worth_keeping(self.post),
            proves_thread=evidence is Evidence.CERTAIN or is_on_list,
        )


def _leaves_a_trace(judgement: Judgement) -> bool:
    """Whether the post has begun a game, or brought a board that its thread must remember."""
    return any(isinstance(ruling, Started | BadBoard) for ruling in judgement.rulings)
