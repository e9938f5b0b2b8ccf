"""The solver's problem: free cells, the legs to lay on them, and the effort it may take."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from referee.game import Board, Position
from referee.solving.grid import Bits, Grid, union


class Ends(NamedTuple):
    source: Bits
    target: Bits


Ways = dict[Ends, Bits]
"""For each leg, cells that hold a way between its ends. No two legs share a cell."""


@dataclass(frozen=True)
class Maze:
    """What is left of a position once the rules are applied."""

    grid: Grid
    free: Bits
    """Safe, not yet walked, and no stop."""
    legs: tuple[Ends, ...]

    @classmethod
    def through(cls, grid: Grid, safe: Bits, stops: Sequence[Bits]) -> "Maze":
        return cls(grid, safe & ~union(stops), tuple(map(Ends._make, pairwise(stops))))

    @classmethod
    def of(cls, position: Position) -> "Maze":
        """The rest of the game, given that neither the mouse nor a stop is on a deadly cell."""
        grid = Grid(position.board.height, position.board.width)
        safe = grid.everything & ~grid.bits((*position.deadly, *position.walk))
        stops = [grid.bit(stop) for stop in (position.mouse, *position.stops_ahead)]
        return cls.through(grid, safe, stops)

    @property
    def stops(self) -> Bits:
        return union(leg.source | leg.target for leg in self.legs)

    def is_solved_by(self, route: Sequence[Bits]) -> bool:
        """Whether a route through a similar maze passes these stops in order, on usable cells."""
        stops = self.stops
        in_order = tuple(pairwise(cell for cell in route if cell & stops)) == self.legs
        return in_order and not union(route) & ~(self.free | stops)

    def ways_along(self, route: Sequence[Bits]) -> Ways:
        """What a route through a similar maze suggests. These ways may be blocked here."""
        places = {cell: place for place, cell in enumerate(route)}
        return {
            leg: union(route[places[leg.source] + 1 : places[leg.target]])
            for leg in self.legs
            if leg.source in places and leg.target in places
        }

    def route(self, ways: Ways) -> list[Bits]:
        """Every cell from the first stop to the last, with each leg pulled taut."""
        route = [leg.source for leg in self.legs[:1]]
        spare = self.free & ~union(ways.values())
        for leg in self.legs:
            spare |= ways[leg]
            way = self.grid.way(*leg, spare)
            assert way is not None
            spare ^= sum(way)
            route += [*way, leg.target]
        return route


_USUAL_BOARD_STATES = 30_000_000
_LARGE_BOARD_STATES = 20_000_000
"""A large board gets fewer states, as each of them takes longer."""


class OutOfBudgetError(Exception):
    pass


@dataclass
class Budget:
    """The effort left, in states of the sweep. Other work is converted to that unit.

    Effort is counted, not timed, so that the same question always gets the same answer.
    """

    left: float
    whole: "Budget | None" = None

    @classmethod
    def to_decide(cls, board: Board) -> "Budget":
        """Returns the budget for deciding the board, which lasts about a second."""
        large = Grid(board.height, board.width).large
        return cls(_LARGE_BOARD_STATES if large else _USUAL_BOARD_STATES)

    def share(self, fraction: float) -> "Budget":
        """A part of what is left. What it spends is gone here too."""
        return Budget(self.left * fraction, self)

    def spend(self, states: int) -> None:
        self.left -= states
        if self.whole:
            self.whole.spend(states)
        if self.left < 0:
            raise OutOfBudgetError
