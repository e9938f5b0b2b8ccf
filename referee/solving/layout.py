"""A board in the making: a place for each mark, of which some may be lifted off."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from referee.game import Board, Cell, Danger
from referee.game.board import CAT, FREE, STOPS
from referee.solving.deciding.maze import Maze
from referee.solving.grid import Bits, Grid, union

Piece = str | int
"""A stop by its mark, a cat by its row."""


def _mark_of(piece: Piece) -> str:
    return piece if isinstance(piece, str) else CAT


@lru_cache(maxsize=4096)
def _zone(grid: Grid, danger: Danger, cat: Cell) -> Bits:
    return grid.bits(filter(grid.__contains__, danger.zone(cat)))


@dataclass(frozen=True)
class Layout:
    grid: Grid
    danger: Danger
    places: Mapping[Piece, Cell]

    @property
    def cats(self) -> range:
        """Placed or not."""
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

    def clashes(self) -> list[tuple[Piece, Piece]]:
        """Each stop that a cat reaches, with that cat."""
        return [
            (stop, cat)
            for stop, cat in product(STOPS, self.cats)
            if cat in self.places and self.places.get(stop) in self.danger.zone(self.places[cat])
        ]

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
