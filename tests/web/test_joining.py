"""What the pages tell a stranger about the game and where it is played."""

import re

import pytest

from referee.game import Danger
from referee.replies.blocks import Items
from referee.store.tables import Thread
from referee.web.words import words_in
from tests.support.boards import board_from
from tests.support.feed_harness import (
    BOARD,
    FORUM_FEED,
    MAIL_FEED,
    READ_ONLY_FEED,
    WINNING_WORDS,
    text_of,
)
from tests.web.pages import (
    CORNERED,
    SPOILING,
    UNWINNABLE,
    parsed,
    path_of,
    play,
    send,
    texts,
    threads,
)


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
    sentences = texts(page, f"#{section} li")
    assert len(sentences) > 5
    assert [sentence for sentence in sentences if sentence not in reply] == []


def test_a_private_mailboxes_german_rules_are_enough_to_play_from(open_harness, visitor):
    mail = open_harness(MAIL_FEED, winner_days=5, stand_in_hours=12)
    page = parsed(visitor(mail).get("/rules?lang=de"))
    for section, words in [
        ("join", "Einladung bekommen hast, antworte"),
        ("start", "„!neu klein“"),
        ("moving", "antworte ihm mit „!links“"),
        ("stuck", "„!zurück“ holt sie aus der Sackgasse"),
        ("stuck", "nach 12 Stunden"),
        ("next-game", "Nach 5 Tagen"),
        ("next-game", "tauschen, solange niemand gezogen hat"),
        ("next-game", "14 Tage"),
        ("next-game", "Wer die Runde eröffnet hat"),
        ("commands", "als Antwort auf eine Mail aus deiner Runde"),
        ("privacy", "nur, wer den Link hat"),
    ]:
        assert words in texts(page, f"#{section}")[0]


@pytest.mark.parametrize(
    ("policy", "words"),
    [("warn", "tells you"), ("end", "is lost"), ("refuse", "refuses"), ("ignore", "not warn")],
)
def test_the_rules_say_what_a_dead_end_means_in_this_feed(open_harness, visitor, policy, words):
    page = parsed(visitor(open_harness(FORUM_FEED, dead_end=policy)).get("/rules"))
    assert words in texts(page, "#stuck li")[3]


@pytest.mark.parametrize("public", [True, False])
def test_whoever_is_invited_into_a_public_round_is_told_that_it_is(open_harness, visitor, public):
    mail = open_harness(MAIL_FEED, public=public)
    play(mail)
    client, path = visitor(mail), path_of(mail)
    for each in ("/", "/rules", "/editor", path, f"{path}/rules"):
        assert ("anybody can see the round" in client.get(each).text) == public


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
    assert "referee@example.org" in texts(first, "#start")[0]
    assert forum_links(second) == [FORUM_FEED["url"]]
    assert "9 days" in second.text()
    assert "!stop" in first.text()
    assert "!stop" not in second.text()


def test_a_private_threads_own_rules_say_where_it_is_played(mail, visitor):
    play(mail)
    page = parsed(visitor(mail).get(f"{path_of(mail)}/rules"))
    assert "referee@example.org" in texts(page, "#start")[0]


@pytest.mark.parametrize("words", [["!runter"], WINNING_WORDS], ids=["running", "over"])
def test_a_closed_round_says_so_and_shows_no_address(open_harness, visitor, words):
    mail = open_harness(MAIL_FEED, public=True, players=["@example.org"])
    play(mail, *words)
    client = visitor(mail)
    for path in ("/", "/editor"):
        assert "example.org" not in client.get(path).text
    for path in ("/rules", path_of(mail), f"{path_of(mail)}/rules"):
        response = client.get(path)
        assert "closed round" in texts(parsed(response), "#join p")[0]
        assert "example.org" not in response.text
        assert "mailto" not in response.text


def buttons_on(page):
    links = page.css("#join a[href^=mailto]")
    return {" ".join(link.text().split()): link.attributes["href"] for link in links}


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("path", ["/", "/rules"])
def test_the_start_button_opens_a_small_round_even_for_a_winner(
    open_harness, visitor, path, language
):
    mail = open_harness(MAIL_FEED, public=True)
    play(mail, *WINNING_WORDS)
    page = parsed(visitor(mail).get(path, params={"lang": language}))
    for _ in range(2):
        send(mail, "anna", page.css_first("#start .primary").attributes["href"])
    assert mail.verdicts()[-3:] == ["won", "started", "started"]
    boards = [thread.state.game.position.board for thread in threads(mail)]
    assert [(board.height, board.width) for board in boards] == [(5, 12), (7, 12), (7, 12)]


