"""Keeping the ids of posts that a forum has renumbered.

Discourse does that to all posts below one that it merges in by date. Such a post keeps the id that
it was first read under. The merged one, whose number `7` was another post's, becomes `7.9012`.
"""

from collections.abc import Sequence

from referee.channels.forums.entry import Entry

FirstIds = dict[str, str]
"""By a post's `site_id`, the id that it was first read under."""


def under_first_ids(entries: Sequence[Entry], known: FirstIds) -> tuple[list[Entry], FirstIds]:
    """Returns the entries under their lasting ids, and the known ids with the new ones added."""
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
