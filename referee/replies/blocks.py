"""The parts of a reply, before any markup: so each sentence is written once for each language."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from referee.game import Board, Cell, Position
from referee.game.board import WALKED

if TYPE_CHECKING:  # The store imports this module for `macro_name`, and needs no solver.
    from referee.replies.pictures import Picture
    from referee.solving.results import Repair

CHAT_SIGN = "\N{SPEECH BALLOON}"
"""Begins a line of chat in every markup, so that it can be found and erased."""

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_ITEM = re.compile(r"^[ \t]*- ", re.MULTILINE)
_SPACES = re.compile(r"[ \t\n]+")

MOUSE = "O"
_ROW_START = re.compile(r"\d+\. \|")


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


def board_figure(position: Position, marked: Collection[Cell] = ()) -> Figure:
    walked = position.board.with_marks(dict.fromkeys(position.trail, WALKED))
    styles = {cell: "marked" for cell in marked if cell in walked}
    if not position.trail:
        return Figure("board", _pieces(walked, styles), walked)
    shown = walked.with_marks({position.mouse: MOUSE})
    return Figure("board", _pieces(shown, styles | {position.mouse: "step"}), walked)


def typed_figure(layout: Board) -> Figure:
    """The figure of a board that is not the record's yet."""
    return Figure("board", _pieces(layout, {}), layout)


def repair_figure(repair: "Repair") -> Figure:
    cells = (cell for change in repair.changes for cell in (change.source, change.target))
    styles = {cell: "changed" for cell in cells if cell and cell in repair.board}
    return Figure("repair", _pieces(repair.board, styles), repair.board)


def _pieces(layout: Board, styles: Mapping[Cell, str]) -> tuple[Piece, ...]:
    text = str(layout)
    first_cells = [row.end() for row in _ROW_START.finditer(text)]
    by_offset: dict[int, str] = {}
    for (row, column), style in styles.items():
        offset = first_cells[row - 1] + 2 * (column - 1)
        reach = style == "marked"  # With its bars: a coloured underscore is too easy to miss.
        by_offset |= dict.fromkeys(range(offset - reach, offset + reach + 1), style)
    pieces, done = [], 0
    runs = groupby(enumerate(sorted(by_offset)), lambda at: (at[1] - at[0], by_offset[at[1]]))
    for (_, style), run in runs:
        offsets = [offset for _, offset in run]
        start, end = offsets[0], offsets[-1] + 1
        pieces += [Piece(text[done:start]), Piece(text[start:end], style)]
        done = end
    return (*pieces, Piece(text[done:]))
