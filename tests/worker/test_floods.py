"""A sender past the budget of work waits for the others. No time is measured here."""

from threading import Event

import pytest

from referee.channels.base import Checkpoint
from referee.store import feeds
from referee.worker import polling, postponing
from referee.worker.postponing import Postponed
from tests.support.feed_harness import BOARD, recipients

STEPPED = BOARD.replace("|S|_|", "|S|o|")


@pytest.fixture(autouse=True)
def _every_post_costs_the_whole_budget(monkeypatch):
    charge = Postponed.charge
    monkeypatch.setattr(
        Postponed,
        "charge",
        lambda self, post, _, verdicts: charge(self, post, 1.5 * bool(verdicts), verdicts),
    )


def authors(harness):
    return [entry.handle.partition("@")[0] for entry in harness.log()]


def flood(harness, size=3):
    for number in range(size):
        harness.post(f"troll+{number}", f"!prüfen\n{BOARD}")


def test_a_flood_waits_for_other_senders_and_is_then_judged_in_order(mail):
    flood(mail)
    mail.post("anna", BOARD)
    assert recipients(mail.round()) == authors(mail) == ["troll+0", "anna", "troll+1", "troll+2"]


def test_mail_that_arrives_during_a_flood_comes_before_its_rest(mail, monkeypatch):
    monkeypatch.setattr(polling, "_FETCH_EVERY_SECONDS", 1e-3)
    flood(mail, 8)
    fetch = mail.inbox.fetch

    def fetch_with_a_newcomer(cursor):
        if mail.inbox.polls == 1:
            mail.post("anna", BOARD)
        return fetch(cursor)

    mail.inbox.fetch = fetch_with_a_newcomer
    sent = recipients(mail.round())
    assert (len(sent), sent[-1]) == (9, "troll+7")


def test_during_a_flood_a_text_is_decoded_only_when_its_turn_comes(mail):
    flood(mail, 2)
    mail.inbox.events.append(Checkpoint("first batch"))
    mail.post("troll+late", "!hilfe")
    mail.post("anna", BOARD)
    parse, decoded = mail.inbox.parse, []

    def parse_and_note(raw_post):
        post = parse(raw_post)
        decoded.extend(post.author.name for _ in post.bodies)
        return post

    mail.inbox.parse = parse_and_note
    mail.round()
    assert decoded[:5] == ["Troll+0", "Troll+1", "Anna", "Troll+1", "Troll+Late"]
    assert mail.verdicts() == ["answered", "started", "answered", "answered"]


def test_a_stop_during_a_flood_leaves_the_cursor_before_what_waits(mail):
    flood(mail)
    stop = Event()
    mail.sender.send = lambda _: stop.set()
    mail.worker.run_round(mail.locks, stop)
    with mail.database.reading() as db:
        assert (feeds.progress(db, "maus").cursor, authors(mail)) == (None, ["troll+0"])


def test_a_game_keeps_its_order_when_one_of_its_players_is_over_budget(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    mail.post("anna", STEPPED)
    mail.post("bernd", BOARD.replace("|S|_|_|", "|S|o|o|"))
    mail.round()
    assert mail.verdicts() == ["started", "moved", "moved"]


def test_an_answer_waits_for_the_mail_that_it_answers(mail):
    flood(mail, 1)
    opening = mail.post("troll", BOARD)
    mail.post("anna", "!rechts", answering=opening, subject="Anders")
    mail.round()
    assert mail.verdicts() == ["answered", "started", "moved"]


def test_mail_that_came_at_leisure_is_no_flood(mail):
    flood(mail, 1)
    mail.wait(minutes=1)
    flood(mail, 1)
    mail.post("anna", BOARD)
    mail.round()
    assert authors(mail) == ["troll+0", "troll+0", "anna"]


def test_only_so_much_mail_is_kept_waiting(mail, monkeypatch):
    monkeypatch.setattr(postponing, "_MOST_BYTES", 1000)
    flood(mail)
    mail.post("anna", BOARD)
    mail.round()
    assert authors(mail) == ["troll+0", "troll+1", "anna", "troll+2"]


def test_a_forum_keeps_its_order(forum):
    flood(forum, 1)
    flood(forum, 1)
    forum.post("anna", BOARD)
    forum.round()
    assert authors(forum)[-1] == "anna"


def test_a_reply_leaves_before_the_next_post_is_judged(mail, monkeypatch):
    monkeypatch.setattr(polling, "_SEND_EVERY_SECONDS", 0)
    judged_by_then = []
    mail.sender.send = lambda _: judged_by_then.append(len(mail.log()))
    for name in ("anna", "bernd"):
        mail.post(name, BOARD)
    mail.round()
    assert judged_by_then == [1, 2]
