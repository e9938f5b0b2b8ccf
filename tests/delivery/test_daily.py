"""One mail a day, for those who ask for it and for those who have gone quiet."""

import re
from datetime import timedelta

from referee.store import threads
from tests.delivery.family import Family
from tests.support.feed_harness import mails_to, text_of


def steps_in(reply):
    return [int(step) for step in re.findall(r"Zug (\d+):", text_of(reply))]


def test_whoever_asks_gets_the_days_steps_in_one_mail(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    assert mails_to("clara", family.walk(4)) == []
    mail.wait(hours=23)
    assert mail.round() == []
    mail.wait(hours=1)
    (daily,) = mail.round()
    assert (daily.recipient, steps_in(daily)) == ("clara@example.org", [1, 2, 3, 4])
    assert "„!start“" in text_of(daily)
    mail.wait(days=1)
    assert mail.round() == []


def test_start_brings_every_step_back(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    family.writes("clara", "!start")
    assert list(map(steps_in, mails_to("clara", family.walk(2)))) == [[1], [2]]


def test_daily_after_stop_subscribes_again(mail):
    family = Family(mail)
    family.writes("clara", "!stop")
    family.writes("clara", "!täglich")
    mail.wait(days=1)
    assert list(map(steps_in, mails_to("clara", family.walk(2)))) == [[1]]


def test_two_days_of_silence_bring_one_mail_a_day_until_the_member_writes(mail):
    family = Family(mail)
    mail.wait(hours=47)
    assert list(map(steps_in, mails_to("clara", family.walk(2)))) == [[1], [2]]
    mail.wait(hours=1)
    assert mails_to("clara", family.walk(2)) == []
    (caught_up,) = mails_to("clara", family.writes("clara", "Bin wieder da") + family.walk(1))
    assert steps_in(caught_up) == [3, 4, 5]


def test_a_win_does_not_wait_for_the_daily_mail(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    (won,) = mails_to("clara", family.walk(11))
    assert steps_in(won) == list(range(1, 12))
    assert "Gewonnen!" in text_of(won)


def test_a_thread_whose_news_waits_is_left_alone_meanwhile(mail):
    family = Family(mail)
    family.writes("clara", "!täglich")
    family.walk(1)
    with mail.database.session() as db:
        assert threads.ids_with_news(db, "maus", mail.now) == []
        assert threads.ids_with_news(db, "maus", mail.now + timedelta(days=1)) == [1]
