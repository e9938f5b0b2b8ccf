"""Anybody can write any address into From or Cc."""

from dataclasses import replace
from datetime import timedelta

import pytest

from referee.channels.base import DeferredError
from referee.posts import Author, Origin
from referee.store import accounts, forgetting, posts
from tests.delivery.family import Family
from tests.support.feed_harness import BOARD, MAIL_FEED, mails_to, recipients, text_of, unsubscribe

BESIDE_A_CAT = """
01. |S|_|x|_|_|_|_|_|_|_|_|_|
02. |_|_|_|_|_|_|_|_|_|_|_|x|
03. |_|_|1|_|2|_|3|_|_|_|_|x|
04. |_|_|_|_|_|_|4|_|_|_|_|x|
05. |_|_|_|_|_|_|5|Z|_|_|_|x|
"""


def account(harness, name):
    with harness.database.session() as db:
        return accounts.find(db, "mail", harness.account(name))


def block(harness, name, *, blocked=True):
    with harness.database.session(locked=True) as db:
        accounts.set_blocked(db, account(harness, name), blocked=blocked)


def test_an_address_is_proven_by_an_answer_a_tap_or_a_dmarc_pass(mail):
    opening = mail.post("anna", BOARD, cc=["bernd", "clara", "dirk"])
    sent = {reply.recipient.partition("@")[0]: reply for reply in mail.round()}
    mail.post("bernd", "Gern", answering=sent["bernd"])
    mail.post("clara", "Gern", answering=opening)
    mail.post("dirk", "Gern", answering=opening, verified=True)
    mail.tap("anna", sent["anna"], "!rechts")
    mail.round()
    proven = [name for name in sent if account(mail, name).proven]
    assert (proven, mail.log()[-1].thread_id) == (["anna", "bernd", "dirk"], 1)


def test_mail_that_went_to_somebody_else_or_to_a_list_proves_nothing(mail):
    mail.post("troll", BOARD, cc=["vera"])
    mail.post("troll", BOARD, subject="Liste", mailing_list="games@example.org")
    to_troll, to_list, _ = mail.round()
    mail.post("vera", "!stand", answering=to_troll)
    mail.tap("vera", to_troll, "!rechts")
    mail.post("vera", "!stand", answering=to_list)
    mail.post("games", "!stand", answering=to_list)
    mail.round()
    assert not account(mail, "vera").proven
    assert not account(mail, "games").proven


@pytest.fixture
def family(mail):
    return Family(mail)


def forge(mail, name, text, **fields):
    """What is sent after a mail with nothing but the sender and the subject."""
    mail.post(name, text, **{"subject": "Re: Maus"} | fields)
    return mail.round()


def test_a_forger_has_nobody_invited(mail, family):
    sent = forge(mail, "anna", "!rechts", cc=["spion"])
    assert "Spion konnte ich leider nicht einladen" in text_of(sent[0])
    assert "spion" not in recipients(sent + family.writes("bernd", "!rechts"))


@pytest.mark.parametrize("first", ["!stand", "!rechts", BOARD.replace("|S|_|", "|S|o|")])
@pytest.mark.parametrize("subject", ["Re: Maus", "Anderes"])
def test_a_forger_gains_nothing_by_answering_their_own_mail(mail, family, first, subject):
    forged = mail.post("anna", first, subject=subject)
    mail.post("anna", "Schau mal", answering=forged, cc=["spion"], subject="Egal")
    mail.post("spion", "!stand", answering=forged, subject="Re: Maus")
    sent = mail.round() + family.writes("bernd", "!sag Geheim")
    (to_spy,) = mails_to("spion", sent)
    assert "Gerade läuft kein Spiel" in text_of(to_spy)


def test_a_forger_cannot_lose_the_game_even_by_a_yes(mail):
    mail.post("anna", BESIDE_A_CAT)
    (question,) = forge(mail, "anna", "!rechts")[1:]
    forge(mail, "anna", "ja")
    mail.tap("anna", question, "!rechts")
    mail.round()
    assert mail.verdicts() == ["started", "unconfirmed", "unconfirmed", "danger"]


def test_a_forger_cannot_move_the_round_to_the_list(mail, family):
    sent = forge(mail, "anna", "!rechts", mailing_list="games@example.org")
    assert recipients(sent) == ["anna", "bernd", "clara"]


