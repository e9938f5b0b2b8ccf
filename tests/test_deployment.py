import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.forums.site import Response, Site
from tests.support.programs import require

UNIT = Path(__file__).parents[1] / "deploy" / "referee.service"


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    installed = UNIT.read_text().replace("/opt/referee/bin", str(Path(sys.executable).parent))
    (unit := tmp_path / UNIT.name).write_text(installed)
    command = [require("systemd-analyze"), "verify", "--man=no", unit]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert UNIT.name not in done.stderr


@pytest.mark.parametrize(("status", "is_healthy"), [(200, True), (503, False)])
def test_the_health_check_asks_the_worker_and_not_the_proxy(status, is_healthy):
    (script,) = re.findall(r'"(import urllib.*)"', UNIT.with_name("compose.yaml").read_text())
    with Site() as worker, Site() as proxy:
        worker.interfere = lambda _: Response("", status)
        command = [sys.executable, "-c", script.replace("http://127.0.0.1:8000", worker.root)]
        environment = os.environ | {"http_proxy": proxy.root, "no_proxy": ""}
        done = subprocess.run(command, env=environment, capture_output=True)
    assert (done.returncode == 0, proxy.requests) == (is_healthy, [])
    assert [request.path for request in worker.requests] == ["/healthz"]
