"""How long a command takes to start: `python -m bench.start_up`.

The baseline only imports SQLModel, imapclient, Jinja and APScheduler. The commands take turns.
"""

import os
import statistics
import sys
import tempfile
from itertools import islice
from pathlib import Path

from bench.worker import cpu_side_by_side, verdict
from tests.support.command import REFEREE
from tests.support.dovecot import Dovecot
from tests.support.mail_games import interleaved_games
from tests.support.mail_world import MailWorld

RUNS = 11
BASELINE = "import sqlmodel, imapclient, jinja2, apscheduler.schedulers.background"


def main():
    with (
        Dovecot() as dovecot,
        tempfile.TemporaryDirectory() as folder,
        MailWorld(dovecot, Path(folder, "world")) as world,
    ):
        for move in islice(interleaved_games(5), 50):
            world.mailbox.deliver(move.raw)
        world.run_once()
        # As in an installation, every module is compiled once and then loaded.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        commands = (
            [sys.executable, "-c", BASELINE],
            [*REFEREE, "--help"],
            [*REFEREE, "status", "--config", world.config],
        )
        runs = [[cpu_side_by_side([each])[0] for each in commands] for _ in range(RUNS + 1)]
    baseline, *costs = map(statistics.median, zip(*runs[1:], strict=True))
    print(f"the four imports: {baseline:.2f} s")
    for name, cost, limit in zip(("--help", "status"), costs, (1, 2), strict=True):
        ratio = cost / baseline
        print(f"{name}: {cost:.2f} s; {ratio:.2f} times, {verdict(ratio, limit)}")


if __name__ == "__main__":
    main()
