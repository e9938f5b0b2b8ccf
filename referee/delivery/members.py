"""Who belongs to a mail thread: joining it by a post, and inviting those on To and Cc."""

from referee.commands import Command
from referee.delivery import caps
from referee.delivery.context import Event, FeedContext
from referee.game import Player
from referee.judging.judgement import Answer, Unproven, WantsOut
from referee.languages import BUILT_IN_LANGUAGES, VOCABULARIES
from referee.matching.context import Evidence
from referee.names import is_called, numbered
from referee.posts import Author, Post, name_in_address
from referee.store import accounts, threads
from referee.store.database import Session
from referee.store.tables import Account, Member, Thread

_KEPT_NOT_INVITED = 200


def join(thread: Thread, event: Event, post: Post, author: Account) -> Member | None:
    """Notes that the author has written in the thread, and returns them as a member.

    Returns None for a mail that shows no round, and for an outsider who only wants no more mail.
    """
    member = thread.member(author)
    is_in = bool(member and member.joined)
    if event.placement.evidence is Evidence.NONE or (not is_in and _only_wants_out(event)):
        return None
    if not member:
        member = Member(account=author, account_id=author.id, since=post.arrived)
        thread.members.append(member)
    if not is_in:
        member.joined, member.joined_in, member.name = True, thread.version, ""
    if event.name:
        member.chose_name = True
        _call(member, event.name, thread)
    elif not is_in or (event.proven and not member.chose_name):
        _call(member, post.author.name, thread)
    # A tap-to-move mail answers nothing, but its reply belongs in the member's conversation.
    member.references = (*(post.references or member.references[:1]), post.id)
    member.wrote_at = post.arrived
    return member


def _call(member: Member, name: str, thread: Thread) -> None:
    """Gives the member the name. A namesake, the referee's too, gets a number and keeps it."""
    if not member.name or not is_called(member.name, name):
        person = member.account.person
        others = (m for m in thread.members if m.joined and m is not member)
        taken = [m.name for m in others if not person or m.account.person != person]
        ours = [n for each in BUILT_IN_LANGUAGES for n in VOCABULARIES[each]["phrases"]["referee"]]
        member.name = numbered(name, taken + ours)


def may_invite(event: Event) -> bool:
    """A round's first post always may. Its guests are invited once the round has a game."""
    placement = event.placement
    is_refused = bool(placement.thread) and event.judgement.is_refusal
    return placement.evidence is Evidence.CERTAIN and not is_refused


def invite(db: Session, feed: FeedContext, thread: Thread, post: Post, host: Account) -> bool:
    """Makes guests of those on To and Cc, within the caps. Returns whether there are new ones."""
    named, before = _to_invite(thread, post), len(thread.members)
    left = len(named)
    if named and feed.mailbox:
        made = threads.invitations_by(db, host, post.arrived - caps.DAY)
        left = feed.mailbox.invitations_per_day - made
    for each in named:
        guest, new = accounts.of_author(db, feed.settings.realm, each), thread.members[before:]
        alike = sum(member.account.mailbox == guest.mailbox for member in new)
        is_within_caps = len(new) < left and caps.may_be_invited(db, guest, post.arrived, alike)
        if is_within_caps and caps.is_reachable(db, feed, guest):
            member = Member(
                account=guest,
                account_id=guest.id,
                name=each.name,
                since=post.arrived,
                invited_by=host.id,
                references=post.references_of_reply,
            )
            thread.members.append(member)
    return len(thread.members) > before


def named_in_vain(db: Session, thread: Thread, post: Post, host: Member) -> tuple[str, ...]:
    """The names of those on To and Cc who are no members, and of whom the host has not been told.

    The host is told once, since each reply to all names them again.
    """
    left_out = {
        db.signer.checksum("guest", thread.token, each.account)[:8]: each.name
        for each in _to_invite(thread, post)
    }
    untold = {key: name for key, name in left_out.items() if key not in host.not_invited}
    host.not_invited = (*host.not_invited, *untold)[-_KEPT_NOT_INVITED:]
    return tuple(untold.values())


def name_in_who(member: Member, asker: Player | None, *, is_public: bool) -> str:
    """The name that `!who` gives, or an empty one for a guest whom it only counts.

    A guest has agreed to nothing. So their name must not be made of their address, and where any
    stranger can join, only their host gets it.
    """
    is_address = name_in_address(member.account.handle or "") == member.name
    is_hidden = is_address or (is_public and member.invited_by != asker)
    return "" if is_hidden and not member.joined else member.name


def newly_named(thread: Thread, post: Post) -> list[Author]:
    """Those on To and Cc who are neither members nor the author."""
    known = {post.author.account, *(member.account.handle for member in thread.members)}
    return [each for each in post.recipients if each.account not in known]


def _to_invite(thread: Thread, post: Post) -> list[Author]:
    return [] if thread.mailing_list else newly_named(thread, post)


def _only_wants_out(event: Event) -> bool:
    remarks = event.judgement.remarks
    unproven = (c for each in remarks if isinstance(each, Unproven) for c in each.request.commands)
    wants_out = Answer(Command.STOP) in remarks or WantsOut() in remarks or Command.STOP in unproven
    return wants_out and event.judgement.public().silent
