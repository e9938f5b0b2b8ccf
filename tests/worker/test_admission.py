"""Who is heard is decided before any work is done."""

import pytest

from referee.posts import Origin
from referee.store import posts
from referee.worker import intake
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED

STEPPED = BOARD.replace("|S|_|", "|S|o|")


@pytest.fixture
def posts_read(monkeypatch):
    ids, read = [], intake.read
    monkeypatch.setattr(
        intake, "read", lambda post, *rest, **kw: ids.append(post.id) or read(post, *rest, **kw)
    )
    return ids


def kept(harness):
    with harness.database.session() as db:
        return [posts.content_of(db, entry.post_id) for entry in harness.log()]


def test_mail_that_is_not_heard_is_neither_read_nor_kept(open_harness, posts_read):
    keys = {"players": ["anna@example.org"], "require_dmarc": True, "authserv_id": "mx"}
    mail = open_harness(MAIL_FEED, **keys)
    opening = mail.post("anna", BOARD, verified=True)
    mail.post("anna", STEPPED)
    mail.post("bernd", STEPPED, verified=True)
    mail.post("bernd", STEPPED * 2000, verified=True, answering=opening)
    mail.post("anna", STEPPED, verified=True, answering=opening, origin=Origin.ROBOT)
    mail.round()
    assert (posts_read, mail.verdicts()) == ([opening.id], ["started", *["ignored"] * 4])
    assert [bool(post.bodies or post.subject) for post in kept(mail)] == [True, *[False] * 4]


@pytest.mark.parametrize("feed", [MAIL_FEED, FORUM_FEED], ids=["mail", "forum"])
def test_quoting_somebody_who_is_not_heard_is_no_step(open_harness, feed):
    harness = open_harness(feed, players=["anna", "anna@example.org"])
    opening = harness.post("anna", BOARD)
    unheard = harness.post("troll", STEPPED, answering=opening)
    harness.post("anna", "Na so was." + STEPPED.replace("\n0", "\n> 0"), answering=unheard)
    harness.round()
    assert harness.verdicts() == ["started", "ignored", "ignored"]


def test_a_very_long_post_is_judged_and_its_text_not_kept(mail):
    mail.post("anna", "!hilfe\n" + "bla " * 300_000)
    mail.round()
    assert (mail.verdicts() != ["ignored"], kept(mail)[0].bodies) == (True, ())


def test_past_answers_per_hour_no_board_is_solved_but_steps_and_stop_count(open_harness):
    mail = open_harness(MAIL_FEED, answers_per_hour=1)
    opening = mail.post("anna", BOARD)
    for text in (f"!prüfen\n{BOARD}", f"!prüfen\n{STEPPED}", STEPPED, f"!prüfen\n!stop\n{BOARD}"):
        mail.post("anna", text, answering=opening)
    mail.round()
    assert mail.verdicts() == ["started", "answered", "ignored", "moved", "answered"]
