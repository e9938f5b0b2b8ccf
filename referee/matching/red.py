"""When colour alone is a step: on a waypoint, the goal or a cat, or on a walked cell."""

from collections import Counter

from referee.game import Cell
from referee.game.board import CAT
from referee.matching.context import PostContext
from referee.matching.readings import Reading

_RED_ROW_CELLS = 4
"""So many red cells in a row, the trail aside, are the row's colour rather than a cell's."""


def red_steps(reading: Reading, context: PostContext) -> frozenset[Cell]:
    """The cells that the copy steps on by new red, besides any new `o`. With red in brackets:

    |S|o|[1]|_|     a step onto waypoint 1, unless an earlier post had it red
    |S|[o]|o|_|     a step back onto the trail
    |S|o|[o]|_|     none: the mouse may be red
    """
    position = reading.position
    red = reading.red - reading.new - {position.mouse}
    if not red:
        return frozenset()
    marks = _pointed_at(red - position.visited, reading)
    if reading.new:
        # Beside a new `o`, red counts only where it makes a second step.
        heads = (position.mouse, *reading.new)
        marks = {c for c in marks if c in position.stops_ahead and _beside(c, heads)}
    marks = {cell for cell in marks if not _was_red(cell, reading, context)}
    if marks or reading.new:
        return frozenset(marks)
    return _revisit(red & position.visited, reading, context)


def bold_step(reading: Reading, context: PostContext) -> Cell | None:
    """The due waypoint, if it is beside the mouse and alone is newly bold or in another colour.

    In a game that cannot be won, the referee's own boards show the reason in that way.
    """
    position, bold = reading.position, reading.bold - reading.position.visited
    if context.thread.winnable is False or not bold or bold != set(position.stops_ahead[:1]):
        return None
    (cell,) = bold
    # Only the posts that made a step count: a refused try must not block this one for good.
    posts = context.earlier.of_current_game(context.thread)
    earlier = {post.fingerprint.moment: post.fingerprint for post in posts}
    is_new = not any(cell in fingerprint.bold for fingerprint in earlier.values())
    return cell if is_new and _beside(cell, (position.mouse,)) else None


def _pointed_at(red: frozenset[Cell], reading: Reading) -> set[Cell]:
    """The red marks, without those that are red as decoration or as part of a red row."""
    position = reading.position
    in_row = Counter(cell.row for cell in red)
    marks = set(red.intersection(position.board.marks))
    cats = {cell for cell in marks if position.board[cell] == CAT}
    red_rows = {row for row, count in in_row.items() if count >= _RED_ROW_CELLS}
    red_rows |= {cat.row for cat in cats if sum(c.row == cat.row for c in reading.red) > 2}
    in_red_rows = {cell for cell in marks if cell.row in red_rows}
    if len(cats) > 1:
        marks -= cats
    if len(marks - cats - in_red_rows) > 2 or len({cell.row for cell in in_red_rows}) > 1:
        return set()
    due = set() if reading.new else in_red_rows.intersection(position.safe_steps())
    return (marks - in_red_rows) | due


def _was_red(cell: Cell, reading: Reading, context: PostContext) -> bool:
    """Whether an earlier post showed the cell in red, so that this post may have copied it."""
    if context.answered and cell in context.answered.red:
        return True
    earlier = [post.fingerprint for post in context.earlier.of_current_game(context.thread)]
    if not reading.new and cell in reading.position.safe_steps():
        # Only the posts that made a step count: a refused try must not block this one for good.
        earlier = list({fingerprint.moment: fingerprint for fingerprint in earlier}.values())
    return any(cell in fingerprint.red for fingerprint in earlier)


def _revisit(red: frozenset[Cell], reading: Reading, context: PostContext) -> frozenset[Cell]:
    """The walked cell that new red steps on. Red is old if a board of this position had it."""
    if len(red) != 1 or not _beside(min(red), (reading.position.mouse,)):
        return frozenset()
    now = context.thread.moment
    old = {
        cell
        for post in context.earlier.of_current_game(context.thread)
        if post.fingerprint.moment == now
        for cell in post.fingerprint.red
    }
    return red - old


def _beside(cell: Cell, others: tuple[Cell, ...]) -> bool:
    return any(cell.distance(other) == 1 for other in others)
