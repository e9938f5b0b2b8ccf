"""Telling which entries of a feed were there before, even if their ids change or are missing.

Each post keeps the id that it was first given. The cursor remembers how it looked last.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import BaseModel

from referee.channels.forums.entry import Entry

# The order in which the entries were written: neither place nor date alone says it.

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


# What an entry can be recognised by, and ways of matching two lists of entries.


class EntryDigests(NamedTuple):
    """Digests of an entry. One that is missing, or that several entries share, is empty."""

    author: str
    text: str
    id: str
    link: str
    date: str


_Key = Callable[[EntryDigests], tuple[str, ...]]
UNCHANGED: tuple[_Key, ...] = (
    lambda it: (it.text, it.date),
    lambda it: (it.text, it.id),
    lambda it: (it.text, it.link),
)
EDITED: tuple[_Key, ...] = (
    lambda it: (it.author, it.id),
    lambda it: (it.author, it.link),
    lambda it: (it.author, it.date),
    lambda it: (it.id, it.date),  # The author was renamed.
)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _text(entry: Entry) -> str:
    """Digests author and text, without the tags, whose attributes may change on every request."""
    return digest(f"{entry.author} {re.sub(r'<[^<>]*>', '', entry.content)}")


def digests_of(entries: Sequence[Entry]) -> list[EntryDigests]:
    def telling(values: Sequence[Hashable]) -> list[str]:
        counts = Counter(values)
        return [digest(str(each)) if each and counts[each] == 1 else "" for each in values]

    columns = (
        [digest(entry.author) for entry in entries],
        [_text(entry) for entry in entries],
        telling([entry.id for entry in entries]),
        telling([entry.url for entry in entries]),
        telling([entry.date for entry in entries]),
    )
    return [EntryDigests(*row) for row in zip(*columns, strict=True)]


def pair_by(
    key: _Key, known: list[EntryDigests], found: list[EntryDigests], pairs: dict[int, int]
) -> None:
    paired = set(pairs.values())
    free = {key(it): old for old, it in enumerate(known) if old not in paired and all(key(it))}
    for new, digests in enumerate(found):
        if new not in pairs and key(digests) in free:
            pairs[new] = free.pop(key(digests))


def ids_differ(known: list[EntryDigests], found: list[EntryDigests], pairs: dict[int, int]) -> bool:
    return any(not found[new].id or found[new].id != known[old].id for new, old in pairs.items())


def overlap(old: list[str], new: list[str]) -> dict[int, int]:
    """Where the end of `old` is the beginning of `new`, but for some edits and deletions."""
    starts = (start for start in range(len(old)) if old[start:] == new[: len(old) - start])
    exact = dict(enumerate(range(next(starts, len(old)), len(old))))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    rough = {block.b + i: block.a + i for block in blocks for i in range(block.size)}
    span = max(max(rough) + 1, len(old) - min(rough.values())) if rough else 0
    return rough if len(rough) > 2 * len(exact) and 2 * len(rough) >= span else exact


# The entries that a cursor knows.

_REMEMBERED = 100
"""Entries kept after they have left the feed: deletions may bring them back."""
_NO_COINCIDENCE = 3


class KnownEntry(NamedTuple):
    digests: EntryDigests
    post_id: str | None
    """None for a post from before the first poll, which is never judged."""
    handed_over: bool


@dataclass(frozen=True)
class Recognition:
    entries: list[Entry]
    """Oldest first, under their lasting ids."""
    connected: bool
    """They reach back to a post that was handed over before, so none is missing."""
    memory: "KnownEntries"


class KnownEntries(BaseModel):
    gone: list[KnownEntry] = []
    shown: list[KnownEntry] = []
    steady_ids: bool | None = None
    direction: int = 0
    """1 if the feed lists its oldest entry first, -1 if its newest."""

    def recognise(self, listed: list[Entry]) -> Recognition:
        """Gives the entries, which come in the feed's order, their lasting ids."""
        entries = oldest_first(listed, self.direction or self._growth(listed))
        direction = (entries == listed) - (entries == listed[::-1]) or self.direction
        known = [*self.gone, *self.shown]
        found = digests_of(entries)
        pairs, steady = self._pair([each.digests for each in known], found)
        prehistory = self._prehistory(entries, pairs)
        shown: list[KnownEntry] = []
        for index, (entry, digests) in enumerate(zip(entries, found, strict=True)):
            if index in pairs:
                shown.append(known[pairs[index]]._replace(digests=digests))
            else:
                given = entry.id if digests.id and steady is not False else None
                post_id = None if index < prehistory else _new_id(given, digests, [*known, *shown])
                shown.append(KnownEntry(digests, post_id, handed_over=False))
        paired = set(pairs.values())
        gone = [each for index, each in enumerate(known) if index not in paired]
        return Recognition(
            [e.but(id=k.post_id) for e, k in zip(entries, shown, strict=True) if k.post_id],
            self._reaches_back(shown),
            KnownEntries(
                gone=gone[-_REMEMBERED:], shown=shown, steady_ids=steady, direction=direction
            ),
        )

    def after_handing_over(self) -> "KnownEntries":
        shown = [each._replace(handed_over=bool(each.post_id)) for each in self.shown]
        return self.model_copy(update={"shown": shown})

    @property
    def handed_over(self) -> list[str]:
        known = (*self.gone, *self.shown)
        return [each.post_id for each in known if each.post_id and each.handed_over]

    @property
    def last_handed_over(self) -> str | None:
        return next(reversed(self.handed_over), None)

    def _reaches_back(self, shown: list[KnownEntry]) -> bool:
        """Whether no entry is missing. The opening post is no proof: some feeds keep it."""
        old = [each.post_id for each in shown if each.handed_over]
        if len(shown) > _NO_COINCIDENCE and old == [shown[0].post_id]:
            return old == [self.last_handed_over]
        return bool(old)

    def _growth(self, entries: Sequence[Entry]) -> int:
        """1 if a document goes on as the known entries end, -1 if it does so read backwards."""
        old, new = (
            [each.digests.text for each in self.shown],
            [it.text for it in digests_of(entries)],
        )
        forwards, backwards = len(overlap(old, new)), len(overlap(old, new[::-1]))
        return (forwards > backwards) - (backwards > forwards)

    def _pair(
        self, known: list[EntryDigests], found: list[EntryDigests]
    ) -> tuple[dict[int, int], bool | None]:
        """For each entry found, the known one that it is; and whether ids can be trusted."""
        pairs: dict[int, int] = {}
        for key in UNCHANGED:
            pair_by(key, known, found, pairs)
        if not pairs or ids_differ(known, found, pairs) or not all(it.id for it in found):
            self._pair_by_text(found, pairs)
        steady = not ids_differ(known, found, pairs) if pairs else self.steady_ids
        for key in EDITED if pairs or steady is not False else ():
            pair_by(key, known, found, pairs)
        if pairs and steady:  # An author's name may change too.
            pair_by(lambda it: (it.id,), known, found, pairs)
        return pairs, steady

    def _pair_by_text(self, found: list[EntryDigests], pairs: dict[int, int]) -> None:
        """Pairs entries by their text, but only in its place: "!rechts" comes again and again."""
        in_place = overlap([each.digests.text for each in self.shown], [it.text for it in found])
        ids_say_no = not pairs and self.steady_ids is not False and all(it.id for it in found)
        if ids_say_no and len(in_place) < min(_NO_COINCIDENCE, len(self.shown)):
            return
        for new, old in in_place.items():
            if len(self.gone) + old not in pairs.values():
                pairs.setdefault(new, len(self.gone) + old)

    def _prehistory(self, entries: Sequence[Entry], pairs: dict[int, int]) -> int:
        """How many older posts came into view, after deletions or on a further page."""
        if not (first := min(pairs, default=0)):
            return 0
        before, after = entries[first - 1].date, entries[first].date
        older = before is not None and after is not None and before < after
        kept = sorted(old for old in pairs.values() if old >= len(self.gone))
        deleted_between = any(b - a > 1 for a, b in pairwise(kept))
        return first if older or deleted_between else 0


def _new_id(given: str | None, digests: EntryDigests, before: list[KnownEntry]) -> str:
    if given and all(given != each.post_id for each in before):
        return given
    return digest(f"{[each.post_id for each in before[-2:]]} {digests.text}")
