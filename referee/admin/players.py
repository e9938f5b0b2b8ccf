"""Finding a player's account, blocking it, and declaring several to be one person."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial

from referee.admin.context import AdminContext
from referee.channels.mail.authors import mailboxes
from referee.delivery.context import utc_now
from referee.errors import UsageError
from referee.game import Player
from referee.judging.judgement import Judgement
from referee.judging.rulings import Intervention, Moderated
from referee.posts import Author
from referee.settings.loading import Settings
from referee.store import accounts, rulings, threads
from referee.store.database import Session
from referee.store.tables import Account
from referee.threads.state import Rules, ThreadState


def find(db: Session, settings: Settings, wanted: str) -> Account:
    """Finds `[FEED:]ADDRESS` or `[FEED:]USER`. An unknown player gets a new, unstored account."""
    named = [feed for feed in settings.feeds if wanted.startswith(f"{feed.name}:")][:1]
    text = (wanted.removeprefix(f"{named[0].name}:") if named else wanted).strip()
    if not text:
        raise UsageError("Name the player by mail address or by the user name in a forum.")
    address = next((each.address for each in mailboxes(text)), None)
    realms = {feed.realm for feed in named or settings.feeds}
    called = _called(db, text, address)
    known = [each for each in called if each.realm in realms] or ([] if named else called)
    if len(known) == 1:
        return known[0]
    if not known and address and "mail" in realms:
        return accounts.new(db, "mail", Author(address, name=""))
    forums = {account.realm for account in known} or realms - {"mail"}
    if not known and len(forums) == 1:
        return accounts.new(db, forums.pop(), Author(text, name=""))
    if not forums:
        raise UsageError(f"{text!r} is no mail address; `referee log` shows who has written.")
    choices = [f"{feed.name}:{text}" for feed in settings.feeds if feed.realm in forums]
    raise UsageError(f"{text!r} may be several players: write it exactly, as {_either(choices)}.")


def _called(db: Session, text: str, address: str | None) -> Sequence[Account]:
    """The accounts with this handle in any letter case, or the exact one if that settles it."""
    alike = accounts.with_handle_like(db, text.casefold(), address)
    exact = [account for account in alike if account.handle == text]
    return exact if exact and len({account.realm for account in alike}) == 1 else alike


def _either(choices: Sequence[str]) -> str:
    return " or ".join(map(repr, choices[:5] or ["FEED:NAME"]))


def set_blocked(admin: AdminContext, wanted: str, by: str, *, blocked: bool) -> Account:
    what = Intervention.BLOCKED if blocked else Intervention.UNBLOCKED
    with admin.database.session(locked=True) as db:
        account = find(db, admin.settings, wanted)
        if account.blocked == blocked:
            state = "blocked already" if blocked else "not blocked"
            raise UsageError(f"{account.handle!r} is {state}.")
        accounts.set_blocked(db, account, blocked=blocked)
        _note(admin, db, [account], what, by)
    _tell(admin, [account], what, by, at_least=1)
    return account


def join(admin: AdminContext, wanted: Sequence[str], by: str) -> list[Account]:
    """All accounts of the person that results."""
    with admin.database.session(locked=True) as db:
        named = []
        for each in wanted:
            named.append(find(db, admin.settings, each))
            db.add(named[-1])
            db.flush()  # The same new player may be named twice.
        if len({account.person or account.id for account in named}) < 2:
            raise UsageError("Name at least two accounts that are not one player yet.")
        person = accounts.make_one_person(db, named)
        _note(admin, db, person, Intervention.JOINED, by)
    _tell(admin, person, Intervention.JOINED, by, at_least=2)
    return person


def unjoin(admin: AdminContext, wanted: str, by: str) -> Account:
    with admin.database.session(locked=True) as db:
        account = find(db, admin.settings, wanted)
        if len(person := accounts.of_person(db, account)) == 1:
            raise UsageError(f"{account.handle!r} is not joined with another account.")
        for single in person if len(person) == 2 else [account]:
            single.person = None
        _note(admin, db, [account], Intervention.UNJOINED, by)
    _tell(admin, [account], Intervention.UNJOINED, by, at_least=1)
    return account


def _note(
    admin: AdminContext, db: Session, affected: Iterable[Account], what: Intervention, by: str
) -> None:
    """A ruling outside any thread, for each account."""
    feed_of = {feed.realm: feed.name for feed in reversed(admin.settings.feeds)}
    db.flush()
    for account in affected:
        feed, ruling = feed_of.get(account.realm, account.realm), Moderated(ThreadState(), what)
        rulings.add(db, feed, ruling, utc_now(), account_id=account.id, maintainer=by)


def _tell(
    admin: AdminContext, affected: Iterable[Account], what: Intervention, by: str, at_least: int
) -> None:
    """Only a running game in which so many of the accounts take part: others need not know."""
    players = [account.id for account in affected]
    with admin.database.session() as db:
        found = threads.written_in(db, [feed.name for feed in admin.settings.feeds], players)
    for thread in found:
        game = thread.state.running_game
        playing = tuple(p for p in players if game and p in (game.author, *game.movers))
        if len(playing) >= at_least:
            admin.moderate(thread.id, partial(_notice, what, playing), by)


def _notice(
    what: Intervention,
    players: tuple[Player, ...],
    thread: ThreadState,
    now: datetime,
    rules: Rules,
) -> Judgement:
    return Judgement(thread).ruling(Moderated(thread, what, players))
