"""One recipient's trouble stays theirs. The worker sends to a real SMTP server."""

from dataclasses import replace

import pytest

from referee.channels.mail.access import ServerAccess
from referee.channels.mail.smtp import SmtpSender
from referee.posts import Author
from referee.settings.mail import Server
from referee.store import outbox
from referee.worker import sending
from tests.support.feed_harness import MAIL_FEED, FeedHarness
from tests.support.smtp_server import DROP, SmtpServer

QUOTA = "550 5.4.5 Daily user sending limit exceeded"
SUSPENDED = "554 5.7.1 Refused"


@pytest.fixture
def smtp():
    with SmtpServer() as server:
        yield server


@pytest.fixture
def mail(tmp_path, smtp):
    harness = FeedHarness(f"sqlite:///{tmp_path}/referee.db", MAIL_FEED)
    server = Server(host="127.0.0.1", port=smtp.port, security="none")
    sender = SmtpSender(ServerAccess("smtp", server, None), MAIL_FEED["address"])
    harness.sender.send, harness.sender.close = sender.send, sender.close
    yield harness
    harness.close()


def ask(mail, *names):
    for name in names:
        mail.post(name, "!hilfe")
    mail.round()


def refuse(smtp, stage, answer, *names):
    smtp.refuse |= {(stage, f"{name}@example.org"): answer for name in names}


def reached(smtp):
    return [each.recipient.partition("@")[0] for each in smtp.mails]


def set_aside(mail):
    with mail.database.session() as db:
        return [item.recipient.partition("@")[0] for item in outbox.all_set_aside(db)]


def test_an_address_that_reads_like_a_quota_holds_up_nobody(mail, smtp):
    troll = '"a daily limit b"@example.org'
    smtp.refuse["RCPT", troll] = f"550 5.1.1 <{troll}>: Recipient address rejected"
    mail.deliver(replace(mail.draft("", "!hilfe"), author=Author(troll, "Troll")))
    ask(mail, "anna")
    assert (reached(smtp), set_aside(mail), mail.worked) == (["anna"], ['"a daily limit b"'], True)


@pytest.mark.parametrize(
    ("stage", "answer"),
    [
        ("RCPT", "450 4.2.1 Rate limit of this user"),
        ("RCPT", "421 4.7.0 Closing"),
        ("DATA", QUOTA),
        ("DATA", DROP),
    ],
)
def test_trouble_with_some_recipients_holds_up_no_other_now_or_later(mail, smtp, stage, answer):
    refuse(smtp, stage, answer, "anna", "bernd")
    ask(mail, "anna", "bernd", "clara")
    for _ in range(3):
        mail.wait(hours=5)
        mail.round()
        assert mail.worked
    ask(mail, "dirk")
    assert reached(smtp) == ["clara", "dirk"]
    smtp.refuse.clear()
    mail.wait(hours=5)
    mail.round()
    assert reached(smtp)[2:] == ["anna", "bernd"]


@pytest.mark.parametrize("answer", [QUOTA, SUSPENDED, DROP])
def test_a_refusal_of_the_whole_account_sets_nothing_aside_and_keeps_the_order(mail, smtp, answer):
    ask(mail, "anna")
    refuse(smtp, "DATA", answer, "bernd", "clara", "dirk")
    ask(mail, "bernd", "clara", "dirk")
    mail.wait(days=6)
    mail.round()
    assert set_aside(mail) == []
    smtp.refuse.clear()
    mail.wait(hours=1)
    mail.round()
    assert reached(smtp) == ["anna", "bernd", "clara", "dirk"]


def test_a_mail_that_is_refused_for_five_days_while_others_are_taken_is_set_aside(mail, smtp):
    refuse(smtp, "DATA", SUSPENDED, "anna")
    ask(mail, "anna", "bernd")
    mail.wait(days=4)
    mail.round()
    assert (reached(smtp), set_aside(mail)) == (["bernd"], [])
    mail.wait(days=1)
    mail.round()
    assert set_aside(mail) == ["anna"]


def test_a_refusal_that_may_concern_the_account_is_reported_once(mail, smtp):
    refuse(smtp, "DATA", QUOTA, "anna")
    ask(mail, "anna")
    for _ in range(6):
        mail.wait(hours=1)
        mail.round()
    (alert,) = mail.alerts.sent
    assert (alert.subject.endswith("replies keep being refused"), set_aside(mail)) == (True, [])


def test_a_failure_before_the_recipient_counts_against_no_reply(mail, smtp):
    smtp.refuse["MAIL", MAIL_FEED["address"]] = QUOTA
    ask(mail, "anna", "bernd")
    mail.wait(days=6)
    mail.round()
    assert not mail.worked
    waiting = outbox.pending(mail.database, "maus", alerts=False)
    assert [each.deferrals for each in waiting] == [0, 0]
    smtp.refuse.clear()
    mail.restart()
    mail.round()
    assert reached(smtp) == ["anna", "bernd"]


def test_a_pass_that_gives_up_early_gets_further_the_next_time(mail, smtp, monkeypatch):
    monkeypatch.setattr(sending, "_MOST_FAILING_SECONDS", 1e-9)
    refuse(smtp, "DATA", DROP, "anna", "bernd")
    ask(mail, "anna", "bernd", "clara")
    assert reached(smtp) == []
    for _ in range(8):
        mail.wait(seconds=20)
        mail.round()
    assert reached(smtp) == ["clara"]


def test_a_restart_tries_each_reply_again_at_once(mail, smtp):
    refuse(smtp, "DATA", DROP, "anna", "bernd")
    ask(mail, "anna", "bernd")
    smtp.refuse.clear()
    mail.restart()
    mail.round()
    assert reached(smtp) == ["anna", "bernd"]
