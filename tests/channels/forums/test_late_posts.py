"""A post that is approved or merged in had seen only what stands above it."""

import json
from datetime import UTC, datetime

import pytest

from referee.channels.forums.entry import Entry
from referee.posts import RawPost
from tests.channels.forums.reader import Reader, caught_up
from tests.support.feed_harness import BOARD
from tests.support.forums.classic import SmfSite
from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.feed import FeedSite
from tests.support.forums.mybb import MybbSite
from tests.support.forums.nodebb import NodebbSite
from tests.support.forums.phpbb import PhpbbSite

# After three more steps to the right, a step down is deadly. Before them it is safe.
FIRST_STEP = BOARD.replace("|S|_|", "|S|o|").replace(
    "|1|_|2|_|3|_|_|_|_|x|", "|1|_|_|x|_|_|2|3|_|_|"
)
SITES = [PhpbbSite, MybbSite, SmfSite, DiscourseSite, NodebbSite, FeedSite]


@pytest.fixture(params=SITES, ids=lambda site: site.kind)
def site(request):
    with request.param() as site:
        yield site


@pytest.fixture
def game(refereed, site):
    game = refereed(site)
    assert game.play("anna", FIRST_STEP) == ["started", "moved"]
    return game


def three_steps(game):
    for player in "bernd", "anna", "bernd":
        assert game.play(player, "!rechts") == ["moved"]
    game.round()  # The last reply comes back, so a word in time would step from its board.


def approve(game, *posts):
    """The verdicts of five rounds, of which one looks beyond an unchanged last page."""
    for post in posts:
        post.approved = True
    return [verdict for _ in range(5) for verdict in game.new_verdicts()]


def below(reader):
    return {post.id: post.below for post in reader.posts.values() if post.below}


def test_a_word_that_is_approved_three_steps_late_is_stale_and_no_loss(game):
    late = game.site.say("clara", "!runter", approved=False)
    three_steps(game)
    game.restart()
    assert approve(game, late) == ["stale_board"]
    assert game.play("clara", "!runter") == ["danger"]


def test_a_late_word_is_a_step_if_the_mouse_has_not_moved(game):
    late = game.site.say("clara", "!runter", approved=False)
    game.play("bernd", "Wo bleibt ihr denn?")
    assert approve(game, late) == ["moved"]
    assert game.log()[-1].mouse == (2, 2)


def test_two_late_words_in_a_row_are_both_stale(game):
    late = [game.site.say(name, "!runter", approved=False) for name in ("clara", "dora")]
    three_steps(game)
    assert approve(game, *late) == ["stale_board"] * 2


def test_a_late_post_is_no_measure_for_one_above_it_that_comes_later_still(game):
    upper, lower = (game.site.say(name, "!runter", approved=False) for name in ("clara", "dora"))
    three_steps(game)
    assert approve(game, lower) == ["stale_board"]
    assert approve(game, upper) == ["stale_board"]


@pytest.mark.parametrize("site", SITES[:-1], indirect=True, ids=lambda site: site.kind)
def test_a_late_word_on_an_earlier_page_is_stale(game):
    late = game.site.say("clara", "!runter", approved=False)
    three_steps(game)
    game.site.chat(45)
    game.round()
    assert approve(game, late) == ["stale_board"]


@pytest.mark.parametrize("site", [DiscourseSite], indirect=True)
def test_a_word_that_discourse_merges_in_is_stale_and_the_renumbered_posts_are_not_new(game):
    site = game.site
    three_steps(game)
    for name in "clara", "dora":
        site.merge_in(site.posts[2], name, "!runter")
    assert approve(game) == ["stale_board"] * 2
    site.extra_fields[len(site.posts) + 1] = {"reply_to_post_number": 8}
    assert site.posts[7].source.count("Zug 3")
    assert game.play("clara", "!runter") == ["stale_board"]
    assert game.play("clara", "!rechts") == ["moved"]


def test_a_discourse_topic_that_is_imported_elsewhere_has_no_new_posts():
    with DiscourseSite() as site:
        reader = caught_up(site)
        site.extra_fields = {number: {"id": 500 + number} for number in (1, 2, 3)}
        reader.restart()
        assert reader.poll() == []


def test_the_place_in_the_thread_counts_and_not_the_number(phpbb_site):
    reader = caught_up(phpbb_site)
    phpbb_site.say("clara", "!runter")
    phpbb_site.posts.insert(1, phpbb_site.posts.pop())
    assert (reader.poll(), below(reader)) == (["!runter"], {"4": "2"})


def test_a_late_post_has_the_same_raw_bytes_at_each_poll(site):
    def raw_posts():
        events = reader.channel.source.fetch(reader.cursor)
        return {event.raw for event in events if isinstance(event, RawPost)}

    site.say("anna", "Hallo")
    late = site.say("clara", "!runter", approved=False)
    reader = caught_up(site, 2)
    late.approved = True
    first = raw_posts()
    reader.restart()
    reader.poll()
    site.say("dora", "Noch was")
    assert len(first) == 4
    assert first < raw_posts()


def test_a_post_without_number_has_the_raw_bytes_of_earlier_releases():
    stored = (
        b'{"id":"1","author":"anna","parts":["!hoch"],"markup":"html","title":"","url":null,'
        b'"date":null,"reply_to":null,"verified":false,"has_picture":false,"held":false}'
    )
    assert Entry.model_validate_json(stored).raw_post(datetime.now(UTC)).raw == stored


def test_after_an_earlier_releases_cursor_a_late_post_is_found_pages_back(phpbb_site):
    phpbb_site.chat(3)
    late = phpbb_site.say("clara", "!runter", approved=False)
    reader = caught_up(phpbb_site, 60)
    earlier = json.loads(reader.cursor)
    reader.cursor = json.dumps({key: earlier[key] for key in ("oldest", "newest", "place", "ends")})
    reader.restart()
    assert reader.poll() == []
    late.approved = True
    assert (reader.poll(), below(reader)) == (["!runter"], {"4": "5"})


def test_what_mybb_appends_to_the_last_post_is_in_time(mybb_site):
    reader = caught_up(mybb_site, 3)
    mybb_site.say("anna", "!rechts")
    mybb_site.say("bernd", "!runter")
    assert (reader.poll(), below(reader)) == (["!rechts", "!runter"], {})


def test_a_new_post_is_in_time_although_the_feed_moves_an_edited_one_below_it(feed):
    feed.guid = lambda post: "abcdefgh"[post.id]
    feed.date = lambda post: post.date
    feed.chat(3)
    reader = Reader(feed)
    reader.poll()
    feed.say("clara", "!hoch").date = datetime(2999, 1, 1, tzinfo=UTC)
    feed.posts.append(feed.posts.pop(1))
    assert (reader.poll(), below(reader)) == (["!hoch"], {})


@pytest.mark.parametrize("site", [PhpbbSite], indirect=True)
def test_a_word_that_is_merged_in_above_the_opening_post_is_stale(game):
    three_steps(game)
    game.site.say("clara", "!runter")
    game.site.posts.insert(0, game.site.posts.pop())
    assert approve(game) == ["stale_board"]
