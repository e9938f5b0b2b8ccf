"""Follows posts that nobody ruled on: a thread's history, or what came after a gap.

The players were their own referee then. What they went on from counts, whatever the rules say.
"""

from dataclasses import replace

from referee.commands import Command, Phase
from referee.game import Cell, Game, Outcome, Position, form
from referee.judging.adoption.reconstruction import (
    Walk,
    find_walk,
    joined_to,
    layout_of,
    steps_in_common,
    walked_on,
)
from referee.judging.assessment import assess
from referee.judging.commands import go_back, play_again
from referee.judging.judgement import Hopeless, Judgement, Notice
from referee.judging.rulings import Ignored, Lost, Moved, Refusal, Ruling, Started, Won
from referee.matching.comparison import ComparedPost, compare, compare_anew, with_meant_words
from referee.matching.context import PlayerPost, PostContext, context_of
from referee.matching.find_step import find_step
from referee.matching.overlay import MAX_FAULTY_ROWS
from referee.matching.readings import Reading
from referee.matching.red import red_steps
from referee.matching.staleness import stale_board
from referee.matching.which_game import BoardCopy, ComparedBoard, compare_board, copy_of, is_fresh
from referee.reading.content import TypedBoard
from referee.reading.doubts import Certainty, certainty
from referee.solving import explain, last_winnable_step, solve
from referee.solving.results import Solution
from referee.threads.history import History
from referee.threads.state import DeadEndPolicy, Rules, ThreadState, Trail, UnverifiedSteps

_FOLLOWED_COMMANDS = {Command.BACK: go_back, Command.AGAIN: play_again}

_MOST_ODD_CELLS = 2
"""Up to so many odd cells are one player's mistake. More are steps that were missed."""

_LOSSES = (Outcome.CAUGHT, Outcome.TRAPPED)


def follow(thread: ThreadState, post: PlayerPost, history: History, rules: Rules) -> Judgement:
    """Like `judge`, but it refuses nothing and solves no step. Call `settle` after the last."""
    judgement = Judgement(thread)
    if thread.paused or any(command.phase is Phase.INSTEAD for command in post.content.commands):
        return judgement.ruling(Ignored(thread))
    context = with_meant_words(compare(context_of(thread, post, history, rules)))
    if ruling := _follow_command(context):
        return judgement.ruling(ruling)
    own, game = context.own, thread.running_game
    if own and game and context.above and (copy := copy_of(context.above[0], game)):
        # The board above the last one counts only if it ends the game.
        ended = _follow_copy(copy, context)
        if not ended.running_game:
            judgement = _noting(ended, judgement)
            own = compare_board(own.typed, context.on(ended))
    if own:
        judgement = _follow_board(own, judgement, context.on(judgement.thread))
    elif context.content.words:
        judgement = _noting(_follow_word(context), judgement)
    return judgement if judgement.rulings else judgement.ruling(Ignored(judgement.thread))


def settle(thread: ThreadState, rules: Rules) -> ThreadState:
    """Solves the followed position, so that `judge` can go on. An unclear one stays as it is."""
    if thread.unclear or not thread.unverified:
        return thread
    game = thread.running_game
    solution = solve(game.position) if game else Solution(None)
    return replace(thread, winnable=solution.winnable, route=solution.route, unverified=None)


def conclude(thread: ThreadState, rules: Rules, notice: Notice) -> Judgement:
    """Settles the followed position and announces it. If it cannot be won, says why."""
    settled = settle(thread, rules)
    judgement, game = Judgement(settled, remarks=(notice,)), settled.running_game
    if not game or not thread.unverified or settled.unclear or settled.winnable is not False:
        return judgement
    if last_winnable_step(game.position) is not None:
        is_told = rules.dead_end is not DeadEndPolicy.IGNORE
        return judgement.saying(Hopeless(obstacle=explain(game.position))) if is_told else judgement
    assessment = assess(game.position.board, game.position.danger)
    offered = settled.offering(assessment.repair, game.author) if game.author else settled
    return Judgement(offered, remarks=(notice, Hopeless(assessment)))


