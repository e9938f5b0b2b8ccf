"""What a round by mail is like for its players: names, buttons, reminders, and leaving."""

import json
import re
from dataclasses import replace

import pytest

from referee.posts import Author, Body, Markup
from tests.cases.test_cases import FOLDER
from tests.delivery.family import Family
from tests.support.feed_harness import BOARD, MAIL_FEED, buttons, mails_to, recipients, text_of
from tests.support.games import BOARD as WIDE_BOARD
from tests.support.games import INTO_A_DEAD_END

LIST = "games@example.org"
WORDS = {"R": "!rechts", "D": "!runter"}


def lines_of_buttons(reply):
    return [each["body"].splitlines()[0] for each in buttons(reply)]


def with_site(mail):
    mail.worker.feed = replace(mail.worker.feed, site="https://maus.example")


def test_who_names_members_and_guests_and_no_address(mail):
    mail.post("anna", BOARD, cc=["bernd", "clara"])
    mail.round()
    mail.answer("bernd", "!wer")
    text = text_of(mails_to("bernd", mail.round())[0])
    assert "Dabei sind Anna und du. Eingeladen ist außerdem Clara." in text
    assert "@" not in text


def test_who_only_counts_a_guest_whose_name_is_made_of_their_address(mail):
    guests = (Author("bernd@example.org", "Bernd"), Author("hans.1958+x@example.org", "hans.1958"))
    mail.post("anna", BOARD, recipients=guests)
    mail.round()
    mail.answer("anna", "!wer")
    assert "Eingeladen sind außerdem Bernd und noch jemand." in text_of(*mail.round())


def test_in_a_public_round_only_their_host_learns_the_guests_names(open_harness):
    mail = open_harness(MAIL_FEED, public=True)
    mail.post("anna", BOARD, cc=["bernd", "clara", "dirk"])
    mail.round()
    for name, guests in ("bernd", "2 weitere Leute"), ("anna", "Clara und Dirk"):
        mail.answer(name, "!wer")
        assert f"Eingeladen sind außerdem {guests}." in text_of(*mails_to(name, mail.round()))


@pytest.mark.parametrize("name", ["Anna", "Schiedsrichter"])
def test_whoever_joins_under_a_taken_name_is_told_their_number_once(mail, name):
    mail.post("anna", BOARD, cc=["bernd"])
    mail.round()
    told = []
    for _ in range(2):
        mail.answer("bernd", "!stand", author=Author("bernd@example.org", name))
        text = text_of(*mails_to("bernd", mail.round())).replace("\u200c", "")
        told.append(f"darum heißt du hier {name} (2)." in text)
    assert told == [True, False]


@pytest.mark.parametrize("public", [True, False])
def test_a_strangers_step_is_answered_with_the_ways_into_a_round(open_harness, public):
    mail = open_harness(MAIL_FEED, public=public)
    with_site(mail)
    mail.post("stranger", "!rechts")
    text = text_of(*mail.round())
    assert "ins Cc zu setzen" in text
    assert ("https://maus.example/" in text) == public


def test_a_chosen_name_outlasts_the_one_in_from_and_stays_in_its_round(mail):
    family = Family(mail)
    (reply,) = family.writes("anna", "!name Oma Links")
    assert "Gern, Oma Links!" in text_of(reply)
    assert "Zug 1: Oma Links zieht" in text_of(*mails_to("bernd", family.walk(1)))
    mail.post("anna", BOARD, cc=["dirk"])
    assert "Anna lädt dich" in text_of(*mails_to("dirk", mail.round()))


def test_a_name_needs_proof_and_shows_no_address(mail):
    family = Family(mail)
    mail.post("anna", "!name Esel <esel@example.org>", subject="Re: Maus")
    (question,) = mail.round()
    assert "Anna" in text_of(*family.writes("bernd", "!wer"))
    mail.tap("anna", question, "!name")
    mail.round()
    assert "Dabei sind Esel, Clara und du." in text_of(*family.writes("bernd", "!wer"))


