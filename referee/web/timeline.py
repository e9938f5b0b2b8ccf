"""A thread's rulings in words, and the position after each. The stored replies stay private."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from referee.game import Cell, Game
from referee.judging.rulings import Verdict
from referee.replies.template_facts import direction_between
from referee.store.tables import StoredRuling
from referee.web.roster import Roster
from referee.web.venues import public_url
from referee.web.words import Words


@dataclass(frozen=True)
class TimelineEntry:
    id: int
    at: datetime
    verdict: Verdict
    sentence: str
    url: str | None
    """Of the forum post."""
    game_number: int
    game: Game | None
    """Where the ruling changed it."""


def entries(log: Iterable[StoredRuling], roster: Roster, words: Words) -> list[TimelineEntry]:
    return [
        TimelineEntry(
            id=row.id,
            at=row.at,
            verdict=row.verdict,
            sentence=_sentence(row, roster.name(row.account_id), words),
            url=public_url(row.url),
            game_number=row.game_number,
            game=row.game,
        )
        for row in log
    ]


def _sentence(row: StoredRuling, name: str, say: Words) -> str:
    if row.verdict is Verdict.REFUSED:
        return say("ruling_refused", name=name, reason=say(f"refusal_{row.reason}"))
    if row.verdict is Verdict.MODERATED:
        return say(f"moderated_{row.reason}", name=name if row.account_id else None)
    if row.verdict is Verdict.STARTED or not row.game:
        key = "ruling_started" if row.account_id else "ruling_started_by_referee"
        return say(key, name=name, number=row.game_number)
    if row.verdict is Verdict.REWOUND:
        return say("ruling_rewound", name=name, cell=row.game.position.mouse)
    return _step(row.game, name, say)


def _step(game: Game, name: str, say: Words) -> str:
    position = game.position
    direction = direction_between(*position.walk[-2:]) if position.trail else None
    step = say(
        "ruling_moved",
        step=len(position.trail),
        name=name if game.movers and game.movers[-1] else None,
        direction=direction,
        cell=position.mouse,
    )
    if game.outcome:
        return f"{step} {say(f'outcome_{game.outcome}')}"
    mark = position.board.marks.get(position.mouse, "")
    return f"{step} {say('ruling_reached', mark=mark)}" if mark.isdigit() else step


class Frame(NamedTuple):
    entry: TimelineEntry
    game: Game
    kept: int
    """How many cells of the frame before it still stand. A page of whole walks would be huge."""

    @property
    def added(self) -> tuple[Cell, ...]:
        return self.game.position.walk[self.kept :]


def frames(entries: Iterable[TimelineEntry]) -> Iterator[Frame]:
    """One for each entry that changes the picture. A refusal or a pause does not."""
    walk: tuple[Cell, ...] = ()
    outcome = None
    for entry in entries:
        if (game := entry.game) and (game.position.walk, game.outcome) != (walk, outcome):
            yield Frame(entry, game, _in_common(walk, game.position.walk))
            walk, outcome = game.position.walk, game.outcome


def earlier_frame(frames: Sequence[Frame], ruling_id: int | None) -> Frame | None:
    """The picture as it was after that ruling, unless it is the last one."""
    if ruling_id is None or not frames or ruling_id >= frames[-1].entry.id:
        return None
    return next((frame for frame in reversed(frames) if frame.entry.id <= ruling_id), None)


def _in_common(old: tuple[Cell, ...], new: tuple[Cell, ...]) -> int:
    shorter = min(len(old), len(new))
    return next((index for index in range(shorter) if old[index] != new[index]), shorter)
