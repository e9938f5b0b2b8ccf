"""Printing boards, and what others wrote, so that it cannot steer the terminal."""

import json
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import pairwise
from typing import Any, TypeVar

from rich.console import Console
from rich.text import Text

from referee.game import Cell, Direction, Position
from referee.game.board import CAT, FREE, WALKED
from referee.printable import printable

_Item = TypeVar("_Item")

_INVISIBLE = re.compile("[\u200c\u2068\u2069]")  # Replies put these around names.
_ARROWS = {Direction.UP: "^", Direction.DOWN: "v", Direction.LEFT: "<", Direction.RIGHT: ">"}


def say(*parts: str | tuple[str, str]) -> None:
    """One line. A pair is a text and its style."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    line = Text.assemble(*((printable(text), style) for text, style in styled))
    Console(soft_wrap=True).print(line)


def quote(text: str) -> None:
    """Behind a bar, so that no line passes for the program's own."""
    for line in _INVISIBLE.sub("", text).strip("\r\n").splitlines():
        print(printable(f"  │ {line}".rstrip()))


def print_json(value: Any) -> None:
    print(json.dumps(asdict(value), default=datetime.isoformat), flush=True)


def print_list(
    items: Sequence[_Item], print_item: Callable[[_Item], None], *, as_json: bool, if_empty: str
) -> None:
    for item in items:
        (print_json if as_json else print_item)(item)
    if not (items or as_json):
        say(if_empty)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def draw(position: Position, *, route: Sequence[Cell] = (), marked: Collection[Cell] = ()) -> Text:
    """As players write it. To show without colour too, a route is arrows and a marked cell `*`."""
    board = position.board
    trail = dict.fromkeys(position.trail, WALKED)
    on_free_cells = {
        **{cell: _ARROWS[cell.direction_to(following)] for cell, following in pairwise(route)},
        **dict.fromkeys(marked, "*"),
    }
    signs = {**on_free_cells, **board.marks, **trail}
    styles = {
        **dict.fromkeys(position.deadly, "red"),
        **dict.fromkeys((*route, *trail), "bold green"),
        **{cell: "bold red" if mark == CAT else "bold cyan" for cell, mark in board.marks.items()},
        **dict.fromkeys(position.trail[-1:], "bold reverse red"),
        **dict.fromkeys(marked, "black on bright_yellow"),
    }
    lines = []
    for row, marks in enumerate(board.rows, 1):
        line = Text.assemble((f"{row:02}. |", "dim"))
        for cell in (Cell(row, column) for column in range(1, len(marks) + 1)):
            line.append(signs.get(cell, FREE), styles.get(cell, "dim")).append("|", "dim")
        lines.append(line)
    return Text("\n", no_wrap=True, overflow="ignore").join(lines)
