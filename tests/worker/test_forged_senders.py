"""Anybody can write any address into From or Cc."""

import re
from collections import Counter
from urllib.parse import unquote

import pytest

from referee.channels.base import DeferredError
from referee.delivery import caps
from referee.posts import Origin
from referee.store import accounts
from tests.support.feed_harness import BOARD, MAIL_FEED, recipients

BESIDE_A_CAT = """
01. |S|_|x|_|_|_|_|_|_|_|_|_|
02. |_|_|_|_|_|_|_|_|_|_|_|x|
03. |_|_|1|_|2|_|3|_|_|_|_|x|
04. |_|_|_|_|_|_|4|_|_|_|_|x|
05. |_|_|_|_|_|_|5|Z|_|_|_|x|
"""


@pytest.fixture
def five_a_day(monkeypatch):
    monkeypatch.setattr(caps, "MAILS_PER_DAY", 5)


def account(harness, name):
    with harness.database.reading() as db:
        return accounts.find(db, "mail", harness.account(name))


def block(harness, name, *, blocked=True):
    with harness.database.writing() as db:
        accounts.set_blocked(db, account(harness, name), blocked=blocked)


def tap(reply):
    """The body of the reply's first tap-to-move link."""
    return unquote(re.search(r'mailto:[^"]*body=([^"&]*)', reply.bodies[-1].content)[1])


def test_an_address_is_proven_by_an_answer_a_tap_or_a_dmarc_pass(mail):
    opening = mail.post("anna", BOARD, cc=["bernd", "clara", "dirk"])
    sent = {reply.recipient.partition("@")[0]: reply for reply in mail.round()}
    mail.post("bernd", "Gern", answering=sent["bernd"])
    mail.post("clara", "Gern", answering=opening)
    mail.post("dirk", "Gern", answering=opening, verified=True)
    mail.post("anna", tap(sent["anna"]), subject="")
    mail.round()
    proven = [name for name in sent if account(mail, name).proven]
    assert (proven, mail.log()[-1].thread) == (["anna", "bernd", "dirk"], 1)


def test_mail_that_went_to_somebody_else_or_to_a_list_proves_nothing(mail):
    mail.post("troll", BOARD, cc=["vera"])
    mail.post("troll", BOARD, subject="Liste", mailing_list="games@example.org")
    to_troll, to_list, _ = mail.round()
    mail.post("vera", "!stand", answering=to_troll)
    mail.post("vera", tap(to_troll))
    mail.post("vera", "!stand", answering=to_list)
    mail.post("games", "!stand", answering=to_list)
    mail.round()
    assert not account(mail, "vera").proven
    assert not account(mail, "games").proven


def test_an_unproven_address_gets_a_hundred_mails_a_day_whatever_the_verdicts(open_harness):
    mail = open_harness(MAIL_FEED, answers_per_hour=1000)
    post = mail.post("vera", BESIDE_A_CAT)
    for number in range(55):
        post = mail.post("vera", "!rechts", answering=post)
        post = mail.post(f"vera+{number}", "!nochmal", answering=post)
    assert len(mail.round()) == 100
    assert Counter(mail.verdicts()) == {"started": 56, "danger": 55}
    mail.wait(days=1)
    mail.post("vera", "!hilfe")
    assert recipients(mail.round()) == ["vera"]


def test_news_counts_too_and_an_answer_lifts_the_cap(mail, five_a_day):
    post = mail.post("vera", BOARD)
    for name in ("anna", "bernd") * 3:
        post = mail.post(name, "!rechts", answering=post, verified=True)
        mail.round()
    got = [reply for reply in mail.sender.sent if reply.recipient == "vera@example.org"]
    assert len(got) == 5
    mail.post("vera", "!rechts", answering=post, references=(got[-1].id, post.id))
    assert sorted(recipients(mail.round())) == ["anna", "bernd", "vera"]


def test_an_unproven_mailbox_is_invited_three_times_a_month_whoever_asks(mail):
    for number in range(5):
        mail.post(f"troll{number}", BOARD, cc=[f"vera+{number}"])
    assert sum(name.startswith("vera") for name in recipients(mail.round())) == 3
    for days, expected in (29, ["troll"]), (3, ["troll", "vera"]):
        mail.wait(days=days)
        mail.post("troll", BOARD, cc=["vera"], subject=str(days))
        assert recipients(mail.round()) == expected


def test_after_stop_an_address_gets_only_what_it_has_provably_asked_for(mail):
    opening = mail.post("vera", BOARD)
    (unwanted,) = mail.round()
    mail.post("vera", "!stop", answering=unwanted)
    assert recipients(mail.round()) == ["vera"]
    for text in ("!hilfe", "!start", "!stop", "!rechts"):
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
    stop = mail.post("vera", "!stop", subject="Ruhe")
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
    assert recipients(mail.sender.sent) == ["troll+0", "guest0", "troll+0x", "troll+1"]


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


def test_a_bounce_is_believed_only_if_it_names_a_mail_to_that_address(mail):
    opening = mail.post("anna", BOARD)
    mail.post("troll", "!hilfe", answering=opening)
    to_anna, to_troll = mail.round()
    mail.post("mailer-daemon", "", origin=Origin.ROBOT, bounced=("anna@example.org",))
    mail.bounce(to_troll, bounced=("anna@example.org",))
    mail.round()
    assert not account(mail, "anna").bounced
    mail.bounce(to_anna)
    mail.round()
    assert account(mail, "anna").bounced
