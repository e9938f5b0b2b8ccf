"""The order in which a feed's entries were written: neither place nor date alone says it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from referee.channels.forums.entry import Entry

_RANDOM = re.compile(r"(?=[0-9]{0,40}[a-f])[0-9a-f]{8}", re.IGNORECASE)


def oldest_first(entries: Sequence[Entry], growth: int = 0) -> list[Entry]:
    """Sorts the entries. `growth` is 1 if the feed has grown at its end, -1 if at its start."""
    numbering = _numbering(entries)
    if not numbering and len(entries) > 2 and all(entry.date for entry in entries):
        by_date = sorted(entries, key=lambda entry: (entry.date, _numbers(entry)))
        if _numbering(by_date) == 1 or _shuffled(entries):
            return by_date
    dates = [entry.date for entry in entries if entry.date]
    flawless_dates = int(_trend(dates)) if len(dates) > 2 else 0
    trails = [steps for entry in entries if (steps := entry.content.count("|o"))]
    direction = flawless_dates or numbering or growth or _trend(dates) or _trend(trails)
    return list(entries if direction > 0 else reversed(entries))


def _trend(values: Sequence[Any]) -> float:
    """From -1 if the values fall all the way, to 1 if they rise."""
    steps: list[int] = [(b > a) - (b < a) for a, b in pairwise(values)]
    return sum(steps) / len(steps) if steps else 0


def _numbering(entries: Sequence[Entry]) -> int:
    """1 or -1 if the ids or links are numbered without a break in direction."""
    return int(_trend([_numbers(entry) for entry in entries]))


def _numbers(entry: Entry) -> list[int]:
    names = (name for name in (entry.id, entry.url) if name and not _RANDOM.search(name))
    return [int(number) for number in re.findall(r"[0-9]{1,18}", next(names, ""))]


def _shuffled(entries: Sequence[Entry]) -> bool:
    """Whether more dates are out of order than a few wrong ones would explain."""
    steps = [_trend(pair) for pair in pairwise(entry.date for entry in entries)]
    return min(steps.count(1), steps.count(-1)) > max(1, len(steps) // 4)
