"""The solver's figures, in CPU time: `python -m bench.solver [FILE]`.

FILE has one JSON object a line, with `board`, `danger` and, if it is known, `winnable`.
Every route is replayed by the rules, and a wrong or contradicted answer ends the run.
"""

import json
import math
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any, NamedTuple

from bench import sat
from referee.game import Board, Cell, Danger, Position
from referee.game.board import CAT, FREE, GOAL, START, STOPS
from referee.game.form import faults
from referee.judging import assess
from referee.solving import Difficulty, Size, new_board, repair, solve
from referee.solving.explaining import why_lost
from tests.solving.oracle import drawn_board, is_crowded, wins
from tests.support.boards import board_from

TIMES = ("median ms", "99% ms", "worst ms")


class Timed(NamedTuple):
    result: Any
    seconds: float


def timed(function: Callable[..., Any], *arguments: Any) -> Timed:
    start = time.process_time()
    result = function(*arguments)
    return Timed(result, time.process_time() - start)


def row(label: str, *columns: object) -> None:
    print(f"{label:<30}", *(f"{column:>10}" for column in columns), flush=True)


def heading(label: str, *columns: str) -> None:
    print()
    row(label.upper(), *columns)


def spread(runs: Iterable[Timed]) -> list[str]:
    times = sorted(run.seconds * 1000 for run in runs)
    if not times:
        return ["-"] * len(TIMES)
    figures = (median(times), times[math.ceil(len(times) * 0.99) - 1], times[-1])
    return [f"{ms:.2f}" if ms < 10 else f"{ms:.0f}" for ms in figures]


def solved(position: Position, hint: Any = None) -> Timed:
    run = timed(solve, position, hint)
    assert not run.result.winnable or wins(position, run.result.route), position
    return run


def race(positions: Sequence[Position]) -> list[tuple[Timed, Timed]]:
    pairs = [(solved(position), timed(sat.winnable, position)) for position in positions]
    for position, (ours, theirs) in zip(positions, pairs, strict=True):
        assert theirs.result in (None, ours.result.winnable), position
    return [(ours, Timed(s.result, min(s.seconds, sat.CAP_SECONDS))) for ours, s in pairs]


def report_race(label: str, pairs: Sequence[tuple[Timed, Timed]]) -> None:
    if not pairs:
        return
    ours, theirs = zip(*pairs, strict=True)
    our_total, their_total = (sum(run.seconds for run in runs) for runs in (ours, theirs))
    undecided = sum(run.result.winnable is None for run in ours)
    ratio = f"{their_total / our_total:.0f}x"
    row(label, len(ours), *spread(ours), f"{our_total:.2f}", undecided, ratio)
    capped = sum(run.result is None for run in theirs)
    row("  SAT", "", *spread(theirs), f"{their_total:.2f}", capped)


