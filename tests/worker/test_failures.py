from datetime import timedelta

from sqlalchemy.exc import OperationalError
from sqlmodel import select, update

from referee.channels.base import (
    BusyError,
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
)
from referee.judging import moderation
from referee.posts import RawPost
from referee.store import outbox
from referee.store.tables import Account, Attempt, OutboxItem, SetAsidePost
from referee.worker import intake, recording, rounds
from tests.support.feed_harness import BOARD, MAIL_FEED, recipients
from tests.support.orm import orm


def rows(harness, table):
    with orm(harness.database) as session:
        return session.exec(select(table)).all()


def subjects(harness):
    return [alert.subject.partition(": ")[2] for alert in harness.alerts.sent]


def test_a_post_that_crashes_the_parser_is_set_aside_whole_and_reported_once(mail):
    mail.inbox.events.append(RawPost(b"\xff not a post", mail.now))
    mail.post("anna", BOARD)
    mail.round()
    mail.round()
    (aside,) = rows(mail, SetAsidePost)
    assert aside.raw == b"\xff not a post"
    assert (mail.verdicts(), subjects(mail)) == (["started"], ["a post was set aside"])


def test_a_crash_while_the_reply_is_written_stores_no_part_of_the_post(mail, monkeypatch):
    monkeypatch.setattr(type(mail.worker.feed.writer), "reply", None)
    mail.post("anna", BOARD)
    assert (mail.round(), mail.verdicts()) == ([], [])
    monkeypatch.undo()
    assert mail.round() == []  # The channel brings it again, but it stays aside.
    with orm(mail.database) as session:
        session.exec(update(SetAsidePost).values(retry=True))
    assert (len(mail.round()), mail.verdicts(), rows(mail, SetAsidePost)) == (1, ["started"], [])


def test_a_post_is_judged_again_if_its_thread_changed_meanwhile(mail, monkeypatch):
    opening = mail.post("anna", BOARD)
    mail.round()
    judge = intake.judge

    def judge_while_the_game_is_ended(*arguments):
        monkeypatch.undo()
        recording.moderate(mail.worker.feed, 1, moderation.end, "boss")
        return judge(*arguments)

    monkeypatch.setattr(intake, "judge", judge_while_the_game_is_ended)
    mail.post("bernd", "!rechts", answering=opening)
    mail.round()
    assert mail.verdicts() == ["started", "ended", "no_game"]


def test_a_post_waits_in_its_place_while_other_feeds_keep_changing_its_author(
    mail, monkeypatch, caplog
):
    opening = mail.post("anna", BOARD)
    mail.round()
    judge = intake.judge

    def judge_while_anna_posts_elsewhere(*arguments):
        with orm(mail.database) as session:
            anna = update(Account).filter_by(handle="anna@example.org")
            session.exec(anna.values(version=Account.version + 1))
        return judge(*arguments)

    monkeypatch.setattr(intake, "judge", judge_while_anna_posts_elsewhere)
    mail.post("anna", "!hilfe", answering=opening)
    mail.post("bernd", "!rechts", answering=opening)
    for _ in range(6):  # More often than a post may end the worker.
        mail.round()
    assert (mail.verdicts(), rows(mail, SetAsidePost)) == (["started"], [])
    assert "something else has just changed the same row" in caplog.text
    monkeypatch.undo()
    mail.round()
    assert (mail.verdicts(), subjects(mail)) == (["started", "answered", "moved"], [])


def test_a_deferred_reply_is_retried_with_doubling_waits_and_holds_up_only_its_queue(mail):
    mail.sender.errors["anna@example.org"] = DeferredError("mailbox full")
    opening = mail.post("anna", BOARD)
    mail.post("anna", "!hilfe", answering=opening)
    mail.post("bernd", "!hilfe")
    assert recipients(mail.round()) == ["bernd"]
    tried_in_minute = []
    for minute in range(1, 17):
        mail.sender.tried.clear()
        mail.wait(seconds=58)
        mail.round()
        tried_in_minute += [minute] * len(mail.sender.tried)
    assert tried_in_minute == [1, 3, 7, 15]
    mail.sender.errors.clear()
    mail.restart()
    assert [reply.references[-1] for reply in mail.round()] == ["p1", "p2"]


