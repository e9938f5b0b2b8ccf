"""Taking in one post: read it, place it, judge it, and record the result."""

import logging
from dataclasses import replace
from datetime import timedelta
from functools import partial

from referee.channels.base import Deleted
from referee.commands import Command, Trait
from referee.delivery import caps, members, placing
from referee.delivery.context import Event, FeedContext
from referee.delivery.room import Room
from referee.judging import follow, judge
from referee.judging.adoption.players_view import with_players_view
from referee.judging.judgement import Answer, Judgement, StoppedOther
from referee.judging.rulings import Answered, BadBoard, Ignored, Started, Step
from referee.matching.context import Evidence, PlayerPost
from referee.matching.fingerprints import fingerprint_of, fingerprint_of_reply, nearest_first
from referee.matching.which_game import is_fresh, shows_running_game
from referee.posts import Origin, Post
from referee.reading import read
from referee.reading.codes import NO_ROUND
from referee.reading.content import PostContent
from referee.reading.subjects import bare_subject
from referee.store import accounts, outbox, posts, rulings, threads
from referee.store.database import Session, retrying
from referee.store.posts import AnsweredPost, StoredHistory
from referee.store.tables import Account, StoredPost, Thread
from referee.threads.history import PostFingerprint
from referee.threads.state import ThreadState
from referee.worker import deletions, edits
from referee.worker.arrival import ARRIVAL_PRECISION, Arrival, Poll, is_moderator, player_post
from referee.worker.recording import record

log = logging.getLogger(__name__)

_INSTANT = timedelta(microseconds=1)
_OLDEST_TO_ANSWER = timedelta(days=7)
"""Mail that was older than this at the feed's first poll is judged in silence."""
_LONGEST_UNHEARD, _LONGEST_KEPT = 200_000, 1_000_000
"""In characters: of a post that is read only for its fingerprint, and of one that is stored."""


def take_in(feed: FeedContext, post: Post, poll: Poll) -> Judgement | None:
    """Judges the post and stores the result. Returns None if it was judged before, or is spam."""
    if judgement := retrying(lambda: _take_in(feed, post, poll)):
        verdicts = (f"{r.verdict} {r.reason or ''}".strip() for r in judgement.rulings)
        log.info("%s: post %r: %s", feed.name, post.id, ", ".join(verdicts))
    return judgement


def _take_in(feed: FeedContext, post: Post, poll: Poll) -> Judgement | None:
    with feed.database.session() as db:
        known = posts.find(db, feed.name, post.id)
        if known and feed.is_mail:
            return None
        author = accounts.of_author(db, feed.settings.realm, post.author)
        if known and deletions.is_another_post(known, post, author):
            deletions.note_deletion(feed, Deleted(post.id, above_stands=True, was_at_the_end=True))
            known = None
        if known and known.text_digest == edits.text_digest(post):
            return None
        accounts.follow_rename(db, author, post.author)
        if objection := _objection(feed, post, author):
            return _pass_over(db, feed, post, poll, author, known, objection)

        answered = placing.answered_mail(db, feed, post)
        content = _read(db, feed, post, answered)
        codes = placing.codes_of(db, feed, post, content)
        if post.is_junk and not codes and not (answered and answered.is_reply):
            return None  # It is not stored, so it is judged if somebody moves it to the inbox.
        placement = placing.place(db, feed, post, content, author, codes)
        if post.mailing_list and not placement.is_shown:  # The list has other business too.
            content = content.without_talk()
            placement = placing.place(db, feed, post, content, author, codes)
        if placement.opens_thread and _has_opened_enough(db, feed, post, author):
            return _pass_over(db, feed, post, poll, author, known, "threads_per_day is reached")

        has_own_code = any(db.signer.is_for(code, post.author.account) for code in codes)
        is_proven = not feed.mailbox or post.verified or has_own_code
        is_past_answers = caps.is_past_answers_per_hour(db, feed, author, post.arrived)
        is_moderation = is_moderator(feed, post, author) and any(
            command.has(Trait.FOR_MODERATORS) for command in content.commands
        )
        arrival = Arrival(
            post=post,
            poll=poll,
            author=author,
            content=content,
            answered=answered,
            placement=placement,
            has_code=bool(codes),
            has_own_code=has_own_code,
            is_proven=is_proven,
            is_past_answers=is_past_answers,
            is_edited=bool(known),
            is_moderation=is_moderation,
        )
        if known and not edits.is_judged_anew(known, content, arrival.state):
            edits.let_ruling_stand(db, feed, known, post, content)
            return None

        judgement = _judge(db, feed, arrival)
        if feed.is_mail and placement.opens_thread and not _brings_a_game(judgement):
            arrival = replace(arrival, placement=placing.without_round(db, feed, content, author))
            judgement = _judge(db, feed, arrival)

        event = _event(db, feed, arrival, judgement)
        _note_author(db, arrival, judgement)
        thread = _thread_after(db, feed, arrival)
        record(db, feed, thread, event, _as_stored(feed, arrival, event, known))
        return judgement