def test_namesakes_are_numbered_as_they_come_and_keep_their_number(mail):
    family = Family(mail)
    family.writes("clara", "!name bernd")
    family.writes("anna", "!name Bernd")
    assert "Bernd, bernd (2) und du." in text_of(*family.writes("anna", "!wer")).replace(
        "\u200c", ""
    )
    family.writes("bernd", "!name Opa")
    listed = text_of(*family.writes("bernd", "!wer")).replace("\u200c", "")
    assert "Bernd (3), bernd (2) und du." in listed


def test_only_the_opener_ends_the_game_and_only_with_proof(mail):
    family = Family(mail)
    family.walk(1)
    family.writes("bernd", "!beenden")
    mail.post("anna", "!beenden", subject="Re: Maus")
    (question,) = mail.round()
    assert mail.verdicts()[-2:] == ["answered", "answered"]
    mail.tap("anna", question, "!beenden")
    assert "Anna hat das Spiel abgebrochen." in text_of(*mails_to("clara", mail.round()))
    assert mail.verdicts()[-1] == "ended"


def test_the_first_button_asks_for_a_small_game(mail):
    mail.post("anna", "Ich möchte mitspielen")
    (welcome,) = mail.round()
    assert lines_of_buttons(welcome) == ["!neu klein"]
    mail.tap("anna", welcome, "!neu")
    assert "07. |" in (text := text_of(*mail.round()))
    assert "08. |" not in text


def test_any_mail_with_the_rounds_code_joins_it(mail):
    mail.post("anna", BOARD)
    code = text_of(*mail.round()).splitlines()[-1]
    mail.post("dirk", f"bin dabei\n{code}", subject="Hallo")
    sent = mail.round()
    assert lines_of_buttons(*mails_to("dirk", sent)) == ["!runter", "!rechts"]
    assert "Dirk spielt jetzt mit." in text_of(*mails_to("anna", sent))


def test_the_mail_about_a_dead_end_has_one_button(mail):
    last = mail.post("anna", WIDE_BOARD)
    for number, step in enumerate(INTO_A_DEAD_END):
        last = mail.post(("anna", "bernd")[number % 2], WORDS[step], answering=last)
    mail.round()
    for name in ("anna", "bernd"):
        reply = mail.last_mail_to(name)
        assert lines_of_buttons(reply) == ["!zurück"]
        assert (text_of(reply).count("„!zurück“"), "!neu" in text_of(reply)) == (1, False)


def test_the_winner_alone_gets_the_empty_board_and_the_editor(mail):
    with_site(mail)
    mail.win(mail.post("anna", BOARD))
    mail.round()
    winners, others = (text_of(mail.last_mail_to(name)) for name in ("anna", "bernd"))
    assert re.search(r"https://maus.example/editor#round=\w{20}\n", winners)
    assert ("|S|" in winners, "05. |_|_|_|_|_|_|_|_|_|_|_|_|" in winners) == (False, True)
    assert ("|S|" in others, "/editor" in others) == (True, False)


@pytest.mark.parametrize(("keys", "reminded"), [({}, 3), ({"remind_days": False}, 0)])
def test_one_reminder_follows_three_quiet_days(open_harness, keys, reminded):
    mail = open_harness(MAIL_FEED, **keys)
    Family(mail).walk(1)
    mail.wait(hours=71)
    assert mail.round() == []
    mail.wait(hours=1)
    assert ["Die Maus wartet seit 3 Tagen" in text_of(each) for each in mail.round()] == [
        True
    ] * reminded
    mail.wait(days=30)
    assert mail.round() == []


def test_whoever_goes_quiet_is_told_once_of_the_daily_mail(mail):
    family, told = Family(mail), []
    for _ in range(5):
        mail.wait(hours=25)
        told += [
            "nur noch einmal am Tag" in text_of(each) for each in mails_to("clara", family.walk(1))
        ]
    assert told == [False, True, False, False, False]