def test_a_reply_that_is_deferred_for_five_days_is_set_aside(mail):
    mail.sender.errors["anna@example.org"] = DeferredError("mailbox full")
    mail.post("anna", BOARD)
    mail.post("bernd", BOARD)
    for expected in ([], [], ["a reply was set aside"]):
        mail.round()
        assert subjects(mail) == expected
        mail.wait(days=2.5)


def test_a_rejected_reply_is_set_aside_and_a_dead_address_gets_no_more(mail):
    mail.sender.errors["anna@example.org"] = RejectedError("no such user", dead_address=True)
    opening = mail.post("anna", BOARD)
    mail.round()
    mail.post("bernd", "!rechts", answering=opening)
    mail.round()
    assert recipients(mail.sender.tried) == ["anna", "bernd"]
    assert [row.error for row in rows(mail, OutboxItem) if row.set_aside] == ["no such user"]


def test_a_reply_is_not_repeated_while_the_database_cannot_note_it(mail, monkeypatch):
    def disk_full(*_, **__):
        raise OperationalError("UPDATE", None, OSError("database or disk is full"))

    monkeypatch.setattr(outbox, "note_sent", disk_full)
    mail.post("anna", BOARD)
    mail.round()
    mail.round()
    assert not mail.worked
    monkeypatch.undo()
    mail.round()
    assert mail.worked
    assert len(mail.sender.sent) == 1


def test_the_sending_limit_holds_replies_back_until_its_time_is_up(open_harness):
    mail = open_harness(MAIL_FEED, sends_per_minute=2)
    for name in ("anna", "bernd", "clara"):
        mail.post(name, "!hilfe")
    assert [len(mail.round()), len(mail.round())] == [2, 0]
    mail.wait(minutes=1)
    assert recipients(mail.round()) == ["clara"]


def test_a_feed_that_keeps_failing_backs_off_and_is_reported_once_and_on_recovery(mail):
    mail.inbox.error = ChannelError("The server is down.")
    for minute in range(60):
        mail.round()
        assert not mail.worked
        assert minute >= 14 or not subjects(mail)
        mail.wait(minutes=1)
    assert mail.inbox.polls < 10
    mail.inbox.error = None
    mail.wait(minutes=15)
    mail.round()
    mail.round()
    assert subjects(mail) == ["polling keeps failing", "polling works again"]


def test_a_wrong_password_is_reported_at_once_and_a_restart_tries_again(mail):
    mail.inbox.error = NeedsMaintainerError("Wrong password.", wait=timedelta(hours=1))
    mail.round()
    mail.round()
    assert (mail.inbox.polls, subjects(mail)) == (1, ["polling keeps failing"])
    mail.restart()
    mail.round()
    assert (mail.inbox.polls, len(subjects(mail))) == (2, 1)


def test_a_wait_that_the_server_asked_for_outlasts_a_restart(forum):
    forum.inbox.error = BusyError("Too many requests.", wait=timedelta(minutes=5))
    forum.round()
    forum.restart()
    forum.round()
    assert forum.inbox.polls == 1


def test_replies_go_out_while_polling_fails(mail):
    mail.sender.errors[None] = ChannelError("SMTP is down.")
    mail.post("anna", BOARD)
    mail.round()
    mail.sender.errors.clear()
    mail.inbox.error = ChannelError("IMAP is down.")
    (reply,) = mail.round()
    assert reply.id == mail.sender.tried[0].id


def test_an_outage_counts_as_no_attempt_at_a_post(mail, monkeypatch):
    def fail(raw_post):
        raise ChannelError("The line is cut.")

    mail.post("anna", BOARD)
    monkeypatch.setattr(mail.inbox, "parse", fail)
    for _ in range(6):
        mail.restart()
        mail.round()
    monkeypatch.undo()
    mail.restart()
    mail.round()
    assert (mail.verdicts(), rows(mail, SetAsidePost), rows(mail, Attempt)) == (["started"], [], [])


def test_replies_leave_between_the_posts_of_a_long_poll(mail, monkeypatch):
    monkeypatch.setattr(rounds, "_SEND_EVERY_SECONDS", 0)
    parse, sent_before = mail.inbox.parse, []
    mail.inbox.parse = lambda raw_post: sent_before.append(len(mail.sender.sent)) or parse(raw_post)
    for name in ("anna", "bernd", "clara"):
        mail.post(name, "!hilfe")
    mail.round()
    assert sent_before == [0, 1, 2]
