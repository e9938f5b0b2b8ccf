"""Saved threads, each beside the rulings that it must get. Model-written and model-labelled.

`people/` has one kind of post a file, and `threads/` eight scenes as forums and mail programs write
them. A line of an `.expected` file is `post verdict reason row,column`, the last being the mouse's
cell afterwards. ` or ` parts rulings that are both fair, and `*` is any cell.
"""

from fnmatch import fnmatchcase
from functools import cache
from itertools import zip_longest
from pathlib import Path

import pytest

from referee import solving
from referee.channels.saved import files
from referee.game import Danger
from referee.worker.replay import replay

FOLDER = Path(__file__).parent
THREADS = sorted(p for p in FOLDER.glob("*/*") if p.suffix not in (".expected", ".pyc"))

REPAIR_ONCE = cache(solving.repair)
"""Many threads open with the same board, whose repair takes longer than all their posts."""


def line_of(entry):
    mouse = "{},{}".format(*entry.mouse) if entry.mouse else "-"
    return f"{entry.post_key} {entry.verdict} {entry.reason or '-'} {mouse}"


def fits(line, expected):
    return any(fnmatchcase(line, each.replace("[", "[[]")) for each in expected.split(" or "))


@pytest.mark.parametrize("path", THREADS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_saved_thread_gets_its_rulings(path, monkeypatch):
    monkeypatch.setattr(solving, "repair", REPAIR_ONCE)
    language = "en" if path.name.startswith("en-") else "de"
    entries = replay(files.load(path, None), Danger.AROUND, language, holds_replies=False)
    expected = path.with_suffix(".expected").read_text(encoding="utf-8").splitlines()
    pairs = zip_longest(map(line_of, entries), expected, fillvalue="nothing")
    assert [(line, wanted) for line, wanted in pairs if not fits(line, wanted)] == []
