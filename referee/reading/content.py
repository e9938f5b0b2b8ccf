"""What a post holds, before anything is compared with the record."""

from dataclasses import dataclass, replace

from referee.commands import Command
from referee.game import Board, Cell, Direction
from referee.game.board import FREE, WALKED
from referee.reading.codes import Code
from referee.reading.doubts import Certainty, Doubt, certainty

MAX_CHAT = 2_000


@dataclass(frozen=True)
class Row:
    marks: str
    """One character a cell: `S Z 1-5 x o _`, or `?` for anything else."""
    number: int | None = None
    red: frozenset[int] = frozenset()
    """The columns whose marks are red."""
    bold: frozenset[int] = frozenset()
    """The columns whose marks are bold, or in another colour."""
    unknown: frozenset[tuple[int, str]] = frozenset()
    """The column and the text of each `?`."""


@dataclass(frozen=True)
class Quote:
    """Where a quoted board stands, and what its innermost quote says about its source."""

    depth: int = 1
    post: str | None = None
    author: str | None = None
    phrases: frozenset[int] = frozenset()
    """The phrases of the quoted post: see `PostContent.phrases`."""


@dataclass(frozen=True)
class TypedBoard:
    """A board as somebody typed it: rows may be missing, short or long."""

    rows: tuple[Row, ...]
    quote: Quote | None = None

    @property
    def board(self) -> Board:
        """The layout, with every `o` taken as free."""
        return Board(tuple(row.marks.replace(WALKED, FREE) for row in self.rows))

    @property
    def unknown(self) -> dict[Cell, str]:
        """What was typed where the board has a `?`."""
        rows = enumerate(self.rows, 1)
        return {Cell(number, column): text for number, row in rows for column, text in row.unknown}


@dataclass(frozen=True)
class Word:
    direction: Direction
    doubt: Doubt | None = None

    @property
    def certainty(self) -> Certainty:
        return certainty(self.doubt)


@dataclass(frozen=True)
class QuotedWord:
    """A word on a line of its own in a quote. The player may have typed it there."""

    direction: Direction
    phrase: int
    quote: Quote


@dataclass(frozen=True)
class PostContent:
    boards: tuple[TypedBoard, ...] = ()
    """In the order in which they stand, quoted ones too."""
    words: tuple[Word, ...] = ()
    """The words that are certain or likely, else one that is possible."""
    named_cell: Cell | None = None
    """The post says no more than this cell."""
    named_stop: str = ""
    """Or no more than this waypoint, or `Z`."""
    subject_word: Word | None = None
    """The word that ends the subject of a mail that has no text."""
    quoted_words: tuple[QuotedWord, ...] = ()
    doubts_step: bool = False
    """The text denies a step, or holds a question."""
    commands: tuple[Command, ...] = ()
    difficulty: str | None = None
    """`easy`, `normal` or `hard`, where one follows `!neu`."""
    size: str | None = None
    """`small` or `large`, where one follows `!neu`."""
    steps: int | None = None
    """The number after `!undo`."""
    did_you_mean: str | None = None
    """For a command that is unknown or may not be meant: the word to suggest, or else empty."""
    suggested: Direction | Command | None = None
    """What that word means."""
    has_marked_word: bool = False
    """A line begins with `!` and a letter."""
    agrees: bool = False
    """The text is a plain yes."""
    addresses_referee: bool = False
    asks_how: bool = False
    """The text asks how something works, which in a game's thread is the game."""
    asks: bool = False
    """The text holds any question."""
    wants_no_mail: bool = False
    """The text may ask for no more mail."""
    names_game: bool = False
    """The text or subject shows that the post is about this game."""
    presents_board: bool = False
    """The text calls something the player's board or move."""
    tap: Code | None = None
    """The code of the button that wrote the mail."""
    codes: tuple[Code, ...] = ()
    """The other codes in the text, quoted ones too, from the top."""
    said: str = ""
    """What follows `!say`."""
    name: str = ""
    """What follows `!name`."""
    phrases: frozenset[int] = frozenset()
    """A checksum of each line that the player wrote besides boards."""
    quoted_phrases: tuple[int, ...] = ()
    """Checksums of some lines in its quotes and signature."""
    chat: str = ""
    """The player's lines besides boards, words and commands, cut to `MAX_CHAT` characters."""
    has_chat: bool = False
    """The player wrote something besides boards, words, commands, greetings and smileys."""
    has_picture: bool = False
    """The player's own part holds a picture: not a smiley, nor a signature's logo."""
    has_garbled_board: bool = False
    """The player's own part holds what is plainly meant as a board, but yields no copy."""
    has_unread_content: bool = False
    """The mail has no text, but content in a form that is not read."""
    too_large: bool = False

    def without_talk(self) -> "PostContent":
        """Only its boards, and what begins with a `!`."""
        if not self.has_marked_word:
            return PostContent(self.boards, tap=self.tap, codes=self.codes, has_chat=self.has_chat)
        return replace(self, addresses_referee=False, asks_how=False, names_game=False)
