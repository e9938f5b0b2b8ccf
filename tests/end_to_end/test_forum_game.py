"""Games in the stand-in forums, with the worker reading and posting."""

from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from tests.end_to_end.playing import BOARD, OPENING, board_in, with_step
from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.feed import FeedSite
from tests.support.forums.mybb import MybbSite
from tests.support.forums.phpbb import PhpbbSite
from tests.support.forums.site import Response
from tests.support.forums.thread import REFEREE, rendered
from tests.support.forums.worker import Worker
from tests.support.programs import wait_until
from tests.support.smtp_server import SmtpServer

HOSTILE = "[b]**x**[hr]<i>@all"


def after(*columns):
    """The board with the mouse's walk along its first row."""
    board = BOARD
    for column in columns:
        board = with_step(board, 1, column)
    return board


def in_browser(site, post):
    markdown = site.kind == "discourse"
    html = MarkdownIt().render(post.source) if markdown else rendered(post.source, None)
    return LexborHTMLParser(html)


def reply_to(site, *posts):
    """Posts them all between two polls, and waits for the referee's next post."""
    with site.lock:
        for author, text in posts:
            site.say(author, text)
    wait_until(lambda: site.posts[-1].author == REFEREE)
    return site.posts[-1]


@pytest.mark.parametrize("forum", [PhpbbSite, MybbSite, DiscourseSite])
def test_a_thread_is_adopted_and_played_to_a_win_by_copying_and_quoting(forum, tmp_path):
    with forum() as site:
        site.chat(30)
        site.say("anna", OPENING)
        site.say("bernd", after(2))
        worker = Worker(tmp_path, site.settings())
        with worker.running():
            reply = reply_to(site)
            copied = board_in(in_browser(site, reply).text())
            reply = reply_to(site, (HOSTILE, with_step(copied, 1, 3)))
            assert not in_browser(site, reply).css("i, hr, strong strong")
            assert "[hr]" not in reply.source.replace("\\[", "")

            quote = site.quote(replace(reply, source=with_step(reply.source, 1, 4)))
            reply = reply_to(site, ("anna", quote))
            reply_to(site, ("bernd", site.quote(reply) + "Gut so."), ("anna", "!rechts"))
            reply_to(site, ("bernd", "!rechts"), ("clara", "!rechts"))
            for author, word in [("anna", "!rechts"), ("bernd", "!runter"), ("anna", "!rechts")]:
                reply_to(site, (author, word))
    assert worker.rulings()[30:] == [
        "anna started",
        "bernd moved",
        f"{HOSTILE} moved",
        "anna moved",
        "bernd ignored",
        "anna refused out_of_turn",
        "bernd moved",
        "clara refused stale_board",
        "anna moved",
        "bernd moved",
        "anna won",
    ]
    assert len(site.replies) == 8


def test_a_worker_killed_while_its_reply_is_being_taken_does_not_post_it_again(tmp_path):
    with MybbSite() as site:
        site.say("anna", OPENING)
        worker = Worker(tmp_path, site.settings(first_poll="judge"))
        with worker.running() as process:
            site.interfere = lambda request: request.get("message") and process.kill()
            wait_until(lambda: site.replies)
        site.interfere = None
        assert worker.run_once().returncode == 0
    assert site.posts[-1].source.count("01. |S|") == 1


def test_a_flood_limit_is_waited_out(tmp_path):
    with DiscourseSite() as site:
        site.say("anna", OPENING)
        refusals = [Response("", 429, {"Retry-After": "1"})]
        site.interfere = lambda request: request.method == "POST" and refusals and refusals.pop()
        with Worker(tmp_path, site.settings(attach_pictures="none")).running():
            reply_to(site)
    assert [request.method for request in site.requests].count("POST") == 2


def test_a_wrong_password_is_reported_and_not_tried_at_each_poll(tmp_path, capfd):
    with MybbSite() as site:
        site.secret = "another"
        site.say("anna", OPENING)
        with Worker(tmp_path, site.settings()).running():
            wait_until(lambda: len(site.requests) > 12)
    assert site.logins == 1
    assert "check the password" in capfd.readouterr().err


def test_after_a_gap_in_a_feed_the_newest_board_counts_and_one_mail_says_so(tmp_path):
    with FeedSite() as site, SmtpServer() as server:
        smtp = {"host": "127.0.0.1", "port": server.port, "security": "none"}
        mail = {"to": "thread@example.org", "address": "referee@example.org", "smtp": smtp}
        worker = Worker(tmp_path, site.settings(first_poll="judge", user=REFEREE, mail=mail))
        site.say("anna", OPENING)
        worker.run_once()
        site.say("bernd", after(2))
        site.say("anna", after(2, 3))
        site.chat(5)
        site.say("bernd", after(2, 3, 4))
        worker.run_once()
    assert [each.recipient for each in server.mails] == ["thread@example.org"] * 2
    assert "01. |S|o|o|O|3|" in server.mails[-1].text.replace("|1|", "|o|")
    assert not any("refused" in ruling for ruling in worker.rulings())
