import pytest

from referee.channels.base import BusyError, NeedsMaintainerError
from referee.channels.forums import source
from referee.errors import UsageError
from referee.reading import read
from tests.channels.forums.reader import GAP, Reader, caught_up, sources, text_of
from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.site import Response

ONE_BOARD = "|S|o|o|_|_|x|\n|_|_|_|_|x|_|\n|x|1|2|3|4|5|\n|_|_|x|_|_|Z|"
ANOTHER = "|S|o|o|_|x|_|\n|x|_|_|_|_|_|\n|1|2|3|4|5|x|\n|_|x|_|_|_|Z|"


def test_all_pages_are_read_oldest_first_without_signatures_or_edit_notes(site):
    posts = site.chat(45)
    assert Reader(site, first_poll="judge").poll() == sources(posts)


def test_a_post_has_its_number_its_proven_author_and_its_address(site):
    site.say("Jörg <der> & Große", "!rechts")
    reader = Reader(site)
    reader.poll()
    post = reader.posts["1"]
    assert (post.author.account, post.verified) == ("Jörg <der> & Große", True)
    assert post.url.startswith(site.root)


def test_a_quote_names_the_id_of_its_post_and_does_not_change_between_polls(site):
    site.say("clara", site.quote(site.say("anna", ONE_BOARD)) + "Schön!")
    first, second = Reader(site), Reader(site)
    first.poll(), second.poll()
    assert first.posts["2"].bodies == second.posts["2"].bodies
    assert read(first.posts["2"], "de").boards[0].quote.post == "1"


def test_more_new_posts_than_a_page_holds_are_all_found(site):
    reader = caught_up(site, 26)
    new = site.chat(70)
    assert reader.poll() == sources(new)


def test_an_idle_poll_reads_only_the_last_page_and_hands_over_nothing(site):
    reader = caught_up(site, 41)
    site.requests.clear()
    assert list(reader.channel.source.fetch(reader.cursor)) == []
    assert len(site.requests) == (2 if site.kind == "discourse" else 1)


def test_an_edit_on_the_page_before_the_last_is_seen_within_five_polls(site):
    reader = caught_up(site, 41)
    site.posts[37].source = "!links"
    for _ in range(5):
        assert reader.poll() == []
    assert text_of(reader.posts["38"]) == "!links"


def test_deletions_that_shift_the_pages_hide_no_post(site):
    reader = caught_up(site, 42)
    del site.posts[5:30], site.posts[-1]
    new = [site.say("clara", "eins"), *site.chat(12)]
    assert reader.poll() == sources(new)


def test_a_deletion_between_two_requests_hides_no_post(login_site):
    reader = caught_up(login_site, 10)
    new = login_site.chat(25)
    login_site.interfere = lambda _: login_site.posts.pop(0) and None
    assert reader.poll() == sources(new)


def test_a_post_that_is_approved_pages_later_is_found(site):
    site.chat(3)
    late = site.say("clara", "!runter", approved=False)
    reader = caught_up(site, 60)
    late.approved = True
    assert reader.poll() == ["!runter"]


def test_adopting_reads_back_into_the_game_before_the_latest_and_no_further(site):
    site.chat(200)
    for number, board in enumerate([ONE_BOARD] * 10 + [ANOTHER] * 50):
        site.say(("anna", "bernd")[number % 2], board)
    reader = Reader(site)
    assert reader.poll()[0] == GAP
    assert 200 <= min(map(int, reader.posts)) < 210
    del site.posts[-1]
    assert reader.poll() == []


def test_past_the_limit_of_posts_there_is_a_gap(site, monkeypatch):
    monkeypatch.setattr(source, "MOST_POSTS", 40)
    reader = caught_up(site, 20)
    new = site.chat(100)
    assert reader.poll() == [GAP, *sources(new[-40:])]


def test_a_rate_limit_in_the_middle_of_a_long_thread_only_delays(site):
    posts = site.chat(100)
    site.interfere = lambda _: Response(status=429) if len(site.requests) % 4 == 0 else None
    reader, news = Reader(site, first_poll="judge"), []
    for _ in range(4):
        try:
            news = reader.poll()
            break
        except BusyError:
            continue
    assert news == sources(posts)


def test_a_thread_for_members_is_read_after_a_login_and_again_after_it_expired(login_site):
    login_site.members_only = True
    reader = caught_up(login_site)
    login_site.sessions.clear()
    login_site.say("clara", "!hoch")
    assert reader.poll() == ["!hoch"]
    assert login_site.logins == 2


def test_a_deleted_thread_is_reported_in_the_forums_own_words(site):
    with pytest.raises(NeedsMaintainerError, match=r"does not exist|could not be found"):
        Reader(site, url=site.url.replace("=7", "=8").replace("/7/", "/8/")).poll()


def test_an_address_that_is_no_thread_is_refused_with_an_example(site):
    with pytest.raises(UsageError, match=r"like https://example\.org/"):
        Reader(site, url=f"{site.root}/index.php")


def test_discourse_gives_no_whispers_notes_or_hidden_posts_and_says_what_is_answered():
    with DiscourseSite() as site:
        site.extra_fields = {
            2: {"post_type": 4},
            3: {"post_type": 3},
            4: {"hidden": True},
            5: {"reply_to_post_number": 1},
        }
        reader = caught_up(site, 5)
    assert {post.id: post.reply_to for post in reader.posts.values()} == {"1": None, "5": "1"}


def test_phpbb_is_read_through_the_links_that_an_extension_has_rewritten(phpbb_site):
    phpbb_site.page_link = "/forum/maus-t7-{}.html"
    posts = phpbb_site.chat(45)
    assert Reader(phpbb_site).poll() == sources(posts)


def test_a_very_long_discourse_topic_is_read_without_its_stream():
    with DiscourseSite() as site:
        site.very_long = True
        site.chat(70)
        del site.posts[15:45]
        reader = Reader(site)
        assert reader.poll() == sources(site.posts)
        new = site.chat(30)
        assert reader.poll() == sources(new)
