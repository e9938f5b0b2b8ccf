"""Telling which entries of a feed were there before, even if their ids change or are missing.

Each post keeps the id that it was first given. The cursor remembers how it looked last.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from pydantic import BaseModel

from referee.channels.feeds.digests import (
    EDITED,
    UNCHANGED,
    EntryDigests,
    digest,
    digests_of,
    ids_differ,
    overlap,
    pair_by,
)
from referee.channels.feeds.ordering import oldest_first
from referee.channels.forums.entry import Entry

_REMEMBERED = 100
"""Entries kept after they have left the feed: deletions may bring them back."""
_NO_COINCIDENCE = 3


class Known(NamedTuple):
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
    gone: list[Known] = []
    shown: list[Known] = []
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
        shown: list[Known] = []
        for index, (entry, digests) in enumerate(zip(entries, found, strict=True)):
            if index in pairs:
                shown.append(known[pairs[index]]._replace(digests=digests))
            else:
                given = entry.id if digests.id and steady is not False else None
                post_id = None if index < prehistory else _new_id(given, digests, [*known, *shown])
                shown.append(Known(digests, post_id, handed_over=False))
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

    def _reaches_back(self, shown: list[Known]) -> bool:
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
        """Players write "!rechts" again and again, so a text counts only in its place."""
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


def _new_id(given: str | None, digests: EntryDigests, before: list[Known]) -> str:
    if given and all(given != each.post_id for each in before):
        return given
    return digest(f"{[each.post_id for each in before[-2:]]} {digests.text}")
