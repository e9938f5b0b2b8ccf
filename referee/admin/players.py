"""Finding a player's account, blocking it, and declaring several to be one person."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import partial

from sqlmodel import Session, col, select

from referee.admin.record import Record
from referee.channels.mail.format.addresses import mailboxes
from referee.errors import UsageError
from referee.game import Player
from referee.judging.judgement import Judgement
from referee.judging.rulings import Intervention, Moderated, Verdict
from referee.settings.loading import Settings
from referee.store.tables import AccountRow, PostRow, RulingRow, ThreadRow
from referee.threads.rules import Rules
from referee.threads.state import ThreadState
from referee.worker.desk import utc_now


def find(session: Session, settings: Settings, wanted: str) -> AccountRow:
    """By `[FEED:]ADDRESS` or `[FEED:]USER`. An unknown one is new, and not in the session yet."""
    named = [feed for feed in settings.feeds if wanted.startswith(f"{feed.name}:")][:1]
    text = (wanted.removeprefix(f"{named[0].name}:") if named else wanted).strip()
    if not text:
        raise UsageError("Name the player by mail address or by the user name in a forum.")
    address = next((each.address for each in mailboxes(text)), None)
    realms = {feed.realm for feed in named or settings.feeds}
    known = [
        account
        for account in _called(session, text, address)
        if not named or account.realm in realms
    ]
    if len(known) == 1:
        return known[0]
    if not known and address and "mail" in realms:
        return AccountRow(realm="mail", handle=address, name="")
    forums = {account.realm for account in known} or realms - {"mail"}
    if not known and len(forums) == 1:
        return AccountRow(realm=forums.pop(), handle=text, name="")
    if not forums:
        raise UsageError(f"{text!r} is no mail address; `referee log` shows who has written.")
    choices = [f"{feed.name}:{text}" for feed in settings.feeds if feed.realm in forums]
    raise UsageError(f"{text!r} may be several players: write it exactly, as {_either(choices)}.")


def _called(session: Session, text: str, address: str | None) -> list[AccountRow]:
    """Compared here, since SQLite knows the case of ASCII letters only."""
    alike = [
        session.get_one(AccountRow, player)
        for player, handle in session.exec(select(AccountRow.id, AccountRow.handle))
        if handle and handle.casefold() in (text.casefold(), address)
    ]
    exact = [account for account in alike if account.handle == text]
    return exact if exact and len({account.realm for account in alike}) == 1 else alike


def _either(choices: Sequence[str]) -> str:
    return " or ".join(map(repr, choices[:5] or ["FEED:NAME"]))


def person(session: Session, account: AccountRow) -> list[AccountRow]:
    """The account, and all that are joined with it."""
    same = select(AccountRow).where(AccountRow.person == account.person)
    return list(session.exec(same)) if account.person else [account]


def set_blocked(record: Record, wanted: str, by: str, *, blocked: bool) -> AccountRow:
    what = Intervention.BLOCKED if blocked else Intervention.UNBLOCKED
    with record.database.writing() as session:
        account = find(session, record.settings, wanted)
        if account.blocked == blocked:
            state = "blocked already" if blocked else "not blocked"
            raise UsageError(f"{account.handle!r} is {state}.")
        account.blocked = blocked
        _note(session, record, [account], what, by)
    _tell(record, [account], what, by, at_least=1)
    return account


def join(record: Record, wanted: Sequence[str], by: str) -> list[AccountRow]:
    """All accounts of the person that results."""
    with record.database.writing() as session:
        named = []
        for each in wanted:
            named.append(find(session, record.settings, each))
            session.add(named[-1])
        if len({account.person or account.id for account in named}) < 2:
            raise UsageError("Name at least two accounts that are not one player yet.")
        accounts = list({a.id: a for account in named for a in person(session, account)}.values())
        shared = secrets.token_hex(5)
        for account in accounts:
            account.person = shared
        _note(session, record, accounts, Intervention.JOINED, by)
    _tell(record, accounts, Intervention.JOINED, by, at_least=2)
    return accounts


def unjoin(record: Record, wanted: str, by: str) -> AccountRow:
    with record.database.writing() as session:
        account = find(session, record.settings, wanted)
        others = [each for each in person(session, account) if each is not account]
        if not others:
            raise UsageError(f"{account.handle!r} is not joined with another account.")
        account.person = None
        if len(others) == 1:
            others[0].person = None
        _note(session, record, [account], Intervention.UNJOINED, by)
    _tell(record, [account], Intervention.UNJOINED, by, at_least=1)
    return account


def _note(
    session: Session, record: Record, accounts: Collection[AccountRow], what: Intervention, by: str
) -> None:
    """A ruling outside any thread, for each account."""
    session.add_all(accounts)
    session.flush()
    feeds = {feed.realm: feed.name for feed in reversed(record.settings.feeds)}
    session.add_all(
        RulingRow(
            feed=feeds.get(account.realm, account.realm),
            account_id=account.id,
            maintainer=by,
            at=utc_now(),
            verdict=Verdict.MODERATED,
            reason=what.value,
        )
        for account in accounts
    )


def _tell(
    record: Record, accounts: Collection[AccountRow], what: Intervention, by: str, at_least: int
) -> None:
    """Only a running game in which so many of the accounts take part: others need not know."""
    players = [account.id for account in accounts]
    written_in = select(PostRow.thread_id).where(col(PostRow.account_id).in_(players))
    feeds = [feed.name for feed in record.settings.feeds]
    query = select(ThreadRow).where(
        col(ThreadRow.id).in_(written_in), col(ThreadRow.feed).in_(feeds)
    )
    with record.database.reading() as session:
        threads = session.exec(query).all()
    for thread in threads:
        game = thread.state.running_game
        playing = tuple(p for p in players if game and p in (game.author, *game.movers))
        if len(playing) >= at_least:
            record.intervene(thread.id, partial(_notice, what, playing), by)


def _notice(
    what: Intervention,
    players: tuple[Player, ...],
    thread: ThreadState,
    now: datetime,
    rules: Rules,
) -> Judgement:
    return Judgement(thread).ruling(Moderated(thread, what, players))
