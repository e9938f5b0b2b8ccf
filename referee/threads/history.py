"""What is kept of every post, the referee's too, after its text has expired."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

from referee.game import Cell, Moment


@dataclass(frozen=True)
class PostFingerprint:
    """What a post showed, as checksums. It is stored as JSON, so new fields need defaults."""

    moment: Moment | None = None
    """The position after the post."""
    boards: tuple[int, ...] = ()
    """A checksum of each board in the post, quoted ones too."""
    rows: tuple[int, ...] = ()
    """A checksum of each row of those boards, by which a trimmed quote is known."""
    red: tuple[Cell, ...] = ()
    """The red cells of the game, where they could be taken for a step."""
    phrases: tuple[int, ...] = ()
    """Checksums of the post's own lines of text, by which a quote that names nobody is known."""
    quoted: tuple[int, ...] | None = None
    """Checksums of some lines that the post quoted. None for a post that release 1.0 stored."""
    bold: tuple[Cell, ...] = ()
    """The waypoints ahead that the post showed in bold, or in another colour than red."""
    edited: tuple[Cell, ...] = ()
    """The steps that an edit put into the post after its ruling."""
    edit_was_told: bool = False
    """The referee has said that the edit does not count. It says so once for a post."""

    def merged_with(self, earlier: Self) -> Self:
        """Adds what an earlier version of the post showed, since a quote may be of either."""
        return replace(
            self,
            boards=tuple(dict.fromkeys(self.boards + earlier.boards)),
            rows=tuple(dict.fromkeys(self.rows + earlier.rows)),
            red=tuple(dict.fromkeys(self.red + earlier.red)),
            phrases=tuple(dict.fromkeys(self.phrases + earlier.phrases)),
            edit_was_told=self.edit_was_told or earlier.edit_was_told,
        )


class EarlierPost(NamedTuple):
    id: str
    author_name: str | None
    """None for the referee."""
    fingerprint: PostFingerprint


class History(Protocol):
    """The earlier posts of one thread."""

    def post(self, post_id: str) -> PostFingerprint | None: ...

    def of_game(self, number: int) -> Iterable[EarlierPost]:
        """The posts whose position lies in this game (0: before any), newest first."""
