import random
from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest

from referee.channels.base import ChannelError
from referee.channels.feeds import source
from referee.posts import Origin
from tests.channels.forums.reader import GAP, Reader, caught_up, sources, text_of
from tests.support.forums.site import Response

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
IDS = {
    "steady ids": lambda feed, post, chance: f"post-{post.id}",
    "session in ids": lambda feed, post, chance: f"/p?sid={chance.getrandbits(64):x}&p={post.id}",
    "random ids": lambda feed, post, chance: str(UUID(int=chance.getrandbits(128))),
    "one id for all": lambda feed, post, chance: "thread",
    "no ids": lambda feed, post, chance: None,
}
DATES = {
    "true dates": lambda feed, post: NOON + timedelta(minutes=post.id),
    "equal dates": lambda feed, post: NOON,
    "dates of the request": lambda feed, post: NOON + timedelta(minutes=len(feed.requests)),
    "some wrong dates": lambda feed, post: (
        NOON + timedelta(minutes=post.id, days=0 if post.id % 7 else -9000)
    ),
    "no dates": lambda feed, post: None,
}


def with_quirks(feed, ids, dates="true dates"):
    chance = random.Random(1)
    feed.guid = lambda post: IDS[ids](feed, post, chance)
    feed.date = lambda post: DATES[dates](feed, post)
    return chance


@pytest.mark.parametrize("newest_first", [True, False], ids=["newest first", "oldest first"])
@pytest.mark.parametrize("dates", DATES)
@pytest.mark.parametrize("ids", IDS)
def test_each_post_arrives_once_and_in_order(feed, ids, dates, newest_first):
    chance = with_quirks(feed, ids, dates)
    feed.newest_first, feed.per_page = newest_first, 8
    for steps in (1, 2, 3):
        feed.say("anna", "|S" + "|o" * steps + "|_|")
    reader = Reader(feed)
    news = reader.poll()
    for _ in range(14):
        for _ in range(chance.randrange(4)):
            text = chance.choice(["!rechts", "!rechts", "!hoch", f"Gruß {len(feed.posts)}"])
            feed.say(chance.choice(["anna", "bernd", "clara"]), text)
        news += reader.poll()
    assert news == sources(feed.posts)


def test_ids_that_only_count_the_places_in_the_feed_mislead_nobody(feed):
    feed.guid = lambda post: str(len(feed.posts) - feed.posts.index(post))
    reader = caught_up(feed)
    for _ in range(8):
        feed.say("anna", "!rechts")
        assert reader.poll() == ["!rechts"]


@pytest.mark.parametrize("ids", IDS)
def test_a_crash_before_the_cursor_is_saved_repeats_no_post(feed, ids):
    with_quirks(feed, ids)
    feed.chat(2)
    reader = Reader(feed)
    assert len(reader.poll(crash=True)) == 2
    feed.say("clara", "!hoch")
    assert reader.poll() == ["!hoch"]


@pytest.mark.parametrize("ids", IDS)
def test_an_edited_post_keeps_its_id(feed, ids):
    with_quirks(feed, ids)
    reader = caught_up(feed)
    feed.posts[1].source = "!links"
    assert reader.poll() == []
    assert text_of(list(reader.posts.values())[1]) == "!links"


@pytest.mark.parametrize("ids", IDS)
def test_old_posts_that_deletions_bring_into_view_are_not_new(feed, ids):
    with_quirks(feed, ids)
    reader = caught_up(feed, 10)
    feed.say("clara", "eins")
    reader.poll()
    del feed.posts[-4:-1]
    feed.say("clara", "zwei")
    assert reader.poll() == ["zwei"]


def test_a_post_that_is_deleted_and_written_again_is_new(feed):
    reader = caught_up(feed)
    deleted = feed.posts.pop()
    feed.say(deleted.author, deleted.source)
    assert reader.poll() == [deleted.source]


@pytest.mark.parametrize("ids", IDS)
def test_a_post_that_is_approved_late_is_found_in_its_place(feed, ids):
    with_quirks(feed, ids)
    feed.say("anna", "Hallo")
    late = feed.say("clara", "!runter", approved=False)
    reader = caught_up(feed)
    late.approved = True
    assert reader.poll() == ["!runter"]


def test_more_new_posts_than_the_feed_holds_leave_a_gap_even_if_a_text_repeats(feed):
    feed.chat(2)
    feed.say("clara", "!rechts")
    reader = caught_up(feed, 0)
    feed.chat(5)
    new = [feed.say("clara", "!rechts"), *feed.chat(5)]
    assert reader.poll() == [GAP, *sources(new)]


def test_a_feed_that_always_keeps_the_opening_post_does_not_hide_a_gap(feed):
    reader = caught_up(feed)
    del feed.posts[1:]
    new = [feed.say("clara", f"Nummer {number}") for number in range(5)]
    assert reader.poll() == [GAP, *sources(new)]


