"""Lasting ids for the posts of a forum that merges or renumbers them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise

from referee.channels.forums.entry import Entry, cut_between_replies
from referee.commands import Command
from referee.languages import DEFAULT_LANGUAGE
from referee.reading import read

Ends = dict[int, list[int]]
"""For each post with a rule in it: after how many parts each of its pieces ended."""

_REMEMBERED_ENDS, _MOST_PARTS = 100, 20
_BACK = {Command.BACK, Command.UNDO}
_LINK_IN_QUOTE = re.compile(r' (?:href|cite)="[^"#]*#(?:pid|post-?)(\d+)"')


def separate_merged(
    entries: list[Entry], ends: Ends, newest: int, user: str | None
) -> tuple[list[Entry], Ends]:
    """Cuts merged posts apart. Only `newest`, the last poll's last post, can have grown.

    MyBB appends a second post in a row to the first, after a rule. A player may draw a rule too, so
    a post is cut only where it is known to have ended: `7` keeps its id, and what came later is
    `7.2`. It is also cut before each take-back, which the judge would otherwise carry out before
    the step above it. The referee's own posts are cut at their markers.
    """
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
    return pieces, dict(sorted(ends.items())[-_REMEMBERED_ENDS:])


def _ends(entry: Entry, before: list[int], newest: int) -> list[int]:
    count = len(entry.parts)
    if int(entry.id) > newest:
        return [*_take_backs(entry, 1), count]
    if int(entry.id) == newest and count > before[-1]:
        return [*before, *_take_backs(entry, before[-1] + 1), count]
    return before


def _take_backs(entry: Entry, start: int) -> list[int]:
    """The places of the parts, from `start` on, that take a step back."""
    now, places = datetime.now(UTC), range(start, min(len(entry.parts), _MOST_PARTS))
    parts = ((place, entry.but(parts=(entry.parts[place],)).post(now)) for place in places)
    return [n for n, part in parts if _BACK.intersection(read(part, DEFAULT_LANGUAGE).commands)]


def _unnamed_quotes(parts: tuple[str, ...], ends: Ends) -> tuple[str, ...]:
    """Unlinks quotes of a post that was cut: they name its first piece, but may repeat any."""

    def unless_cut(link: re.Match[str]) -> str:
        return "" if len(ends.get(int(link[1]), ())) > 1 else link[0]

    return tuple(_LINK_IN_QUOTE.sub(unless_cut, part) for part in parts)


FirstIds = dict[str, str]
"""By a post's `site_id`, the id that it was first read under."""


def under_first_ids(entries: Sequence[Entry], known: FirstIds) -> tuple[list[Entry], FirstIds]:
    """Returns the entries under their lasting ids, and the known ids with the new ones added.

    Discourse renumbers all posts below one that it merges in by date. They keep the ids that they
    were first read under. The merged one, whose number `7` was another post's, becomes `7.9012`.
    """
    # Only by posts that are there: a topic that is imported elsewhere gets all new `site_id`s.
    taken = {known[each.site_id] for each in entries if each.site_id in known}
    first_ids, lasting = dict(known), {}
    for entry in entries:
        if entry.site_id and entry.id.isdecimal():  # A piece of a post is not renumbered.
            free_id = f"{entry.id}.{entry.site_id}" if entry.id in taken else entry.id
            lasting[entry.id] = first_ids.setdefault(entry.site_id, free_id)
    return [
        each.but(
            id=lasting.get(each.id, each.id),
            reply_to=each.reply_to and lasting.get(each.reply_to, each.reply_to),
        )
        for each in entries
    ], first_ids
