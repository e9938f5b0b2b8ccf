"""All that the record has on a ruling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from referee.admin.record import LARGEST_NUMBER, Record
from referee.errors import UsageError
from referee.game import Game
from referee.reading import read
from referee.reading.content import PostContent, TypedBoard
from referee.store.tables import AccountRow, PostRow, RulingRow


@dataclass(frozen=True)
class Dossier:
    rulings: Sequence[RulingRow]
    """All on one post, or one act of a maintainer or the clock."""
    post: PostRow | None
    account: AccountRow | None
    before: Game | None
    content: PostContent | None
    """The post as it is read today. None if its text is gone."""


def by_number_or_post(record: Record, wanted: str) -> list[Dossier]:
    is_number = wanted.isdecimal() and len(wanted) < 11 and int(wanted) <= LARGEST_NUMBER
    with record.database.reading() as session:
        ruling = session.get(RulingRow, int(wanted)) if is_number else None
        return [_dossier(record, session, ruling)] if ruling else by_post(record, wanted)


def by_post(record: Record, post_id: str) -> list[Dossier]:
    """Several feeds may have a post of this id."""
    keys = (post_id, post_id.strip().removeprefix("<").removesuffix(">"))
    query = select(RulingRow).join(PostRow).where(col(PostRow.key).in_(keys))
    with record.database.reading() as session:
        rulings = {ruling.post_id: ruling for ruling in session.exec(query)}
        if not rulings:
            raise UsageError(f"Nothing was ruled on {post_id!r}; `referee log` lists the rulings.")
        return [_dossier(record, session, ruling) for ruling in rulings.values()]


def _dossier(record: Record, session: Session, ruling: RulingRow) -> Dossier:
    post = session.get(PostRow, ruling.post_id) if ruling.post_id else None
    rulings = _rulings(session, col(RulingRow.post_id) == post.id) if post else [ruling]
    languages = {feed.name: feed.language for feed in record.settings.feeds}
    stored = post.content if post else None
    return Dossier(
        rulings=rulings,
        post=post,
        account=session.get(AccountRow, ruling.account_id) if ruling.account_id else None,
        before=_game_before(session, rulings[0]),
        content=read(stored, languages.get(ruling.feed, "de")) if stored else None,
    )


def _rulings(session: Session, condition: ColumnElement[bool]) -> Sequence[RulingRow]:
    return session.exec(select(RulingRow).where(condition).order_by(col(RulingRow.id))).all()


def _game_before(session: Session, ruling: RulingRow) -> Game | None:
    earlier = select(col(RulingRow.game)).where(
        RulingRow.thread_id == ruling.thread_id,
        RulingRow.id < ruling.id,
        col(RulingRow.game).is_not(None),
    )
    return session.exec(earlier.order_by(col(RulingRow.id).desc()).limit(1)).first()


def described(content: PostContent) -> Iterator[str]:
    for typed in content.boards:
        yield from _board(typed)
    for word in content.words:
        yield f"the {'bare ' if word.bare else ''}word {word.direction.name.lower()}"
    for word in content.postscript.words if content.postscript else ():
        yield f"the word {word.direction.name.lower()}, below a quoted board"
    yield from (f"the command !{command}" for command in content.commands)
    if link := content.link:
        yield f"a tap-to-move link from game {link.moment.game}, step {link.moment.step}"
    others = {
        "chat": content.has_chat,
        "a picture": content.has_picture,
        "something like a board, but unreadable": content.has_garbled_board,
        "nothing, since it is too large": content.too_large,
    }
    yield from (what for what, found in others.items() if found)


def _board(typed: TypedBoard) -> Iterator[str]:
    quoted = typed.quote and (typed.quote.author or typed.quote.post)
    yield (
        f"a board quoted from {quoted}"
        if quoted
        else "a quoted board"
        if typed.quote
        else "a board"
    )
    for number, row in enumerate(typed.rows, 1):
        red = f"  red in column {', '.join(map(str, sorted(row.red)))}" if row.red else ""
        yield f"  {row.number or number:02}. |{'|'.join(row.marks)}|{red}"
