"""Players' accounts, what they are called in a thread, and what outlasts their forgetting."""

import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from sqlalchemy import bindparam
from sqlmodel import col, func, select, update

from referee.game import Player
from referee.names import numbered
from referee.posts import Author, mailbox_of
from referee.store.database import LARGEST_ID, Session
from referee.store.tables import Account, FeedProgress, Member, OptOut, StoredRuling

OptOutKind = Literal["blocked", "stopped"]

_FIND = select(Account).filter_by(realm=bindparam("realm"), handle=bindparam("handle"))
_NUMBERS_AND_SIGNS = re.compile(r"\(\d+\)|[\W_]")
_STEM_LENGTH = 20
"""Short, since a long name is cut to make room for its number."""


class NamedPlayer(NamedTuple):
    """An account as a thread knows it. By mail each round has its own name for a member."""

    id: Player
    person: str
    """The same for joined accounts."""
    name: str
    """A namesake's has its number. Empty if the player has no name in the thread."""
    thread_id: int


def find(db: Session, realm: str, handle: str) -> Account | None:
    return db.exec(_FIND, params={"realm": realm, "handle": handle}).first()


def of_author(db: Session, realm: str, author: Author) -> Account:
    """The author's account. A new one is not yet in the session."""
    known = _of_member(db, realm, author.account, author.number)
    return known or _made_in_advance(db, realm, author) or new(db, realm, author)


def _made_in_advance(db: Session, realm: str, author: Author) -> Account | None:
    """The account of a forum's member whom a maintainer named earlier, in another letter case."""
    unseen = () if realm == "mail" else _where(db, Account.realm == realm, Account.name == "")
    for account in unseen:
        if not account.number and (account.handle or "").casefold() == author.account.casefold():
            account.handle = author.account
            return account
    return None


def new(db: Session, realm: str, author: Author) -> Account:
    """It is blocked if its mailbox is, and keeps the block and the stop of a forgotten person."""
    mailbox = mailbox_of(author.account) if realm == "mail" else None
    account = Account(
        realm=realm, handle=author.account, mailbox=mailbox, name=author.name, number=author.number
    )
    is_blocked = mailbox and db.count(Account.mailbox == mailbox, Account.blocked)
    account.blocked = bool(is_blocked or _opt_outs(db, account, "blocked"))
    account.stopped = bool(_opt_outs(db, account, "stopped"))
    return account


def follow_rename(db: Session, account: Account, author: Author) -> None:
    """Gives a forum's member the name that their post shows, and takes it from whoever had it."""
    if not author.number:
        return
    holder = find(db, account.realm, author.account)
    if holder and holder is not account:
        holder.handle = _spare_handle(holder)
        db.commit()  # Handles are unique, so this one is freed first.
    account.handle, account.number = author.account, author.number


def with_handle_like(db: Session, *handles: str | None) -> Sequence[Account]:
    """In any realm and letter case. Compared here, since SQLite knows the case of ASCII only."""
    known = db.exec(select(Account.id, Account.handle))
    alike = [key for key, handle in known if handle and handle.casefold() in handles]
    return _where(db, col(Account.id).in_(alike))


def of_person(db: Session, account: Account) -> Sequence[Account]:
    """The account, and all that are joined with it."""
    return _where(db, Account.person == account.person) if account.person else [account]


def blocked(db: Session, realm: str) -> Sequence[Account]:
    return _where(db, Account.realm == realm, Account.blocked)


def joined(db: Session, realm: str) -> Sequence[Account]:
    """The accounts that are one person with an account of this realm."""
    return _where(db, col(Account.person).in_(select(Account.person).where(Account.realm == realm)))


def has_stopped_mailbox(db: Session, account: Account) -> bool:
    """Whether the account is `anna+x@` and unproven, and `anna@` has said `!stop`."""
    if account.proven or not account.mailbox or account.mailbox == account.handle:
        return False
    return of_author(db, account.realm, Author(account.mailbox, "")).stopped


def set_blocked(db: Session, account: Account, *, blocked: bool) -> None:
    """Blocks or unblocks all accounts of the account's mailbox."""
    db.add(account)
    others = _where(db, Account.mailbox == account.mailbox) if account.mailbox else []
    for each in (account, *others):
        each.blocked = blocked
    if not blocked:
        drop_opt_out(db, account, "blocked")


def make_one_person(db: Session, named: Sequence[Account]) -> list[Account]:
    """Joins the accounts, and all that are joined with one of them. Returns them all."""
    person = {each.id: each for account in named for each in of_person(db, account)}
    shared = secrets.token_hex(5)
    for account in person.values():
        account.person = shared
        db.add(account)
    return list(person.values())


def named_in(
    db: Session, thread_ids: Collection[int], players: Collection[Player]
) -> list[NamedPlayer]:
    """Each of the players under their name in each of the threads."""
    return named(db, list(product(thread_ids, players)))


def named(db: Session, wanted: Collection[tuple[int, Player]]) -> list[NamedPlayer]:
    """Each player under their name in the thread that is given with them.

    By mail only those who have joined have one: an account's own name may be from another round.
    """
    found = {each.id: each for each in _where(db, col(Account.id).in_({p for _, p in wanted}))}
    of_members = select(Member.thread_id, Member.account_id, Member.name).where(
        col(Member.thread_id).in_({thread_id for thread_id, _ in wanted}),
        col(Member.account_id).in_(found),
        Member.joined,
    )
    names = {(thread_id, player): name for thread_id, player, name in db.exec(of_members)}
    known = [(thread_id, found[player]) for thread_id, player in wanted if player in found]
    in_forums = defaultdict(list)
    for thread_id, account in known:
        if account.realm != "mail" and (thread_id, account.id) not in names:
            in_forums[thread_id].append(account)
    for thread_id, members in in_forums.items():
        for player, name in _in_forum(db, thread_id, members):
            names.setdefault((thread_id, player), name)
    return [
        NamedPlayer(each.id, each.person or each.id, names.get((thread_id, each.id), ""), thread_id)
        for thread_id, each in known
    ]


