"""One post, thread or connection that fails takes nothing else with it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import psycopg
from sqlmodel import delete

from referee.channels.base import ChannelError
from referee.delivery.by_mail import ByMail
from referee.reading import read
from referee.store.tables import OutboxItem, SetAsidePost
from referee.worker import intake
from referee.worker.health import DatabaseAlarm
from tests.support.feed_harness import BOARD, MAIL_FEED, FeedHarness, recipients
from tests.support.orm import orm
from tests.worker.test_failures import rows, subjects


def test_a_crash_over_one_threads_news_holds_up_no_other_mail(mail, monkeypatch):
    tell_news = ByMail.tell_news

    def crash_in_the_first_thread(audience):
        assert audience.thread.id != 1
        return tell_news(audience)

    monkeypatch.setattr(ByMail, "tell_news", crash_in_the_first_thread)
    mail.post("anna", BOARD, cc=["bernd"])
    mail.post("clara", BOARD, cc=["dirk"])
    assert recipients(mail.round()) == ["anna", "clara", "dirk"]
    assert subjects(mail) == ["a thread is held up"]
    monkeypatch.undo()
    assert recipients(mail.round()) == ["bernd"]


def test_a_post_that_is_slow_to_read_holds_up_no_other_feed(tmp_path, monkeypatch):
    slow, other = (FeedHarness(f"sqlite:///{tmp_path}/{n}.db", MAIL_FEED) for n in range(2))
    slow.post("anna", BOARD)
    other.post("bernd", BOARD, id="quick")
    reading, go_on = Event(), Event()

    def read_slowly(post, *arguments, **options):
        if post.id != "quick":
            reading.set()
            go_on.wait()
        return read(post, *arguments, **options)

    monkeypatch.setattr(intake, "read", read_slowly)
    with closing(slow), closing(other), ThreadPoolExecutor() as pool:
        held_up = pool.submit(slow.round)
        try:
            assert reading.wait(30)
            assert recipients(pool.submit(other.round).result(30)) == ["bernd"]
        finally:
            go_on.set()
        assert recipients(held_up.result()) == ["anna"]


def test_an_id_too_long_for_postgresql_is_the_posts_fault_and_no_outage(postgres):
    with closing(FeedHarness(postgres.emptied_database(), MAIL_FEED)) as mail:
        mail.post("anna", BOARD, id=secrets.token_urlsafe(9000))
        mail.post("bernd", BOARD)
        assert recipients(mail.round()) == ["bernd"]
        assert len(rows(mail, SetAsidePost)) == 1


def test_a_worker_that_loses_its_lock_sends_no_more(postgres):
    url = postgres.emptied_database()
    with (
        closing(FeedHarness(url, MAIL_FEED)) as mail,
        psycopg.connect(url, autocommit=True) as admin,
    ):

        def send_and_lose_the_lock(reply):
            mail.sender.sent.append(reply)
            holder = "FROM pg_locks WHERE locktype = 'advisory'"
            admin.execute(f"SELECT pg_terminate_backend(pid, 60000) {holder}")

        mail.sender.send = send_and_lose_the_lock
        mail.post("anna", BOARD)
        mail.post("bernd", BOARD)
        assert [recipients(mail.round()) for _ in range(3)] == [["anna"], ["bernd"], []]


def test_a_reply_that_is_dropped_while_it_is_sent_does_not_pass_for_the_next_one(mail):
    def send_while_another_takes_its_place(reply):
        del mail.sender.send
        (row,) = rows(mail, OutboxItem)
        with orm(mail.database) as session:
            session.exec(delete(OutboxItem))
            session.add(OutboxItem(**dict(row) | {"key": "next@example.org"}))

    mail.sender.send = send_while_another_takes_its_place
    mail.post("anna", BOARD)
    mail.round()
    assert [reply.id for reply in mail.round()] == ["next@example.org"]


def test_stopping_does_not_pass_for_a_recovery(mail):
    mail.sender.errors[None] = ChannelError("SMTP is down.")
    mail.post("anna", BOARD)
    for _ in range(2):
        mail.round()
        mail.wait(hours=1)
    (stop := Event()).set()
    mail.worker.run_round(mail.locks, stop)
    mail.round()
    assert subjects(mail) == ["sending keeps failing"]


def test_the_database_alarm_waits_and_speaks_once_for_all_feeds(mail):
    alarm = DatabaseAlarm(mail.settings.maintainer, mail.alerts, lambda: mail.now)
    for expected in [], [], ["the database keeps failing"], ["the database keeps failing"]:
        alarm.failed("one", "disk full")
        alarm.failed("other", "disk full")
        assert subjects(mail) == expected
        mail.wait(minutes=10)
    alarm.worked("one")
    assert len(subjects(mail)) == 1
    alarm.worked("other")
    assert subjects(mail)[1:] == ["the database works again"]
