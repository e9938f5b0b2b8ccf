"""Fetching the new posts of a thread that comes in pages, backwards as far as it takes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from textwrap import shorten

from pydantic import Field
from selectolax.lexbor import LexborHTMLParser

from referee.channels.base import ChannelError, Checkpoint, Deleted, Gap
from referee.channels.forums import entry
from referee.channels.forums.cursor import (
    REMEMBERED,
    Cursor,
    ModeratorNumbers,
    check_user,
    doubt_namesakes,
    newest_items,
    recognise_own,
    with_late_posts,
)
from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forum import ForumClient, ThreadPage
from referee.channels.forums.post_ids import Ends, FirstIds, separate_merged, under_first_ids
from referee.errors import Finding
from referee.game.board import WALKED
from referee.languages import DEFAULT_LANGUAGE
from referee.posts import Markup, Post, RawPost
from referee.printable import minute
from referee.reading import read

RECENT = 10
"""How many known posts a poll reads again, for their edits."""
APPROVED_LATE = 100
"""How many are read again if the last known post has moved, as when an earlier one appears."""
_SHORT_POLLS = 4
"""Polls in a row that may end at an unchanged last page."""
MOST_POSTS = 5000
_PROOF = 3
"""How many posts on another board prove an earlier game. A single one may be a mangled copy."""
_MEND_PROFILE = "If the theme is unusual, mend the selectors: see docs/profiles.md."

_Dangers = frozenset[tuple[int, int]]


class ThreadCursor(Cursor):
    oldest: int = 0
    """Earlier posts are history that was never read."""
    newest: int = 0
    place: tuple[int, int] | None = None
    """The page of the newest post, and its place on that page."""
    ends: Ends = Field(default_factory=dict)
    handed_over: tuple[str, ...] = ()
    """The ids of the latest posts, in the thread's order. An earlier release's cursor has none."""
    first_ids: FirstIds = Field(default_factory=dict)
    moderators: ModeratorNumbers = Field(default_factory=dict)


class ThreadSource:
    def __init__(self, forum: ForumClient, *, adopt: bool, moderators: Sequence[str]) -> None:
        self._forum = forum
        self._adopt = adopt
        self._moderators = moderators
        self._unfinished: tuple[ThreadCursor, Backlog] | None = None
        self._last: tuple[ThreadCursor, ThreadPage] | None = None
        self._short_polls = 0

    def fetch(self, cursor: str | None) -> Iterator[RawPost | Checkpoint | Deleted | Gap]:
        known = ThreadCursor.read(cursor)
        if not self._unfinished or self._unfinished[0] != known:
            self._unfinished = known, Backlog(self._forum, self._far_enough(known))
        backlog = self._unfinished[1]
        entries = [each for each in backlog.read() if int(each.id) >= known.oldest]
        self._unfinished = None
        if len(entries) == 1 and 0 < known.newest < int(entries[0].id):
            self._forum.check_for_stub(entries[0])
        if not entries or self._is_short_poll(known, backlog.pages[0]):
            self._short_polls += 1
            return
        history_left_out = not known.newest and backlog.pages[-1].previous is not None
        if backlog.cut_short or history_left_out:
            yield Gap()
        user, now = self._forum.user, datetime.now(UTC)
        entries, own = recognise_own(entries, user, known)
        host = self._forum.http.home.host
        entries, numbers = doubt_namesakes(entries, self._moderators, host, known.moderators)
        pieces, ends = separate_merged(entries, known.ends, known.newest, user)
        pieces, first_ids = under_first_ids(pieces, known.first_ids)
        ids = [piece.id for piece in pieces]
        above, deleted = _above_and_deleted(known.handed_over, ids)
        yield from deleted
        late = with_late_posts(known.late, ids, known.handed_over)
        yield from (piece.but(below=late.get(piece.id)).raw_post(now) for piece in pieces)
        newest = max(int(each.id) for each in entries)
        newest = newest if deleted else max(known.newest, newest)
        reached = ThreadCursor(
            oldest=int(entries[0].id) if backlog.cut_short or history_left_out else known.oldest,
            newest=newest,
            place=next(filter(None, (_place(page, newest) for page in backlog.pages)), None),
            ends=ends,
            handed_over=(*above, *ids)[-REMEMBERED:],
            first_ids=newest_items(first_ids),
            moderators=numbers,
            replies=own.replies,
            own_number=own.own_number,
            late=newest_items(late),
        )
        yield reached.checkpoint()
        self._last, self._short_polls = (reached, backlog.pages[0]), 0

    def parse(self, raw_post: RawPost) -> Post:
        return entry.parse(raw_post, self._forum.user)

    def diagnose(self) -> Iterator[Finding]:
        subject = f"Reading the {self._forum.profile.name} thread"
        try:  # Two pages, to try the link between them.
            pages = list(islice(self._forum.pages_backwards(), 2))
        except ChannelError as error:
            remedy = f"Open `url` in a browser, as the referee's account. {_MEND_PROFILE}"
            yield Finding(subject, str(error), remedy)
            return
        user = self._forum.user
        entries, _ = recognise_own((e for page in reversed(pages) for e in page.entries), user)
        subject += f", which ends on page {pages[0].number}"
        details = preview(entries, user)
        if all(each.author == NOBODY for each in entries):
            yield Finding(subject, "No post has an author.", _MEND_PROFILE, details=details)
        else:
            yield Finding(subject, details=details)
        yield from check_user(entries, user)

    def close(self) -> None:
        """Does nothing, since each request closes its own connection."""

    def _is_short_poll(self, known: ThreadCursor, page: ThreadPage) -> bool:
        return self._last == (known, page) and self._short_polls < _SHORT_POLLS

    def _far_enough(self, known: ThreadCursor) -> Callable[[ThreadPage], bool]:
        if not known.newest:
            game = LatestGame()
            return lambda page: self._adopt and game.lies_after(page.entries)
        old: list[int] = []
        in_place = False

        def far_enough(page: ThreadPage) -> bool:
            nonlocal in_place
            old.extend(int(each.id) for each in page.entries if int(each.id) <= known.newest)
            in_place = in_place or _place(page, known.newest) == known.place
            enough = len(old) >= (RECENT if in_place and known.handed_over else APPROVED_LATE)
            return enough or any(n <= known.oldest for n in old) or self._is_short_poll(known, page)

        return far_enough


def _above_and_deleted(known: Sequence[str], ids: Sequence[str]) -> tuple[list[str], list[Deleted]]:
    """Of the known posts, those above what was read again, and those that are missing from it."""
    shown = set(ids)
    places = [place for place, post in enumerate(known) if post in shown]
    if not places:
        return list(known), []
    return list(known[: places[0]]), [
        Deleted(post, above_stands=known[place - 1] in shown, was_at_the_end=place > places[-1])
        for place, post in enumerate(known)
        if place > places[0] and post not in shown
    ]


def _place(page: ThreadPage, post: int) -> tuple[int, int] | None:
    ids = [int(each.id) for each in page.entries if not each.held]
    return (page.number, ids.index(post)) if post in ids else None


class Backlog:
    """Reads a thread backwards. It keeps its pages when a rate limit stops it halfway."""

    def __init__(self, forum: ForumClient, far_enough: Callable[[ThreadPage], bool]) -> None:
        """`far_enough` is shown each page once, from the last to the first."""
        self._forum = forum
        self._far_enough = far_enough
        self.pages: list[ThreadPage] = []
        self.cut_short = False
        """Reading ended at the limit, neither far enough nor at the thread's start."""

    def read(self) -> list[Entry]:
        """Fetches the pages, and returns the posts that players can see, oldest first."""
        for page in self._forum.pages_backwards(self.pages[-1] if self.pages else None):
            self.pages.append(page)
            if self._far_enough(page) or page.previous is None:
                break
            if sum(len(each.entries) for each in self.pages) >= MOST_POSTS:
                self.cut_short = True
                break
        entries = {entry.id: entry for page in reversed(self.pages) for entry in page.entries}
        return [entry for entry in entries.values() if not entry.held]


