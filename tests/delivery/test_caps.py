"""A cap delays and merges mail, and strangers get no more than the feed's budget."""

from collections import Counter

import pytest

from referee.delivery import caps
from tests.delivery.family import Family
from tests.support.feed_harness import (
    BOARD,
    MAIL_FEED,
    WINNING_WORDS,
    buttons,
    mails_to,
    recipients,
    text_of,
)


@pytest.fixture
def five_a_day(monkeypatch):
    monkeypatch.setattr(caps, "MAILS_PER_DAY", 5)


def answer_each_other(mail, post, words):
    for number, word in enumerate(words):
        post = mail.post(("anna", "bernd")[number % 2], word, answering=post)
        mail.round()
    return post


def test_players_who_only_answer_each_other_hear_that_they_won(mail, five_a_day):
    answer_each_other(mail, mail.post("anna", BOARD), WINNING_WORDS)
    for name in ("anna", "bernd"):
        got = mails_to(name, mail.sender.sent)
        assert (len(got), "Gewonnen!" in text_of(got[-1])) == (5 + 1, True)
    mail.wait(days=1)
    assert mail.round() == []


def test_past_the_cap_the_news_merges_and_the_last_reply_waits(mail, five_a_day):
    last = answer_each_other(mail, mail.post("anna", BOARD), WINNING_WORDS[:8])
    mail.post("anna", "!links", answering=last)
    assert mail.round() == []
    mail.wait(days=1)
    refusal, news = mails_to("anna", mail.round())
    assert "war die Maus schon" in text_of(refusal)
    assert all(f"Zug {step}: Bernd" in text_of(news) for step in (6, 8))


def test_an_answer_to_our_mail_lifts_the_cap(mail, five_a_day):
    answer_each_other(mail, mail.post("anna", BOARD), WINNING_WORDS[:8])
    mail.answer("anna", "!stand")
    assert "|o|o|O|" in text_of(*mail.round())


def test_a_forger_can_have_an_address_sent_a_hundred_mails_a_day(open_harness):
    mail = open_harness(MAIL_FEED, answers_per_hour=1000, stranger_mails_per_day=1000)
    opening = mail.post("vera", BOARD)
    for number in range(110):
        mail.post(f"vera+{number % 3}", "!hilfe", answering=opening)
    assert len(mail.round()) == 100


def test_a_mailbox_is_invited_three_times_a_month_and_the_host_is_not_told_why(open_harness):
    mail = open_harness(MAIL_FEED, remind_days=False)
    mail.post("oma", "!stop", verified=True)
    mail.post("troll", BOARD, cc=["vera+1", "vera+2"])
    mail.post("anna", BOARD, cc=["vera", "vera+3", "oma"])
    sent = mail.round()
    assert sorted(recipients(sent)) == ["anna", "oma", "troll", "vera", "vera+1", "vera+2"]
    assert "Vera+3 und Oma konnte ich leider nicht einladen." in text_of(*mails_to("anna", sent))
    for days, expected in (29, ["troll"]), (3, ["troll", "vera+4"]):
        mail.wait(days=days)
        mail.post("troll", BOARD, cc=["vera+4"], subject=str(days))
        assert recipients(mail.round()) == expected


def test_a_host_who_only_adds_somebody_in_vain_is_told_so_once(open_harness):
    mail = open_harness(MAIL_FEED, invitations_per_day=2)
    Family(mail)
    mail.answer("anna", "Oma, mach mit!", cc=["bernd", "oma"])
    assert "Oma konnte ich leider nicht einladen." in text_of(*mail.round())
    mail.answer("anna", "Schade", cc=["bernd", "oma"])
    assert mail.round() == []


def flood(mail):
    for host in range(10):
        mail.post(f"troll{host}", BOARD, cc=[f"guest{host}.{n}" for n in range(50)])


def kinds(replies):
    return Counter(name.rstrip("0123456789.") for name in recipients(replies))


def test_invitations_leave_room_for_a_running_game_and_go_after_replies(mail):
    family = Family(mail)
    mail.wait(days=1)
    flood(mail)
    assert kinds(mail.round()) == {"troll": 10, "guest": 90}
    assert recipients(family.walk(1)) == ["anna", "bernd", "clara"]
    mail.post("dirk", "!neu")
    assert mail.round() == []
    mail.wait(days=1)
    assert kinds(mail.round()) == {"dirk": 1, "guest": 99}


def test_what_has_waited_three_days_is_dropped_and_the_host_may_invite_again(open_harness):
    mail = open_harness(MAIL_FEED, stranger_mails_per_day=1, remind_days=False)
    mail.post("anna", BOARD, cc=["bernd", "clara", "dirk", "erna"])
    for _ in range(3):
        mail.round()
        mail.wait(days=1)
    mail.answer("anna", "Wartet nur!")
    assert "Dirk und Erna konnte ich leider nicht einladen." in text_of(*mail.round())
    assert "dropped" in mail.alerts.sent[-1].subject
    mail.answer("anna", "Noch einmal", cc=["erna"])
    mail.round()
    assert recipients(mail.sender.sent) == ["anna", "bernd", "clara", "anna", "erna"]


def test_a_responder_that_writes_from_a_new_address_each_time_runs_out(open_harness):
    mail = open_harness(MAIL_FEED, stranger_mails_per_day=7)
    mail.post("ticket0", "!hilfe")
    for number in range(1, 20):
        for reply in mail.round():
            mail.post(f"ticket{number}", "!hilfe", answering=reply, verified=True)
    assert len(mail.sender.sent) == 7


def test_a_guest_who_steps_while_the_invitation_waits_gets_only_the_reply(open_harness):
    mail = open_harness(MAIL_FEED, stranger_mails_per_day=1)
    opening = mail.post("anna", BOARD, cc=["bernd"])
    mail.round()
    mail.post("bernd", "!rechts", answering=opening)
    mail.round()
    mail.wait(days=1)
    mail.round()
    assert "Zug 1: Du ziehst" in text_of(*mails_to("bernd", mail.sender.sent))


def test_an_unsubscribe_without_a_code_is_answered_past_every_cap_once_a_day(
    open_harness, monkeypatch
):
    monkeypatch.setattr(caps, "MAILS_PER_DAY", 1)
    mail = open_harness(MAIL_FEED, stranger_mails_per_day=2, answers_per_hour=1)
    mail.post("anna", BOARD, cc=["bernd"])
    mail.round()
    for text in ("!hilfe", "!stop", "!stop"):
        mail.post("bernd", text, subject=text)
    (question,) = mail.round()
    assert [each["body"].split()[0] for each in buttons(question)] == ["!stop"]
    mail.wait(days=1)
    mail.post("bernd", "!stop", subject="!stop")
    assert "Bitte bestätige" in text_of(mail.round()[-1])
