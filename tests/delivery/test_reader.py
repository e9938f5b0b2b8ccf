"""A mail is written for the one who gets it."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

from tests.delivery.family import Family
from tests.support.feed_harness import BOARD, MAIL_FEED, mails_to, text_of

RULES = "Niemand zieht zweimal hintereinander"


def taps(reply):
    """The body of the mail that each button writes."""
    urls = re.findall(r'href="(mailto:.*?)"', reply.bodies[1].content)
    return [parse_qs(urlsplit(unescape(url)).query)["body"][0] for url in urls]


def words(reply):
    return [body.split()[0] for body in taps(reply)]


def test_the_mover_is_called_du_and_gets_no_buttons(mail):
    to_anna, to_bernd, _ = Family(mail).walk(1)
    assert text_of(to_anna).startswith("Zug 1: Du ziehst nach unten")
    assert text_of(to_bernd).startswith("Zug 1: Anna zieht nach unten")
    assert (words(to_anna), words(to_bernd)) == ([], ["!runter", "!rechts"])


def test_only_the_first_mail_gives_the_rules(mail):
    family = Family(mail)
    mail.post("dirk", "Ich schaue zu", answering=mail.sender.sent[-1])
    family.walk(2)
    assert RULES not in "".join(map(text_of, mails_to("anna", mail.sender.sent)))  # Her own board.
    for name in ("bernd", "dirk"):
        first, *later = map(text_of, mails_to(name, mail.sender.sent))
        assert first.count(RULES) == 1
        assert later
        assert RULES not in "".join(later)


def test_an_invitation_can_be_taken_up_with_a_tap(mail):
    mail.post("anna", BOARD, cc=["bernd"])
    _, invitation = mail.round()
    mail.post("bernd", taps(invitation)[0])
    mail.round()
    assert mail.verdicts() == ["started", "moved"]


def test_the_reply_to_a_tap_stays_in_the_players_conversation(mail):
    opening = mail.post("anna", BOARD)
    (reply,) = mail.round()
    tap = mail.post("anna", taps(reply)[0])
    (reply,) = mail.round()
    assert reply.references == (opening.id, tap.id)


def test_only_the_winner_gets_the_button_for_a_new_board(mail):
    *_, to_anna, to_bernd, _ = Family(mail).walk(11)
    assert (words(to_anna), words(to_bernd)) == (["!neu"], [])
    assert "Anna (6 Züge) und du (5 Züge)" in text_of(to_bernd)
    mail.post("anna", taps(to_anna)[0])
    mail.round()
    assert mail.verdicts()[-1] == "started"


def test_the_button_accepts_the_repair_of_a_threads_first_board(mail):
    mail.post("anna", BOARD.replace("|5|Z|_|_|_|x|", "|5|_|_|_|Z|x|"))
    (refusal,) = mail.round()
    assert words(refusal) == ["!ok", "!neu"]
    mail.post("anna", taps(refusal)[0], subject="Etwas anderes")
    mail.round()
    assert mail.verdicts() == ["unwinnable", "started"]


def test_a_mail_has_a_name_a_picture_and_a_way_out_until_its_reader_has_stopped(mail):
    family = Family(mail)
    news = family.walk(1)[-1]
    assert (news.sender_name, len(news.pictures)) == ("Mausspiel-Schiedsrichter", 1)
    assert news.can_unsubscribe
    assert "„!stop“" in text_of(news).splitlines()[-3]
    (stopped,) = family.writes("clara", "!stop")
    assert not stopped.can_unsubscribe
    assert "„!stop“" not in text_of(stopped)


def test_pictures_can_be_switched_off(open_harness):
    mail = open_harness(MAIL_FEED, pictures=False)
    mail.post("anna", BOARD)
    (reply,) = mail.round()
    assert reply.pictures == ()
    assert "<img" not in reply.bodies[1].content


def test_times_are_in_the_feeds_zone(open_harness):
    mail = open_harness(MAIL_FEED, timezone="Europe/Berlin")
    won = mail.win(mail.post("anna", BOARD))
    mail.post("bernd", "!neu", answering=won)
    mail.round()
    assert "04.05.2030 um 02:00 Uhr" in mail.log()[-1].text
