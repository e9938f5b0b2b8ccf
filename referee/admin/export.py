"""A game as the posts that would play it again."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import count, pairwise
from typing import NamedTuple

from referee.admin.context import AdminContext
from referee.errors import UsageError
from referee.game import Danger, Game, Outcome, Player, Position
from referee.judging import assess
from referee.judging.rulings import Verdict
from referee.store import accounts, rulings

_PLAY = (Verdict.STARTED, Verdict.MOVED, Verdict.WON, Verdict.LOST)


class Export(NamedTuple):
    posts: list[dict[str, str]]
    """In the form that `referee replay` reads."""
    notes: list[str]
    """Where a plain replay would come out otherwise."""


def export(admin: AdminContext, thread_number: int, game_number: int | None) -> Export:
    """The game as it stands, so without refusals and undone steps. None is the latest."""
    latest = admin.thread(thread_number).state.game
    if not latest:
        raise UsageError(f"Thread {thread_number} has no game.")
    number = latest.number if game_number is None else game_number
    with admin.database.session() as db:
        entries = rulings.of_play(db, thread_number, min(number, latest.number + 1), limit=None)
        games = [entry.game for entry in entries if entry.game]
        game = latest if number == latest.number else games[-1] if games else None
        if not game:
            raise UsageError(
                f"Thread {thread_number} has no game {number}; its latest is {latest.number}."
            )
        players = {player for player in (game.author, *game.movers) if player}
        names = {each.id: each.name for each in accounts.named_in(db, [thread_number], players)}
    dates = {r.game.moment.step: r.at for r in entries if r.game and r.verdict in _PLAY}
    winnable = assess(game.position.board, game.position.danger, with_repair=False).winnable
    posts = _posts(game, _authors(game, names), dates, step_with_board=winnable is False)
    return Export(list(posts), list(_notes(game, winnable)))


def _authors(game: Game, names: Mapping[Player, str]) -> list[str]:
    """The names of the board's author and of each mover. No two in a row are the same player."""
    labels: dict[object, str] = {}

    def label(player: object, name: str | None) -> str:
        if player not in labels:
            name = (name or "").replace("@", " ").strip() or "Anonymous"
            taken = {each.casefold() for each in labels.values()}
            numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
            labels[player] = next(each for each in numbered if each.casefold() not in taken)
        return labels[player]

    authors = [label(game.author, names.get(game.author) if game.author else "Referee")]
    for step, (previous, mover) in enumerate(pairwise((None, *game.movers))):
        # Adopted history may have steps by nobody, or two in a row by one player.
        known = mover and mover != previous
        authors.append(label(mover, names.get(mover or "")) if known else label(step % 2, None))
    return authors


def _posts(
    game: Game, authors: list[str], dates: Mapping[int, datetime], *, step_with_board: bool
) -> Iterator[dict[str, str]]:
    """A board that cannot be won is accepted only together with its first step."""
    bodies = list(_bodies(game.position))
    first = 1 if step_with_board and game.position.trail else 0
    bodies[first] = "\n\n".join(bodies[: first + 1])
    for step in range(first, len(bodies)):
        post = {"id": f"step-{step}", "author": authors[step], "format": "text"}
        post["body"] = bodies[step]
        if step > first:
            post["reply_to"] = f"step-{step - 1}"
        if step in dates:
            post["date"] = dates[step].isoformat()
        yield post


def _bodies(position: Position) -> Iterator[str]:
    """The board, then a word for each step. From a jump on, which no word can say, whole boards."""
    jump = _first_jump(position)
    yield str(position.board)
    for step, (source, target) in enumerate(pairwise(position.walk), 1):
        is_word = jump is None or step < jump
        yield (
            f"!{source.direction_to(target).name.lower()}"
            if is_word
            else str(position.at_step(step))
        )


def _first_jump(position: Position) -> int | None:
    steps = enumerate(pairwise(position.walk), 1)
    return next((step for step, (source, target) in steps if source.distance(target) != 1), None)


def _notes(game: Game, winnable: bool | None) -> Iterator[str]:
    if game.position.danger is not Danger.AROUND:
        yield f"Replay it with --danger {game.position.danger}."
    if game.outcome in (Outcome.CALLED_OFF, Outcome.DEAD_END):
        yield f"The game ended as {game.outcome}; in a replay it is still running on that cell."
    if jump := _first_jump(game.position):
        yield (
            f"Step {jump} is a diagonal or a jump, which players let pass before the referee came."
            " A replay will refuse it, and the steps after it."
        )
    if winnable is None or not (winnable or game.position.trail):
        yield "A replay will refuse this board, which would not be accepted as a new one."
