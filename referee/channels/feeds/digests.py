"""What a feed's entry can be recognised by, and ways of matching two lists of entries."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from hashlib import sha256
from typing import NamedTuple

from referee.channels.forums.entry import Entry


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
    """Without tags, whose attributes may change on every request."""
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