def test_a_name_counts_on_joining_and_changes_only_with_proof(mail, family):
    troll = Author("anna@example.org", "Troll")
    mail.post("anna", "!neu", author=troll, subject="Eigene Runde")
    assert "Zug 1: Anna zieht" in text_of(forge(mail, "anna", "!rechts", author=troll)[-1])
    mail.post("dirk", "!rechts", answering=mail.last_mail_to("bernd"))
    assert "Zug 2: Dirk zieht" in text_of(mails_to("clara", mail.round())[-1])
    mail.answer("anna", "!rechts", author=replace(troll, name="Anni"))
    assert "Zug 3: Anni zieht" in text_of(mails_to("clara", mail.round())[-1])


@pytest.mark.parametrize("word", ["!stop", "!täglich"])
def test_the_news_changes_only_by_the_button_that_its_reader_gets(mail, family, word):
    (question,) = forge(mail, "clara", word)
    assert question.recipient == "clara@example.org"
    assert mails_to("clara", family.walk(1))
    mail.tap("clara", question, word)
    assert recipients(mail.round()) == ["clara"]
    assert not mails_to("clara", family.walk(1))


def test_another_players_code_proves_nothing(mail, family):
    mail.post("clara", "!stop", answering=mail.last_mail_to("anna"))
    assert "Bitte bestätige „!stop“" in text_of(*mail.round())
    assert recipients(family.walk(1)) == ["anna", "bernd", "clara"]


def test_no_mail_passes_on_the_code_of_another_player(mail, family):
    annas = mail.last_mail_to("anna")
    mail.post("anna", "!rechts", answering=annas, cc=["dirk"])
    mail.post("anna", "!stand", answering=annas, mailing_list="games@example.org")
    mail.post("bernd", "!rechts", answering=annas)
    assert {r.recipient for r in mail.round() if annas.id in r.references} == {annas.recipient}


@pytest.mark.parametrize("proof", ["code", "dmarc"])
def test_a_moderator_needs_a_code_of_their_own_or_a_dmarc_pass(open_harness, proof):
    mail = open_harness(MAIL_FEED, moderators=["mo@example.org"], authserv_id="mx")
    step = mail.post("anna", BOARD.replace("|S|_|", "|S|o|"))
    mail.post("mo", "!undo", answering=step)
    mail.round()
    if proof == "code":
        mail.tap("mo", mail.last_mail_to("mo"), "!rückgängig")
    else:
        mail.post("mo", "!undo", answering=step, verified=True)
    mail.round()
    assert mail.verdicts()[2:] == ["answered", "undone"]


@pytest.mark.parametrize("by_button", [False, True])
def test_a_stop_from_a_new_address_ends_the_mail_to_the_old_one(mail, family, by_button):
    old = mail.last_mail_to("clara")
    for _ in range(2):
        if by_button:
            mail.post("clara.neu", **unsubscribe(old))
        else:
            mail.post("clara.neu", "!stop", answering=old)
    sent = mail.round()
    assert recipients(sent) == ["clara.neu", "clara", "clara.neu"]
    assert recipients(family.walk(1)) == ["anna", "bernd"]
    mail.tap("clara", sent[1], "!start")
    mail.round()
    assert recipients(family.walk(1)) == ["bernd", "anna", "clara"]


def test_a_stop_in_answer_to_a_players_mail_stops_nobody_else(mail, family):
    forwarded = mail.answer("clara", "Schau mal")
    mail.post("olaf", "!stop", answering=forwarded)
    assert recipients(mail.round()) == ["olaf"]
    assert recipients(family.walk(1)) == ["anna", "bernd", "clara"]


def test_start_leads_to_a_button_that_works_when_our_notes_are_long_gone(mail, family):
    family.writes("clara", "!stop")
    mail.wait(days=120)
    mail.round()  # The others' reminder.
    posts.expire(mail.database, mail.now - timedelta(days=30))
    (question,) = forge(mail, "clara", "!start", subject="Wieder dabei")
    assert forge(mail, "clara", "!start") == []
    mail.tap("clara", question, "!start")
    mail.round()
    assert mails_to("clara", family.walk(1))


