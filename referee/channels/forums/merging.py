"""Taking apart the posts that a forum has merged.

MyBB appends a second post in a row to the first, after a rule. A player may draw a rule too, so a
post is cut only where it is known to have ended: `7` keeps its id, and what came later is `7.2`.
The referee's own posts are cut at their markers.
"""

import re
from itertools import pairwise

from referee.channels.forums.entry import Entry
from referee.channels.forums.markers import cut_between_replies

Ends = dict[int, list[int]]
"""For each post with a rule in it: after how many parts each of its pieces ended."""

_REMEMBERED = 100
_LINK_IN_QUOTE = re.compile(r' (?:href|cite)="[^"#]*#(?:pid|post-?)(\d+)"')


def separate(
    entries: list[Entry], ends: Ends, newest: int, user: str | None
) -> tuple[list[Entry], Ends]:
    """Cuts merged posts apart. Only `newest`, the last poll's last post, can have grown."""
    ends = dict(ends)
    pieces: list[Entry] = []
    for entry in entries:
        number = int(entry.id)
        if entry.is_ours(user):
            entry = entry.but(parts=cut_between_replies(entry.content))
            own = list(range(1, len(entry.parts) + 1))
        else:
            own = _ends(entry, ends.get(number, [1]), newest)
        if own != [1]:
            ends[number] = own
        for index, (start, end) in enumerate(pairwise([0, *own[:-1], None]), 1):
            if parts := entry.parts[start:end]:
                piece_id = entry.id if index == 1 else f"{entry.id}.{index}"
                pieces.append(entry.but(id=piece_id, parts=_unnamed_quotes(parts, ends)))
    return pieces, dict(sorted(ends.items())[-_REMEMBERED:])


def _ends(entry: Entry, before: list[int], newest: int) -> list[int]:
    count = len(entry.parts)
    if int(entry.id) > newest:
        return [count]
    return [*before, count] if int(entry.id) == newest and count > before[-1] else before


def _unnamed_quotes(parts: tuple[str, ...], ends: Ends) -> tuple[str, ...]:
    """A quote of a post that was cut names its first piece, and may repeat any of them."""

    def unless_cut(link: re.Match[str]) -> str:
        return "" if len(ends.get(int(link[1]), ())) > 1 else link[0]

    return tuple(_LINK_IN_QUOTE.sub(unless_cut, part) for part in parts)