def _follow_command(context: ComparedPost) -> Ruling | None:
    """Carries out `!back` or `!again`. Other commands bring boards that nobody has seen."""
    asked = [command for command in context.content.commands if command in _FOLLOWED_COMMANDS]
    if not asked or context.thread.unclear:
        return None
    settled = compare_anew(context, settle(context.thread, context.rules))
    ruling = _FOLLOWED_COMMANDS[asked[0]](settled)
    if not ruling or isinstance(ruling, Refusal):
        return None
    return replace(
        ruling, thread=replace(ruling.thread, on_show=True, unverified=UnverifiedSteps())
    )


def _follow_board(board: ComparedBoard, judgement: Judgement, context: PostContext) -> Judgement:
    """Goes on with the game that the board shows, which may be a new one or the one before."""
    typed, copy = board.typed, board.copy
    if not copy or _begins_anew(typed, copy, context.thread):
        if not (layout := layout_of(typed)):
            return judgement
        game = Game(Position(layout, context.rules.danger), author=context.post.author)
    elif copy.game is context.thread.game:
        return _noting(_follow_copy(copy, context), judgement)
    elif _is_taken_up_again(copy, context.thread):
        game = copy.game
    else:
        return judgement
    thread = context.thread.beginning(game, Solution(None), context.post.arrived)
    thread = replace(thread, on_show=True, unverified=UnverifiedSteps())
    judgement = judgement.ruling(Started(thread))
    if thread.game and (copy := copy_of(typed, thread.game)):
        return _noting(_follow_copy(copy, context.on(thread)), judgement)
    return judgement


def _begins_anew(typed: TypedBoard, copy: BoardCopy, thread: ThreadState) -> bool:
    """Whether a board much like a known one is a replay or a repair of it."""
    if not is_fresh(typed):
        return False
    game = copy.game
    if game is not thread.running_game:
        return not game.position.trail or copy.reading.typed != set(game.position.trail)
    is_a_step = any(game.position.mouse.distance(cell) == 1 for cell in copy.reading.new)
    return bool(copy.overlay.faulty_rows) and not is_a_step and not form.faults(typed.board)


def _is_taken_up_again(copy: BoardCopy, thread: ThreadState) -> bool:
    """Whether the players took no notice of a new board, and went on with the game before."""
    unplayed = thread.unverified and thread.game and thread.game.moment.step <= 1
    return bool(unplayed and copy.game.running and copy.reading.new)


def _noting(thread: ThreadState, judgement: Judgement) -> Judgement:
    """The judgement in this state, with a ruling for the record if the mouse has moved."""
    if not thread.game or thread.moment == judgement.thread.moment:
        return replace(judgement, thread=thread)
    if thread.game.running:
        return judgement.ruling(Moved(thread))
    return judgement.ruling(Won(thread) if thread.game.outcome is Outcome.WON else Lost(thread))


# Moving the mouse


def _follow_word(context: ComparedPost) -> ThreadState:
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


def _follow_copy(copy: BoardCopy, context: PostContext) -> ThreadState:
    """Moves the mouse to where the board has it. A part of a board never ends the game."""
    after = _follow_trail(copy, context)
    has_ended = copy.game.running and not after.running_game
    return context.thread if has_ended and copy.overlay.missing_rows else after


def _follow_trail(copy: BoardCopy, context: PostContext) -> ThreadState:
    """Goes on from the mouse, or from the cell where the copy leaves the record's trail.

    The record gives way if its last steps are loose, or if players have built on the other branch:

        the record    one odd step: the record stands    two: the record gives way
        |S|o|o|       |S|o|_|                            |S|o|_|
        |_|_|_|       |_|o|_|                            |o|o|_|
    """
    game = copy.game
    unverified, now = _unverified(context), game.moment.step
    if not game.running and not unverified.loose:
        return context.thread
    reading = min(copy.readings, key=lambda r: r.new.isdisjoint(game.position.mouse.neighbours()))
    new = reading.new | (red_steps(reading, context) - game.position.visited)
    unsure = context.thread
    if new and (now in reading.steps_shown() or not stale_board(reading, game, context)):
        unsure = _go_on(game, new, reading, context)
        if unsure.moment != game.moment or reading.steps_shown().start == now:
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
    """Walks on from `base` over the cells, or else notes them as unplaced."""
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
    """The order in which the cells were walked, going also by the last post and by red."""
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
    """The state after these steps, of which those that broke a rule or lost are loose."""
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
