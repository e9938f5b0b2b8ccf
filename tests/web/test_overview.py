from contextlib import closing
from urllib.parse import urljoin

import pytest
from selectolax.lexbor import LexborHTMLParser

from referee.web import overview
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED, FeedHarness
from tests.support.programs import wait_until
from tests.web.pages import UNWINNABLE, leaderboard, parsed, path_of, play, texts, threads


def links(page):
    return [link.attributes["href"] for link in page.css(".games h2 a")]


def test_public_games_are_listed_with_a_leaderboard(open_harness, visitor):
    forum = open_harness(FORUM_FEED, public=True)
    play(forum, "!runter")
    page = parsed(visitor(forum).get("/"))
    assert links(page) == [f".{path_of(forum)}"]
    assert "Anybody but Anna may move now." in texts(page, ".games p")
    assert [row[0] for row in leaderboard(page)] == ["Anna", "Clara"]


def test_the_leaderboard_follows_the_rulings(open_harness, visitor):
    forum = open_harness(FORUM_FEED, public=True)
    client, board = visitor(forum), play(forum)
    assert [row[0] for row in leaderboard(parsed(client.get("/")))] == ["Clara"]
    play(forum, "!runter", after=board)
    assert [row[0] for row in leaderboard(parsed(client.get("/")))] == ["Anna", "Clara"]


def test_a_thread_without_a_game_is_not_listed(open_harness, visitor):
    forum = open_harness(FORUM_FEED, public=True)
    play(forum, board=UNWINNABLE)
    assert not links(parsed(visitor(forum).get("/")))


def test_threads_are_told_apart_by_who_opened_them_and_when(open_harness, visitor):
    mail = open_harness(MAIL_FEED, public=True, language="en")
    for name in ("anna", "bernd"):
        mail.post(name, BOARD, subject=name)
        mail.wait(days=1)
    mail.round()
    client = visitor(mail)
    page = parsed(client.get("/"))
    assert texts(page, ".games h2") == ["Bernd\u2019s round", "Anna\u2019s round"]
    assert texts(page, ".opened") == [f"maus · since 2030-05-0{day} 00:00 UTC" for day in (2, 1)]
    assert "Bernd\u2019s round" in texts(parsed(client.get(path_of(mail))), "title")[0]
    assert (
        "Bernd\u2019s round (maus, since 2030-05-02"
        in client.get(f"{path_of(mail)}/feed.atom").text
    )


def test_many_threads_come_in_pages_the_liveliest_first(open_harness, visitor, monkeypatch):
    monkeypatch.setattr(overview, "THREADS_A_PAGE", 2)
    mail = open_harness(MAIL_FEED, public=True)
    for name in ("anna", "bernd", "clara"):
        mail.post(name, BOARD, subject=name)
    mail.round()
    client, paths = visitor(mail), [f"./t/{thread.token}" for thread in threads(mail)[::-1]]
    first = parsed(client.get("/"))
    second = parsed(client.get(first.css_first("[rel=next]").attributes["href"].lstrip(".")))
    assert (links(first), links(second)) == (paths[:2], paths[2:])
    assert not second.css("[rel=next]")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/t/0123456789abcdef0123", 404),
        ("/t/%00", 404),
        ("/?page=2", 404),
        ("/?page=99999999999999999999", 400),
        ("/?page=x", 400),
        ("/editor?danger=all", 400),
        ("/rules?feed=maus", 404),
        ("/t/0123456789abcdef0123/rules", 404),
        ("/docs", 404),
        ("/docs//", 404),
        ("/static/missing.css", 404),
    ],
)
def test_a_wrong_address_gets_a_page_that_says_so(forum, visitor, path, status):
    response = visitor(forum).get(path)
    assert response.status_code == status
    assert "That did not work" in response.text
    way_back = LexborHTMLParser(response.text).css_first("main a").attributes["href"]
    assert response.url.join(way_back).path == "/"


@pytest.mark.parametrize("path", ["/rules", "/editor", "/t/{}", "/t/{}/rules"])
def test_a_slash_at_the_end_leads_to_the_page_even_below_a_prefix(forum, visitor, path):
    play(forum)
    client, path = visitor(forum), path.format(threads(forum)[0].token)
    assert '<html lang="de">' in client.get(f"{path}/?lang=de", follow_redirects=True).text
    location = client.get(f"{path}/").headers["location"]
    assert (
        urljoin(f"https://example.org/maus{path}/", location) == f"https://example.org/maus{path}"
    )


def test_a_crash_is_logged_and_gets_a_page_with_a_way_back(forum, visitor, monkeypatch, caplog):
    monkeypatch.setattr(overview, "_standings", None)
    response = visitor(forum).get("/")
    assert (response.status_code, response.headers["referrer-policy"]) == (500, "no-referrer")
    assert "To all games" in response.text
    wait_until(lambda: "TypeError" in caplog.text)


def test_postgresql_serves_every_page_and_its_outage_is_a_503(postgres, visitor):
    with closing(FeedHarness(postgres.new_database(), MAIL_FEED, public=True)) as mail:
        mail.sender.errors["anna@example.org"] = OSError()
        play(mail, "!runter")
        client = visitor(mail)
        paths = ["/", "/healthz", "/metrics", path_of(mail), f"{path_of(mail)}/feed.atom"]
        assert [client.get(path).status_code for path in paths] == [200] * 5
        assert client.get("/t/%00").status_code == 404
        postgres.stop()
        try:
            assert [client.get(path).status_code for path in paths] == [503] * 5
        finally:
            postgres.start()
