import io

import feedparser

from referee.reading import read_pasted
from referee.settings.loading import Web
from referee.web import game_page
from tests.support.feed_harness import BOARD, READ_ONLY_FEED
from tests.web.pages import mouse_on, parsed, path_of, play


def subscribed(client, harness):
    response = client.get(f"{path_of(harness)}/feed.atom")
    feed = feedparser.parse(io.BytesIO(response.content))
    assert (feed.version, feed.bozo) == ("atom10", False)
    return feed


def test_a_read_only_feed_tells_its_rulings_in_its_own_language(open_harness, visitor):
    forum = open_harness(READ_ONLY_FEED)
    play(forum, "!runter", "!links", after=forum.post("clara", BOARD, url="http://forum.test/1"))
    refused, moved, started = subscribed(visitor(forum), forum).entries
    assert refused.title == "Der Beitrag von Bernd zählt nicht: Der Zug führt über den Rand."
    assert read_pasted(moved.content[0].value).boards[-1].rows[1].marks.startswith("o_")
    assert "http://forum.test/1" in [link.href for link in started.links]


def test_an_entry_keeps_its_id_and_leads_to_its_position(forum, visitor):
    board = play(forum)
    client = visitor(forum)
    (first,) = subscribed(client, forum).entries
    play(forum, "!runter", after=board)
    newest, oldest = subscribed(client, forum).entries
    assert first.id == oldest.id != newest.id
    assert mouse_on(parsed(client.get(oldest.link))) == (1, 1)


def test_links_begin_with_the_configured_address(forum, visitor):
    play(forum)
    settings = forum.settings.model_copy(update={"web": Web(url="https://example.org/maus/")})
    feed = subscribed(visitor(forum, settings), forum).feed
    assert feed.link == f"https://example.org/maus{path_of(forum)}"


def test_an_unchanged_feed_is_not_sent_again(forum, visitor):
    board = play(forum)
    client, path = visitor(forum), f"{path_of(forum)}/feed.atom"
    known = {"If-None-Match": client.get(path).headers["etag"]}
    assert client.get(path, headers=known).status_code == 304
    play(forum, "!runter", after=board)
    assert client.get(path, headers=known).status_code == 200


def test_the_feed_has_the_newest_rulings_across_games(forum, visitor, monkeypatch):
    monkeypatch.setattr(game_page, "_ENTRIES", 3)
    play(forum, "!links", "!rechts", *["!rechts"] * 9, "!rechts", "!nochmal", "!rechts")
    terms = [entry.category for entry in subscribed(visitor(forum), forum).entries]
    assert terms == ["moved", "started", "refused", "lost"]
