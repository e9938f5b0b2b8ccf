import json
from dataclasses import replace

import pytest
from sqlalchemy import insert, select

from referee.judging import moderation
from referee.judging.judgement import Judgement
from referee.posts import Body, Markup
from referee.store.tables import StoredRuling
from referee.web import game_page
from tests.support.feed_harness import BOARD, FORUM_FEED, WINNING_WORDS, text_of
from tests.web.pages import (
    CORNERED,
    SPOILING,
    UNWINNABLE,
    intervene,
    leaderboard,
    mouse_on,
    parsed,
    path_of,
    play,
    rulings,
    texts,
)


def test_the_picture_shows_mouse_trail_cats_zones_and_waypoints(forum, visitor):
    play(forum, *WINNING_WORDS[:5])
    page = parsed(visitor(forum).get(path_of(forum)))
    board = page.css_first("#stage .board")
    assert mouse_on(page) == (3, 4)
    assert board.css_first(".trail").attributes["d"].count("L") == 5
    assert len(board.css("[href='#mark-x']")) == 5
    assert board.css_first(".zones").attributes["d"].count("M") == 10
    assert [done.attributes["href"] for done in board.css(".done")] == ["#mark-1"]


def test_the_page_says_whose_turn_it_is_not_and_where_to_go(forum, visitor):
    play(forum, "!runter", "!runter")
    page = parsed(visitor(forum).get(path_of(forum)))
    assert texts(page, "#status") == [
        "Anybody but Bernd may move now. Next: waypoint 1 at row 3, column 3."
    ]
    assert texts(page, "#surroundings") == [
        "The mouse is at row 3, column 1. Up: already walked; down: free; right: free."
    ]


def test_each_ruling_is_told_but_neither_chat_nor_answers(forum, visitor):
    step = play(forum, "!runter")
    for name, text in [("anna", "!runter"), ("bernd", "Schönes Wetter"), ("bernd", "!hilfe")]:
        forum.post(name, text, answering=step)
    forum.round()
    assert rulings(parsed(visitor(forum).get(path_of(forum)))) == [
        "Clara starts game 1.",
        "Step 1: Anna moves down to row 2, column 1.",
        "The post by Anna does not count: nobody may move twice in a row.",
    ]


def test_a_ruling_links_to_its_post_if_that_is_a_web_address(forum, visitor):
    board = forum.post("clara", BOARD, url="https://forum.example/p?id=1&x=2")
    forum.post("anna", "!runter", answering=board, url="javascript:alert(1)")
    forum.round()
    links = parsed(visitor(forum).get(path_of(forum))).css("#rulings .post")
    assert [link.attributes["href"] for link in links] == ["https://forum.example/p?id=1&x=2"]


def test_a_ruling_shows_its_position_without_a_script(forum, visitor):
    play(forum, "!runter", "!runter")
    intervene(forum, moderation.undo)
    client = visitor(forum)
    links = parsed(client.get(path_of(forum))).css("a.sentence")[::-1]
    pages = [parsed(client.get(link.attributes["href"].removeprefix(".."))) for link in links]
    assert [mouse_on(page) for page in pages] == [(1, 1), (2, 1), (3, 1), (2, 1)]
    assert texts(pages[-1], "#caption") == ["A moderator moves the mouse back."]
    assert "at row 3, column 1" in texts(pages[2], "#surroundings")[0]
    assert [bool(page.css("#rewound:not([hidden])")) for page in pages] == [True] * 3 + [False]


@pytest.mark.parametrize("markup", ["text", "bbcode", "markdown"])
def test_a_whole_game_is_won_with_the_posts_that_the_page_offers(forum, visitor, markup):
    play(forum)
    client, ways = visitor(forum), {"!runter": "down", "!rechts": "right"}
    for number, word in enumerate(WINNING_WORDS):
        page = parsed(client.get(path_of(forum), params={"step": ways[word], "markup": markup}))
        post = page.css_first("#post").text()
        for_the_script = json.loads(page.css_first("#next-post").attributes["data-posts"])
        assert for_the_script[ways[word]][markup] == post
        forum.post(("anna", "bernd")[number % 2], "", bodies=(Body(Markup(markup), post),))
        forum.round()
    assert forum.verdicts() == ["started", *["moved"] * 10, "won"]


