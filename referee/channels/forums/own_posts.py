"""Telling the referee's own posts from the players', whatever its account is called now."""

from collections.abc import Iterable, Iterator

from referee.channels.forums.cursor import Cursor, newest_items
from referee.channels.forums.entry import Entry
from referee.channels.forums.markers import markers_in, unquoted_marker
from referee.errors import Finding


def recognise_own(
    entries: Iterable[Entry], user: str | None, known: Cursor | None = None
) -> tuple[list[Entry], Cursor]:
    """Marks the referee's posts among the entries, oldest first. Also returns what to remember.

    A reply under the name `user` tells the account's number, which then decides. Without a number,
    a post is the referee's if it has that name, or is the first to show its unquoted marker.
    """
    known = known or Cursor()
    if not user:
        return list(entries), known
    replies, number, marked = dict(known.replies), known.own_number.get(user), []
    for entry in entries:
        for marker in markers_in(entry.content):
            replies.setdefault(marker, entry.id)
        is_reply = replies.get(unquoted_marker(entry.content) or "") == entry.id
        is_named = entry.is_named(user)
        if is_reply and is_named:
            number = entry.author_number or number
        has_numbers = number and entry.author_number
        ours = entry.author_number == number if has_numbers else is_named or is_reply
        marked.append(entry if ours == is_named else entry.but(ours=ours))
    own_number = {user: number} if number else {}
    return marked, Cursor(replies=newest_items(replies), own_number=own_number)


def check_user(entries: Iterable[Entry], user: str | None) -> Iterator[Finding]:
    """Reports it if the newest reply among the marked entries stands under another name."""
    replies = [each for each in entries if each.is_ours(user) and markers_in(each.content)]
    if replies and not (newest := replies[-1]).is_named(user):
        problem = f"The newest reply, post {newest.id}, is by {newest.author!r} and not {user!r}."
        remedy = f"If that is the referee's account, set `user` to {newest.author!r}."
        yield Finding("The name in `user`", problem, remedy)
