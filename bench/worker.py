"""The worker beside an older release: `OLD_REFEREE=PATH python -m bench.worker`.

Each runs as a process of its own between Dovecot, over TLS, and aiosmtpd. It needs Linux.
Without $OLD_REFEREE, the `referee` command of that release, only this one is measured.
"""

import os
import subprocess
import tempfile
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from tests.support.command import REFEREE
from tests.support.dovecot import Dovecot
from tests.support.mail_games import interleaved_games
from tests.support.mail_world import MailWorld

THREADS, MAILS, LIMIT = 40, 1_000, 2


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
    print(f"a mail: {now:.1f} ms")
    for cost in before:
        print(
            f"the old release: {cost:.1f} ms; {now / cost:.2f} times, {verdict(now / cost, LIMIT)}"
        )


if __name__ == "__main__":
    main()