def test_after_stop_an_address_gets_only_what_it_has_provably_asked_for(mail):
    opening = mail.post("vera", BOARD)
    (unwanted,) = mail.round()
    mail.post("vera", "!stop", answering=unwanted)
    assert recipients(mail.round()) == ["vera"]
    for text in ("!hilfe", "!stop", "!rechts"):
        mail.post("vera", text, answering=opening)
    mail.post("vera+1", "!hilfe", answering=opening)
    mail.post("troll", BOARD, subject="Werbung", cc=["vera", "vera+2"])
    assert recipients(mail.round()) == ["troll"]
    mail.post("vera", "!start", answering=unwanted)
    assert recipients(mail.round()) == ["vera"]
    assert not account(mail, "vera").stopped


def test_stop_drops_the_invitations_that_still_wait(mail):
    mail.sender.errors["vera@example.org"] = DeferredError("Greylisted.")
    mail.post("troll", BOARD, cc=["vera"])
    mail.round()
    mail.sender.errors.clear()
    stop = mail.post("vera", "!stop", subject="Ruhe", verified=True)
    mail.wait(hours=1)
    assert [reply.references for reply in mail.round()] == [(stop.id,)]


def test_starts_and_losses_count_against_answers_per_hour(open_harness):
    mail = open_harness(MAIL_FEED, answers_per_hour=4)
    post = mail.post("anna", BESIDE_A_CAT, verified=True)
    for text in ("!rechts", "!nochmal") * 5:
        post = mail.post("anna", text, answering=post, verified=True)
    assert len(mail.round()) == 1 + 4
    assert mail.verdicts()[5:8] == ["danger", "ignored", "no_game"]


def test_the_others_hear_of_a_loss_whose_author_is_past_the_cap(open_harness):
    mail = open_harness(MAIL_FEED, answers_per_hour=1)
    opening = mail.post("anna", BESIDE_A_CAT)
    mail.post("bernd", "!hilfe", answering=opening)
    mail.round()
    mail.post("bernd", "!rechts", answering=opening)
    assert (recipients(mail.round()), mail.verdicts()[-1]) == (["anna"], "danger")


def test_a_tag_behind_a_plus_escapes_no_cap(open_harness):
    keys = {"answers_per_hour": 1, "threads_per_day": 2, "invitations_per_day": 1}
    mail = open_harness(MAIL_FEED, **keys)
    for number in range(3):
        opening = mail.post(f"troll+{number}", BOARD, cc=[f"guest{number}"])
        mail.round()
        mail.post(f"troll+{number}x", "!hilfe", answering=opening)
    mail.round()
    assert recipients(mail.sender.sent) == ["troll+0", "guest0", "troll+0x", "troll+1", "troll+0"]


def test_a_block_holds_for_the_whole_mailbox_but_turns_do_not(mail):
    post = mail.post("anna+mama", BOARD.replace("|S|_|", "|S|o|"))
    post = mail.post("anna+kind", "!rechts", answering=post)
    mail.round()
    block(mail, "anna+kind")
    for name in ("anna", "anna+mama", "anna+neu"):
        mail.post(name, "!rechts", answering=post)
    mail.round()
    block(mail, "anna", blocked=False)
    mail.post("anna+neu", "!rechts", answering=post)
    mail.round()
    assert mail.verdicts()[2:] == ["moved", "ignored", "ignored", "ignored", "moved"]


def test_a_bounce_counts_only_for_a_mail_to_that_address_since_its_last_post(mail, family):
    answered = mail.last_mail_to("clara")
    mail.post("clara", "Hallo an alle", answering=answered, cc=["bernd"])
    mail.post("mailer-daemon", "", origin=Origin.ROBOT, bounced=("clara@example.org",))
    mail.bounce(mail.last_mail_to("bernd"), bounced=("clara@example.org",))
    mail.bounce(answered)
    (news,) = mails_to("clara", family.walk(1))
    mail.bounce(news)
    assert not mails_to("clara", family.walk(1))


@pytest.mark.parametrize("how", ["stop", "block"])
def test_a_stop_and_a_block_outlast_forgetting(mail, family, how):
    family.writes("clara", "!stop") if how == "stop" else block(mail, "clara")
    forgetting.forget(mail.database, [account(mail, "clara")], {})
    mail.post("olaf", BOARD, cc=["clara", "clara+x"])
    assert recipients(mail.round()) == ["olaf"]
    assert account(mail, "clara") is None
    mail.post("clara", "!start", verified=True)
    mail.post("dirk", BOARD, cc=["clara", "clara+x"])
    back = ["clara", "clara", "clara+x"] if how == "stop" else []
    assert sorted(recipients(mail.round())) == [*back, "dirk"]
