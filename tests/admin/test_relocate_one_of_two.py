"""Two feeds of one forum, of which `relocate --moved` takes one to a new host, or both."""

from copy import copy
from dataclasses import replace

import pytest

from referee.posts import Author
from referee.store import accounts, games, threads
from tests.support.feed_harness import BOARD, FORUM_FEED, MemorySource

STEP = BOARD.replace("|S|_|", "|S|o|")
NEW_HOST = "forum.example"


class TwoFeeds:
    """In each, Anna has made the last step. The troll is blocked."""

    def __init__(self, open_harness, console, numbers):
        self.console, self.numbers = console, numbers
        self.urls = {"eins": FORUM_FEED["url"], "zwei": FORUM_FEED["url"] + "2"}
        first = open_harness(FORUM_FEED, name="eins")
        second = copy(first)  # One worker has both feeds.
        second.inbox = MemorySource()
        second.restart(name="zwei", url=self.urls["zwei"])
        self.feeds = {"eins": first, "zwei": second}
        for name in self.feeds:
            assert self.play(name, "anna", STEP) == "moved"
            self.play(name, "troll", "Hallo")
        self.admin("block", "troll")

    @property
    def admin(self):
        keys = {name: FORUM_FEED | {"url": url} for name, url in self.urls.items()}
        return self.console.configured(self.feeds["eins"].settings.database, **keys)

    def move(self, name, host=NEW_HOST):
        self.urls[name] = f"https://{host}/viewtopic.php?{self.urls[name].partition('?')[2]}"
        self.feeds[name].restart(url=self.urls[name])
        self.admin("relocate", name, "--moved")

    def play(self, name, player, text="!rechts"):
        """Returns the last verdict, after the reply to it has come back."""
        feed = self.feeds[name]
        author = Author(player, player, self.numbers.get(player))
        feed.deliver(replace(feed.draft(player, text), author=author))
        replies = feed.round()
        verdict = feed.verdicts()[-1]
        for reply in replies:
            feed.echo(reply)
        feed.round()
        return verdict

    def steps(self, name):
        with self.feeds[name].database.session() as db:
            scores = games.scores(db, [threads.only(db, name).id])
        return {score.name: score.steps for score in scores}, len(scores)

    def assert_the_game_goes_on(self, name, steps):
        assert self.play(name, "anna") == "out_of_turn"
        assert self.play(name, "troll") == "ignored"
        assert [self.play(name, player) for player in ("bernd", "anna")] == ["moved"] * 2
        assert self.steps(name) == ({"anna": steps, "bernd": steps - 1}, 2)


@pytest.fixture(params=["numbers", "names"])
def both(request, open_harness, console):
    numbers = {"anna": "3", "bernd": "4", "troll": "5"}
    return TwoFeeds(open_harness, console, numbers if request.param == "numbers" else {})


def test_both_feeds_keep_turns_scores_and_blocks_also_when_the_second_follows(both):
    both.move("eins")
    for name in both.feeds:
        both.assert_the_game_goes_on(name, steps=2)
    both.move("zwei")
    for name in both.feeds:
        both.assert_the_game_goes_on(name, steps=3)


def test_a_block_in_the_staying_feed_moves_with_it(both):
    both.move("eins")
    both.play("eins", "anna", "Hallo")
    both.admin("block", "zwei:anna")
    both.move("zwei")
    assert both.play("zwei", "anna") == "ignored"


def test_feeds_that_move_one_right_after_the_other_leave_one_account_each(both):
    both.move("eins")
    both.move("zwei")
    with both.feeds["eins"].database.session() as db:
        (anna,) = accounts.with_handle_like(db, "anna")
    assert (anna.realm, anna.person) == (NEW_HOST, None)
    for name in both.feeds:
        both.assert_the_game_goes_on(name, steps=2)


def test_a_feed_may_move_on_and_back(both):
    for steps, host in enumerate([NEW_HOST, "dritter.example", "127.0.0.1"], 2):
        both.move("eins", host)
        both.assert_the_game_goes_on("eins", steps)
    both.assert_the_game_goes_on("zwei", steps=2)


def test_joined_accounts_stay_one_player(both):
    both.play("eins", "bernd", "Hallo")
    both.admin("join", "anna", "bernd")
    both.move("eins")
    assert [both.play(name, "bernd") for name in both.feeds] == ["out_of_turn"] * 2
    both.move("zwei")
    assert [both.play(name, "bernd") for name in both.feeds] == ["out_of_turn"] * 2


@pytest.mark.parametrize("both", ["numbers"], indirect=True)
def test_a_name_that_is_somebody_elses_on_the_new_host_joins_no_strangers(both):
    both.move("eins")
    both.play("zwei", "bernd")
    both.numbers |= {"bernd": "9", "bernhard": "4"}
    both.play("eins", "bernd", "Hallo")
    both.move("zwei")
    assert both.play("zwei", "bernhard") == "out_of_turn"
    assert both.play("zwei", "bernd") == "moved"