@pytest.mark.parametrize(
    ("words", "labels"),
    [
        (["!runter"], ["▾ down", "right ▸", "Join now, move later"]),
        (WINNING_WORDS, ["Join in"]),
    ],
    ids=["running", "won"],
)
def test_the_join_button_makes_a_member_of_the_round_shown(mail, visitor, words, labels):
    play(mail, *words)
    path = path_of(mail)
    mail.post("dora", BOARD, subject="Das Mausspiel")
    buttons = buttons_on(parsed(visitor(mail).get(path)))
    assert list(buttons) == labels
    send(mail, "dora", buttons[labels[-1]])
    assert (mail.log()[-1].verdict, mail.log()[-1].thread_id) == ("answered", 1)
    with mail.database.session() as db:
        assert "Dora" in [each.name for each in db.get(Thread, 1).members if each.joined]


@pytest.mark.parametrize(("button", "is_same_board"), [(0, True), (1, False)])
def test_after_a_loss_a_stranger_replays_or_replaces_the_board(
    mail, visitor, button, is_same_board
):
    play(mail, *["!rechts"] * 10)
    send(mail, "dora", list(buttons_on(parsed(visitor(mail).get(path_of(mail)))).values())[button])
    (thread,) = threads(mail)
    assert thread.state.game.number == 2
    assert (thread.state.game.position.board == board_from(BOARD)) == is_same_board


@pytest.mark.parametrize("how", ["tapped", "copied", "closed"])
def test_by_mail_a_dead_end_has_one_way_out(open_harness, visitor, how):
    mail = open_harness(MAIL_FEED, players=["@example.org"] if how == "closed" else None)
    play(mail, *SPOILING, board=CORNERED)
    page = parsed(visitor(mail).get(path_of(mail)))
    assert not page.css("[name=step], .ways")
    if how == "tapped":
        (way_out,) = page.css("#taps .primary")
        send(mail, "dora", way_out.attributes["href"])
    else:
        mail.post("dora", page.css_first("#post").text(), subject="Hallo")
        mail.round()
    assert (mail.verdicts()[-1], mail.log()[-1].winnable) == ("rewound", True)


@pytest.mark.parametrize(
    ("shortest", "language", "post"),
    [
        (0, "de", "!zurück"),
        (20, "de", "!zurück bitte, danke schön"),
        (20, "en", "!back please, thank you"),
    ],
)
def test_in_a_forum_a_dead_end_has_a_post_to_copy(open_harness, visitor, shortest, language, post):
    forum = open_harness(FORUM_FEED, profile={"shortest_post": shortest})
    play(forum, *SPOILING, board=CORNERED)
    page = parsed(visitor(forum).get(path_of(forum), params={"lang": language}))
    assert not page.css("[name=step]")
    assert page.css_first("#post").text() == post
    forum.post("dora", post)
    forum.round()
    assert (forum.verdicts()[-1], forum.log()[-1].winnable) == ("rewound", True)


def test_a_board_that_never_could_be_won_offers_a_new_one_and_no_way_back(mail, visitor):
    play(mail, board=UNWINNABLE.replace("|S|_|", "|S|o|"))
    buttons = buttons_on(parsed(visitor(mail).get(path_of(mail))))
    (command,) = [link for link in buttons.values() if re.search("body=%21(back|new)", link)]
    send(mail, "dora", command)
    assert (mail.log()[-1].game_number, mail.log()[-1].winnable) == (2, True)


def test_a_lists_round_promises_no_mail_to_a_stranger(mail, visitor):
    mail.post("clara", BOARD, mailing_list="spiele@lists.example.org")
    mail.round()
    (text,) = texts(parsed(visitor(mail).get(path_of(mail))), "#join")
    assert "on a mailing list" in text
    assert "steps by mail" not in text
    assert "spiele" not in text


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
