"""Moves the mouse to where a post that nobody ruled on has it, if that can be told."""

from dataclasses import replace

from referee.game import Cell, Game, Outcome
from referee.judging.adoption.reconstruction import steps_in_common, walked_on
from referee.judging.adoption.walks import Walk, find_walk, joined_to
from referee.matching.context import PostContext
from referee.matching.find_step import find_step
from referee.matching.overlay import MAX_FAULTY_ROWS, Overlay, Reading
from referee.matching.red import red_steps
from referee.matching.staleness import stale_board
from referee.reading.doubts import Certainty, certainty
from referee.solving.results import Solution
from referee.threads.state import ThreadState, Trail, UnverifiedSteps

_MOST_ODD_CELLS = 2
"""Up to so many odd cells are one player's mistake. More are steps that were missed."""

_LOSSES = (Outcome.CAUGHT, Outcome.TRAPPED)


def follow_word(context: PostContext) -> ThreadState:
    """Makes a word's step. Right after a gap, the word must say which position it answers."""
    thread, game = context.thread, context.thread.game
    if not game or thread.unclear or not (thread.unverified or context.answers):
        return thread
    firm = game.back_to(game.moment.step - _unverified(context).loose)
    if firm.moment != game.moment and context.answers == firm.moment:
        game = firm
    intended = find_step(None, game, context)
    if not game.running or len(intended.cells) != 1 or context.post.is_by(game.last_mover):
        return thread
    if (
        game.position.objection(intended.cells[0])
        or certainty(intended.doubt) is Certainty.POSSIBLE
    ):
        return thread
    is_likely = intended.doubt is not None
    after = _moved(game, intended.cells, context, loose=is_likely)
    return thread if is_likely and after.game and after.game.outcome in _LOSSES else after


def follow_board(overlay: Overlay, game: Game, context: PostContext) -> ThreadState:
    """Moves the mouse to where the board has it. A part of a board never ends the game."""
    after = _follow_board(overlay, game, context)
    has_ended = game.running and not after.running_game
    return context.thread if has_ended and overlay.missing_rows else after


def _follow_board(overlay: Overlay, game: Game, context: PostContext) -> ThreadState:
    unverified, now = _unverified(context), game.moment.step
    if not game.running and not unverified.loose:
        return context.thread
    reading = min(
        overlay.readings, key=lambda r: r.new.isdisjoint(game.position.mouse.neighbours())
    )
    new = reading.new | (red_steps(reading, context) - game.position.visited)
    unsure = context.thread
    if new and (now in reading.steps_shown or not stale_board(reading, game, context)):
        unsure = _go_on(game, new, reading, context)
        if unsure.moment != game.moment or reading.steps_shown.start == now:
            return unsure

    # The board leaves the record's trail, or stops short of its end.
    common, firm = steps_in_common(game, reading.typed), now - unverified.loose
    if not new and unverified.loose and common == firm + 1:
        common = firm
    base = game.back_to(common)
    cells = reading.typed - base.position.visited
    built_on = len(new) > 1 and joined_to(base.position, cells) == cells
    if cells and common >= unverified.ruled and (common >= firm or built_on):
        return _go_on(base, cells, reading, context)
    return unsure


def _go_on(
    base: Game, cells: frozenset[Cell], reading: Reading, context: PostContext
) -> ThreadState:
    walk = _walk(base, cells, reading, frozenset(_unverified(context).unplaced))
    if walk and walk.certain:
        if not _is_a_mistake(base, walk.cells, reading, context):
            return _moved(base, walk.cells, context, loose=len(reading.shifted) > MAX_FAULTY_ROWS)
        walk = None
    lone = reading.typed == cells and all(base.position.mouse.distance(c) > 2 for c in cells)
    unclear = context.thread.unclear or bool(walk) or lone or len(cells) > _MOST_ODD_CELLS
    unverified = replace(_unverified(context), unplaced=tuple(sorted(cells)))
    return replace(context.thread, unverified=unverified, unclear=unclear and base.running)


def _is_a_mistake(base: Game, cells: Trail, reading: Reading, context: PostContext) -> bool:
    """Whether the step is a mistake, which counts only once players go on from it."""
    if len(cells) != 1:
        return False
    (cell,), position = cells, base.position
    spoken = {position.mouse.towards(word.direction) for word in context.content.words}
    hidden_danger = cell in position.deadly and not reading.shows_danger_at(cell)
    return bool(position.objection(cell) or spoken - {cell}) or hidden_danger


def _walk(
    base: Game, cells: frozenset[Cell], reading: Reading, unplaced: frozenset[Cell]
) -> Walk | None:
    position = base.position
    if len(cells) == 1 and position.mouse.distance(min(cells)) == 1:
        return Walk(tuple(cells), certain=True)
    if unplaced and unplaced < cells and len(cells - unplaced) == 1:
        (newest,) = cells - unplaced
        if not unplaced.union(position.stops_ahead).isdisjoint(newest.neighbours()):
            # Whatever the trail's order, the one `o` that this post added is the mouse.
            walk = find_walk(position, cells, newest)
            return walk or Walk(_in_some_order(position.mouse, unplaced, newest), certain=True)
    joined = joined_to(position, cells)
    if not joined or len(cells - joined) > 1:
        return None
    walk = find_walk(position, joined)
    red = (reading.red & joined) - unplaced
    if walk and not walk.certain and len(red) == 1:
        return find_walk(position, joined, min(red)) or walk
    return walk


def _in_some_order(start: Cell, cells: frozenset[Cell], end: Cell) -> Trail:
    """Orders a trail with a jump in it, by always going to the nearest cell."""
    trail, left = [start], sorted(cells)
    while left:
        trail.append(min(left, key=trail[-1].distance))
        left.remove(trail[-1])
    return (*trail[1:], end)


def _moved(base: Game, cells: Trail, context: PostContext, *, loose: bool = False) -> ThreadState:
    game = walked_on(base, cells, context.post.author)
    broke_a_rule = len(cells) > 1 or context.post.is_by(base.last_mover)
    if len(cells) <= _MOST_ODD_CELLS and (loose or broke_a_rule):
        loose_steps = len(cells)
    else:
        loose_steps = int(game.outcome in _LOSSES)
    thread = context.thread.at(game, Solution(None), context.post.arrived)
    return replace(
        thread, on_show=True, unverified=UnverifiedSteps(_unverified(context).ruled, loose_steps)
    )


def _unverified(context: PostContext) -> UnverifiedSteps:
    moment = context.thread.moment
    return context.thread.unverified or UnverifiedSteps(ruled=moment.step if moment else 0)
