"""A feed whose `url` is changed."""

import pytest

from referee.channels.base import BusyError
from referee.store import accounts
from tests.support.feed_harness import BOARD, FORUM_FEED, READ_ONLY_FEED, text_of

OTHER_THREAD = "http://127.0.0.1/viewtopic.php?t=2"
OTHER_HOST = "https://forum.example/board/viewtopic.php?t=1"
STEP = BOARD.replace("|S|_|", "|S|o|")


@pytest.fixture
def change_url(forum, console):
    """Anna has made a step in post `p1`. Gives the commands under the new configuration."""
    forum.post("anna", STEP)
    forum.round()

    def change(url):
        forum.restart(url=url)
        return console.configured(forum.settings.database, maus=FORUM_FEED | {"url": url})

    return change


def test_another_thread_stops_the_feed_with_both_ways_on(forum, change_url):
    forum.sender.errors[None] = BusyError("flood")
    forum.post("bernd", "!hilfe")
    forum.round()
    forum.sender.errors.clear()
    admin = change_url(OTHER_THREAD)
    forum.post("bernd", "!rechts")
    assert (forum.round(), forum.round(), forum.worked) == ([], [], False)
    assert forum.verdicts() == ["started", "moved", "answered"]
    (alert,) = forum.alerts.sent
    for told in text_of(alert), admin("status", status=1).out:
        assert "`referee relocate maus --moved`" in told
        assert "`referee relocate maus --new-thread`" in told


def test_in_a_new_thread_the_game_goes_on_although_its_post_numbers_are_known(forum, change_url):
    admin = change_url(OTHER_THREAD)
    forum.round()
    admin("relocate", "maus", "--new-thread")
    forum.inbox.events.clear()
    (greeting,) = forum.round()
    assert "|S|[color=#FF0000][b]O" in text_of(greeting)
    forum.post("anna", "!rechts", id="p1")
    forum.post("bernd", "!rechts", id="p2")
    forum.round()
    assert [(entry.post_key, entry.reason or entry.verdict) for entry in forum.log()] == [
        ("p1", "started"),
        ("p1", "moved"),
        ("p1", "out_of_turn"),
        ("p2", "moved"),
    ]


def test_back_in_the_first_thread_its_posts_are_still_known(forum, change_url):
    for url in OTHER_THREAD, FORUM_FEED["url"]:
        change_url(url)("relocate", "maus", "--new-thread")
    forum.round()
    assert forum.verdicts() == ["started", "moved"]


def test_a_forum_that_has_moved_keeps_its_posts_and_players(forum, change_url):
    admin = change_url(OTHER_HOST)
    forum.round()
    admin("relocate", "maus", "--moved")
    forum.post("anna", "!rechts")
    forum.round()
    assert (forum.verdicts(), forum.worked) == (["started", "moved", "out_of_turn"], True)
    with forum.database.session() as db:
        assert accounts.find(db, "forum.example", "anna")


def test_another_page_or_scheme_of_the_same_thread_is_no_change(forum, change_url):
    admin = change_url("https://127.0.0.1/viewtopic.php?f=3&t=1&start=30")
    forum.round()
    assert forum.worked
    assert "names no other thread" in admin.refusal("relocate", "maus", "--moved")
    assert "either --moved or --new-thread" in admin.refusal("relocate", "maus")


def test_a_mistyped_address_can_be_mended_before_any_post_was_read(open_harness):
    feed = open_harness(READ_ONLY_FEED, filter="topics/1")
    feed.round()
    feed.restart(filter="topics/2")
    feed.post("anna", BOARD)
    feed.round()
    assert feed.verdicts() == ["started"]
    feed.restart(filter="topics/3")
    feed.round()
    assert not feed.worked
