"""Whether a post builds on the position as it is, or on one that has passed."""

from dataclasses import replace
from datetime import timedelta

from referee.game import Cell, Game, Moment
from referee.matching.comparison import ComparedPost, quoted_boards
from referee.matching.context import IntendedStep, PostContext
from referee.matching.readings import Reading
from referee.reading.doubts import Doubt
from referee.threads.state import Trail

_CURRENT, _STALE = IntendedStep(), IntendedStep(stale=True)
TIME_TO_SEE = timedelta(seconds=30)


def stale_board(reading: Reading, game: Game, context: PostContext) -> IntendedStep | None:
    """Returns a stale step if the copy builds on an earlier position, and else None.

    the record      a current copy    a stale copy: it steps down from step 1
    |S|o|o|_|       |S|o|o|o|         |S|o|_|_|
    |_|_|_|_|       |_|_|_|_|         |_|o|_|_|
    """
    if any(_follows(trail, reading, game, context) for trail in context.thread.replayed_trails):
        return IntendedStep(on_finished_board=True)
    if any(_follows(trail, reading, game, context) for trail in context.thread.undone):
        return _STALE
    seen = (
        _earlier_step(reading, game, context)
        if reading.new
        else _earlier_position(reading, context)
    )
    return None if seen is None else replace(_STALE, seen_step=seen)


def basis_of_word(game: Game, context: ComparedPost) -> IntendedStep:
    """A word's step as yet without cells. It is stale unless its writer saw the position."""
    if context.knows_position:
        return _CURRENT
    if answers := context.answers:
        return _CURRENT if answers == game.moment else _stale_since(answers, game)
    if copies := [board.copy for board in quoted_boards(context) if board.copy]:
        readings = [copy.reading for copy in copies if copy.game is game]
        return _stale_by_quote(readings, game, context) or _CURRENT
    if context.thread.on_show or context.post.delivered == game.moment:
        return _CURRENT
    if had_time_to_see(context):
        return IntendedStep(doubt=Doubt.UNSEEN)
    return _stale_since(context.post.delivered, game)


def had_time_to_see(context: PostContext) -> bool | None:
    """Whether a forum had shown the last step for long enough. None where dates don't tell."""
    post, changed_at = context.post, context.thread.changed_at
    if post.by_mail or not changed_at or changed_at.timestamp() <= 0 or post.arrived < changed_at:
        return None
    return post.arrived - changed_at >= TIME_TO_SEE


def _stale_since(seen: Moment | None, game: Game) -> IntendedStep:
    return replace(_STALE, seen_step=_step_of(seen, game))


def _step_of(moment: Moment | None, game: Game) -> int | None:
    """The moment's step, if the game has come through that position."""
    return moment.step if moment and game.has_passed(moment) else None


def _earlier_position(reading: Reading, context: PostContext) -> int | None:
    """The step that a copy without a new `o` builds on, if not the newest."""
    trail, shown = reading.position.trail, reading.steps_shown()
    if len(trail) not in shown:
        return max(shown.start - 1, 0)
    if trail[-2:-1] and trail[-2] in reading.holes():
        # The copy reached the mouse's cell by a short cut from further back.
        return trail.index(reading.holes()[0])
    return None


def _earlier_step(reading: Reading, game: Game, context: PostContext) -> int | None:
    """The step that a copy with a new `o` builds on, if not the newest.

    A copy may be read both ways. Here the `o` in row 2 is a step from the mouse on a copy that has
    lost two `o`s, or a step down from the start. Then the answered post decides.

        the record    the copy
        |S|o|         |S|_|
        |_|o|         |o|_|
    """
    walk, now = game.position.walk, game.moment.step
    says_current = context.answers == game.moment
    says_step = None if says_current else _step_of(context.answers, game)
    shown = [step for step in reading.steps_shown() if step < now]
    if not shown:
        return None
    from_there = [step for step in shown if _touches(walk[step], reading.new)]
    from_here = _touches(walk[now], reading.new)
    if from_there:
        both_ways = now in reading.steps_shown() or (from_here and len(reading.new) == 1)
        return None if both_ways and says_current else from_there[-1]
    if now in reading.steps_shown():
        return None
    if reading.typed.isdisjoint(game.position.trail):
        return _earlier_step_without_trail(reading, game, says_step, says_current)
    return shown[-1] if not from_here or says_step in shown else None


def _earlier_step_without_trail(
    reading: Reading, game: Game, says_step: int | None, says_current: bool
) -> int | None:
    """The step that a board with only the newest `o` builds on, if not the newest."""
    walk = game.position.walk
    possible = [step for step in range(game.moment.step) if _touches(walk[step], reading.new)]
    if says_current:
        return None
    if says_step in possible:
        return says_step
    if _touches(game.position.mouse, reading.new):
        return None
    return possible[-1] if possible and says_step is None else says_step


def _follows(trail: Trail, reading: Reading, game: Game, context: PostContext) -> bool:
    """Whether the copy shows a trail that the game has left, and at most one step more."""
    length = reading.length_shown(trail)
    left = reading.new.intersection(trail[:length])
    if not left or len(reading.typed.difference(trail[:length])) > 1:
        return False
    answers_this_trail = _step_of(context.answers, game) is not None
    if len(reading.new) == 1 and game.moment.step in reading.steps_shown():
        # Just as well the same step made anew, unless the answered post had it already.
        return not answers_this_trail and bool(context.answers and context.answers.step >= length)
    if trail in context.thread.undone and not answers_this_trail:
        return True
    return length == len(trail) or len(left) > (2 if answers_this_trail else 1)


def _stale_by_quote(
    readings: list[Reading], game: Game, context: PostContext
) -> IntendedStep | None:
    """Returns a stale step unless the newest quoted board of this game shows the position."""
    current = [
        reading
        for reading in readings
        if all(
            reading.new.isdisjoint(trail[: reading.length_shown(trail)])
            for trail in context.thread.abandoned_trails
        )
    ]
    step = max(map(_step_seen, current), default=None)
    if readings and readings[0] not in current:
        return _STALE
    return None if step == game.moment.step else replace(_STALE, seen_step=step)


def _step_seen(reading: Reading) -> int:
    """The step that a quoted board shows. A waypoint's digit shows the mouse only if red."""
    first, *later = reading.steps_shown()
    walk = reading.position.walk
    seen = (n for n in later if walk[n] in reading.red or reading.as_typed(walk[n]) is None)
    return max(seen, default=first)


def _touches(cell: Cell, others: frozenset[Cell]) -> bool:
    return any(cell.distance(other) == 1 for other in others)