def wander(position: Position, random: Random) -> Position:
    """Some way along a winning route, then up to five safe steps at random."""
    route = solve(position).route
    position = replace(position, trail=route[1 : random.randrange(1, len(route) // 2)])
    for _ in range(5):
        if position.stops_ahead[1:] and (steps := position.safe_steps()):
            position = position.after(random.choice(steps))
    return position


def deciding(positions: Sequence[Position], games: Sequence[Position]) -> None:
    heading("deciding", "count", *TIMES, "total s", "undecided", "faster")
    pairs = race(positions)
    report_race("all boards", pairs)
    report_race("winnable boards", [pair for pair in pairs if pair[0].result.winnable])
    harmless = [replace(position, danger=Danger.NONE) for position in positions]
    report_race("danger none, every tenth", race(harmless[::10]))
    row("danger none, all", len(harmless), *spread(map(solved, harmless)))
    random = Random(0)
    report_race("mid-game, no hint", race([wander(g, random) for g in games for _ in range(2)]))


def steps_along(game: Position, every: int = 1) -> dict[str, list[Timed]]:
    """Each safe step from the cells of a winning route, judged with that route as the hint."""
    route = solve(game).route
    kinds: dict[str, list[Timed]] = {"on the route": [], "off it, winnable": [], "spoiling": []}
    on_route, mended, spoiling = kinds.values()
    for step in range(1, len(route), every):
        position = replace(game, trail=route[1:step])
        for cell in position.safe_steps():
            run = solved(position.after(cell), route)
            strayed = mended if run.result.winnable else spoiling
            (on_route if cell == route[step] else strayed).append(run)
    return kinds


def playing(games: Sequence[Position]) -> None:
    heading("a step in a game", "count", *TIMES)
    measured = [steps_along(game, every=2) for game in games]
    for kind in measured[0] if measured else ():
        runs = [run for kinds in measured for run in kinds[kind]]
        row(kind, len(runs), *spread(runs))


def mending(lost: Sequence[Position]) -> None:
    heading("reasons", "count", *TIMES)
    reasons = [timed(why_lost, position) for position in lost]
    row("all", len(reasons), *spread(reasons))
    for kind, count in Counter(type(run.result).__name__ for run in reasons).most_common():
        row(f"  {kind}", count)
    heading("repairs", "count", *TIMES, "share", "cells", "spaced")
    repairs = [timed(repair, position.board, position.danger) for position in lost]
    for position, (found, _) in zip(lost, repairs, strict=True):
        assert not faults(found.board), position
        assert solved(Position(found.board, position.danger)).result.winnable, position
    pairs = [(position.board, run) for position, run in zip(lost, repairs, strict=True)]
    report_repairs("all", pairs, len(lost))
    for moves in sorted({len(run.result.changes) for run in repairs}):
        some = [(board, run) for board, run in pairs if len(run.result.changes) == moves]
        report_repairs(f"  {moves} moved", some, len(lost))


def report_repairs(label: str, pairs: Sequence[tuple[Board, Timed]], total: int) -> None:
    """A repair is spaced if it brings no two stops nearer than three steps."""
    runs = [run for _, run in pairs]
    cells = median(sum(c.source.distance(c.target) for c in run.result.changes) for run in runs)
    spaced = mean(not is_crowded(run.result.board, board) for board, run in pairs)
    row(label, len(runs), *spread(runs), f"{len(runs) / total:.1%}", cells, f"{spaced:.1%}")


def making(size: Size) -> None:
    heading(f"new boards, {size} size", "count", *TIMES, "route", "spoiling")
    for danger in Danger:
        for difficulty in Difficulty:
            runs = [timed(new_board, seed, difficulty, danger, size) for seed in range(50)]
            games = [Position(run.result, danger) for run in runs]
            length = median(len(solved(game).result.route) - 1 for game in games)
            steps = [steps_along(game, every=5) for game in games[:20]]
            spoiling = sum(len(kinds["spoiling"]) for kinds in steps)
            share = spoiling / sum(len(runs) for kinds in steps for runs in kinds.values())
            row(f"{difficulty}, danger {danger}", len(runs), *spread(runs), length, f"{share:.1%}")


def cornered(position: Position) -> Position:
    """With `S` and `Z` in the corners, where these are safe. That makes a board much harder."""
    board = position.board
    for mark, corner in ((START, Cell(1, 1)), (GOAL, Cell(board.height, board.width))):
        if corner not in board.marks and corner not in position.deadly:
            board = board.with_marks({board.find(mark)[0]: FREE, corner: mark})
    return replace(position, board=board)


def large() -> None:
    heading("large boards", "count", *TIMES, "undecided")
    for height, width in ((14, 60), (20, 30), (30, 60)):
        random = Random(0)
        positions = [
            cornered(Position(drawn_board(random, danger, height, width), danger))
            for danger in list(Danger) * 20
        ]
        runs = list(map(solved, positions))
        answers = [run.result.winnable for run in runs]
        row(f"{height}x{width}, deciding", len(runs), *spread(runs), answers.count(None))
        lost = [p for p, answer in zip(positions, answers, strict=True) if answer is False]
        row("  reason", len(lost), *spread(timed(why_lost, p) for p in lost))
        row("  repair", len(lost), *spread(timed(repair, p.board, p.danger) for p in lost))


def scribble(random: Random, height: int, width: int) -> Board:
    """From an empty grid to one full of marks."""
    signs = STOPS + CAT + FREE * random.choice([0, 30, 300, 30_000])
    return Board(tuple("".join(random.choices(signs, k=width)) for _ in range(height)))


def assessing() -> None:
    """All that one posted board costs: deciding, the reason and the repair."""
    heading("a whole assessment", "count", *TIMES, "no repair")
    for height, width in ((7, 7), (30, 8), (11, 25), (30, 14), (11, 60), (14, 60), (30, 60)):
        random, runs = Random(1), []
        for danger in list(Danger) * 4:
            drawn = [drawn_board(random, reach, height, width) for reach in (danger, Danger.NONE)]
            boards = [cornered(Position(board, danger)).board for board in drawn]
            runs += [timed(assess, b, danger) for b in (*boards, scribble(random, height, width))]
        bad = [run.result for run in runs if run.result.faults or run.result.obstacle]
        row(f"{height}x{width}", len(runs), *spread(runs), sum(not each.repair for each in bad))


def main() -> None:
    import_module("referee.solving.sweep")  # Or the first sweep would be timed with its import.
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("boards.jsonl")
    samples = [json.loads(line) for line in path.read_text().splitlines() if line.strip()]
    positions = [Position(board_from(s["board"]), Danger(s["danger"])) for s in samples]
    games, lost = [], []
    for sample, position in zip(samples, positions, strict=True):
        winnable = solve(position).winnable
        assert sample.get("winnable", winnable) == winnable, position
        (games if winnable else lost).append(position)
    playing(games)
    mending(lost)
    for size in Size:
        making(size)
    large()
    assessing()
    unit = 1024**2 if sys.platform == "darwin" else 1024
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit} MB")
    deciding(positions, games)


if __name__ == "__main__":
    main()
