"""What the pages tell a stranger about the game and where it is played."""

import pytest

from referee.game import Danger
from referee.replies.blocks import Items
from referee.web.words import words_in
from tests.support.feed_harness import FORUM_FEED, MAIL_FEED, READ_ONLY_FEED, WINNING_WORDS, text_of
from tests.web.pages import parsed, path_of, play, texts, threads


def forum_links(page):
    return [link.attributes["href"] for link in page.css("#join a.forum")]


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize(("command", "section"), [("!rules", "all-rules"), ("!help", "commands")])
def test_the_rules_page_has_the_sentences_of_the_replies(
    open_harness, visitor, language, command, section
):
    mail = open_harness(MAIL_FEED, language=language, danger="beside", winner_days=5)
    mail.post("anna", command)
    reply = " ".join(text_of(mail.round()[0]).split())
    page = parsed(visitor(mail).get("/rules", params={"lang": language}))
    sentences = texts(page, f"#{section} :is(h2, p, li)")
    assert len(sentences) > 5
    assert [sentence for sentence in sentences if sentence not in reply] == []


@pytest.mark.parametrize("danger", Danger)
def test_each_short_rule_has_its_picture(open_harness, visitor, danger):
    page = parsed(visitor(open_harness(FORUM_FEED, danger=danger)).get("/rules"))
    (rules,) = words_in("en").say("three_rules", danger=danger)
    assert Items(tuple(texts(page, ".examples figcaption"))) == rules
    outcomes = [board.attributes["data-outcome"] for board in page.css(".examples .board")]
    assert outcomes == ["", "", "caught"]
    assert len(page.css(".examples .aim")) == 3


def test_the_rules_are_served_without_any_feed(forum, visitor):
    client = visitor(forum, forum.settings.model_copy(update={"feeds": ()}))
    assert "private" in texts(parsed(client.get("/rules")), "#join p")[0]


def test_each_public_feed_has_its_own_rules_and_place(open_harness, visitor):
    mail = open_harness(MAIL_FEED, public=True)
    feeds = [
        FORUM_FEED | {"name": "geheim"},
        MAIL_FEED | {"name": "post", "public": True},
        FORUM_FEED | {"name": "forum", "public": True, "winner_days": 9},
    ]
    client = visitor(mail, type(mail.settings)(database=mail.settings.database, feeds=feeds))
    first, second = (parsed(client.get(path)) for path in ("/rules", "/rules?feed=forum"))
    assert texts(first, ".feeds a") == ["post", "forum"]
    assert "referee@example.org" in texts(first, "#start p")[0]
    assert forum_links(second) == [FORUM_FEED["url"]]
    assert "9 days" in second.text()
    assert "!stop" in first.text()
    assert "!stop" not in second.text()


def test_a_private_threads_own_rules_say_where_it_is_played(mail, visitor):
    play(mail)
    page = parsed(visitor(mail).get(f"{path_of(mail)}/rules"))
    assert "referee@example.org" in texts(page, "#start p")[0]


@pytest.mark.parametrize("words", [["!runter"], WINNING_WORDS], ids=["running", "over"])
def test_a_closed_round_says_so_and_shows_no_address(open_harness, visitor, words):
    mail = open_harness(MAIL_FEED, public=True, players=["@example.org"])
    play(mail, *words)
    client = visitor(mail)
    for path in ("/rules", path_of(mail), f"{path_of(mail)}/rules"):
        response = client.get(path)
        assert "closed round" in texts(parsed(response), "#join p")[0]
        assert "example.org" not in response.text
        assert "mailto" not in response.text


def test_between_games_the_pages_code_leads_a_stranger_into_the_thread(mail, visitor):
    play(mail, *["!rechts"] * 10)
    (code,) = texts(parsed(visitor(mail).get(path_of(mail))), "#code")
    mail.post("dora", f"!nochmal\n{code}", subject="Hallo")
    mail.round()
    assert [thread.state.game.number for thread in threads(mail)] == [2]


def test_a_forum_games_page_leads_to_the_thread_and_then_to_its_newest_post(open_harness, visitor):
    forum = open_harness(FORUM_FEED | {"url": "http://me:secret@127.0.0.1/viewtopic.php?t=1&sid=a"})
    client, board = visitor(forum), play(forum)
    assert forum_links(parsed(client.get(path_of(forum)))) == [FORUM_FEED["url"]]
    forum.post("anna", "!runter", answering=board, url="http://127.0.0.1/viewtopic.php?p=7")
    forum.round()
    assert forum_links(parsed(client.get(path_of(forum)))) == ["http://127.0.0.1/viewtopic.php?p=7"]


def test_the_address_of_an_rss_feed_is_not_shown(open_harness, visitor):
    forum = open_harness(READ_ONLY_FEED | {"url": "http://127.0.0.1/rss?key=secret"}, public=True)
    play(forum)
    client = visitor(forum)
    assert not [path for path in ("/rules", path_of(forum)) if "secret" in client.get(path).text]
