"""A board with the mouse's walk so far."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.game import illegal
from referee.game.board import GOAL, WALKED, Board, Cell, Danger

# Each check of a step, and each cell of a page, asks for the deadly cells of the same board.
_deadly = lru_cache(maxsize=256)(Board.deadly)


@dataclass(frozen=True)
class Position:
    board: Board
    danger: Danger = Danger.AROUND
    trail: tuple[Cell, ...] = ()
    """One cell for each step made, so without the start."""

    @property
    def walk(self) -> tuple[Cell, ...]:
        """The start and the trail."""
        return (self.board.stops[0], *self.trail)

    @property
    def mouse(self) -> Cell:
        return self.trail[-1] if self.trail else self.board.stops[0]

    @property
    def visited(self) -> frozenset[Cell]:
        return frozenset(self.walk)

    @property
    def deadly(self) -> Mapping[Cell, Cell]:
        """Each deadly cell, with a cat that reaches it."""
        return _deadly(self.board, self.danger)

    @property
    def stops_ahead(self) -> tuple[Cell, ...]:
        """The waypoints still to be walked, then the goal."""
        visited = self.visited
        return tuple(stop for stop in self.board.stops if stop not in visited)

    def objection(self, cell: Cell) -> illegal.IllegalStep | None:
        """Why the mouse may not step there. A deadly step is legal."""
        if self.mouse.distance(cell) != 1:
            return illegal.NotAdjacent(cell)
        if cell not in self.board:
            return illegal.OffBoard(cell)
        if cell in self.visited:
            return illegal.Revisit(cell)
        if cell in self.stops_ahead[1:]:
            mark, due = self.board[cell], self.board[self.stops_ahead[0]]
            if mark == GOAL:
                return illegal.GoalTooEarly(cell, due)
            return illegal.WaypointOrder(cell, mark, due)
        return None

    def safe_steps(self) -> list[Cell]:
        """Where the mouse can go legally and live."""
        return [
            cell
            for cell in self.mouse.neighbours()
            if not self.objection(cell) and cell not in self.deadly
        ]

    def after(self, cell: Cell) -> "Position":
        """The position one step on, unchecked."""
        return replace(self, trail=(*self.trail, cell))

    def at_step(self, step: int) -> "Position":
        """The position as it was after so many steps."""
        return replace(self, trail=self.trail[:step])

    def __str__(self) -> str:
        return str(self.board.with_marks(dict.fromkeys(self.trail, WALKED)))
