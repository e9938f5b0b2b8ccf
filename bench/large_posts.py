"""What one large post can cost: `python -m bench.large_posts`.

The worker is the `referee run` process between Dovecot and aiosmtpd. It needs Linux.
"""

import os
import re
import tempfile
from itertools import count
from pathlib import Path
from queue import Queue

from bench.worker import running
from referee.game import Danger
from referee.solving import Difficulty, new_board
from tests.support.command import REFEREE, referee
from tests.support.dovecot import Dovecot
from tests.support.mail_world import MailWorld

THREADS = 50
_NUMBERS = count()
BOARDS = [str(new_board(seed, Difficulty.NORMAL, Danger.AROUND)) for seed in range(THREADS + 40)]


def cpu_until_answered(world, process, *after):
    """The worker's CPU seconds from the delivery of `after` until it answers another player."""
    player, answers = world.player(f"anna{next(_NUMBERS)}"), Queue()
    world.smtp.routes[player.address] = lambda _: answers.put(_cpu_seconds(process))
    for raw in (*after, player.draft("!hilfe", subject="Frage").as_bytes()):
        world.mailbox.deliver(raw)
    began = _cpu_seconds(process)
    ended = answers.get(timeout=600)
    del world.smtp.routes[player.address]  # The mail may come again after the worker is killed.
    return ended - began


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
        world.feed |= {"stranger_mails_per_day": 1000, "threads_per_day": THREADS}
        for number, board in enumerate(BOARDS[:THREADS]):
            for name in ("troll", "bernd"):
                world.mailbox.deliver(_mail(world, name, board, f"Runde {number}"))
        world.run_once()
        referee("block", world.player("troll").address, "--config", world.config)
        print(f"{'one post':<34}{'CPU, s':>9}{'peak, MB':>11}")
        for case, (name, text) in cases.items():
            with running(REFEREE, world) as process:
                cpu_until_answered(world, process)
                cpu = cpu_until_answered(world, process, _mail(world, name, text, "Runde 1"))
                print(f"{case:<34}{cpu:>9.2f}{_peak_megabytes(process):>11.0f}")


def _mail(world, name, text, subject):
    return world.player(name).draft(text, subject=subject).as_bytes()


def _peak_megabytes(process):
    """From /proc, since `getrusage` counts the memory of the parent that forked."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6


def _cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main():
    with Dovecot() as dovecot, tempfile.TemporaryDirectory() as folder:
        posts(dovecot, Path(folder))


if __name__ == "__main__":
    main()
