"""Finding the posts that turn up late: approved, or merged in."""

from collections.abc import Collection, Sequence

LatePosts = dict[str, str]
"""For each late post, the nearest post below it that came in time."""


def with_late_posts(known: LatePosts, ids: Sequence[str], read: Collection[str]) -> LatePosts:
    """Adds the posts that first appear above one that an earlier poll has `read`.

    `ids` are in the thread's order. A post keeps its entry, and so its raw bytes at each poll.
    """
    late, below = dict(known), None
    for post in reversed(ids):
        if post in read:
            below = late.get(post, post)
        elif below:
            late[post] = below
    return late
