"""The worker beside an older release: `OLD_REFEREE=PATH python -m bench.worker`.

Each runs as a process of its own between Dovecot, over TLS, and aiosmtpd. It needs Linux.
Without $OLD_REFEREE, the `referee` command of that release, only this one is measured.
"""

import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from queue import Queue

from tests.support.command import REFEREE
from tests.support.dovecot import Dovecot
from tests.support.mail_games import interleaved_games
from tests.support.mail_world import MailWorld

THREADS, MAILS, LIMIT = 40, 1_000, 2
TIMED_REPLIES, LONGEST_WAIT = 60, 1


def milliseconds_a_mail(programs, dovecot, folder):
    """CPU time, less that of a start on an empty mailbox.

    The programs run at the same time: on a shared machine, runs in turn differ by a third.
    """
    moves, commands, worlds = list(islice(interleaved_games(THREADS), MAILS)), [], []
    with ExitStack() as stack:
        for number, program in enumerate(programs):
            worlds.append(stack.enter_context(MailWorld(dovecot, folder / str(number))))
            commands.append([*program, "run", "--once", "--config", worlds[-1].config])
        start_up = cpu_side_by_side(commands)
        for world in worlds:
            for move in moves:
                world.mailbox.deliver(move.raw)
        whole = cpu_side_by_side(commands)
        for world in worlds:
            assert [line["verdict"] for line in world.rulings()] == [m.verdict for m in moves]
            print(f"({MAILS:,} mails got {len(world.sent):,})")
    return [1000 * (some - none) / MAILS for none, some in zip(start_up, whole, strict=True)]


def waits_with_idle(program, dovecot, folder):
    """Seconds from a mail's delivery into the Maildir until the SMTP server has the reply."""
    moves = (move for move in interleaved_games(THREADS // 4) if move.verdict != "ignored")
    waits, sent = [], Queue()
    with MailWorld(dovecot, folder) as world, running(program, world):
        for move in islice(moves, TIMED_REPLIES + 1):
            world.smtp.routes[move.author] = sent.put
            began = time.perf_counter()
            world.mailbox.deliver(move.raw)
            while move.id not in sent.get(timeout=120).message["In-Reply-To"]:
                pass
            waits.append(time.perf_counter() - began)
    return waits[1:]  # The first one waited for the start.


@contextmanager
def running(program, world):
    command = [*program, "run", "--config", world.config]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def cpu_side_by_side(commands):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen(command, **quiet) for command in commands]
    ends = [os.wait4(process.pid, 0) for process in processes]
    assert not any(status for _, status, _ in ends)
    return [usage.ru_utime + usage.ru_stime for _, _, usage in ends]


def verdict(value, limit):
    return f"at most {limit}: {'met' if value <= limit else 'MISSED'}"


def main():
    old = [[os.environ["OLD_REFEREE"]]] if "OLD_REFEREE" in os.environ else []
    with Dovecot() as dovecot, tempfile.TemporaryDirectory() as folder:
        now, *before = milliseconds_a_mail([REFEREE, *old], dovecot, Path(folder))
        for name, program in zip(("this one", "the old release"), (REFEREE, *old), strict=False):
            waits = waits_with_idle(program, dovecot, Path(folder, name))
            median, late = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
            print(f"{name}, reply with IDLE: {median:.2f} s; 95%: {late:.2f} s,", end=" ")
            print(verdict(late, LONGEST_WAIT))
    print(f"a mail: {now:.1f} ms")
    for cost in before:
        print(
            f"the old release: {cost:.1f} ms; {now / cost:.2f} times, {verdict(now / cost, LIMIT)}"
        )


if __name__ == "__main__":
    main()
