"""A feed whose replies go to the forum by mail."""

from email import message_from_bytes

import pytest

from referee.posts import Origin
from tests.channels.forums.reader import REPLY_ID, caught_up
from tests.support.smtp_server import SmtpServer


@pytest.fixture
def server():
    with SmtpServer() as server:
        yield server


@pytest.fixture
def reader(feed, server):
    smtp = {"host": "127.0.0.1", "port": server.port, "security": "none"}
    mail = {"to": "f@example.org", "address": "r@example.org", "smtp": smtp, "subject": "[msg7]"}
    return caught_up(feed, user="schiri", mail=mail)


def test_the_mail_is_one_that_a_forum_takes(reader, server):
    reader.send(references=("https://example.org/posts/3",))
    mail = message_from_bytes(server.mails[0].raw)
    assert (mail["Message-ID"], mail["Subject"]) == (f"<{REPLY_ID}@example.org>", "[msg7]")
    assert not {"In-Reply-To", "References", "Auto-Submitted"} & set(mail)


def test_a_reply_that_comes_back_under_another_name_is_ours_and_a_copy_of_it_is_not(
    reader, server, feed
):
    reader.send()
    feed.say("Mailgateway", server.mails[0].text)
    reader.poll()
    feed.say("anna", server.mails[0].text)
    reader.restart()
    reader.poll()
    assert [post.origin for post in reader.posts.values()][3:] == [Origin.REFEREE, Origin.PERSON]
