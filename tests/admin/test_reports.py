"""status, aside and explain"""

from datetime import timedelta

from referee.admin.explain import rule_for
from referee.channels.base import ChannelError, DeferredError, RejectedError
from referee.delivery.context import utc_now
from referee.judging.rulings import Verdict
from referee.posts import Author, RawPost
from referee.store.posts import expire
from tests.replies.examples import EXAMPLES
from tests.support.feed_harness import BOARD, MAIL_FEED, recipients

ESCAPE = "\x1b]0;title\x07\x9b2J"


def test_status_shows_games_links_outbox_and_errors(mail, console):
    web = {"web": {"url": "https://games.example/"}}
    admin = console.configured(mail.settings.database, web, maus=MAIL_FEED)
    assert "last good poll: never" in admin("status").out
    mail.sender.errors["bernd@example.org"] = DeferredError("452 mailbox full")
    mail.post("bernd", "!runter", answering=mail.post("anna", BOARD))
    mail.round()
    (feed,) = admin("status", "--json").lines
    assert feed["last_poll"] == mail.now.isoformat()
    assert (feed["outbox"], feed["outbox_error"], feed["errors"]) == (1, "452 mailbox full", [])
    (game,) = feed["games"]
    assert (game["thread"], game["state"], game["mouse"]) == (1, "running", [2, 1])
    assert game["page"].startswith("https://games.example/t/")
    mail.inbox.error = ChannelError("The line is dead.")
    mail.round()
    shown = admin("status", status=1).out
    assert "polling fails since 2030-05-01 00:00 UTC: The line is dead." in shown
    assert "thread 1: running, game 1, step 1, mouse at 2,1" in shown


def test_status_notices_that_the_worker_has_stopped(mail, mail_admin):
    for ago, overdue in ((timedelta(hours=1), True), (timedelta(minutes=1), False)):
        mail.now = utc_now() - ago
        mail.round()
        assert ("overdue" in mail_admin("status").out) == overdue


def test_status_keeps_to_the_latest_threads_unless_asked(mail, mail_admin):
    for number in range(22):
        mail.post(f"player{number}", BOARD)
    mail.round()
    assert "and 2 older threads" in mail_admin("status").out
    assert len(mail_admin("status", "--all", "--json").lines[0]["games"]) == 22


def test_a_post_that_crashed_the_reader_is_judged_on_retry(mail, mail_admin, monkeypatch):
    mail.post("anna", BOARD)
    with monkeypatch.context() as broken:
        broken.setattr(mail.inbox, "parse", lambda _: 1 / 0)
        mail.round()
    raw = mail.inbox.events.pop().raw.decode()
    (item,) = mail_admin("aside", "list", "--json").lines
    assert (item["id"], item["error"]) == ("post-1", "ZeroDivisionError: division by zero")
    assert "Traceback" in mail_admin("aside", "show", "post-1").out
    assert mail_admin("aside", "show", "post-1", "--raw").out == raw
    mail_admin("aside", "retry", "post-1")
    assert recipients(mail.round()) == ["anna"]
    assert mail_admin("aside", "list").out == "Nothing is set aside.\n"


def test_a_dropped_post_does_not_come_back(forum, forum_admin):
    forum.inbox.events.append(RawPost(b"garbage", forum.now))
    forum.round()
    assert forum_admin("status", "--json").lines[0]["set_aside"] == 1
    forum_admin("aside", "drop", "post-1")
    forum.round()
    assert forum_admin("aside", "list", "--json").lines == []
    assert "Nothing is set aside as 'post-1'" in forum_admin.refusal("aside", "retry", "post-1")


def test_a_rejected_reply_is_sent_on_retry_unless_dropped(mail, mail_admin):
    mail.sender.errors[None] = RejectedError("554 looks like spam")
    mail.post("anna", BOARD)
    mail.post("bernd", BOARD)
    mail.round()
    mail.sender.errors.clear()
    to_anna, to_bernd = (item["id"] for item in mail_admin("aside", "list", "--json").lines)
    assert "01. |S|" in mail_admin("aside", "show", to_anna).out
    assert "'1'" in mail_admin.refusal("aside", "drop", to_anna, "1")
    mail_admin("aside", "retry", to_anna)
    mail_admin("aside", "drop", to_bernd)
    assert recipients(mail.round()) == ["anna"]
    assert mail_admin("aside", "list", "--json").lines == []


def test_explain_shows_the_post_the_reading_and_the_rule(mail, mail_admin):
    step = mail.post("bernd", "!runter", answering=mail.post("anna", BOARD))
    mail.post("bernd", "Noch einer!\n!rechts", answering=step)
    mail.round()
    shown = mail_admin("explain", 3).out
    for part in ("│ Noch einer!", "the word right", "game 1, step 1", "two steps in a row"):
        assert part in shown
    assert mail_admin("explain", "<p3>").out == shown
    expire(mail.database, mail.now + timedelta(days=1))
    expired = mail_admin("explain", 3).out
    assert "has expired" in expired
    assert "Ruling 3: refused out_of_turn" in expired
    assert "Nothing was ruled" in mail_admin.refusal("explain", 10**30)


def test_a_forum_posts_number_is_told_from_a_rulings(forum, forum_admin):
    forum.post("anna", BOARD, id="2")
    forum.post("bernd", "Hello", id="77")
    forum.round()
    assert "Ruling 2: ignored" in forum_admin("explain", 2).out
    assert "Ruling 1: started" in forum_admin("explain", 2, "--post").out
    assert "Ruling 2: ignored" in forum_admin("explain", 77).out


def test_every_kind_of_ruling_has_a_rule():
    rulings = [ruling for judgement in EXAMPLES.values() for ruling in judgement.rulings]
    assert all(rule_for(ruling.verdict, ruling.reason) for ruling in rulings)
    assert rule_for(Verdict.IGNORED, None)


def test_what_others_wrote_does_not_steer_the_terminal(mail, mail_admin):
    author = Author("anna@example.org", ESCAPE)
    mail.post("anna", f"[red]{ESCAPE}\n{BOARD}", subject=ESCAPE, author=author, id=ESCAPE)
    mail.inbox.events.append(RawPost(ESCAPE.encode(), mail.now))
    mail.sender.errors[None] = RejectedError(ESCAPE)
    mail.round()
    commands = ["status", "explain 1", "aside list", "aside show post-1", "aside show reply-1"]
    for command in [*commands, "block anna@example.org"]:
        shown = mail_admin(*command.split()).out
        assert "]0;title" in shown
        assert shown.replace("\n", "").isprintable()
