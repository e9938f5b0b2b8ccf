"""The worker's speed beside a bare loop: `python -m bench.worker [PART...]`.

The parts are backlog, latency and idle, and release if $OLD_REFEREE is an older `referee` command.
Each runs as a process of its own between Dovecot, over TLS, and aiosmtpd. It needs Linux.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from queue import Queue

from tests.support.command import REFEREE
from tests.support.dovecot import Dovecot
from tests.support.mail_games import interleaved_games
from tests.support.mail_world import MailWorld

BARE = [sys.executable, "-m", "bench.worker_bare"]
THREADS = 40
SMALL, LARGE, SMALL_RUNS = 2_000, 20_000, 3
TIMED_REPLIES = 200
IDLE_FEEDS, SETTLING_SECONDS, IDLE_SECONDS = 200, 30, 120


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def backlog(dovecot, folder):
    with MailWorld(dovecot, folder / "empty") as world:
        start_up = _work_off(world, [])
    small = _backlog_of(SMALL, SMALL_RUNS, dovecot, folder)
    _row(f"{SMALL:,} mails, s", *(cost.seconds for cost in small))
    _row("  of CPU, s", *(cost.cpu_seconds for cost in small))
    _row("  times the bare loop", small[0].seconds / small[1].seconds, 1, limit=3)
    large = _backlog_of(LARGE, 1, dovecot, folder)
    _row(f"{LARGE:,} mails, s", *(cost.seconds for cost in large))
    growth = (
        (many.seconds - none.seconds) / LARGE / ((few.seconds - none.seconds) / SMALL)
        for none, few, many in zip(start_up, small, large, strict=True)
    )
    _row(f"  cost per mail against {SMALL:,}", *growth, limit=1.2)
    _row("  peak memory, MB", *(cost.megabytes for cost in large), limit=200)


def _backlog_of(size, runs, dovecot, folder):
    """The worker's and the bare loop's median run."""
    moves = list(islice(interleaved_games(THREADS), size))
    with MailWorld(dovecot, folder / f"backlog{size}") as world:
        _fill(world, moves)
        world.feed["pictures"] = False  # The bare loop draws none.
        costs = [_work_off(world, moves) for _ in range(runs)]
        got = world.sent[: len(world.sent) // 2]
        print(f"({size:,} mails of {_size_of(moves)} get {len(got):,} of {_size_of(got)})")
    return [statistics.median_low(column) for column in zip(*costs, strict=True)]


def release(dovecot, folder):
    """CPU time for a mail, less that of a start on an empty mailbox.

    The variants run at the same time: on a shared machine, runs in turn differ by a third.
    """
    variants = {
        "the old release": ([os.environ["OLD_REFEREE"]], {}),
        "this one, pictures = false": (REFEREE, {"pictures": False}),
        "this one, pictures = true": (REFEREE, {"pictures": True}),
    }
    moves, commands, worlds = list(islice(interleaved_games(THREADS), SMALL)), [], []
    with ExitStack() as stack:
        for number, (command, keys) in enumerate(variants.values()):
            worlds.append(stack.enter_context(MailWorld(dovecot, folder / f"release{number}")))
            worlds[-1].feed |= keys
            commands.append([*command, "run", "--once", "--config", worlds[-1].config])
        start_up = _cpu_side_by_side(commands)
        for world in worlds:
            _fill(world, moves)
        whole = _cpu_side_by_side(commands)
        for world in worlds:
            assert [line["verdict"] for line in world.rulings()] == [m.verdict for m in moves]
    costs = [1000 * (some - none) / SMALL for none, some in zip(start_up, whole, strict=True)]
    for name, cost in zip(variants, costs, strict=True):
        print(f"{name:<34}{cost:>6.1f} ms a mail, {cost / costs[0]:.2f} times")


def _cpu_side_by_side(commands):
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for command in commands]
    ends = [os.wait4(process.pid, 0) for process in processes]
    assert not any(status for _, status, _ in ends)
    return [usage.ru_utime + usage.ru_stime for _, _, usage in ends]


def _fill(world, moves):
    for move in moves:
        world.mailbox.deliver(move.raw)
    with world.mailbox.client(readonly=True) as client:
        client._imap.uid("FETCH", "1:*", "(RFC822.SIZE)")  # So that no run pays for the index.


def _size_of(mails):
    return f"{statistics.fmean(len(mail.raw) for mail in mails) / 1000:.1f} KB"


def _work_off(world, moves):
    for file in world.folder.glob("referee.db*"):
        file.unlink()
    world.smtp.mails.clear()
    worker = _cost_of([*REFEREE, "run", "--once", "--config", world.config], world)
    assert [line["verdict"] for line in world.rulings()] == [move.verdict for move in moves]
    sends = len(world.sent)
    bare = _cost_of([*BARE, world.config, str(sends)], world)
    assert len(world.sent) == 2 * sends
    return worker, bare


def _cost_of(command, world):
    began, before, megabytes = time.perf_counter(), os.times(), 0
    with running(command, world) as process:
        while process.poll() is None:
            megabytes = max(megabytes, peak_megabytes(process))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    assert process.returncode == 0, (world.folder / "log").read_text()
    after = os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return Cost(time.perf_counter() - began, cpu, megabytes)


def latency(dovecot, folder):
    waits = [
        _waits(program, dovecot, folder / program.__name__)
        for program in (worker_command, bare_command)
    ]
    _row("reply with IDLE, median, s", *map(statistics.median, waits))
    _row("  95th percentile, s", *(statistics.quantiles(w, n=20)[-1] for w in waits), limit=1)


def _waits(program, dovecot, folder):
    """From a mail's delivery into the Maildir until the SMTP server has the reply."""
    moves = (move for move in interleaved_games(THREADS // 4) if move.verdict != "ignored")
    waits, sent = [], Queue()
    with MailWorld(dovecot, folder) as world, running(program(world), world):
        for move in islice(moves, TIMED_REPLIES + 1):
            world.smtp.routes[move.author] = sent.put
            began = time.perf_counter()
            world.mailbox.deliver(move.raw)
            while move.id not in sent.get(timeout=120).message["In-Reply-To"]:
                pass
            waits.append(time.perf_counter() - began)
    return waits[1:]  # The first one waited for the start.


def idle(dovecot, folder):
    with MailWorld(dovecot, folder / "idle") as world:
        for number in range(1, IDLE_FEEDS):
            imap = world.feed["imap"] | {"user": dovecot.mailbox().user}
            world.other_feeds.append(world.feed | {"name": f"feed{number}", "imap": imap})
        costs = [_waiting_cost(program(world), world) for program in (worker_command, bare_command)]
    shares = (100 * cost.cpu_seconds / cost.seconds for cost in costs)
    _row(f"{IDLE_FEEDS} idle feeds, % of a core", *shares, limit=5)
    _row("  peak memory, MB", *(cost.megabytes for cost in costs))


def _waiting_cost(command, world):
    with running(command, world) as process:
        time.sleep(SETTLING_SECONDS)
        before = cpu_seconds(process)
        time.sleep(IDLE_SECONDS)
        cost = Cost(IDLE_SECONDS, cpu_seconds(process) - before, peak_megabytes(process))
        log = (world.folder / "log").read_text()
        assert process.poll() is None, log
        assert not re.search("ERROR|Traceback", log), log
    return cost


def worker_command(world):
    return [*REFEREE, "run", "--config", world.config]


def bare_command(world):
    return [*BARE, world.config]


@contextmanager
def running(command, world):
    with (world.folder / "log").open("wb") as log, subprocess.Popen(command, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


def peak_megabytes(process):
    """From /proc, since `getrusage` counts the memory of the parent that forked."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _row(name, worker, bare, limit=None):
    verdict = f"{limit:>8} {'met' if worker <= limit else 'MISSED'}" if limit else ""
    print(f"{name:<34}{worker:>9.2f}{bare:>11.2f}{verdict}", flush=True)


def main(*names):
    parts = {part.__name__: part for part in (backlog, latency, idle)}
    parts |= {"release": release} if "OLD_REFEREE" in os.environ else {}
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    print(f"{'':<34}{'worker':>9}{'bare loop':>11}{'target':>8}")
    with Dovecot() as dovecot, tempfile.TemporaryDirectory() as folder:
        for name in names or parts:
            parts[name](dovecot, Path(folder))
            print(f"(load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)")


if __name__ == "__main__":
    main(*sys.argv[1:])
