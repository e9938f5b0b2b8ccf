"""What the picture of a board shows, and the code that stands for it in the outbox and in links."""

import base64
import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from referee.game import Board, Cell, Position
from referee.game.board import CAT, FREE, GOAL, MAX_COLUMNS, MAX_ROWS, STOPS, WAYPOINTS
from referee.solving.results import Change

CONTENT_ID_DOMAIN = "@referee.invalid"

SAFE, DEADLY, UNKNOWN = ".~?"
MOUSE, WAITING_MOUSE, WINNING_MOUSE = "mnw"
MARKED, SUGGESTED, CROSSED_OUT = "!+-"
_DONE = dict(zip(WAYPOINTS, "abcde", strict=True))
_TRAIL = {(-1, 0): "u", (1, 0): "v", (0, -1): "l", (0, 1): "r"}
"""Half a step, from the middle of a cell to its edge. The newest step's is in upper case."""

SPRITES = ".~SZx12345abcde?mnwuvlrUVLR!+-"
"""In the order of `templates/sprites.png`. Forums keep codes for ever, so only add to them."""

_CELL = re.compile(
    r"""
    [.~]                  # the ground
    [uvlrUVLR]{0,2}       # the trail, in and out
    [SZx1-5a-e?]?         # the mark
    [mnw]?                # the mouse, in the earliest codes
    -? (\+[SZx1-5])?      # a repair: a mark goes, a mark comes
    !?                    # a reason
    [mnw]?                # the mouse
    """,
    re.VERBOSE,
)
_MOST_KINDS_OF_CELL = 200
"""Drawing takes time for each kind. No board has more than 185.

Ground, cat, trail and `!` combine in 102 ways. Seven stops, the newest step's two cells, and the
two cells of each of a repair's 37 changes can add one each.
"""
_LONGEST = MAX_ROWS * MAX_COLUMNS * 13


@dataclass(frozen=True)
class Picture:
    """A line for each row, a word for each cell, and a character for each of its sprites.

    The start, one step to the right and a cat are `.RS .Lm ~ ~x`.
    """

    sprites: str

    @classmethod
    def of(
        cls,
        position: Position,
        marked: Collection[Cell] = (),
        changes: Iterable[Change] = (),
        *,
        with_mouse: bool = True,
    ) -> Self:
        board = position.board
        layers = defaultdict(str, _trail(position))
        for cell, mark in board.marks.items():
            done = position.trail and cell in position.visited
            layers[cell] += _DONE[mark] if done and mark in _DONE else _sprite(mark)
        for change in changes:
            if change.source and SUGGESTED not in layers[change.source]:
                layers[change.source] += CROSSED_OUT
            if change.target:
                layers[change.target] += SUGGESTED + _sprite(change.mark)
        for cell in set(marked):
            layers[cell] += MARKED
        if with_mouse:
            layers[position.mouse] += _mouse(position)
        rows = [[SAFE] * len(row) for row in board.rows]
        for row, column in position.deadly:
            rows[row - 1][column - 1] = DEADLY
        for cell, sprites in layers.items():
            if cell in board:
                rows[cell.row - 1][cell.column - 1] += sprites
        return cls("\n".join(map(" ".join, rows)))

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Raises `ValueError` for anything but a picture's code."""
        try:
            packed = base64.urlsafe_b64decode(code + "==")
            sprites = zlib.decompressobj().decompress(packed, _LONGEST).decode()
        except zlib.error as error:
            raise ValueError("not a picture's code") from error
        if not _can_be_a_board(sprites):
            raise ValueError("not a picture's code")
        return cls(sprites)

    @property
    def code(self) -> str:
        return base64.urlsafe_b64encode(zlib.compress(self.sprites.encode())).decode().rstrip("=")

    @property
    def content_id(self) -> str:
        """Its name inside a mail."""
        return f"{hashlib.sha256(self.sprites.encode()).hexdigest()[:16]}{CONTENT_ID_DOMAIN}"

    @property
    def rows(self) -> list[list[str]]:
        return [row.split() for row in self.sprites.split("\n")]


def can_be_drawn(layout: Board) -> bool:
    return 0 < layout.height <= MAX_ROWS and 0 < layout.width <= MAX_COLUMNS


def _can_be_a_board(sprites: str) -> bool:
    rows = [row.split(" ") if row else [] for row in sprites.split("\n")]
    kinds = {cell for row in rows for cell in row}
    return (
        len(rows) <= MAX_ROWS
        and max(map(len, rows)) <= MAX_COLUMNS
        and 0 < len(kinds) <= _MOST_KINDS_OF_CELL
        and all(map(_CELL.fullmatch, kinds))
    )


def _sprite(mark: str) -> str:
    return "" if mark == FREE else mark if mark in STOPS + CAT else UNKNOWN


def _mouse(position: Position) -> str:
    if not position.trail:
        return WAITING_MOUSE
    return WINNING_MOUSE if position.board[position.mouse] == GOAL else MOUSE


def _trail(position: Position) -> dict[Cell, str]:
    halves: dict[Cell, str] = defaultdict(str)
    for source, target in pairwise(position.walk if position.trail else ()):
        for cell, other in (source, target), (target, source):
            half = _TRAIL.get((other.row - cell.row, other.column - cell.column), "")
            halves[cell] += half.upper() if target == position.mouse else half
    return halves
