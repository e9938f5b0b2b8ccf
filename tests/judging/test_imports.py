import subprocess
import sys

# The other packages' `__init__` files are left out, so that only the judge's own imports count.
LOAD_THE_STORED_TYPES = """
import sys
from importlib.util import find_spec, module_from_spec

for package in ("referee.reading", "referee.solving"):
    sys.modules[package] = module_from_spec(find_spec(package))

import referee.judging.judgement, referee.judging.rulings

print(*sys.modules)
"""


def test_the_stored_types_load_without_the_rules_or_the_solver():
    command = [sys.executable, "-c", LOAD_THE_STORED_TYPES]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "referee.judging.rulings" in loaded
    slow = {"numpy", "referee.judging.posts", "referee.matching.overlay", "referee.solving.routes"}
    assert loaded & slow == set()
