"""Makes a game of a board that is first seen in mid-game: its layout, and the order of its `o`s."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.game import Board, Cell, Game, Outcome, Player, Position, form
from referee.game.board import CAT, FREE, GOAL, START, STOPS, WAYPOINTS
from referee.matching.which_game import typed_cells
from referee.reading.content import TypedBoard
from referee.solving.grid import Bits, Grid
from referee.threads.state import Trail

_USUAL_ROWS = 11

_BUDGET = 20_000
"""Steps tried in one search. A trail that needs more is too tangled to be sure of."""


class _TooTangledError(Exception):
    pass


@dataclass(frozen=True)
class Walk:
    cells: Trail
    certain: bool
    """No other order of the cells ends elsewhere."""


def layout_of(typed: TypedBoard) -> Board | None:
    """The copy as a rectangle, if it can be played on at all. Its form may still be faulty."""
    if any(isinstance(f, form.TooLarge | form.RepeatedMark) for f in form.faults(typed.board)):
        return None
    width = form.usual_width(typed.board)
    rows = ("".join(m if m in STOPS + CAT else FREE for m in row) for row in typed.board.rows)
    board = Board(tuple(_fitted(row, width) for row in rows))
    return board if board.find(START) and not _may_be_a_fragment(typed, width) else None


def _may_be_a_fragment(typed: TypedBoard, width: int) -> bool:
    """Whether the board ends in mid-row, or lacks a mark that its trail cannot have covered."""
    missing = "".join(mark for mark in WAYPOINTS if not typed.board.find(mark))
    is_covered = WAYPOINTS.startswith(missing) and len(missing) <= len(typed_cells(typed))
    lacks_marks = not typed.board.find(GOAL) or (
        len(typed.rows) < _USUAL_ROWS and len(missing) > 1 and not is_covered
    )
    return lacks_marks or len(typed.rows[-1].marks) < width - 2


def _fitted(row: str, width: int) -> str:
    """The row at this width. Free cells are cut or added, so that no mark falls off the end."""
    while len(row) != width:
        before, free, after = row.rpartition(FREE)
        if not free:
            return row[:width].ljust(width, FREE)
        row = before + (2 * FREE if len(row) < width else "") + after
    return row


def find_walk(position: Position, cells: frozenset[Cell], mouse: Cell | None = None) -> Walk | None:
    """A walk on from the position over all the cells, ending on `mouse` if that is given.

    The walk may pass waypoints that still stand as their digits. Walks that take the waypoints in
    order come first, but players may have let another order pass.

        |S|o|_|    certain: the walk         |S|o|o|    uncertain: the walk may go round
        |_|o|o|    ends on the right         |_|o|o|    either way
    """
    for in_order in (True, False):
        walks = _walks(position, cells, mouse, in_order=in_order)
        first = None
        try:
            if (first := next(walks, None)) is None:
                continue
            rivals = mouse is None and any(walk[-1:] != first[-1:] for walk in walks)
        except _TooTangledError:
            return None if first is None else Walk(first, certain=False)
        return Walk(first, certain=not rivals)
    return None


def joined_to(position: Position, cells: frozenset[Cell]) -> frozenset[Cell]:
    """The cells that can be reached from the mouse over each other and over waypoints."""
    grid = Grid(position.board.height, position.board.width)
    reached = grid.flood(grid.bit(position.mouse), grid.bits([*cells, *position.stops_ahead]))
    return frozenset(cell for cell in cells if reached & grid.bit(cell))


def _with_two_neighbours_in(grid: Grid, cells: Bits) -> Bits:
    a, b, c, d = grid.shifts(cells)
    return a & b | c & d | (a | b) & (c | d)


def _walks(
    position: Position, cells: frozenset[Cell], mouse: Cell | None, *, in_order: bool
) -> Iterator[Trail]:
    """Yields walks depth first, one for each set of cells and last cell."""
    grid = Grid(position.board.height, position.board.width)
    needed, end = grid.bits(cells), grid.bits([mouse] if mouse else [])
    stops = [grid.bit(stop) for stop in position.stops_ahead]
    seen: set[tuple[int, int]] = set()
    stack: list[tuple[int, int, tuple[int, ...]]] = [
        (grid.bit(position.mouse), needed | sum(stops), ())
    ]
    while stack:
        head, open_cells, path = stack.pop()
        if (head, open_cells) in seen:
            continue
        seen.add((head, open_cells))
        if len(seen) > _BUDGET:
            raise _TooTangledError
        if not (left := needed & open_cells):
            if end in (0, head):
                yield tuple(map(grid.cell, path))
            continue
        dead_ends = left & ~_with_two_neighbours_in(grid, open_cells | head) | end
        if head == end or dead_ends.bit_count() > 1 or left & ~grid.flood(head, open_cells):
            continue
        early = sum([stop for stop in stops if stop & open_cells][1:]) if in_order else 0
        steps = [step for step in grid.shifts(head) if step & open_cells & ~early]
        # Last in, first tried: a cell with few ways out must be taken soon.
        steps.sort(key=lambda step: -(grid.beside(step) & open_cells).bit_count())
        stack += [(step, open_cells ^ step, (*path, step)) for step in steps]


def steps_in_common(game: Game, cells: frozenset[Cell]) -> int:
    """How far the game's trail lies on these cells, or on waypoints between them."""
    common = 0
    for step, cell in enumerate(game.position.trail, 1):
        if cell in cells:
            common = step
        elif cell not in game.position.board.marks:
            break
    return common


def walked_on(game: Game, cells: Trail, last_mover: Player | None = None) -> Game:
    """The game after these steps, unchecked. Only the last step's player can be known."""
    position = _with_covered_stops(replace(game.position, trail=game.position.trail + cells))
    movers = (*game.movers, *[None] * (len(cells) - 1), last_mover) if cells else game.movers
    return Game(position, game.number, game.author, movers, _outcome(position))


def _with_covered_stops(position: Position) -> Position:
    """Puts back the marks that the trail covered when the board was first seen.

    Where exactly a walked waypoint stood cannot be known, and no longer matters to the game.

        |S|o|o|o|3|    becomes    |S|1|2|o|3|
    """
    board, trail = position.board, position.trail
    if len(board.stops) == len(STOPS) or not trail:
        return position
    marks: dict[Cell, str] = {}
    rest = trail
    for mark in WAYPOINTS:
        free = (cell for cell in rest if board[cell] == FREE and cell not in marks)
        cell = next(iter(board.find(mark) or free), None)
        if cell is None or cell not in rest:
            break
        marks[cell], rest = mark, rest[rest.index(cell) + 1 :]
    return replace(position, board=board.with_marks(marks))


def _outcome(position: Position) -> Outcome | None:
    """How the game ended. Reaching the goal wins, whichever way the mouse got there."""
    if position.board[position.mouse] == GOAL:
        return Outcome.WON
    if not position.trail:
        return None
    if position.mouse in position.deadly:
        return Outcome.CAUGHT
    return None if position.safe_steps() else Outcome.TRAPPED
