"""Fetching the new posts of a thread that comes in pages."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from pydantic import Field

from referee.channels.base import ChannelError, Checkpoint, Finding, Gap, RawPost
from referee.channels.forums import entry, merging
from referee.channels.forums.backlog import Backlog, LatestGame
from referee.channels.forums.cursor import Cursor
from referee.channels.forums.forum import Forum, Page
from referee.posts import Post

RECENT = 10
"""So many known posts are read again, for their edits."""
APPROVED_LATE = 100
"""And so many when the last known post has moved, as it does when an earlier one appears."""
_SHORT_POLLS = 4
"""Polls in a row that may end at an unchanged last page."""


class ThreadCursor(Cursor):
    oldest: int = 0
    """Earlier posts are history that was never read."""
    newest: int = 0
    place: tuple[int, int] | None = None
    """The page of the newest post, and its place on that page."""
    ends: merging.Ends = Field(default_factory=dict)


class ThreadSource:
    def __init__(self, forum: Forum, *, adopt: bool) -> None:
        self._forum = forum
        self._adopt = adopt
        self._unfinished: tuple[ThreadCursor, Backlog] | None = None
        self._last: tuple[ThreadCursor, Page] | None = None
        self._short_polls = 0

    def fetch(self, cursor: str | None) -> Iterator[RawPost | Checkpoint | Gap]:
        known = ThreadCursor.read(cursor)
        if not self._unfinished or self._unfinished[0] != known:
            self._unfinished = known, Backlog(self._forum, self._far_enough(known))
        backlog = self._unfinished[1]
        entries = [each for each in backlog.read() if int(each.id) >= known.oldest]
        self._unfinished = None
        if not entries or self._is_short_poll(known, backlog.pages[0]):
            self._short_polls += 1
            return
        history_left_out = not known.newest and backlog.pages[-1].previous is not None
        if backlog.cut_short or history_left_out:
            yield Gap()
        user, now = self._forum.account.user, datetime.now(UTC)
        pieces, ends = merging.separate(entries, known.ends, known.newest, user)
        yield from (piece.raw_post(now) for piece in pieces)
        newest = max(known.newest, *(int(each.id) for each in entries))
        reached = ThreadCursor(
            oldest=int(entries[0].id) if backlog.cut_short or history_left_out else known.oldest,
            newest=newest,
            place=next(filter(None, (_place(page, newest) for page in backlog.pages)), None),
            ends=ends,
        )
        yield reached.checkpoint()
        self._last, self._short_polls = (reached, backlog.pages[0]), 0

    def parse(self, raw_post: RawPost) -> Post:
        return entry.parse(raw_post, self._forum.account.user)

    def diagnose(self) -> Iterator[Finding]:
        subject = f"Reading the {self._forum.name} thread"
        try:
            self._forum.page(None)
        except ChannelError as error:
            yield Finding(subject, str(error), "Open `url` in a browser, as the referee's account.")
        else:
            yield Finding(subject)

    def close(self) -> None:
        self._forum.http.close()

    def _is_short_poll(self, known: ThreadCursor, page: Page) -> bool:
        return self._last == (known, page) and self._short_polls < _SHORT_POLLS

    def _far_enough(self, known: ThreadCursor) -> Callable[[Page], bool]:
        if not known.newest:
            game = LatestGame()
            return lambda page: self._adopt and game.lies_after(page.entries)
        old: list[int] = []
        in_place = False

        def far_enough(page: Page) -> bool:
            nonlocal in_place
            old.extend(int(each.id) for each in page.entries if int(each.id) <= known.newest)
            in_place = in_place or _place(page, known.newest) == known.place
            enough = len(old) >= (RECENT if in_place else APPROVED_LATE)
            return enough or any(n <= known.oldest for n in old) or self._is_short_poll(known, page)

        return far_enough


def _place(page: Page, post: int) -> tuple[int, int] | None:
    ids = [int(each.id) for each in page.entries if not each.held]
    return (page.number, ids.index(post)) if post in ids else None
