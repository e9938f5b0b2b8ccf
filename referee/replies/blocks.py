"""The parts of a reply, before any markup: so each sentence is written once for each language."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from referee.game import Board
from referee.posts import Body, Markup
from referee.reading.content import PostContent, Row, TypedBoard
from referee.reading.quotes.phrases import phrases_of

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_ITEM = re.compile(r"^[ \t]*- ", re.MULTILINE)
_SPACES = re.compile(r"[ \t\n]+")


class Piece(NamedTuple):
    text: str
    style: str | None = None
    """`step`, `changed`, `marked`, `deadly` or `ruler`."""


class Anchor(NamedTuple):
    label: str
    url: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    """Plain text, but for `**bold**`."""


@dataclass(frozen=True)
class Items:
    texts: tuple[str, ...]


@dataclass(frozen=True)
class Figure:
    kind: str
    """`board`, `repair` or `sketch`."""
    pieces: tuple[Piece, ...]
    board: Board | None = None
    """What it shows, if players can copy it."""


@dataclass(frozen=True)
class Buttons:
    caption: str
    anchors: tuple[Anchor, ...]


Block = Paragraph | Items | Figure | Buttons | Anchor


def prose(wording: str) -> Iterator[Block]:
    """A blank line ends a paragraph, `- ` begins a list item, and other line breaks are spaces."""
    for part in _BLANK_LINE.split(wording):
        lead, *items = map(unwrapped, _ITEM.split(part))
        if lead:
            yield Paragraph(lead)
        if items:
            yield Items(tuple(items))


def unwrapped(wording: str) -> str:
    return _SPACES.sub(" ", wording).strip()


class Passage(dict[Markup, str]):
    """What the referee says about one post, in each markup. A reply holds one or several."""

    def __init__(self, texts: Mapping[Markup, str], blocks: Sequence[Block] = ()) -> None:
        super().__init__(texts)
        self.blocks = blocks


class Bodies(tuple[Body, ...]):
    """A whole reply, in each markup."""

    blocks: Sequence[Block]

    def __new__(cls, bodies: Iterable[Body], blocks: Sequence[Block]) -> Self:
        self = super().__new__(cls, bodies)
        self.blocks = blocks
        return self

    @cached_property
    def content(self) -> PostContent:
        """The boards and phrases that the reader would find in it."""
        layouts = (each.board for each in self.blocks if isinstance(each, Figure) and each.board)
        return PostContent(
            boards=tuple(TypedBoard(tuple(map(Row, layout.rows))) for layout in layouts),
            phrases=phrases_of(line for block in self.blocks for line in _lines(block)),
        )


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(text) | Buttons(text) | Anchor(text):
            yield text
        case Items(texts):
            yield from texts
