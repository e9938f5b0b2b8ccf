import pytest
from sqlalchemy import delete, select

from referee.judging import moderation
from referee.store import games
from referee.store.tables import Tally
from referee.worker import recording
from tests.support.feed_harness import BOARD, forum, mail, open_harness

__all__ = ["forum", "mail", "open_harness"]

OTHER_BOARD = BOARD.replace("|5|Z|_|", "|5|_|Z|")


def scores(harness, thread_ids=(1,)):
    harness.round()
    with harness.database.session() as db:
        return {score.name: score[1:] for score in games.scores(db, thread_ids)}


def lose(harness, post):
    """Anna and Bernd make five steps each. Bernd's last is beside the cat."""
    for number in range(10):
        post = harness.post(("anna", "bernd")[number % 2], "!rechts", answering=post)


def test_scores_add_up_over_games_and_follow_an_undone_win(forum):
    forum.win(forum.post("clara", BOARD))
    lose(forum, forum.post("anna", BOARD))
    forum.win(forum.post("bernd", BOARD))
    assert scores(forum) == {"Anna": (2, 17, 0, 1), "Bernd": (0, 15, 1, 1), "Clara": (0, 0, 0, 1)}
    recording.moderate(forum.worker.feed, 1, moderation.undo, "root@console")
    assert scores(forum)["Anna"] == (1, 16, 0, 1)


@pytest.mark.parametrize(("again", "boards"), [("!nochmal", 1), (BOARD, 1), (OTHER_BOARD, 2)])
def test_a_board_counts_once_however_often_it_is_played(forum, again, boards):
    lose(forum, forum.post("clara", BOARD))
    lose(forum, forum.post("clara", again))
    assert scores(forum)["Clara"] == (0, 0, 0, boards)
    forum.post("anna", "!nochmal")
    assert scores(forum)["Clara"] == (0, 0, 0, boards)
    assert forum.verdicts().count("started") == 3


def test_steps_that_a_repair_keeps_count_once(forum):
    unwinnable = BOARD.replace("|5|Z|", "|_|Z|").replace("|4|_|_|_|_|", "|4|_|_|_|5|")
    post = forum.post("clara", unwinnable.replace("|S|_|", "|S|o|"))
    post = forum.post("anna", "!rechts", answering=post)
    post = forum.post("clara", "!ok", answering=post)
    forum.post("bernd", "!rechts", answering=post)
    assert {name: score[1] for name, score in scores(forum).items()} == dict.fromkeys(
        ("Anna", "Bernd", "Clara"), 1
    )
    assert (forum.log()[-1].game_number, forum.log()[-1].mouse) == (2, (1, 4))


def test_games_from_before_the_table_are_counted_and_added_when_the_next_begins(forum):
    for author in ("clara", "dora", "clara"):
        lose(forum, forum.post(author, BOARD))
    before = scores(forum)
    with forum.database.session(locked=True) as db:
        assert db.execute(delete(Tally)).rowcount == 4
    assert scores(forum) == before
    forum.post("anna", "!nochmal")
    assert scores(forum) == before
    with forum.database.session() as db:
        assert set(db.scalars(select(Tally.last_game))) == {3}


def test_threads_at_different_games_are_counted_together(mail):
    lose(mail, first := mail.post("clara", BOARD))
    lose(mail, mail.post("clara", "!nochmal", answering=first))
    mail.post("clara", "!nochmal", answering=first)
    mail.win(mail.post("dora", BOARD, subject="Andere Runde"))
    assert scores(mail, [1, 2])["Anna"] == (1, 16, 0, 0)
    assert scores(mail, [2])["Anna"] == (1, 6, 0, 0)