def test_only_legal_steps_are_offered(forum, visitor):
    play(forum, "!runter")
    page = parsed(visitor(forum).get(path_of(forum)))
    offered = page.css("[name=step]:not([disabled])")
    assert [step.attributes["value"] for step in offered] == ["down", "right"]


def test_after_a_win_the_board_is_the_winners_to_bring_for_a_time(forum, visitor):
    play(forum, *WINNING_WORDS)
    client = visitor(forum)
    page = parsed(client.get(path_of(forum)))
    assert "Anna may bring the next board." in texts(page, "#status")[0]
    assert rulings(page)[-1].endswith("Won!")
    assert not page.css("#next-post")
    forum.wait(days=4)
    assert "Anybody may start" in texts(parsed(client.get(path_of(forum))), "#status")[0]


def test_earlier_games_keep_their_pages(forum, visitor):
    play(forum, *["!rechts"] * 10)
    forum.post("anna", "!nochmal")
    forum.round()
    client = visitor(forum)
    assert texts(parsed(client.get(path_of(forum))), "#earlier .badge") == ["running", "caught"]
    first = parsed(client.get(path_of(forum), params={"game": 1}))
    assert mouse_on(first) == (1, 11)
    assert rulings(first)[-1].endswith("The cat has caught the mouse.")
    assert not first.css("#next-post")


def test_the_list_of_games_says_when_each_began_and_who_won_it(forum, visitor):
    play(forum, *WINNING_WORDS)
    forum.wait(days=5)
    play(forum, "!runter")
    assert texts(parsed(visitor(forum).get(path_of(forum))), "#earlier .quiet") == [
        "2030-05-06 00:00 UTC · 1 step",
        "2030-05-01 00:00 UTC · 11 steps · won by Anna",
    ]


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_the_page_of_a_game_that_never_was_leads_back_to_the_thread(forum, visitor, number):
    play(forum)
    response = visitor(forum).get(path_of(forum), params={"game": number})
    assert response.status_code == 404
    assert f'href="..{path_of(forum)}">To the current game' in response.text


def test_of_many_games_the_neighbours_are_listed_and_any_can_be_chosen(forum, visitor, monkeypatch):
    monkeypatch.setattr(game_page, "_GAMES_LISTED", 3)
    for _ in range(5):
        play(forum)
        intervene(forum, moderation.end)
    client = visitor(forum)
    for number, listed in [(5, "543"), (3, "432"), (1, "321")]:
        page = parsed(client.get(path_of(forum), params={"game": number}))
        assert texts(page, "#earlier a") == [f"Game {each}" for each in listed]
        assert page.css_first("[name=game]").attributes["max"] == "5"


def test_what_follows_a_win_leaves_its_caption(forum, visitor):
    play(forum, *WINNING_WORDS, "!rechts")
    intervene(forum, moderation.pause)
    page = parsed(visitor(forum).get(path_of(forum)))
    assert texts(page, "#caption") == ["Step 11: Anna moves right to row 5, column 8. Won!"]
    assert "does not count" in rulings(page)[-2]


def test_refusals_push_no_step_off_the_page_or_its_feed(forum, visitor):
    play(forum, "!runter", "!runter", "!links")
    with forum.database.session(locked=True) as db:
        refusal = db.scalars(select(StoredRuling).where(StoredRuling.verdict == "refused")).one()
        copy = {
            name: value for name, value in vars(refusal).items() if name[0] != "_" and name != "id"
        }
        db.execute(insert(StoredRuling), [copy] * 2000)
    client = visitor(forum)
    page = parsed(client.get(path_of(forum)))
    assert [sentence[:6] for sentence in rulings(page)] == [
        *("Clara ", "Step 1", "Step 2"),
        *["The po"] * 20,
    ]
    assert "only the newest 20 are listed" in page.text()
    assert "Zug 1: Anna" in client.get(f"{path_of(forum)}/feed.atom").text


def test_a_stand_ins_step_is_the_referees(forum, visitor):
    step = play(forum, "!runter")
    forum.wait(days=2)
    play(forum, "!schiri", after=step)
    assert rulings(parsed(visitor(forum).get(path_of(forum))))[-1].startswith("Step 2: The referee")


