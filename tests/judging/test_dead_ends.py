import pytest

from referee.threads.state import DeadEndPolicy
from tests.support.games import INTO_A_DEAD_END, UNWINNABLE_BOARD, playing, walk, with_o


@pytest.mark.parametrize(
    ("policy", "ruling", "winnable"),
    [
        (DeadEndPolicy.WARN, "moved", False),
        (DeadEndPolicy.IGNORE, "moved", False),
        (DeadEndPolicy.END, "lost dead_end", None),
        (DeadEndPolicy.REFUSE, "refused dead_end", True),
    ],
)
def test_the_setting_says_what_becomes_of_a_step_that_spoils_the_game(policy, ruling, winnable):
    played = playing(INTO_A_DEAD_END[:-1], dead_end=policy)
    assert played.post("clara", "!runter") == ruling
    assert played.thread.winnable is winnable
    assert (played.ruling.obstacle is None) == (policy is DeadEndPolicy.IGNORE)


def test_the_warning_is_given_once():
    played = playing(INTO_A_DEAD_END)
    assert played.ruling.spoiled
    walk(played, "R")
    assert not played.ruling.spoiled


def test_a_bare_word_does_not_end_the_game_in_a_dead_end():
    played = playing(INTO_A_DEAD_END[:-1], dead_end=DeadEndPolicy.END)
    assert played.post("clara", "runter") == "refused unconfirmed"


@pytest.mark.parametrize("policy", list(DeadEndPolicy))
def test_a_deadly_step_loses_under_every_setting(policy):
    assert playing("DD", dead_end=policy).post("clara", "!runter") == "lost danger"


@pytest.mark.parametrize(
    ("policy", "ruling"),
    [(DeadEndPolicy.REFUSE, "refused dead_end"), (DeadEndPolicy.END, "lost trapped")],
)
def test_a_step_straight_into_a_trap_is_a_dead_end_too(policy, ruling):
    assert playing("DRRU", dead_end=policy).post("clara", "!links") == ruling


@pytest.mark.parametrize("policy", [DeadEndPolicy.END, DeadEndPolicy.REFUSE])
def test_no_step_spoils_a_board_that_could_never_be_won(policy):
    played = playing(board=with_o(UNWINNABLE_BOARD, (1, 2)), dead_end=policy)
    assert played.post("bernd", "!rechts") == "moved"


def test_going_back_finds_the_last_winnable_position():
    played = playing(INTO_A_DEAD_END + "RR")
    assert played.post("clara", "!zurück") == "rewound"
    assert (played.mouse, played.ruling.steps, played.thread.winnable) == ((3, 4), 3, True)
    assert played.post("clara", "!zurück") == "answered"


def test_the_undone_steps_are_nobodys_turn():
    played = playing(INTO_A_DEAD_END)
    played.post("bernd", "!back")
    assert played.post("anna", "!links") == "refused out_of_turn"
    assert played.post("bernd", "!links") == "moved"


def test_the_spoiled_board_beside_the_command_is_no_step():
    played = playing(INTO_A_DEAD_END + "R")
    assert played.post("clara", f"{played.board()}\n!zurück") == "rewound"


def test_nor_does_it_make_the_one_undone_step_again():
    played = playing(INTO_A_DEAD_END)
    assert played.post("clara", f"{played.board()}\n!zurück") == "rewound"


def test_a_word_beside_the_command_saw_the_spoiled_position():
    played = playing(INTO_A_DEAD_END)
    assert played.post("clara", "!zurück\n!links") == "rewound, refused stale_board"
