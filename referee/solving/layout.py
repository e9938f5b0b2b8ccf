"""A board in the making, and how one is got from a board with any faults of form."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from propcache import cached_property

from referee.game import Board, Cell, Danger
from referee.game.board import CAT, FREE, MAX_COLUMNS, MAX_ROWS, STOPS
from referee.game.form import usual_width
from referee.solving.grid import Bits, Grid, union
from referee.solving.maze import Maze

Piece = str | int
"""A stop by its mark, a cat by its row."""
SPACING = 3
"""The steps that a repair keeps between two stops, unless their author drew them closer."""


def _mark_of(piece: Piece) -> str:
    return piece if isinstance(piece, str) else CAT


@lru_cache(maxsize=4096)  # Without it, repairing a narrow board takes three times as long.
def _zone(grid: Grid, danger: Danger, cat: Cell) -> Bits:
    return grid.bits(filter(grid.__contains__, danger.zone(cat)))


@dataclass(frozen=True)
class Layout:
    grid: Grid
    danger: Danger
    places: Mapping[Piece, Cell]

    @property
    def cats(self) -> range:
        """All cats, placed or not."""
        return range(1, self.grid.height + 1)

    @property
    def pieces(self) -> list[Piece]:
        return [*self.cats, *STOPS]

    @cached_property
    def safe(self) -> Bits:
        cats = (cell for piece, cell in self.places.items() if isinstance(piece, int))
        return self.grid.everything & ~union(_zone(self.grid, self.danger, cat) for cat in cats)

    def put(self, piece: Piece, cell: Cell) -> "Layout":
        return Layout(self.grid, self.danger, {**self.places, piece: cell})

    def lift(self, *pieces: Piece) -> "Layout":
        places = {piece: cell for piece, cell in self.places.items() if piece not in pieces}
        return Layout(self.grid, self.danger, places)

    def clashes(self) -> list[tuple[str, int]]:
        """Each stop that a cat reaches, with that cat."""
        return [
            (stop, cat)
            for stop, cat in product(STOPS, self.cats)
            if cat in self.places and self.places.get(stop) in self.danger.zone(self.places[cat])
        ]

    def crowded_by(self, piece: Piece, cell: Cell, drawn: "Layout", spacing: int) -> str | None:
        """A stop that would be fewer steps from this one than `spacing`, and than it was drawn."""
        if isinstance(piece, int):
            return None
        for stop in STOPS:
            if stop != piece and stop in self.places:
                steps = cell.distance(self.places[stop])
                if steps < spacing and steps < drawn.steps_between(piece, stop):
                    return stop
        return None

    def steps_between(self, one: Piece, other: Piece) -> float:
        """Returns the distance of two pieces, which is infinite if one is not placed."""
        placed = one in self.places and other in self.places
        return self.places[one].distance(self.places[other]) if placed else math.inf

    def maze(self) -> Maze | None:
        """The walk along the stops that are placed. None if one is deadly, or two share a cell.

        Lifting a piece never takes a route away: what can't be won without it can't be won with it.
        """
        stops = [self.grid.bit(self.places[mark]) for mark in STOPS if mark in self.places]
        safe = self.safe
        if (union(stops) & safe).bit_count() < len(stops):
            return None
        return Maze.through(self.grid, safe, stops)

    def board(self) -> Board:
        empty = Board((FREE * self.grid.width,) * self.grid.height)
        return empty.with_marks({cell: _mark_of(piece) for piece, cell in self.places.items()})


def tidy(board: Board, danger: Danger) -> Layout:
    """Mends the form. Rows get the length that most have, and a missing stop replaces a stray mark.

    Of a repeated stop the first stays, and of a row's cats the one that reaches the fewest stops.
    """
    grid = Grid(min(board.height, MAX_ROWS), min(usual_width(board), MAX_COLUMNS))
    board = Board(tuple(_fit(row, grid.width) for row in board.rows[: grid.height]))
    places: dict[Piece, Cell] = {mark: cells[0] for mark in STOPS if (cells := board.find(mark))}
    stops = set(places.values())
    for cat in sorted(board.cats, key=lambda cat: len(stops.intersection(danger.zone(cat)))):
        places.setdefault(cat.row, cat)
    kept = set(places.values())
    strays = [cell for cell, mark in board.marks.items() if cell not in kept and mark != CAT]
    missing = [mark for mark in STOPS if mark not in places]
    places.update(zip(missing, strays, strict=False))
    for cell in strays[len(missing) :]:
        places.setdefault(cell.row, cell)
    return Layout(grid, danger, places)


def _fit(row: str, width: int) -> str:
    """Pads or cuts the row. It loses its last free cells, so that a mark at its end stays."""
    surplus = max(len(row) - width, 0)
    return row[::-1].replace(FREE, "", surplus)[::-1][:width].ljust(width, FREE)
