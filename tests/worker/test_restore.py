"""After a restore the worker reaches the same rulings in silence, and says where things stand."""

import pytest

from referee.store import backups
from tests.delivery.family import Family
from tests.support.feed_harness import (
    BOARD,
    FORUM_FEED,
    MAIL_FEED,
    FeedHarness,
    recipients,
    text_of,
)


@pytest.fixture
def back_up(tmp_path):
    """Takes a backup. Its result restores that, and gives a worker on the same mailbox."""
    restored = []

    def take(harness, feed=MAIL_FEED, **keys):
        backups.back_up(harness.settings.database, tmp_path / "backup.db")

        def restore():
            url = f"sqlite:///{tmp_path}/restored.db"
            harness.wait(minutes=5)
            backups.restore(tmp_path / "backup.db", url, ["maus"], harness.now)
            restored.append(after := FeedHarness(url, feed, **keys))
            after.now, after.inbox.events = harness.now, harness.inbox.events
            after.numbers = harness.numbers
            return after

        return restore

    yield take
    for harness in restored:
        harness.close()


def rulings(harness):
    return [
        (e.post_key, e.thread_id, e.verdict, e.reason, e.mouse, e.game_number)
        for e in harness.log()
    ]


def quoting(reply):
    return "\n\n> " + text_of(reply).replace("\n", "\n> ")


def test_the_rulings_are_the_same_and_each_changed_round_gets_one_mail(mail, back_up):
    family = Family(mail)
    family.walk(2)
    mail.post("quiet", BOARD, subject="Ruhig")
    mail.round()
    restore = back_up(mail)

    old = mail.last_mail_to("clara")
    family.walk(2, "!sag Hallo")
    mail.post("clara", "!rechts" + quoting(old), answering=old)
    mail.tap("clara", mail.last_mail_to("clara"), "!rechts")
    mail.round()
    family.writes("bernd", "Schön" + quoting(mail.last_mail_to("bernd")))
    family.writes("bernd", "!stop")
    for name in ("anna", "clara"):
        mail.post(name, "!rechts", subject="Re: Maus")
        mail.round()
    mail.answer("quiet", "!hoch")
    mail.post("dirk", "!neu klein", cc=["erna", "fritz"], subject="Neu")
    mail.round()
    mail.answer("erna", "Gern!")
    mail.post("erna", "!links", subject="Mein Zug")
    mail.round()
    mail.answer("erna", "ja")
    mail.round()

    after = restore()
    sent = after.round()
    assert rulings(after) == rulings(mail)
    assert recipients(sent) == ["anna", "clara", "dirk", "erna"]
    assert all("So sieht es gerade aus" in text_of(reply) for reply in sent)
    assert "Zug 3" not in text_of(sent[0])
    assert after.round() == []


def test_mails_from_before_the_restore_can_be_answered_in_a_round_that_the_backup_lacks(
    mail, back_up
):
    mail.round()
    restore = back_up(mail)
    family = Family(mail)
    stale = mail.last_mail_to("clara")
    family.walk(1)
    after = restore()
    after.round()
    after.tap("clara", stale, "!rechts")
    after.post("clara", "!rechts", answering=mail.last_mail_to("clara"))
    after.post("bernd", "!stop", answering=mail.last_mail_to("bernd"))
    assert recipients(after.round()) == ["clara", "clara", "bernd", "anna"]
    assert after.verdicts()[-3:] == ["stale_board", "moved", "answered"]


def test_the_referees_own_board_comes_again_and_no_reminder_does(open_harness, back_up):
    keys = {"own_board": True, "remind_days": 1}
    mail = open_harness(MAIL_FEED, **keys)
    opening = mail.post("anna", BOARD)
    mail.post("quiet", BOARD, subject="Ruhig")
    mail.round()
    restore = back_up(mail, **keys)
    mail.win(opening)
    mail.round()
    mail.wait(days=3)
    mail.round()
    mail.answer("bernd", "!neu")
    mail.round()
    after = restore()
    assert recipients(after.round()) == ["anna", "bernd"]
    assert rulings(after) == rulings(mail)
    assert after.log()[-2].game.position == mail.log()[-2].game.position


def test_a_forum_gets_one_post(forum, back_up):
    forum.post("anna", BOARD)
    forum.echo(*forum.round())
    restore = back_up(forum, FORUM_FEED)
    for name in ("anna", "bernd", "bernd"):
        forum.post(name, "!rechts")
        forum.echo(*forum.round())
    forum.round()
    after = restore()
    (position,) = after.round()
    assert rulings(after) == rulings(forum)
    assert "Zug 1" not in text_of(position)
    after.post("anna", "!rechts")
    assert "Zug 3" in text_of(*after.round())


def test_news_that_waits_in_the_backup_still_goes_out(mail, back_up):
    family = Family(mail)
    family.writes("clara", "!täglich")
    family.walk(1)
    restore = back_up(mail)
    mail.wait(days=1)
    (daily,) = restore().round()
    assert (daily.recipient, "Zug 1" in text_of(daily)) == ("clara@example.org", True)
