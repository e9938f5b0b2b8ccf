"""What players write to one another goes along with the news."""

from datetime import timedelta

import pytest

from referee.channels.base import ChannelError
from referee.store import accounts, forgetting, posts
from tests.delivery.family import Family, mails_to
from tests.support.feed_harness import BOARD, MAIL_FEED, text_of

GREETING = "Grüße aus Kiel"


def hearers(replies, words=GREETING):
    return [r.recipient.partition("@")[0] for r in replies if words in repr(r.bodies)]


def test_a_greeting_beside_a_step_reaches_the_others_with_it_and_stays_out_of_the_log(mail):
    sent = Family(mail).walk(1, GREETING)
    assert hearers(sent) == ["bernd", "clara"]
    assert f"💬 Anna: „{GREETING}“" in text_of(sent[-1])
    assert not any(GREETING in entry.text for entry in mail.log())


def test_chat_alone_causes_no_mail_and_goes_out_once_with_the_next_step(mail):
    family = Family(mail)
    assert family.writes("clara", GREETING) == []
    assert hearers(family.walk(2)) == ["anna", "bernd"]


def test_a_flood_of_chat_pushes_no_step_out_and_is_cut_short(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    family.walk(1)
    for number in range(15):
        family.writes("bernd", f"Gruß Nummer {number} an alle")
    mail.wait(days=1)
    (daily,) = mails_to("clara", mail.round())
    assert "Zug 1:" in text_of(daily)
    assert text_of(daily).count("💬") == 10


def test_nothing_is_passed_on_that_was_written_before_the_notice(mail):
    family = Family(mail)
    answered = mail.sender.sent[-1]
    mail.post("dirk", f"!runter\n{GREETING}", answering=answered)
    mail.post("dirk", f"Noch mehr {GREETING}", answering=answered)
    sent = mail.round()
    assert "an die anderen in dieser Runde weiter" in text_of(mails_to("dirk", sent)[0])
    family.writes("dirk", "Jetzt weiß ich Bescheid")
    sent += family.writes("anna", "!runter")
    assert hearers(sent) == []
    assert hearers(sent, "Bescheid") == ["anna", "bernd", "clara"]
    assert hearers(sent, "dieser Runde weiter") == ["dirk"]


def test_an_address_that_never_answered_our_mail_gets_no_chat(mail):
    opening = mail.post("anna", BOARD)
    mail.post("opfer", "Ich schaue zu", answering=opening)
    (reply,) = mails_to("anna", mail.round())
    mail.post("anna", f"!runter\n{GREETING}", answering=reply)
    sent = mail.round()
    assert mails_to("opfer", sent)
    assert hearers(sent) == []


def test_a_maintainer_can_switch_it_off(open_harness):
    mail = open_harness(MAIL_FEED, pass_on_chat=False)
    Family(mail).walk(2, GREETING)
    assert hearers(mail.sender.sent) == hearers(mail.sender.sent, "an die anderen") == []


def test_what_is_said_to_the_referee_is_not_passed_on(mail):
    family = Family(mail)
    family.writes("clara", f"!hilfe\n{GREETING}")
    assert hearers(family.walk(1)) == []


def test_chat_is_short_and_stays_text(mail):
    words = '<a href="https://evil.example/x">klick</a> www.evil.example ' + "lang " * 200
    to_clara = Family(mail).walk(1, words)[-1]
    text, html = (body.content for body in to_clara.bodies)
    (line,) = [line for line in text.splitlines() if "💬" in line]
    assert len(line.replace("\u200c", "")) == len("💬 Anna: „“") + 300
    assert not any(live in text + html for live in ("evil.example", "https://", '<a href="h'))


def expire(mail):
    posts.expire(mail.database, mail.now + timedelta(seconds=1))


def forget_clara(mail):
    with mail.database.reading() as db:
        clara = accounts.find(db, "mail", "clara@example.org")
    forgetting.forget(mail.database, [clara], {"maus": "de"})


@pytest.mark.parametrize("erase", [expire, forget_clara])
@pytest.mark.parametrize("in_outbox", [False, True])
def test_unsent_chat_expires_and_is_forgotten_like_its_post(mail, erase, in_outbox):
    family = Family(mail)
    family.writes("clara", GREETING)
    mail.sender.errors[None] = ChannelError("SMTP is down.")
    family.walk(in_outbox)
    erase(mail)
    mail.sender.errors.clear()
    mail.wait(hours=5)
    sent = mail.round() + family.walk(not in_outbox)
    assert hearers(sent, "Zug 1:")[:2] == ["anna", "bernd"]
    assert hearers(sent) == []