# Before the post is judged


def _objection(feed: FeedContext, post: Post, author: Account) -> str | None:
    """Why the post is not heard, by its headers alone."""
    if post.origin is not Origin.PERSON:
        return f"it is a {post.origin}'s"
    if author.blocked or not feed.settings.may_play(author.handle):
        return "its author is blocked, or not among the players"
    lacks_dmarc = feed.mailbox and feed.mailbox.require_dmarc and not post.verified
    return "it has no DMARC pass" if lacks_dmarc else None


def _has_opened_enough(db: Session, feed: FeedContext, post: Post, author: Account) -> bool:
    if not feed.mailbox:
        return False
    return threads.opened_by(db, author, post.arrived - caps.DAY) >= feed.mailbox.threads_per_day


def _read(db: Session, feed: FeedContext, post: Post, answered: AnsweredPost | None) -> PostContent:
    return read(
        post,
        feed.settings.language,
        answered=answered.fingerprint if answered else None,
        referee=feed.settings.own_name,
        site=feed.site,
        is_genuine=partial(placing.is_genuine, db, feed),
    )


# Judging


def _judge(db: Session, feed: FeedContext, arrival: Arrival) -> Judgement:
    state, thread = arrival.state, arrival.placement.thread
    if arrival.placement.stops:
        return Judgement(state, (Answered(state),), (StoppedOther(),))
    history = StoredHistory(db, feed.name, thread.id if thread else None, arrival.answered)
    post = player_post(db, feed, arrival, history)
    if arrival.is_followed:
        return follow(state, post, history, feed.settings.rules)
    if arrival.is_past_answers and _needs_the_solver(post, thread):
        only_stop = tuple(each for each in post.content.commands if each is Command.STOP)
        post = replace(post, content=PostContent(commands=only_stop))
    rules = feed.settings.rules
    judgement = judge(state, post, history, rules)
    if thread and feed.settings.replies_come_back and feed.settings.markups:
        is_unanswered = thread.players_view and Room(db, feed, thread).owes_reply()
        view, outage = thread.players_view if is_unanswered else None, arrival.poll.after_outage
        judgement, thread.players_view = with_players_view(
            view, state, judgement, post, history, rules, after_outage=outage
        )
    return judgement


def _needs_the_solver(post: PlayerPost, thread: Thread | None) -> bool:
    """Whether the post asks for a check, or for a take-back or a new game in a known thread."""
    content = post.content
    if Command.CHECK in content.commands:
        return True
    if not thread or post.moderator:
        return False
    if any(command.has(Trait.SOLVES) for command in content.commands):
        return True
    if not content.boards or not post.may_replace(thread.state):
        return False
    typed, game = nearest_first(content.boards)[0], thread.state.running_game
    if game and typed.board == game.position.board:
        return False
    return is_fresh(typed) or not shows_running_game(PostContent((typed,)), thread.state)


