"""What one sender can cost: `python -m bench.abuse [posts] [floods]`.

The worker is the `referee run` process between Dovecot and aiosmtpd. It needs Linux.
"""

import json
import os
import random
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from queue import Queue

from bench.worker import cpu_seconds, peak_megabytes, running, worker_command
from referee.game import Board, Danger
from referee.judging.assessment import assess
from referee.solving import Difficulty, new_board
from tests.support.boards import board_from
from tests.support.command import referee
from tests.support.dovecot import Dovecot
from tests.support.mail_world import MailWorld

THREADS = 50
LIMIT_SECONDS = 3
_NUMBERS = count()
BOARDS = [str(new_board(seed, Difficulty.NORMAL, Danger.AROUND)) for seed in range(THREADS + 40)]


class Bystander:
    """A player who asks a question, and waits for the answer."""

    def __init__(self, world, process):
        self._world, self._process = world, process

    def ask(self, *after):
        """The seconds and the worker's CPU seconds from the delivery of `after` to the answer."""
        player, answers = self._world.player(f"anna{next(_NUMBERS)}"), Queue()
        self._world.smtp.routes[player.address] = lambda _: answers.put(self._clocks())
        question = player.draft("!hilfe", subject="Frage").as_bytes()
        for raw in (*after, question):
            self._world.mailbox.deliver(raw)
        began = self._clocks()
        ended = answers.get(timeout=600)
        del self._world.smtp.routes[player.address]
        return [end - start for start, end in zip(began, ended, strict=True)]

    def _clocks(self):
        return time.perf_counter(), cpu_seconds(self._process)


def posts(dovecot, folder):
    """Each sender has 50 running games, and writes without reply headers."""
    others = "\n\nund\n\n".join(BOARDS[THREADS:])
    chatter = "Das ist eine lange Zeile ohne jede Bedeutung.\n" * 590_000
    cases = {
        "25 KB of boards, blocked": ("troll", others),
        "25 KB of boards, player": ("bernd", others),
        "2 MB of boards, blocked": ("troll", others * 72),
        "2 MB of boards, player": ("bernd", others * 72),
        "27 MB of text, blocked": ("troll", chatter),
        "27 MB of text, player": ("bernd", chatter),
    }
    with MailWorld(dovecot, folder / "posts") as world:
        for number, board in enumerate(BOARDS[:THREADS]):
            for name in ("troll", "bernd"):
                world.mailbox.deliver(_mail(world, name, board, f"Runde {number}"))
        world.run_once()
        referee("block", world.player("troll").address, "--config", world.config)
        print(f"{'one post':<34}{'CPU, s':>9}{'peak, MB':>11}")
        for case, (name, text) in cases.items():
            with running(worker_command(world), world) as process:
                bystander = Bystander(world, process)
                bystander.ask()
                _, cpu = bystander.ask(_mail(world, name, text, "Runde 1"))
                print(f"{case:<34}{cpu:>9.2f}{peak_megabytes(process):>11.0f}{_verdict(cpu)}")


def floods(dovecot, folder):
    """The question comes right behind the flood, and another once that is answered."""
    lines = Path(__file__).with_name("boards.jsonl").read_text(encoding="utf-8").splitlines()
    costliest = max((each for each in map(json.loads, lines) if each["set"] == "hard"), key=_cost)
    cases = {
        "no flood": [],
        "30 !check of the hardest board": [f"!prüfen\n{costliest['board']}"] * 30,
        "30 !check of 30 x 60 cells": [f"!prüfen\n{_huge_board(seed)}" for seed in range(30)],
        "30 mails of 2 MB of boards": ["\n\nund\n\n".join(BOARDS) * 32] * 30,
        "1,000 !help": ["!hilfe"] * 1000,
    }
    print(f"{'wait of another player':<34}{'CPU, s':>9}{'s':>11}")
    for number, (case, texts) in enumerate(cases.items()):
        with MailWorld(dovecot, folder / f"flood{number}") as world:
            world.feed["danger"] = costliest["danger"]
            flood = [_mail(world, f"troll+{n}", text, "Maus") for n, text in enumerate(texts)]
            with running(worker_command(world), world) as process:
                bystander = Bystander(world, process)
                bystander.ask()
                seconds, cpu = map(max, bystander.ask(*flood), bystander.ask())
            print(f"{case:<34}{cpu:>9.2f}{seconds:>11.2f}{_verdict(cpu)}", flush=True)


def _cost(record):
    began = time.process_time()
    assess(board_from(record["board"]), Danger(record["danger"]))
    return time.process_time() - began


def _huge_board(seed):
    dice, rows = random.Random(seed), [["_"] * 60 for _ in range(30)]
    for row in rows:
        row[dice.randrange(60)] = "x"
    free = [(row, column) for row in rows for column, mark in enumerate(row) if mark == "_"]
    for mark, (row, column) in zip("S12345Z", dice.sample(free, 7), strict=True):
        row[column] = mark
    return str(Board(tuple(map("".join, rows))))


def _mail(world, name, text, subject):
    return world.player(name).draft(text, subject=subject).as_bytes()


def _verdict(seconds):
    return f"{LIMIT_SECONDS:>8} {'met' if seconds <= LIMIT_SECONDS else 'MISSED'}"


def main(*names):
    parts = {part.__name__: part for part in (posts, floods)}
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    with Dovecot() as dovecot, tempfile.TemporaryDirectory() as folder:
        for name in names or parts:
            parts[name](dovecot, Path(folder))
            print(f"(load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)")


if __name__ == "__main__":
    main(*sys.argv[1:])
