"""The cost of a post as the record grows tenfold: `python -m bench.history`.

The worker runs in this process, on SQLite, with a channel in memory. Old posts and threads are
copies of real rows.
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bench.worker import verdict
from referee.channels.base import ChannelError
from referee.game import Danger, Position
from referee.solving import Difficulty, new_board, solve
from tests.support.feed_harness import FORUM_FEED, MAIL_FEED, FeedHarness

START = Position(new_board(1, Difficulty.NORMAL, Danger.AROUND))
STEPS, PLAYERS, GROWTH_LIMIT, MEGABYTES_LIMIT = 21, 200, 1.5, 0.5


def step_in_a_quote(harness, size):
    """Among so many posts of the running game."""
    harness.post("anna", str(START))
    harness.post("clara", f"Schönes Brett!\n{_quoted(START)}")
    harness.round()
    _copy_rows(harness, "post", "key = 'p2'", size, key="'old' || n")
    return _median_step(harness, lambda position: f"Anna schrieb:\n{_quoted(position)}")


def mail_without_headers(harness, size):
    """Among so many threads, in all of which both players are members."""
    for board in new_board(2, Difficulty.NORMAL, Danger.AROUND), START:
        opening = harness.post("anna", str(board))
        harness.post("bernd", "Dabei!", answering=opening)
    harness.round()
    _copy_rows(harness, "thread", "id = 1", size, token="'old' || n", subject="'Runde ' || n")
    _copy_rows(harness, "member", "thread_id = 1", size, thread_id="n + 2")
    return _median_step(harness, str)


def _median_step(harness, text_of):
    """In milliseconds of CPU time for a whole round."""
    position, costs = START, []
    for number, cell in enumerate(solve(START).route[1 : STEPS + 1]):
        position = position.after(cell)
        harness.inbox.events.clear()
        harness.post(("bernd", "anna")[number % 2], text_of(position))
        began = time.process_time()
        harness.round()
        costs.append(1000 * (time.process_time() - began))
    assert harness.verdicts()[-STEPS:] == ["moved"] * STEPS
    return statistics.median(costs)


def _quoted(position):
    return "\n".join(f"> {line}" for line in str(position).splitlines())


def _copy_rows(harness, table, which, copies, **changed):
    with closing(sqlite3.connect(harness.database.file)) as db, db:
        names = [row[1] for row in db.execute(f"PRAGMA table_info({table})") if row[1] != "id"]
        columns = [f'"{name}"' for name in names]
        values = (changed.get(name, column) for name, column in zip(names, columns, strict=True))
        db.execute(
            "WITH RECURSIVE numbers(n) AS"
            f" (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies})"
            f" INSERT INTO {table} ({', '.join(columns)})"
            f" SELECT {', '.join(values)} FROM numbers, {table} WHERE {which}"
        )


def step_with_many_players(harness):
    """The megabytes that it adds while all its mail waits, and once that is sent."""
    opening = harness.post("anna", str(START))
    long_chain = tuple(f"{number:044}@mail.example.org" for number in range(30))
    for number in range(PLAYERS):
        references = (*long_chain, opening.id)
        harness.post(f"player{number}", "Dabei!", answering=opening, references=references)
    harness.round()
    before = _megabytes(harness)
    harness.sender.errors[None] = ChannelError("Down.")
    harness.post("anna", str(START.after(solve(START).route[1])), answering=opening)
    harness.round()
    waiting = _megabytes(harness)
    harness.sender.errors.clear()
    assert len(harness.round()) == PLAYERS + 1
    return waiting - before, _megabytes(harness) - before


def _megabytes(harness):
    """Of the pages in use."""
    with closing(sqlite3.connect(harness.database.file)) as db:
        pages, free, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return (pages - free) * size / 1e6


def _measured(feed, measure, *arguments, **keys):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(FeedHarness(f"sqlite:///{Path(folder, 'db')}", feed, **keys)) as harness,
    ):
        return measure(harness, *arguments)


def main():
    for feed, measure, size in (
        (FORUM_FEED, step_in_a_quote, 6_500),
        (MAIL_FEED, mail_without_headers, 5_000),
    ):
        few, many = (_measured(feed, measure, n) for n in (size, 10 * size))
        print(
            f"{measure.__name__}: {few:.1f} ms at {size:,}, {many:.1f} ms at {10 * size:,};"
            f" {many / few:.2f} times, {verdict(many / few, GROWTH_LIMIT)}"
        )
    for pictures in (False, True):
        waiting, sent = _measured(MAIL_FEED, step_with_many_players, pictures=pictures)
        print(
            f"step with {PLAYERS} players, {pictures=}: {waiting:.2f} MB while the mail waits,"
            f" {sent:.2f} MB afterwards; {verdict(waiting, MEGABYTES_LIMIT)}"
        )


if __name__ == "__main__":
    main()