@pytest.mark.parametrize(("policy", "badge"), [("warn", "cannot be won"), ("ignore", "running")])
def test_a_dead_end_shows_only_where_the_referee_tells_of_it(open_harness, visitor, policy, badge):
    forum = open_harness(FORUM_FEED, dead_end=policy, danger="none")
    play(forum, *SPOILING, board=CORNERED)
    assert forum.log()[-1].winnable is False
    assert texts(parsed(visitor(forum).get(path_of(forum))), ".badge") == [badge]


def test_going_back_is_a_ruling_of_the_replay(open_harness, visitor):
    forum = open_harness(FORUM_FEED, danger="none")
    play(forum, *SPOILING, "!zurück", board=CORNERED)
    page = parsed(visitor(forum).get(path_of(forum)))
    assert rulings(page)[-1] == "Bernd takes the mouse back to row 3, column 1."


def test_whoever_calls_their_rounds_game_off_is_named(mail, visitor):
    play(mail, "!runter")
    mail.answer("clara", "!end")
    mail.round()
    page = parsed(visitor(mail).get(path_of(mail)))
    assert rulings(page)[-1] == "Clara calls the game off."
    assert texts(page, "#status") == ["The game was called off. Anybody may start the next game."]


def test_a_paused_thread_offers_no_step(forum, visitor):
    play(forum, "!runter")
    intervene(forum, moderation.pause)
    page = parsed(visitor(forum).get(path_of(forum)))
    assert texts(page, ".badge") == ["paused"]
    assert not page.css("#next-post")


def test_an_unclear_position_is_not_guessed(forum, visitor):
    play(forum, "!runter")
    intervene(forum, lambda thread, *_: Judgement(replace(thread, unclear=True)))
    page = parsed(visitor(forum).get(path_of(forum)))
    assert "do not tell where the mouse stands" in texts(page, "#status")[0]
    assert not page.css(".board .mouse, .board .trail, #slider, #next-post")


def test_an_adopted_game_is_shown_with_what_its_players_let_pass(open_harness, visitor):
    forum = open_harness(FORUM_FEED, first_poll="adopt")
    forum.post("clara", BOARD)
    for name, row in [("anna", "|S|o|_|_|_|"), ("bernd", "|S|o|_|o|_|"), ("anna", "|S|o|_|o|o|")]:
        forum.post(name, BOARD.replace("|S|_|_|_|_|", row))
    forum.round()
    page = parsed(visitor(forum).get(path_of(forum)))
    assert mouse_on(page) == (1, 5)
    assert rulings(page)[-1].endswith("to row 1, column 5.")


def test_a_refused_board_shows_its_repair_before_any_game(forum, visitor):
    play(forum, board=UNWINNABLE)
    page = parsed(visitor(forum).get(path_of(forum)))
    assert rulings(page) == ["The post by Clara does not count: the board cannot be won."]
    assert len(page.css("[aria-labelledby=offer] .board")) == 1


def test_the_leaderboard_has_the_figures_of_the_command(open_harness, visitor):
    forum = open_harness(FORUM_FEED, language="en")
    play(forum, *WINNING_WORDS)
    forum.post("dora", "!scores")
    (reply,) = forum.round()
    rows = leaderboard(parsed(visitor(forum).get(path_of(forum))))
    assert rows == [
        ["Anna", "1", "6", "0", "0"],
        ["Bernd", "0", "5", "0", "0"],
        ["Clara", "0", "0", "0", "1"],
    ]
    for line in ("Anna[/b] (1 win, 6 steps)", "Bernd[/b] (5 steps)", "Clara[/b] (1 board)"):
        assert line in text_of(reply)


def test_the_version_changes_with_the_thread(forum, visitor):
    board = play(forum)
    client = visitor(forum)
    shown = parsed(client.get(path_of(forum))).css_first("#game").attributes["data-version"]
    assert client.get(f"{path_of(forum)}/version").text == shown
    play(forum, "!runter", after=board)
    assert client.get(f"{path_of(forum)}/version").text != shown
