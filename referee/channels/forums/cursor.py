"""What a channel remembers between polls, as JSON: late posts, its own, and who moderates."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from referee.channels.base import Checkpoint
from referee.channels.forums.entry import Entry, markers_in, unquoted_marker
from referee.errors import Finding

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


REMEMBERED = 300
"""How many posts a cursor keeps a fact about. A poll reads fewer known ones again."""


class Cursor(BaseModel):
    replies: dict[str, str] = Field(default_factory=dict)
    """For the latest markers, the post that first showed each: the reply itself, not a copy."""
    own_number: dict[str, str] = Field(default_factory=dict)
    """The number of the referee's account, by `user`: another `user` may be another account."""
    late: LatePosts = Field(default_factory=dict)

    @classmethod
    def read(cls, text: str | None) -> Self:
        try:
            return cls.model_validate_json(text or "{}", extra="forbid")
        except ValidationError:  # Another kind of feed had this name before.
            return cls()

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.model_dump_json())


def newest_items(facts: dict[str, str]) -> dict[str, str]:
    """Returns the items that were added last, as many as a cursor keeps."""
    return dict(list(facts.items())[-REMEMBERED:])


# Telling the referee's own posts from the players', whatever its account is called now.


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


# Keeping a moderator's rights from a member who takes the moderator's old name.

ModeratorNumbers = dict[str, str]
"""By host and listed name, the member who had the name when it was first seen in the thread."""


def doubt_namesakes(
    entries: Sequence[Entry], moderators: Iterable[str], host: str, known: ModeratorNumbers
) -> tuple[list[Entry], ModeratorNumbers]:
    """Unverifies the posts of another member under a moderator's name. Also returns what to keep.

    The host is part of each key, since a forum that has moved may have renumbered its members.
    """

    def key(name: str) -> str:
        return f"{host} {name.casefold()}"

    def is_namesake(entry: Entry) -> bool:
        return numbers.get(key(entry.author), entry.author_number) != entry.author_number

    seen = {key(each.author): each.author_number for each in entries if each.author_number} | known
    numbers = {name: seen[name] for name in map(key, moderators) if name in seen}
    return [each.but(verified=False) if is_namesake(each) else each for each in entries], numbers