def test_a_late_tap_is_told_who_was_quicker_and_gets_new_buttons(mail):
    family = Family(mail)
    old = mail.last_mail_to("clara")
    family.walk(1)
    mail.tap("clara", old, "!rechts")
    (reply,) = mail.round()
    assert text_of(reply).startswith("Da war Anna schneller, Clara!")
    assert lines_of_buttons(reply) == ["!runter", "!rechts"]


def test_help_brings_the_board_to_whoever_has_missed_a_step(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    assert "01. |" not in text_of(*family.writes("clara", "!hilfe"))
    family.walk(1)
    assert "02. |O|" in text_of(*family.writes("clara", "!hilfe"))


def test_a_wish_for_no_more_mail_is_asked_back_and_a_yes_ends_the_mail(mail):
    family = Family(mail)
    (question,) = family.writes("clara", "Nehmt mich bitte aus dem Verteiler.")
    assert lines_of_buttons(question) == ["!stop"]
    family.writes("clara", "Ja bitte")
    assert mails_to("clara", family.walk(1)) == []


def test_a_question_in_a_new_mail_is_answered_only_for_a_member(mail):
    Family(mail)
    for name in ("clara", "stranger"):
        mail.post(name, "Wer ist dran?", subject="Frage")
    (answer,) = mail.round()
    assert (answer.recipient, "01. |S|" in text_of(answer)) == ("clara@example.org", True)


@pytest.mark.parametrize("command", ["!stop", "!täglich"])
def test_on_a_list_stop_says_how_to_leave_and_silences_nothing(open_harness, command):
    mail = open_harness(MAIL_FEED, mailing_list=LIST)
    opening = mail.post("anna", BOARD, mailing_list=LIST)
    mail.round()
    for text in (command, "!hilfe", "!hoch"):
        mail.post("anna", text, answering=opening, mailing_list=LIST)
    leaving, help_, refusal = map(text_of, mail.round())
    assert "bestellst du bei der Liste ab" in leaving
    assert ("So spielst du mit" in help_, "!stop" in help_, "über den Rand" in refusal) == (
        True,
        False,
        True,
    )


def test_a_list_hears_nothing_about_its_other_business(open_harness):
    mail = open_harness(MAIL_FEED, mailing_list=LIST)
    mail.post("anna", BOARD, mailing_list=LIST)
    mail.round()
    for text in (
        "Links.",
        "➡️",
        "Wie geht das Spiel?",
        "Hilfe",
        "Schiri, kommst du Samstag?",
        "!stand",
    ):
        mail.post("anna", text, mailing_list=LIST, subject="Sommerfest")
    mail.round()
    assert mail.verdicts()[1:] == ["ignored"] * 5 + ["answered"]


@pytest.mark.parametrize("public", [True, False])
def test_the_first_mail_says_if_the_round_is_public(open_harness, public):
    mail = open_harness(MAIL_FEED, public=public)
    Family(mail).walk(2)
    told = [each for each in mail.sender.sent if "öffentlich" in text_of(each)]
    assert sorted(recipients(told)) == ["anna", "bernd", "clara"] * public


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_reply_to_the_opening_post_has_at_most_140_words(open_harness, language):
    mail = open_harness(MAIL_FEED, language=language)
    first_line = (
        (FOLDER / "threads/bbcode-opening.jsonl").read_text(encoding="utf-8").split("\n")[0]
    )
    mail.post("anna", "", bodies=(Body(Markup.BBCODE, json.loads(first_line)["body"]),))
    prose = re.sub(r"(?m)^ *\d\d\. \|.*", "", text_of(*mail.round()))
    assert "„!ok“" in prose or "“!ok”" in prose
    assert len(prose.split()) <= 140


def test_whoever_starts_alone_is_told_how_to_invite_and_it_works(mail):
    mail.post("anna", "!neu klein")
    assert "setz die anderen ins Cc" in text_of(*mail.round())
    mail.answer("anna", "Spielt ihr mit", cc=["bernd"])
    assert recipients(mail.round()) == ["bernd"]
