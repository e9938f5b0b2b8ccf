"""A board judged as a new one. `!prüfen`, `referee check` and the editor all show this."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.game import Board, Cell, Danger, Position
from referee.game.form import Fault, TooLarge, faults
from referee.solving.results import Obstacle, Repair


@dataclass(frozen=True)
class Assessment:
    board: Board
    faults: tuple[Fault, ...] = ()
    winnable: bool | None = None
    route: tuple[Cell, ...] | None = None
    obstacle: Obstacle | None = None
    repair: Repair | None = None


def assess(
    board: Board,
    danger: Danger,
    *,
    with_repair: bool = True,
    typed: Mapping[Cell, str] | None = None,
) -> Assessment:
    """Whether the board is well formed and can be won; if not, why, and how to mend it.

    `typed` is the text behind its unknown marks.
    """
    # Rulings hold an `Assessment`, and `referee status` must load them without the solver.
    from referee.solving import repair, solve
    from referee.solving.explaining import why_lost

    if found := faults(board, typed):
        mendable = with_repair and not isinstance(found[0], TooLarge)
        return Assessment(board, found, repair=repair(board, danger) if mendable else None)
    position = Position(board, danger)
    solution = solve(position)
    if solution.winnable is not False:
        return Assessment(board, winnable=solution.winnable, route=solution.route)
    return Assessment(
        board,
        winnable=False,
        obstacle=why_lost(position),
        repair=repair(board, danger) if with_repair else None,
    )
