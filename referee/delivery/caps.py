"""How much mail an address can be made to get. Anybody can write any address into From or Cc."""

from dataclasses import replace
from datetime import datetime, timedelta

from referee.commands import Command
from referee.delivery.context import FeedContext, Message
from referee.judging.judgement import Judgement, Unproven
from referee.judging.rulings import Verdict
from referee.store import accounts, outbox, rulings, threads
from referee.store.database import Session
from referee.store.tables import Account, Hold, Purpose
from referee.threads.state import Request

DAY, MONTH = timedelta(days=1), timedelta(days=31)
MAILS_PER_DAY = 100
INVITATIONS_PER_MONTH = 3
LONGEST_HOLD = 3 * DAY


def is_reachable(db: Session, feed: FeedContext, account: Account) -> bool:
    """Whether the account may get mail that it has not asked for."""
    may_get_mail = (
        account.takes_mail and not account.blocked and feed.settings.may_play(account.handle)
    )
    return may_get_mail and not accounts.has_stopped_mailbox(db, account)


def may_be_invited(db: Session, account: Account, now: datetime, besides: int) -> bool:
    """`besides` is how many other addresses of the account's mailbox the same post invites."""
    if account.proven or not account.mailbox:
        return True
    return threads.invitations_of(db, account, now - MONTH) + besides < INVITATIONS_PER_MONTH


def capped_until(db: Session, account: Account, now: datetime) -> datetime | None:
    """When an unproven address that has had a day's mail may get more. None if it may now."""
    oldest = None if account.proven else outbox.nth_last_mail(db, account, MAILS_PER_DAY)
    return oldest + DAY if oldest and oldest + DAY > now else None


def is_past_answers_per_hour(db: Session, feed: FeedContext, author: Account, at: datetime) -> bool:
    """This cap stops a responder that sets no header. A feed that sends nothing has none."""
    most, since = feed.settings.answers_per_hour, at - timedelta(hours=1)
    return bool(feed.settings.markups) and rulings.answers_to(db, feed.name, author, since) >= most


def withholds_reply(
    db: Session, author: Account, judgement: Judgement, *, proven: bool, past_answers: bool
) -> bool:
    """Whether the author gets no reply, after `!stop` or past `answers_per_hour`.

    After `!stop`, a mail that may be forged gets none. The cap never holds for a step that counts.
    """
    if judgement.silent:
        return False
    if button := _button_asked_for(judgement):
        return button is Purpose.STOP_BUTTON and author.stopped
    if not proven and (author.stopped or accounts.has_stopped_mailbox(db, author)):
        return True
    is_lost = any(ruling.verdict is Verdict.LOST for ruling in judgement.rulings)
    return past_answers and (judgement.public().silent or is_lost)


def within_caps(db: Session, feed: FeedContext, author: Account, reply: Message) -> list[Message]:
    """Returns the reply to the author alone, with what it has to wait for; or nothing.

    A reply that only holds the button for `!stop` or `!start` goes out once a day, past all caps.
    """
    hold = None if author.is_player else Hold.BUDGET
    if not reply.is_milestone and capped_until(db, author, feed.now()):
        hold = Hold.CAP
    if not (purpose := _button_asked_for(reply.news[-1].judgement)):
        return [replace(reply, hold=hold)]
    if outbox.has_got(db, author, purpose, feed.now() - DAY):
        return []
    has_our_mail = author.stopped or threads.recent(db, feed.name, [author.id])
    return [replace(reply, purpose=purpose, hold=None if has_our_mail else hold)]


def _button_asked_for(judgement: Judgement) -> Purpose | None:
    """Whether the post did nothing but ask, without proof, to end the news or to start it."""
    match judgement.remarks:
        case [Unproven(Request(commands=commands))] if (
            judgement.public().silent and not judgement.is_refusal
        ):
            if Command.STOP in commands:
                return Purpose.STOP_BUTTON
            if any(command.is_subscription for command in commands):
                return Purpose.START_BUTTON
    return None