def _in_forum(
    db: Session, thread_id: int, members: Sequence[Account]
) -> Iterator[tuple[Player, str]]:
    """The members' names. Namesakes are numbered in the order of their first posts."""
    alike: dict[str, list[tuple[Player, str, str]]] = {_stem(each.name): [] for each in members}
    of_forum = select(Account.id, func.coalesce(Account.person, Account.id), Account.name).where(
        col(Account.realm).in_({each.realm for each in members}), Account.name != ""
    )
    for player, person, name in db.exec(of_forum.order_by(Account.id)):
        if (stem := _stem(name)) in alike:
            alike[stem].append((player, person, name))
    for namesakes in alike.values():
        if len(namesakes) < 2:
            yield from ((player, name) for player, _, name in namesakes)
            continue
        first = _first_rulings(db, thread_id, [player for player, _, _ in namesakes])
        given: list[tuple[str, str]] = []
        for player, person, name in sorted(namesakes, key=lambda n: first.get(n[0], LARGEST_ID)):
            shown = numbered(name, (taken for by, taken in given if by != person))
            given += [(person, shown)] if player in first else []
            yield player, shown


def _stem(name: str) -> str:
    """What names have in common that may look alike, as they are or once they are numbered."""
    return _NUMBERS_AND_SIGNS.sub("", normalize("NFKC", name).casefold())[:_STEM_LENGTH]


def _first_rulings(db: Session, thread_id: int, players: list[Player]) -> dict[Player | None, int]:
    author = col(StoredRuling.account_id)
    query = select(author, func.min(StoredRuling.id)).filter_by(thread_id=thread_id)
    return dict(db.exec(query.where(author.in_(players)).group_by(author)).all())


def keep_opt_outs(db: Session, account: Account) -> None:
    """Keeps salted checksums of the account's block and stop, before it is forgotten."""
    kinds: tuple[OptOutKind, ...] = ("blocked", "stopped")
    for kind in kinds:
        for checksum in _checksums(db, account, kind) if getattr(account, kind) else ():
            db.merge(OptOut(checksum=checksum))
            db.flush()


def drop_opt_out(db: Session, account: Account, kind: OptOutKind) -> None:
    for opt_out in _opt_outs(db, account, kind):
        db.delete(opt_out)


def move_realm(db: Session, old: str, new: str) -> None:
    """Brings a forum's players to its new host, with their turns, scores and blocks.

    While a feed is left on the old host, each account stays there and is joined with a copy.
    """
    db.flush()
    is_left = db.count(col(FeedProgress.location).startswith(f"{old} ", autoescape=True))
    for account in _where(db, Account.realm == old, col(Account.handle).is_not(None)):
        copy = _copy_in(db, new, account)
        make_one_person(db, [account, copy])
        db.flush()
        if not is_left and not db.count(StoredRuling.account_id == copy.id):
            db.delete(copy)
            db.flush()
            account.realm, account.handle = copy.realm, copy.handle
            account.number, account.blocked = copy.number, copy.blocked
            db.flush()
    persons = select(Account.person).group_by(col(Account.person))
    alone = persons.having(func.count() == 1).correlate(None)
    db.exec(update(Account).where(col(Account.person).in_(alone)).values(person=None))


def _copy_in(db: Session, realm: str, account: Account) -> Account:
    """Finds or makes the member's account in another realm."""
    handle = account.handle or ""
    if not (copy := _of_member(db, realm, handle, account.number)):
        handle = _spare_handle(account) if find(db, realm, handle) else handle
        copy = Account(realm=realm, handle=handle, name=account.name)
    copy.number, copy.blocked = copy.number or account.number, copy.blocked or account.blocked
    return copy


def _of_member(db: Session, realm: str, handle: str, number: str | None) -> Account | None:
    """Finds the account by its number. The handle counts only where a number is missing."""
    if number and (found := _where(db, Account.realm == realm, Account.number == number)):
        return found[0]
    account = find(db, realm, handle)
    return None if account and account.number and number else account


def _spare_handle(account: Account) -> str:
    """What maintainers call an account whose name is somebody else's now."""
    return f"{account.handle}#{account.id}"


def _opt_outs(db: Session, account: Account, kind: OptOutKind) -> Sequence[OptOut]:
    checksums = _checksums(db, account, kind)
    return db.exec(select(OptOut).where(col(OptOut.checksum).in_(checksums))).all()


def _checksums(db: Session, account: Account, kind: OptOutKind) -> list[str]:
    """A block goes by the mailbox, and in a forum by the member's number too."""
    name = (kind == "blocked" and account.mailbox) or account.handle
    checksum, number = db.signer.checksum, account.number
    by_number = [checksum(kind, account.realm, "number", number)] if number else []
    return [checksum(kind, account.realm, name), *by_number]


def _where(db: Session, *conditions: Any) -> Sequence[Account]:
    query = select(Account).where(*conditions)
    return db.exec(query.order_by(Account.name, col(Account.handle))).all()
