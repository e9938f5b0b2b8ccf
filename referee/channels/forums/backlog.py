"""Reading a thread backwards, as far as it takes."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime

from referee.channels.forums.entry import Entry
from referee.channels.forums.forum import Forum, Page
from referee.game.board import WALKED
from referee.reading import read

MOST_POSTS = 5000
_PROOF = 3
"""So many posts of a game on another board: a single one may be a mangled copy."""

_Dangers = frozenset[tuple[int, int]]


class Backlog:
    """Keeps its pages when the forum fails halfway, so that a rate limit cannot defeat it."""

    def __init__(self, forum: Forum, far_enough: Callable[[Page], bool]) -> None:
        """`far_enough` is shown each page once, from the last to the first."""
        self._forum = forum
        self._far_enough = far_enough
        self.pages: list[Page] = []
        self.cut_short = False
        """It ended at the limit, neither far enough nor at the thread's start."""

    def read(self) -> list[Entry]:
        """The posts that players can see, oldest first."""
        for page in self._forum.pages_backwards(self.pages[-1].previous if self.pages else None):
            self.pages.append(page)
            if self._far_enough(page) or page.previous is None:
                break
            if sum(len(each.entries) for each in self.pages) >= MOST_POSTS:
                self.cut_short = True
                break
        entries = {entry.id: entry for page in reversed(self.pages) for entry in page.entries}
        return [entry for entry in entries.values() if not entry.held]


class LatestGame:
    """Is shown a thread's pages from the last to the first."""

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
    """Of each post, the last board that has a trail. One without may be a mere proposal."""
    for entry in entries:
        for typed in read(entry.post(datetime.now(UTC)), "en").boards[-1:]:
            rows = [row.marks for row in typed.rows]
            if "".join(rows).count(WALKED) > 1:
                yield frozenset((number, row.find("x")) for number, row in enumerate(rows))
