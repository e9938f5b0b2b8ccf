"""Who belongs to a mail thread, and who wants or can get mail."""

from sqlmodel import Session, col, delete, update

from referee.judging.judgement import Answer, Judgement
from referee.posts import Post
from referee.reading.content import Command
from referee.store import accounts, direct, outbox
from referee.store.tables import AccountRow, MemberRow, OutboxRow, Purpose, ThreadRow
from referee.worker import admission
from referee.worker.desk import Desk

_DEAD = "Earlier mail to this address failed for good."


def references_to(post: Post) -> tuple[str, ...]:
    """What a mail that answers this post refers to."""
    return (*post.references, post.id)


def join(
    session: Session, thread: ThreadRow, account: AccountRow, post: Post, *, answered: bool
) -> None:
    key: dict[str, object] = {"thread_id": thread.id, "account_id": account.id}
    values: dict[str, object] = {"joined": True, "references": references_to(post)}
    if answered:
        values["heard"] = thread.version
    if not direct.update(session, MemberRow, key, **values):
        direct.insert(session, MemberRow, **key, **values, since=post.arrived)


def note_guests(
    session: Session, desk: Desk, thread: ThreadRow, host: AccountRow, post: Post
) -> None:
    """Those on To and Cc. They are invited with the news, once the thread has a game."""
    if not post.recipients or thread.mailing_list:
        return
    left = len(post.recipients)  # A replay invites nobody, and so has no cap.
    if mailbox := desk.mailbox:
        left = mailbox.invitations_per_day - admission.invitations_made(session, host, post.arrived)
    for recipient in post.recipients:
        if left <= 0:
            return
        guest = accounts.find_or_new(session, desk.feed.realm, recipient)
        welcome = guest.takes_mail and admission.may_play(desk.feed, guest)
        member = session.get(MemberRow, (thread.id, guest.id))
        if member or not welcome:
            continue
        session.add(guest)
        session.flush()
        session.add(
            MemberRow(
                thread_id=thread.id,
                account_id=guest.id,
                since=post.arrived,
                invited_by=host.id,
                references=references_to(post),
            )
        )
        thread.has_news = True
        left -= 1


def note_wishes(account: AccountRow, post: Post, judgement: Judgement) -> None:
    if account.bounced or account.name != post.author.name:  # Spares most posts a flush.
        account.name, account.bounced = post.author.name, False
    if Answer(Command.STOP) in judgement.remarks:
        account.stopped = True
    elif Answer(Command.START) in judgement.remarks:
        account.stopped = False


def note_dead_address(session: Session, feed: str, address: str) -> None:
    """It gets no more mail, until its owner writes again. Rulings for it are set aside."""
    if account := accounts.find(session, "mail", address):
        account.bounced = True
        waiting = outbox.is_pending(feed) & (col(OutboxRow.recipient) == address)
        replies = waiting & (col(OutboxRow.purpose) == Purpose.REPLY)
        session.exec(update(OutboxRow).where(replies).values(set_aside=True, error=_DEAD))
        session.exec(delete(OutboxRow).where(waiting, col(OutboxRow.purpose) != Purpose.ALERT))
