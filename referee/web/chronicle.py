"""A thread's rulings in words. They are worded from their data: the stored reply is private."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from referee.game import Game
from referee.judging.rulings import Verdict
from referee.replies.template_facts import direction_between
from referee.store.tables import AccountRow, PostRow, RulingRow
from referee.web.words import Words

_UNTOLD = (Verdict.IGNORED, Verdict.ANSWERED)


@dataclass(frozen=True)
class Entry:
    id: int
    at: datetime
    verdict: Verdict
    sentence: str
    url: str | None
    """Of the forum post."""
    game_number: int
    game: Game | None
    """Where the ruling changed it."""


def entries(
    session: Session, words: Words, condition: ColumnElement[bool], limit: int
) -> list[Entry]:
    """The newest so many, oldest first."""
    query = (
        select(RulingRow, AccountRow.name, PostRow.url)
        .options(defer(RulingRow.text))  # type: ignore[arg-type]
        .outerjoin(AccountRow, col(AccountRow.id) == RulingRow.account_id)
        .outerjoin(PostRow, col(PostRow.id) == RulingRow.post_id)
        .where(condition, col(RulingRow.verdict).not_in(_UNTOLD))
        .order_by(col(RulingRow.id).desc())
        .limit(limit)
    )
    return [
        Entry(
            id=row.id,
            at=row.at,
            verdict=row.verdict,
            sentence=_sentence(row, words.player(name), words),
            url=url if url and url.startswith(("http://", "https://")) else None,
            game_number=row.game_number,
            game=row.game,
        )
        for row, name, url in reversed(session.exec(query).all())
    ]


def _sentence(row: RulingRow, name: str, say: Words) -> str:
    if row.verdict is Verdict.REFUSED:
        return say("ruling.refused", name=name, reason=say(f"refusal.{row.reason}"))
    if row.verdict is Verdict.MODERATED:
        return say(f"moderated.{row.reason}")
    if row.verdict is Verdict.STARTED or not row.game:
        key = "ruling.started" if row.account_id else "ruling.started_by_referee"
        return say(key, name=name, number=row.game_number)
    if row.verdict is Verdict.REWOUND:
        return say("ruling.rewound", name=name, place=say.place(row.game.position.mouse))
    return _step(row.game, name, say)


def _step(game: Game, name: str, say: Words) -> str:
    position = game.position
    direction = direction_between(*position.walk[-2:]) if position.trail else None
    step = say(
        "ruling.moved" if direction else "ruling.jumped",
        step=len(position.trail),
        name=name,
        way=direction and say(f"way.{direction}"),
        place=say.place(position.mouse),
    )
    if game.outcome:
        return f"{step} {say(f'outcome.{game.outcome}')}"
    mark = position.board.marks.get(position.mouse, "")
    return f"{step} {say('ruling.reached', mark=mark)}" if mark.isdigit() else step
