"""Two forums on one host number their members alike, so their players are known by name."""

from threading import Event

import pytest

from referee.channels.kinds import open_channel
from referee.settings.loading import Settings
from referee.worker.location import shares_its_host
from referee.worker.rounds import FeedWorker
from tests.support.feed_harness import BOARD, FORUM_FEED
from tests.support.forums.phpbb import PhpbbSite


def test_members_of_two_forums_with_one_number_are_two_players(refereed, site):
    game = refereed(site)
    with PhpbbSite() as other_site:
        feeds = [site.settings(first_poll="judge"), other_site.settings(name="other")]
        game.settings = Settings(database=game.settings.database, feeds=feeds)
        game.restart()
        game.play("anna", BOARD.replace("|S|_|", "|S|o|"))
        other_site.say("zora", "Hallo")
        other = game.settings.feed("other")
        worker = FeedWorker(game.settings, other, game.database, open_channel(other))
        assert worker.run_round(game.locks, Event())
    assert site.members["anna"] == other_site.members["zora"]
    assert game.steps() == [("anna", 1)]


@pytest.mark.parametrize(
    ("kind", "one", "other", "shared"),
    [
        ("phpbb", "a.example/viewtopic.php?t=1", "a.example/viewtopic.php?t=2", False),
        ("phpbb", "a.example/viewtopic.php?t=1", "b.example/viewtopic.php?t=1", False),
        ("phpbb", "a.example/viewtopic.php?t=1", "a.example/club/viewtopic.php?t=1", True),
        ("xenforo", "a.example/threads/maus.1/", "a.example/threads/katze.2/page-3", False),
        ("bbpress", "a.example/forums/topic/maus/", "a.example/forums/topic/katze/", False),
        ("bbpress", "a.example/forums/topic/maus/", "a.example/club/forums/topic/maus/", True),
    ],
)
def test_two_threads_of_one_forum_are_told_from_two_forums(kind, one, other, shared):
    keys = [{"name": url, "kind": kind, "url": f"https://{url}"} for url in (one, other)]
    settings = Settings(database="sqlite:///x.db", feeds=[FORUM_FEED | each for each in keys])
    assert [shares_its_host(settings, feed) for feed in settings.feeds] == [shared] * 2
