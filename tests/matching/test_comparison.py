import pytest

from referee.judging import judge
from referee.matching import which_game
from referee.matching.context import PlayerPost
from tests.support.games import BOARD, OTHER_BOARD, playing, quoted, with_o

STEP = with_o(BOARD, (1, 2), (1, 3))


@pytest.fixture
def overlaid(monkeypatch):
    """The typed boards that are laid over a game, once for each time."""
    boards, overlay_of = [], which_game.overlay_of

    def noting(typed, position):
        boards.append(typed)
        return overlay_of(typed, position)

    monkeypatch.setattr(which_game, "overlay_of", noting)
    return boards


def verdicts(played, author, text):
    post = PlayerPost("p9", author, played.now, played.read(text), reply_to=played.last_id)
    judgement = judge(played.thread, post, played.history, played.rules)
    return [ruling.verdict for ruling in judgement.rulings]


@pytest.mark.parametrize(
    "text",
    [
        STEP,
        quoted(STEP),
        f"!stand\n\n{STEP}",
        f"!rechts\n\n{quoted(with_o(BOARD, (1, 2)))}",
        f"{STEP}\n\n{quoted(OTHER_BOARD)}",
    ],
    ids=["own", "typed into a quote", "beside a command", "a word", "above a quote"],
)
def test_a_step_takes_one_comparison(overlaid, text):
    played = playing("R", by_mail=True)
    overlaid.clear()
    assert verdicts(played, "bernd", text) == ["moved"]
    assert len(overlaid) == 1


def test_a_post_is_compared_anew_after_it_has_taken_a_step_back(overlaid):
    played = playing("R", by_mail=True)
    overlaid.clear()
    assert verdicts(played, "anna", f"!zurück\n\n{with_o(BOARD, (2, 1))}") == ["rewound", "moved"]
    assert len(overlaid) == 2
