"""The parts of a reply, before any markup: so each sentence is written once for each language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from referee.game import Board, Cell, Position

if TYPE_CHECKING:  # The store imports this module for `macro_name`, and needs no solver.
    from referee.replies.pictures import Picture

CHAT_SIGN = "\N{SPEECH BALLOON}"
"""Begins a line of chat in every markup, so that it can be found and erased."""

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_ITEM = re.compile(r"^[ \t]*- ", re.MULTILINE)
_SPACES = re.compile(r"[ \t\n]+")


class Piece(NamedTuple):
    text: str
    style: str | None = None
    """`step`, `changed` or `marked`."""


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
    """A board as text, to be copied."""

    kind: str
    """`board` or `repair`."""
    pieces: tuple[Piece, ...]
    board: Board


@dataclass(frozen=True)
class Image:
    picture: "Picture"
    url: str
    description: str
    link: str | None = None


@dataclass(frozen=True)
class Marking:
    """Cells that the sentences speak of. Where no picture shows them, the board to copy does."""

    position: Position
    cells: frozenset[Cell]


@dataclass(frozen=True)
class Chat:
    """What a player wrote to the others."""

    text: str


@dataclass(frozen=True)
class Footer:
    text: str


@dataclass(frozen=True)
class Buttons:
    caption: str
    anchors: tuple[Anchor, ...]


@dataclass(frozen=True)
class Alternatives:
    """Plain text has no pictures, colours or buttons, and says something else in their place."""

    rich: tuple["Block", ...]
    plain: tuple["Block", ...] = ()


Block = (
    Paragraph | Items | Figure | Image | Marking | Chat | Footer | Buttons | Anchor | Alternatives
)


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
