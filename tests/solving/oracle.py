"""Slow and plain ways to the solver's answers. They share no code with it."""

from itertools import combinations, pairwise

from referee.game import Board, Cell, Danger, Game, Outcome, Position
from referee.game.board import STOPS


def free_cells(position):
    taken = {*position.deadly, *position.walk, *position.stops_ahead}
    return frozenset(position.board).difference(taken)


def legs_of(position):
    return list(pairwise((position.mouse, *position.stops_ahead)))


def joined(source, target, free):
    seen, waiting = {source}, [source]
    while waiting:
        for cell in waiting.pop().neighbours():
            if cell == target:
                return True
            if cell in free and cell not in seen:
                seen.add(cell)
                waiting.append(cell)
    return False


def can_walk(legs, free):
    """Tries every step, and turns back only where a leg is cut off."""
    if not legs:
        return True
    (mouse, target), *rest = legs
    if target in mouse.neighbours():
        return can_walk(rest, free)
    return all(joined(*leg, free) for leg in legs) and any(
        can_walk([(cell, target), *rest], free - {cell})
        for cell in sorted(free.intersection(mouse.neighbours()), key=target.distance)
    )


def winnable(position):
    safe = position.deadly.keys().isdisjoint((position.mouse, *position.stops_ahead))
    return safe and can_walk(legs_of(position), free_cells(position))


def wins(position, route):
    """Whether the route begins with the walk so far and, played by the rules, wins."""
    game = Game(Position(position.board, position.danger))
    for cell in route[1:]:
        assert game.running
        game = game.step(None, cell)
    return route[: len(position.walk)] == position.walk and game.outcome is Outcome.WON


def is_crowded(board, drawn):
    """Whether two stops are fewer than three steps apart, and closer than they were drawn."""
    pairs = zip(combinations(board.stops, 2), combinations(drawn.stops, 2), strict=True)
    return any(a.distance(b) < min(3, c.distance(d)) for (a, b), (c, d) in pairs)


def small_position(random):
    """Up to 30 cells, any number of waypoints and cats, and perhaps some steps made."""
    height, width = random.choice([(1, 9), (2, 8), (3, 8), (4, 6), (5, 5), (6, 4), (8, 3), (5, 6)])
    board = Board(("_" * width,) * height)
    danger = random.choice([*Danger, Danger.NONE, Danger.NONE])
    cats = random.randrange(4 if danger is Danger.NONE else 2)
    marks = STOPS[: random.randint(1, 6)] + "Z" + "x" * cats
    cells = random.sample(list(board), len(board.rows) * width)
    position = Position(board.with_marks(dict(zip(cells, marks, strict=False))), danger)
    for _ in range(random.choice([0, 0, 1, 3])):
        if position.stops_ahead and (steps := position.safe_steps()):
            position = position.after(random.choice(steps))
    return position


def drawn_board(random, danger, height=11, width=25):
    """A valid board with nothing beside a danger, as a careful player might draw it."""
    cats = {Cell(row, random.randint(1, width)): "x" for row in range(1, height + 1)}
    board = Board(("_" * width,) * height).with_marks(cats)
    deadly = board.deadly(danger)
    stops = random.sample([cell for cell in board if cell not in deadly], len(STOPS))
    return board.with_marks(dict(zip(stops, STOPS, strict=True)))