def test_a_renamed_players_posts_are_not_new(feed):
    reader = caught_up(feed)
    feed.posts[1].author = "bernhard"
    assert reader.poll() == []


def test_a_first_poll_that_begins_with_a_reply_has_a_gap(feed):
    feed.chat(9)
    assert Reader(feed).poll()[0] == GAP


@pytest.mark.parametrize("newest_first", [True, False])
def test_further_pages_are_followed(feed, newest_first):
    feed.paged, feed.newest_first = True, newest_first
    reader = caught_up(feed, 14)
    new = [feed.say("clara", f"Nummer {number}") for number in range(20)]
    assert reader.poll() == sources(new)
    assert len(reader.posts) == 34


def test_a_phpbb_feed_pages_back_through_the_topic_under_the_feeds_own_ids(phpbb_site):
    site = phpbb_site
    site.settings = lambda: {"name": "maus", "kind": "feed", "url": site.root + site.feed_path}
    old = site.chat(20)
    reader = Reader(site)
    assert reader.poll() == sources(old)
    new = [site.say("clara", f"Nummer {number}") for number in range(40)]
    assert reader.poll() == sources(new)
    assert list(reader.posts) == [
        f"{site.root}/forum/viewtopic.php?p={n}#p{n}" for n in range(1, 61)
    ]

    site.members_only = True
    new = [site.say("anna", f"Geheim {number}") for number in range(20)]
    assert reader.poll() == [GAP, *sources(new[5:])]


def test_a_filter_picks_one_thread_out_of_a_mixed_feed(feed):
    feed.title = lambda post: ("Maus, Runde 2", "RE: maus, runde 2", "Maus, Runde 21")[post.id - 1]
    posts = feed.chat(3)
    assert Reader(feed, filter="Maus, Runde 2").poll() == sources(posts[:2])


def test_a_gap_in_a_mixed_feed_is_told_with_the_threads_next_post(feed):
    feed.title = lambda post: "Maus" if post.author == "clara" else "Anderes"
    reader = caught_up(feed, filter="Maus")
    feed.chat(20)
    assert reader.poll() == []
    feed.say("clara", "!hoch")
    assert reader.poll() == [GAP, "!hoch"]


def test_the_referees_own_posts_are_known_by_its_name(feed):
    reader = caught_up(feed, 2, user="Bernd")
    assert [post.origin for post in reader.posts.values()] == [Origin.PERSON, Origin.REFEREE]


def test_an_etag_is_used_once_it_has_changed_with_the_feed(feed):
    reader = caught_up(feed)
    feed.say("clara", "eins")
    reader.poll()
    assert reader.poll() == []
    assert feed.requests[-1].headers["If-None-Match"] == feed.etag(feed.document())
    feed.say("clara", "zwei")
    assert reader.poll() == ["zwei"]


def test_an_etag_that_never_changes_delays_nothing(feed):
    feed.etag = lambda _: '"always"'
    reader = caught_up(feed)
    for text in ("eins", "zwei"):
        feed.say("clara", text)
        assert reader.poll() == [text]


def test_an_etag_that_gets_stuck_is_found_out(feed, monkeypatch):
    reader = caught_up(feed)
    feed.say("clara", "eins")
    reader.poll()
    stuck = feed.etag(feed.document())
    feed.etag = lambda _: stuck
    feed.say("clara", "zwei")
    assert reader.poll() == []
    monkeypatch.setattr(source, "_TRUSTED_FOR", timedelta())
    assert reader.poll() == ["zwei"]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (lambda _: "<html><form><input type=password></form></html>", "may be a login page"),
        (lambda document: document[:-60], "breaks off"),
    ],
)
def test_an_answer_that_is_no_whole_feed_is_an_error_and_loses_nothing(feed, answer, problem):
    reader = caught_up(feed)
    feed.say("clara", "!hoch")
    feed.interfere = lambda _: Response(answer(feed.document()))
    with pytest.raises(ChannelError, match=problem):
        reader.poll()
    feed.interfere = None
    assert reader.poll() == ["!hoch"]


@pytest.mark.parametrize("year", [1999, 2999])
def test_a_date_that_cannot_be_true_does_not_become_the_time_of_arrival(feed, year):
    began = datetime.now(UTC)
    reader = caught_up(feed)
    feed.date = lambda _: NOON.replace(year=year)
    feed.say("clara", "!hoch")
    reader.poll()
    assert began <= reader.posts["post-4"].arrived <= datetime.now(UTC)


def test_the_doctor_points_out_shortened_posts_and_a_filter_that_fits_nothing(feed):
    feed.say("anna", "01. |S|o|_| […]")
    (shortened,) = Reader(feed).channel.source.diagnose()
    (filtered,) = Reader(feed, filter="Schach").channel.source.diagnose()
    assert shortened.problem == "The posts are shortened."
    assert filtered.problem == "No entry passes the filter."
