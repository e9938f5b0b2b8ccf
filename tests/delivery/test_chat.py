"""Of what a player writes, the others get only what follows `!say`."""

from datetime import timedelta

import pytest

from referee.channels.base import ChannelError
from referee.store import accounts, forgetting, posts
from tests.delivery.family import Family
from tests.support.feed_harness import BOARD, MAIL_FEED, mails_to, text_of

GREETING = "Grüße aus Kiel"
SAY = f"!sag {GREETING}"


def hearers(replies, words=GREETING):
    return [r.recipient.partition("@")[0] for r in replies if words in repr(r.bodies)]


def test_what_is_said_beside_a_step_reaches_the_others_with_it_and_stays_out_of_the_log(mail):
    sent = Family(mail).walk(1, SAY)
    assert hearers(sent) == ["anna", "bernd", "clara"]
    assert f"💬 Anna: „{GREETING}“" in text_of(sent[-1])
    assert not any(GREETING in entry.text for entry in mail.log())


def test_what_is_said_alone_goes_out_at_once_and_once(mail):
    family = Family(mail)
    assert hearers(family.writes("clara", SAY)) == ["clara", "anna", "bernd"]
    assert hearers(family.walk(2)) == []


def test_a_private_line_and_a_signature_reach_nobody(mail):
    family = Family(mail)
    private = "Unter uns: ihr Geschenk ist das rote Fahrrad"
    sent = family.writes("clara", private) + family.walk(1, f"{SAY}\n{private}\nTel. 0431 55 55")
    assert hearers(sent, "Fahrrad") == hearers(sent, "Tel.") == []


def test_without_proof_it_is_passed_on_only_by_the_button(mail):
    opening = mail.post("anna", BOARD)
    mail.post("bernd", "!stand", answering=opening)
    mail.round()
    mail.post("anna", SAY, answering=opening)
    (question,) = mail.round()
    mail.tap("anna", question, "!sag")
    assert hearers(mail.round()) == ["anna", "bernd"]


def test_a_newcomer_is_announced_and_gets_nothing_from_before(mail):
    family = Family(mail)
    family.writes("bernd", "!täglich")
    family.writes("clara", SAY)
    mail.post("dirk", "Darf ich?", answering=mail.last_mail_to("clara"))
    sent = mail.round()
    assert hearers(sent, "Dirk spielt jetzt mit.") == ["anna", "clara"]
    sent += family.walk(1)
    assert (hearers(sent), "dirk" in hearers(sent, "Zug 1:")) == ([], True)


def test_a_member_is_told_once_how_to_write_to_the_round(mail):
    Family(mail).walk(2)
    assert sorted(hearers(mail.sender.sent, "Schreib „!sag“")) == ["anna", "bernd", "clara"]


def test_a_flood_of_chat_pushes_no_step_out_and_is_cut_short(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    family.walk(1)
    for number in range(15):
        family.writes("bernd", f"!sag Gruß Nummer {number} an alle")
    mail.wait(days=1)
    (daily,) = mails_to("clara", mail.round())
    assert "Zug 1:" in text_of(daily)
    assert text_of(daily).count("💬") == 10


def test_a_maintainer_can_switch_it_off(open_harness):
    mail = open_harness(MAIL_FEED, pass_on_chat=False)
    Family(mail).walk(2, SAY)
    assert hearers(mail.sender.sent) == hearers(mail.sender.sent, "Schreib „!sag“") == []
    assert hearers(mail.sender.sent, "keine Nachrichten weiter") == ["anna", "bernd"]


def test_chat_is_short_and_stays_text(mail):
    words = '<a href="https://evil.example/x">klick</a> www.evil.example ' + "lang " * 200
    to_clara = Family(mail).walk(1, f"!sag {words}")[-1]
    text, html = (body.content for body in to_clara.bodies)
    (line,) = [line for line in text.splitlines() if "💬" in line]
    assert len(line.replace("\u200c", "")) == len("💬 Anna: „“") + 300
    assert not any(live in text + html for live in ("evil.example", "https://", '<a href="h'))


def expire(mail):
    posts.expire(mail.database, mail.now + timedelta(seconds=1))


def forget_clara(mail):
    with mail.database.session() as db:
        clara = accounts.find(db, "mail", "clara@example.org")
    forgetting.forget(mail.database, [clara], {"maus": "de"})


@pytest.mark.parametrize("erase", [expire, forget_clara])
@pytest.mark.parametrize("in_outbox", [False, True])
def test_unsent_chat_expires_and_is_forgotten_like_its_post(mail, erase, in_outbox):
    family = Family(mail)
    if not in_outbox:
        for name in ("anna", "bernd"):
            family.writes(name, "!täglich")
    mail.sender.errors[None] = ChannelError("SMTP is down.")
    family.writes("clara", SAY)
    erase(mail)
    mail.sender.errors.clear()
    mail.wait(days=1)
    sent = mail.round() + family.walk(1)
    assert hearers(sent, "Zug 1:")[:2] == ["anna", "bernd"]
    assert hearers(sent) == []