def _brings_a_game(judgement: Judgement) -> bool:
    """Whether the post has begun a game, or brought a board that its thread must remember."""
    return any(isinstance(ruling, Started | BadBoard) for ruling in judgement.rulings)


# What the judgement changes


def _event(db: Session, feed: FeedContext, arrival: Arrival, judgement: Judgement) -> Event:
    post, author, proven = arrival.post, arrival.author, arrival.is_proven
    is_too_old = feed.mailbox and post.arrived < arrival.poll.first_polled - _OLDEST_TO_ANSWER
    past_answers = arrival.is_past_answers and not arrival.is_followed
    thread = arrival.placement.thread
    member = thread.member(author) if thread and thread.mailing_list else None
    is_asked_for = proven or bool(member and member.joined)  # No `!stop` holds on a list.
    muted = caps.withholds_reply(
        db, author, judgement, proven=is_asked_for, past_answers=past_answers
    )
    if muted and past_answers:
        log.warning("%s: no reply to post %r: answers_per_hour reached", feed.name, post.id)
    return Event(
        judgement,
        post,
        author,
        placement=arrival.placement,
        proven=proven,
        chat=arrival.content.said if Answer(Command.SAY) in judgement.remarks else "",
        name=arrival.content.name if Answer(Command.NAME) in judgement.remarks else "",
        quiet=arrival.is_followed or bool(is_too_old),
        muted=muted,
    )


def _note_author(db: Session, arrival: Arrival, judgement: Judgement) -> None:
    author = arrival.author
    author.version += 1  # So that the post is judged anew if its author was forgotten meanwhile.
    author.bounced = False
    if arrival.is_proven:
        author.name, author.proven = arrival.post.author.name, bool(author.mailbox)
    if arrival.has_own_code or any(isinstance(ruling, Step) for ruling in judgement.rulings):
        author.is_player = True
    for wish in (Command.STOP, Command.DAILY, Command.START):
        if author.mailbox and Answer(wish) in judgement.remarks:
            author.stopped, author.daily = wish is Command.STOP, wish is Command.DAILY
            if author.stopped:
                outbox.drop_news_to(db, author.handle)
            else:
                accounts.drop_opt_out(db, author, "stopped")
            return


def _thread_after(db: Session, feed: FeedContext, arrival: Arrival) -> Thread:
    """The post's thread: a known one, a new one, or the stand-in for a mail of no round."""
    post, evidence = arrival.post, arrival.placement.evidence
    thread = arrival.placement.thread or Thread(
        feed=feed.name,
        token=NO_ROUND if evidence is Evidence.NONE else db.signer.token(feed.name, post.id),
        opened=post.arrived,
        opened_by=arrival.author.id,
        active_at=post.arrived,
        subject=bare_subject(post.subject),
    )
    if evidence is not Evidence.NONE:
        thread.active_at, thread.references = post.arrived, post.references_of_reply
        thread.catching_up = thread.catching_up or arrival.poll.catching_up
    if evidence is Evidence.CERTAIN:
        thread.mailing_list = thread.mailing_list or post.mailing_list
    return thread


def _as_stored(
    feed: FeedContext, arrival: Arrival, event: Event, known: StoredPost | None
) -> StoredPost:
    post, poll, placement = arrival.post, arrival.poll, arrival.placement
    fingerprint = fingerprint_of(arrival.content, event.judgement.thread)
    stored = _stored(feed, post, poll, known, fingerprint)
    if placement.evidence is not Evidence.NONE and _length(post) <= _LONGEST_KEPT:
        # `forget` finds a person's names in their posts.
        author = replace(post.author, name=event.name or post.author.name)
        stored.content = replace(post, author=author)
    is_on_list = placement.thread and placement.thread.mailing_list and post.mailing_list
    stored.proves_thread = placement.evidence is Evidence.CERTAIN or bool(is_on_list)
    if event.quiet:  # No reply will show the position.
        stored.shown_at = poll.started if arrival.is_followed else poll.started + _INSTANT
    elif feed.is_restoring and not feed.settings.replies_come_back:
        stored.shown_at = post.arrived + ARRIVAL_PRECISION + _INSTANT
    if not feed.is_mail and edits.can_be_overturned(event.judgement):
        stored.content_digest = edits.content_digest(arrival.content)
    return stored


