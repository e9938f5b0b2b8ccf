"""Putting lifted pieces back on a board, near their homes, so that it can be won."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from referee.game import Cell
from referee.game.board import STOPS
from referee.solving.grid import Bits
from referee.solving.layout import Layout, Piece
from referee.solving.maze import Budget, Maze, OutOfBudgetError, Ways
from referee.solving.methods import decide, quick_route

_TO_BE_EXACT = 1_500_000
"""States for exact answers. After them, what a quick search does not find counts as lost."""
_TO_FINISH = 1_500_000
"""With fewer states left, a hasty placer stops searching and fits pieces to the route it has."""
_FOR_EACH_CAT = 16
_FOR_EACH_CELL = 20


class Placer:
    """Places pieces, and remembers each answer: a search with growing reach repeats its questions.

    Only new questions cost budget, so the memory also decides which repair is found.
    """

    def __init__(
        self, home: Layout, budget: Budget, *, spacing: int, thorough: bool = True
    ) -> None:
        self.home, self.budget = home, budget
        self.spacing = spacing
        """The fewest steps between two stops, unless they are closer at home."""
        self._exactly = Budget(_TO_BE_EXACT if thorough else 0)
        self._reserve = 0 if thorough else _TO_FINISH
        self._routes: dict[Maze, list[Bits] | None] = {}
        self._missing = [piece for piece in home.pieces if piece not in home.places]
        self._bare: dict[tuple[Piece, ...], list[Bits] | None] = {}
        self._fits: dict[tuple[tuple[Piece, ...], Piece], dict[Cell, bool]] = defaultdict(dict)
        self._cells: dict[Piece, list[Cell]] = {}

    def place(self, pieces: Sequence[Piece], reach: float = math.inf) -> Layout | None:
        """Moves these pieces by at most `reach` cells in all, and adds those that are missing."""
        lifted = tuple(pieces)
        if lifted not in self._bare:
            self._bare[lifted] = self.route(self.home.lift(*lifted))
        if (route := self._bare[lifted]) is None:
            return None
        bare = self.home.lift(*lifted)
        least: dict[Piece, int] = {}
        # A stop fits anywhere on a route and a cat only in its row, so the cats choose first.
        for piece in sorted([*pieces, *self._missing], key=lambda piece: isinstance(piece, str)):
            if not (nearest := next(self._options(lifted, bare, piece, reach), None)):
                return None
            least[piece] = nearest[0]
            reach -= least[piece]
        return self._place(lifted, bare, list(least.items()), reach, route)

    def distance(self, layout: Layout) -> int:
        return sum(cell.distance(layout.places[piece]) for piece, cell in self.home.places.items())

    def route(self, layout: Layout, hint: Sequence[Bits] = ()) -> list[Bits] | None:
        """Returns a route or None. The first calls, about the nearest repairs, are exact."""
        self.budget.spend(max(layout.grid.cost // 4, _FOR_EACH_CAT * layout.grid.height))
        if (maze := layout.maze()) is None:
            return None
        if hint and self.budget.left < self._reserve:
            return list(hint) if maze.is_solved_by(hint) else None
        if maze not in self._routes:
            ways = self._ways(maze, hint)
            self._routes[maze] = None if ways is None else maze.route(ways)
        return self._routes[maze]

    def _ways(self, maze: Maze, hint: Sequence[Bits]) -> Ways | None:
        known = maze.ways_along(hint)
        if self._exactly.left > 0:
            with suppress(OutOfBudgetError):
                return decide(maze, self._exactly.share(1 / 2), known)
        return quick_route(maze, self.budget, known, attempts=1 if hint else 3)

    def _place(
        self,
        lifted: tuple[Piece, ...],
        layout: Layout,
        waiting: Sequence[tuple[Piece, int]],
        slack: float,
        route: Sequence[Bits],
    ) -> Layout | None:
        """Each waiting piece comes with the least it must move; `slack` is what all may add."""
        if not waiting:
            return layout
        (piece, least), *rest = waiting
        for distance, cell in self._options(lifted, layout, piece, least + slack):
            fuller = layout.put(piece, cell)
            if (found := self.route(fuller, route)) is not None and (
                placed := self._place(lifted, fuller, rest, least + slack - distance, found)
            ):
                return placed
        return None

    def _options(
        self, lifted: tuple[Piece, ...], layout: Layout, piece: Piece, reach: float
    ) -> Iterator[tuple[int, Cell]]:
        """Where a piece crowds no stop and could stand if it alone were put back, and how far."""
        origin, fits = self.home.places.get(piece), self._fits[lifted, piece]
        for cell in self._cells_for(piece):
            distance = origin.distance(cell) if origin else 0
            if distance > reach:
                return
            self.budget.spend(_FOR_EACH_CELL)
            if fits.get(cell) is False or layout.crowded_by(piece, cell, self.home, self.spacing):
                continue
            if cell not in fits:
                alone = self.home.lift(*lifted).put(piece, cell)
                fits[cell] = self.route(alone, self._bare[lifted] or ()) is not None
            if fits[cell]:
                yield distance, cell

    def _cells_for(self, piece: Piece) -> list[Cell]:
        """The cells where the piece may stand, nearest first."""
        if piece not in self._cells:
            grid, origin = self.home.grid, self.home.places.get(piece)
            cells = [
                cell
                for cell in grid.cells(grid.everything)
                if cell != origin and (isinstance(piece, str) or cell.row == piece)
            ]
            self._cells[piece] = sorted(cells, key=(origin or self._usual_place(piece)).distance)
        return self._cells[piece]

    def _usual_place(self, piece: Piece) -> Cell:
        """Where a missing piece starts: stops from corner to corner, cats scattered."""
        grid = self.home.grid
        if isinstance(piece, int):
            return Cell(piece, 1 + piece * (grid.width * 3 // 8) % grid.width)
        along = STOPS.index(piece) / (len(STOPS) - 1)
        return Cell(1 + round(along * (grid.height - 1)), 1 + round(along * (grid.width - 1)))