class LatestGame:
    """Finds where a thread's latest game begins, given its pages from the last to the first."""

    def __init__(self) -> None:
        self._dangers: _Dangers | None = None
        self._others = 0

    def lies_after(self, entries: list[Entry]) -> bool:
        """Whether the pages so far reach into an earlier game, on another board."""
        for dangers in _boards_in_play(reversed(entries)):
            self._dangers = self._dangers or dangers
            same = 2 * len(dangers & self._dangers) > len(self._dangers)
            self._others = 0 if same else self._others + 1
            if self._others >= _PROOF:
                return True
        return False


def _boards_in_play(entries: Iterable[Entry]) -> Iterator[_Dangers]:
    """Yields the dangers of each post's last board, if a trail shows that it is being played."""
    for each in entries:
        for typed in read(each.post(datetime.now(UTC)), DEFAULT_LANGUAGE).boards[-1:]:
            rows = [row.marks for row in typed.rows]
            if "".join(rows).count(WALKED) > 1:
                yield frozenset((number, row.find("x")) for number, row in enumerate(rows))


# The preview in `doctor`: posts as the referee reads them, which shows a wrong profile at once.

SHOWN_POSTS = 3
_SHOWN_CHARACTERS = 90


def preview(entries: Sequence[Entry], user: str | None) -> tuple[str, ...]:
    """Two lines for each of the last posts."""
    shown = entries[-SHOWN_POSTS:]
    return tuple(line for entry in shown for line in (_heading(entry, user), f"  {_text(entry)}"))


def _heading(entry: Entry, user: str | None) -> str:
    content = read(entry.post(datetime.now(UTC)), DEFAULT_LANGUAGE)
    facts = [f"post {entry.id} by {entry.author}" + " (the referee)" * entry.is_ours(user)]
    facts += [minute(entry.date)] if entry.date else []
    facts += ["waits for approval"] * entry.held
    facts += [
        f"{'a quoted' if board.quote else 'a'} board of {len(board.rows)} rows"
        for board in content.boards[-3:]
    ]
    facts += [f"the word for {word.direction.name.lower()}" for word in content.words[:3]]
    return ", ".join(facts)


def _text(entry: Entry) -> str:
    is_html = entry.markup is Markup.HTML
    text = LexborHTMLParser(entry.content).text(separator=" ") if is_html else entry.content
    return (
        shorten(text[: 10 * _SHOWN_CHARACTERS], _SHOWN_CHARACTERS, placeholder=" …") or "(no text)"
    )