def _stored(
    feed: FeedContext, post: Post, poll: Poll, known: StoredPost | None, shown: PostFingerprint
) -> StoredPost:
    """The post's row, as yet without its text."""
    stored = known or StoredPost(
        feed=feed.name, key=post.id, arrived=post.arrived, reply_to=post.reply_to, url=post.url
    )
    stored.set_fingerprint(shown.merged_with(known.fingerprint) if known else shown)
    stored.text_digest = None if feed.is_mail else edits.text_digest(post)
    stored.content_digest = None
    stored.content = replace(
        post, bodies=(), attachments=(), subject="", recipients=(), references=()
    )
    if feed.settings.replies_come_back:
        stored.shown_at = poll.started if post.origin is Origin.REFEREE else None
    elif not feed.settings.markups:
        # Nothing is sent, so the post itself shows it from the next poll on.
        stored.shown_at = poll.started + _INSTANT
    return stored


# Posts that are not heard


def _pass_over(
    db: Session,
    feed: FeedContext,
    post: Post,
    poll: Poll,
    author: Account,
    known: StoredPost | None,
    why: str,
) -> Judgement | None:
    """Records the post as ignored. Only what it shows is kept, since players may quote it."""
    if post.is_junk and not placing.codes_of(db, feed, post, PostContent()):
        return None
    thread = placing.by_headers(db, feed, post)
    state = thread.state if thread else ThreadState()
    fingerprint = _shown_by_unheard(db, feed, post, thread, state)
    if known:
        edits.note_edit(known, post, replace(fingerprint, moment=known.fingerprint.moment))
        return None
    level = logging.INFO if post.origin is Origin.PERSON else logging.DEBUG
    log.log(level, "%s: post %r is not judged: %s", feed.name, post.id, why)
    if thread and feed.is_mail and not feed.mailbox and post.origin is Origin.REFEREE:
        members.invite(db, feed, thread, post, author)  # A saved reply tells who is in the round.
    if thread and post.echo_of and feed.settings.replies_come_back:
        outbox.note_posted(db, thread, post.echo_of, feed.now())
    returned = [*filter(None, (*post.references, post.reply_to))]
    for address in post.bounced:
        if outbox.was_sent_after_last_post(db, address, returned):
            outbox.note_dead_address(db, feed.name, address)

    owners = {"thread_id": thread.id if thread else None, "account_id": author.id}
    stored = _stored(feed, post, poll, None, fingerprint).sqlmodel_update(owners)
    db.add(author)
    db.flush()
    rulings.add(db, feed.name, Ignored(state), post.arrived, post=stored, **owners)
    return Judgement(state, (Ignored(state),))


def _shown_by_unheard(
    db: Session, feed: FeedContext, post: Post, thread: Thread | None, state: ThreadState
) -> PostFingerprint:
    history = StoredHistory(db, feed.name, thread.id if thread else None)
    if post.echo_of and (as_written := history.post(post.echo_of)):
        return as_written  # A reply shows the position of the time when it was written.
    is_seen = (thread or not feed.is_mail) and post.origin is not Origin.ROBOT
    content = PostContent()
    if is_seen and _length(post) <= _LONGEST_UNHEARD:
        content = _read(db, feed, post, placing.answered_mail(db, feed, post))
    if post.origin is Origin.REFEREE:
        return fingerprint_of_reply(content, state)
    return fingerprint_of(content, state)


def _length(post: Post) -> int:
    return sum(len(body.content) for body in (*post.bodies, *post.attachments))
