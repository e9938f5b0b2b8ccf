"""A forum's member is known by number where the page gives one, and else by name."""

from datetime import timedelta

import pytest
from sqlalchemy.orm.exc import StaleDataError

from referee.channels.feeds.document import posts_in
from referee.store import accounts, forgetting
from tests.support.feed_harness import BOARD

FIRST_STEP = BOARD.replace("|S|_|", "|S|o|")
BY_NAME = {"author_number": []}


@pytest.fixture
def game(refereed, phpbb_site, database_url):
    """Anna has made the first step."""
    game = refereed(phpbb_site, database_url)
    assert game.play("anna", FIRST_STEP) == ["started", "moved"]
    return game


def account(game, handle):
    with game.database.session() as db:
        return accounts.find(db, "127.0.0.1", handle)


def block(game, handle):
    with game.database.session(locked=True) as db:
        accounts.set_blocked(db, accounts.find(db, "127.0.0.1", handle), blocked=True)


def test_a_renamed_member_keeps_turn_and_score(refereed, site):
    game = refereed(site)
    game.play("anna", FIRST_STEP)
    site.rename("anna", "anne")
    assert game.play("anne", "!rechts") == ["out_of_turn"]
    assert game.play("bernd", "!rechts") == ["moved"]
    assert game.play("anne", "!rechts") == ["moved"]
    assert game.steps() == [("anne", 2), ("bernd", 1)]
    assert (account(game, "anna"), account(game, "anne").number) == (None, "3")


def test_an_account_without_a_number_takes_it_with_the_next_post(
    refereed, phpbb_site, database_url
):
    earlier = refereed(phpbb_site, database_url, profile=BY_NAME)
    earlier.play("anna", FIRST_STEP)
    earlier.play("troll", "Hallo")
    block(earlier, "troll")
    assert account(earlier, "anna").number is None
    earlier.close()

    game = refereed(phpbb_site, database_url)
    assert game.play("anna", "!rechts") == ["out_of_turn"]
    assert game.play("troll", "!rechts") == []
    phpbb_site.rename("anna", "anne")
    phpbb_site.rename("troll", "engel")
    assert game.play("anne", "!rechts") == ["out_of_turn"]
    assert game.play("engel", "!rechts") == []
    assert game.steps() == [("anne", 1)]


def test_whoever_takes_a_freed_name_inherits_nothing(game):
    block(game, "anna")
    game.site.rename("anna", "anne")
    assert game.play("anna", "!rechts") == ["moved"]
    assert game.steps() == [("anna", 1), ("anna (2)", 1)]
    with game.database.session() as db:
        (blocked,) = accounts.blocked(db, "127.0.0.1")
    assert blocked.handle == f"anna#{blocked.id}"
    assert game.play("anne", "!rechts") == []
    assert account(game, "anne").id == blocked.id


def test_whoever_takes_a_moderators_old_name_is_no_moderator(refereed, site):
    game = refereed(site, moderators=["Mo"])
    game.play("mo", FIRST_STEP)
    site.rename("mo", "moritz")
    game.restart()
    assert game.play("mo", "!pause") == ["answered"]
    game.restart(moderators=["moritz"])
    assert game.play("moritz", "!pause") == ["paused"]
    game.restart(moderators=["moritz", "mo"])
    assert game.play("mo", "!weiter") == ["resumed"]


def test_two_members_may_swap_their_names(game):
    game.play("bernd", "!rechts")
    game.play("anna", "!rechts")
    for old, new in ("anna", "x"), ("bernd", "anna"), ("x", "bernd"):
        game.site.rename(old, new)
    assert game.play("bernd", "!runter") == ["out_of_turn"]
    assert game.play("anna", "!runter") == ["moved"]
    assert [account(game, name).number for name in ("bernd", "anna")] == ["3", "4"]


def test_a_post_that_still_shows_the_old_name_is_the_same_members(game):
    game.play("anna", "Gleich wieder")
    old = game.site.posts[-1]
    game.site.rename("anna", "anne")
    old.author = "anna"
    game.play("anne", "Neuer Name")
    assert (game.new_verdicts(), account(game, "anna")) == ([], None)
    old.source = "!rechts"
    assert game.new_verdicts() == ["out_of_turn"]


def test_a_post_without_a_number_goes_by_name_and_the_number_stays(game):
    game.site.say("anna", "!rechts").member = 0
    assert game.new_verdicts() == ["out_of_turn"]
    assert account(game, "anna").number == "3"


def test_guests_are_told_apart_by_name(refereed, mybb_site):
    mybb_site.guests = {"anna", "bernd"}
    game = refereed(mybb_site)
    game.play("anna", FIRST_STEP)
    assert game.play("bernd", "!rechts") == ["moved"]
    assert game.play("bernd", "!runter") == ["out_of_turn"]


def test_a_commit_does_not_bring_back_a_member_who_was_forgotten_meanwhile(game):
    anna = account(game, "anna")
    forgetting.forget(game.database, [account(game, "anna")], {})
    anna.name = "Annette"
    with pytest.raises(StaleDataError), game.database.session() as db:
        db.add(anna)
    assert account(game, "anna") is None


def test_phpbbs_feed_gives_the_number_in_its_statistics(refereed, phpbb_site):
    site = phpbb_site
    site.settings = lambda **keys: {"kind": "feed", "url": site.root + site.feed_path, **keys}
    game = refereed(site)
    site.say("anna", FIRST_STEP).date -= timedelta(minutes=1)
    game.round()
    site.rename("anna", "anne")
    assert game.play("anne", "!rechts") == ["out_of_turn"]


def test_smfs_atom_feed_gives_the_number_and_a_link_in_the_text_does_not():
    profile = "https://example.org/index.php?action=profile;u=7"
    feed = f"""<feed xmlns="http://www.w3.org/2005/Atom">
        <entry><id>2</id><author><name>gast</name></author>
        <content type="html"><![CDATA[<p><a href="{profile}">anna</a></p>]]></content></entry>
        <entry><id>1</id><author><name>anna</name><uri>{profile}</uri></author></entry></feed>"""
    assert [post.author.number for post in posts_in(feed.encode())] == ["7", None]
