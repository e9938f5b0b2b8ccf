"""Follows a forum's players where they build on a faulty step before the referee can answer.

From the refusal on, each post is both judged and followed. Once two steps are built on the
faulty one, what was followed becomes the record.
"""

from dataclasses import replace
from datetime import timedelta

from referee.game import Outcome
from referee.judging import rulings
from referee.judging.adoption.history import conclude, follow
from referee.judging.judgement import Followed, Judgement
from referee.matching.context import PlayerPost
from referee.matching.staleness import TIME_TO_SEE
from referee.solving import last_winnable_step
from referee.threads.history import History
from referee.threads.state import PlayersView, Rules, ThreadState, UnverifiedSteps

_STEPS_TO_FOLLOW = 2
_FAULTY_STEPS = (
    rulings.StaleBoard,
    rulings.SeveralMoves,
    rulings.OutOfTurn,
    rulings.BoardAltered,
    rulings.Illegal,
    rulings.UnreadableBoard,
    rulings.DeadEnd,
)


def refuses_a_step(judgement: Judgement) -> bool:
    return judgement.is_refusal and isinstance(judgement.rulings[-1], _FAULTY_STEPS)


def with_players_view(
    view: PlayersView | None,
    before: ThreadState,
    judged: Judgement,
    post: PlayerPost,
    history: History,
    rules: Rules,
    *,
    after_outage: bool,
) -> tuple[Judgement, PlayersView | None]:
    """Returns the judgement that counts, and how the players see the game afterwards.

    `after_outage` if the referee has not polled for so long that the posts did not come at once.
    """

    def after_the_post(seen: ThreadState) -> ThreadState:
        if not post.content.boards and _came_at_once(post, seen, after_outage=after_outage):
            return seen
        return follow(seen, post, history, rules).thread

    if view:
        return _reconciled(view, after_the_post(view.state), before, judged, post, rules)
    if refuses_a_step(judged):
        return judged, PlayersView(after_the_post(_as_shown(before)), post.author)
    return judged, None


def _reconciled(
    view: PlayersView,
    followed: ThreadState,
    before: ThreadState,
    judged: Judgement,
    post: PlayerPost,
    rules: Rules,
) -> tuple[Judgement, PlayersView | None]:
    """Chooses between the post as it was `judged` by the record and `followed` by the players."""
    players_moved = followed.moment != view.state.moment
    only_record_moved = not players_moved and judged.thread.moment != before.moment
    builds_on_it = players_moved and not post.is_by(view.last_author)
    last_author = post.author if players_moved else view.last_author
    view = PlayersView(followed, last_author, view.built + builds_on_it)
    is_following = view.built >= _STEPS_TO_FOLLOW

    if followed.moment == judged.thread.moment or only_record_moved:
        # The players are with the record again.
        return judged, replace(view, state=_as_shown(judged.thread)) if is_following else None
    if is_following and builds_on_it and _can_be_taken(followed, before):
        return _taken(followed, before, rules), view
    return judged, view


def _as_shown(thread: ThreadState) -> ThreadState:
    """The state for players who take each post as it stands."""
    ruled = thread.moment.step if thread.moment else 0
    return replace(thread, on_show=True, unverified=UnverifiedSteps(ruled))


def _came_at_once(post: PlayerPost, seen: ThreadState, *, after_outage: bool) -> bool:
    """Whether a word's writer cannot have seen the last step. Undated posts arrive by the poll."""
    since = post.arrived - seen.changed_at if seen.changed_at else TIME_TO_SEE
    return since < TIME_TO_SEE and not (after_outage and since == timedelta())


def _can_be_taken(followed: ThreadState, before: ThreadState) -> bool:
    """Whether it is the running game, with a last step that a reply can name."""
    game, running = followed.game, before.running_game
    if not game or not running or game.number != running.number or followed.unclear:
        return False
    position = game.position
    return bool(position.trail) and position.walk[-2].distance(position.mouse) == 1


def _taken(followed: ThreadState, before: ThreadState, rules: Rules) -> Judgement:
    concluded = conclude(followed, rules, Followed())
    thread = replace(concluded.thread, on_show=False)
    game = thread.game
    assert game
    ruling: rulings.Ruling = rulings.Moved(thread)
    if game.outcome is Outcome.WON:
        until = thread.winner_until(rules) if rules.winner_days else None
        ruling = rulings.Won(thread, winner_until=until)
    elif game.outcome:
        last_chance = last_winnable_step(game.position.at_step(game.moment.step - 1))
        ruling = rulings.Lost(thread, last_winnable_step=last_chance)
    was_told_of_dead_end = before.winnable is False
    return Judgement(
        thread, (ruling,), (Followed(),) if was_told_of_dead_end else concluded.remarks
    )
