from referee.channels.base import ChannelError
from referee.store.posts import expire
from referee.store.tables import StoredPost
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED, recipients
from tests.support.orm import orm


def test_one_reminder_for_a_position_even_across_restarts(open_harness):
    mail = open_harness(MAIL_FEED, remind_days=2)
    mail.post("anna", BOARD)
    mail.round()
    sent = []
    for _ in range(6):
        mail.wait(days=1)
        mail.restart()
        sent.append(len(mail.round()))
    assert sent == [0, 1, 0, 0, 0, 0]


def test_no_reminder_while_the_feed_cannot_be_read(open_harness):
    forum = open_harness(FORUM_FEED, remind_days=2)
    forum.post("anna", BOARD)
    forum.round()
    forum.wait(days=3)
    forum.inbox.error = ChannelError("down")
    assert forum.round() == []


def test_the_thread_is_told_once_when_the_winners_time_is_over(mail):
    mail.win(mail.post("anna", BOARD))
    mail.round()
    mail.wait(days=3)
    mail.restart()
    assert sorted(recipients(mail.round())) == ["anna", "bernd"]
    assert mail.round() == []


def test_the_referee_can_bring_a_board_of_its_own(open_harness):
    mail = open_harness(MAIL_FEED, own_board=True)
    mail.win(mail.post("anna", BOARD))
    mail.round()
    mail.wait(days=3)
    assert len(mail.round()) == 2
    started = mail.log()[-1]
    assert (started.verdict, started.post, started.winnable) == ("started", None, True)


def test_an_expired_post_loses_its_text_and_is_still_known(mail):
    opening = mail.post("anna", BOARD)
    mail.round()
    mail.wait(days=1)
    expire(mail.database, before=mail.now)
    with orm(mail.database) as session:
        assert session.get(StoredPost, 1).content is None
    mail.post("bernd", "!rechts", answering=opening)
    mail.round()
    assert mail.verdicts() == ["started", "moved"]
