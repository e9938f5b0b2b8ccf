from datetime import timedelta

import pytest

from referee.game import Cell
from referee.judging import moderation
from referee.judging.judgement import OnHold
from referee.judging.moderation import NotPossibleError
from tests.support.games import (
    BOARD,
    INTO_A_DEAD_END,
    OTHER_BOARD,
    TO_A_CAT,
    TO_THE_GOAL,
    playing,
    with_o,
)
from tests.support.played_thread import PlayedThread

TANGLE = with_o(BOARD, (1, 2), (1, 3), (1, 4), (1, 5), (2, 4), (2, 5))


def intervene(played, action):
    played.take(action(played.thread, played.now, played.rules))
    return played.ruling.reason


def set_position(played, board, mouse=None):
    (copy,) = played.read(board).boards
    mouse = Cell(*mouse) if mouse else None
    played.take(moderation.set_position(played.thread, copy, mouse, played.now, played.rules))


@pytest.mark.parametrize("steps", ["RR", TO_A_CAT, TO_THE_GOAL, INTO_A_DEAD_END])
def test_undo_takes_back_the_last_step_whatever_it_did(steps):
    played = playing(steps)
    assert intervene(played, moderation.undo) == "undone"
    assert played.game == playing(steps[:-1]).game
    assert played.thread.winnable is True


def test_after_a_game_is_ended_anybody_may_begin():
    played = playing("R")
    assert intervene(played, moderation.end) == "ended"
    assert played.post("bernd", "!rechts") == "refused no_game"
    assert played.post("bernd", OTHER_BOARD) == "started"


@pytest.mark.parametrize("action", [moderation.undo, moderation.end, moderation.resume])
def test_what_is_not_possible_raises(action):
    with pytest.raises(NotPossibleError):
        intervene(PlayedThread(), action)


def test_only_a_moderator_undoes_and_ends_by_post():
    played = playing("RR")
    assert played.post("clara", "!undo") == "answered"
    assert played.post("clara", "!undo", moderator=True) == "moderated undone"
    assert played.mouse == (1, 2)
    assert played.post("clara", "!end", moderator=True) == "moderated ended"
    assert played.post("clara", "!end", moderator=True) == "answered"


def test_a_paused_thread_judges_nothing_but_answers():
    played = playing("R")
    intervene(played, moderation.pause)
    for post in (played.board((1, 3)), "!rechts", "!neu"):
        assert played.post("bernd", post) == "answered"
        assert played.judgement.remarks == (OnHold(),)
    assert played.post("bernd", "Wann geht es weiter?") == "ignored"
    with pytest.raises(NotPossibleError, match="already"):
        intervene(played, moderation.pause)
    intervene(played, moderation.resume)
    assert played.post("bernd", "!rechts") == "moved"


def test_a_pause_does_not_use_up_the_winners_time():
    played = playing(TO_THE_GOAL)
    intervene(played, moderation.pause)
    played.now += timedelta(days=10)
    intervene(played, moderation.resume)
    assert played.post("clara", "!neu") == "refused not_winner"


def test_a_position_is_set_ahead_or_back_and_the_steps_on_record_keep_their_players():
    played = playing("RR")
    set_position(played, played.board((2, 3), (3, 3)))
    assert (played.mouse, played.game.movers) == ((3, 3), ("anna", "bernd", None, None))
    set_position(played, with_o(BOARD, (1, 2)))
    assert (played.game.number, played.game.movers, played.thread.winnable) == (1, ("anna",), True)


def test_setting_another_board_begins_another_game():
    played = playing("RR")
    set_position(played, with_o(OTHER_BOARD, (1, 2), (1, 3), (1, 4), (2, 4), (2, 5)))
    assert (played.game.number, played.mouse, played.thread.winnable) == (2, (2, 5), True)
    assert played.post("anna", played.board((2, 6))) == "moved"


def test_the_mouse_must_be_named_where_the_trail_could_end_in_several_cells():
    played = playing()
    with pytest.raises(NotPossibleError, match="several cells"):
        set_position(played, TANGLE)
    set_position(played, TANGLE, mouse=(2, 4))
    assert played.mouse == (2, 4)


def test_the_mouse_may_be_set_on_a_waypoint_that_stands_as_its_digit():
    played = playing("RRD")
    set_position(played, played.board(), mouse=(3, 3))
    assert played.mouse == (3, 3)


@pytest.mark.parametrize(
    ("board", "mouse", "why"),
    [
        (TANGLE, (6, 6), "not on the trail"),
        (TANGLE, (1, 3), "No walk"),
        (with_o(BOARD, (4, 5)), None, "No walk"),
        (OTHER_BOARD.replace("S", "_"), None, "one S"),
    ],
)
def test_a_position_that_cannot_be_walked_is_not_set(board, mouse, why):
    with pytest.raises(NotPossibleError, match=why):
        set_position(playing(), board, mouse)
