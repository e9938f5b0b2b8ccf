import logging
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest

from referee.posts import Author
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED
from tests.web.pages import leaderboard, parsed, path_of, play, rulings, threads

OPEN_TO_ALL = ["/", "/rules", "/editor", "/healthz", "/metrics", "/nowhere"]


def all_paths(harness):
    return [
        *OPEN_TO_ALL,
        *(path_of(harness) + end for end in ("", "/rules", "/feed.atom", "/version")),
    ]


def test_no_page_shows_a_players_address_a_subject_an_id_or_chat(open_harness, visitor):
    mail = open_harness(MAIL_FEED, public=True)
    board = mail.post("clara", f"Geheimnis\n{BOARD}", subject="Betreff", id="kennung@host.test")
    play(mail, "!runter\nGeheimnis", "!links", "Geheimnis", after=board)
    client = visitor(mail)
    assert len(rulings(parsed(client.get(path_of(mail))))) == 3
    for path in all_paths(mail):
        text = client.get(path).text.replace("referee@example.org", "")
        assert not [word for word in ("@", "Geheimnis", "Betreff", "kennung") if word in text]


def test_a_private_threads_token_and_players_stay_on_its_own_pages(mail, visitor):
    play(mail, "!runter")
    client, (thread,) = visitor(mail), threads(mail)
    for path in OPEN_TO_ALL:
        assert not [word for word in (thread.token, "Anna", "@") if word in client.get(path).text]
    for path in (path_of(mail), f"{path_of(mail)}/rules"):
        page = parsed(client.get(path))
        assert "noindex" in page.css_first("[name=robots]").attributes["content"]


def test_a_threads_page_does_not_lead_to_its_neighbours(mail, visitor):
    play(mail)
    mail.post("dora", BOARD, subject="Andere Runde")
    mail.round()
    first, second = threads(mail)
    assert first.token not in visitor(mail).get(f"/t/{second.token}").text


def test_no_token_reaches_the_log(mail, visitor, caplog):
    play(mail)
    caplog.set_level(logging.DEBUG, "uvicorn")
    assert visitor(mail).get(path_of(mail)).status_code == 200
    assert caplog.records
    assert threads(mail)[0].token not in caplog.text


def test_a_feed_that_is_no_longer_configured_has_no_pages(mail, visitor):
    play(mail)
    client = visitor(mail, mail.settings.model_copy(update={"feeds": ()}))
    assert client.get(path_of(mail)).status_code == 404


def test_every_response_forbids_inline_code_and_referrers(forum, visitor):
    play(forum)
    client = visitor(forum)
    for path in [*all_paths(forum), "/static/game.js"]:
        headers = client.get(path).headers
        assert headers["referrer-policy"] == "no-referrer"
        assert headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["content-security-policy"]


def test_reading_changes_nothing_in_the_store(open_harness, visitor):
    forum = open_harness(FORUM_FEED, public=True)
    play(forum, "!runter")
    client = visitor(forum)
    with closing(sqlite3.connect(forum.database.file)) as onlooker:
        before = list(onlooker.iterdump())
        for path in all_paths(forum):
            client.get(path)
        assert client.post("/editor/paste", json={"text": BOARD}).json()["state"] == "winnable"
        assert list(onlooker.iterdump()) == before


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<script>alert(1)</script>", "<script>alert(1)</script>"),
        ('"><img src=x> &amp; {name}', '"><img src=x> &amp; {name}'),
        ("An\x08na\u202e\uffff", "Anna"),
        ("anna@example.org", "anna"),
        ("Anna (anna@example.org)", "Anna"),
        ("gus@example.org <gus@example.org>", "gus"),
        ('"gus@example.org" <mailto:gus@example.org>', "gus"),
        ("carl at example.org", "carl"),
        ("carl at example.org (Carl Meier)", "Carl Meier"),
        ("carl[at]example(dot)org", "carl"),
        ("B@rt at home", "B@rt at home"),
        ("אנה", "\u2068אנה\u2069"),
        ("A" * 500, "A" * 39 + "…"),
        ("\u200b", "Anonymous"),
    ],
)
def test_a_name_stays_one_short_line_of_text(open_harness, visitor, name, shown):
    forum = open_harness(FORUM_FEED, public=True, language="en")
    forum.post("", BOARD, author=Author("account", name))
    forum.round()
    client = visitor(forum)
    assert rulings(parsed(client.get(path_of(forum)))) == [f"{shown} starts game 1."]
    assert leaderboard(parsed(client.get("/")))[0][0] == shown
    feed = ElementTree.fromstring(client.get(f"{path_of(forum)}/feed.atom").content)
    assert feed.findtext("{*}entry/{*}title") == f"{shown} starts game 1."
