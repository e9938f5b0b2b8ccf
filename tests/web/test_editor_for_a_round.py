"""A winner's way from the referee's link through the editor into their round, in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from referee.judging.judgement import Judgement
from referee.posts import Body, Markup
from referee.solving import Size
from tests.support.browser import PHONE
from tests.support.feed_harness import BOARD, FORUM_FEED, MAIL_FEED, WINNING_WORDS, recipients
from tests.web.editing import (
    EDITOR,
    QUESTIONS,
    copied,
    draw,
    expect_verdict,
    link_to,
    paste,
    rows_of,
    shown,
)
from tests.web.pages import UNWINNABLE, intervene, path_of, play, send, threads

EMPTY = ["_" * 25] * 11


@pytest.fixture
def served(request, open_harness):
    """Anna has won there. `UNWINNABLE` can be won by its rule for cats."""
    harness = open_harness(getattr(request, "param", MAIL_FEED), danger="none", language="en")
    play(harness, *WINNING_WORDS)
    return harness


@pytest.fixture
def token(served):
    return threads(served)[0].token


def enter(page, token):
    page.goto(f"/editor?danger=around#round={token}")
    expect(page.locator("#round")).to_have_text("Clara\u2019s round")
    return page


def bring(page, board):
    paste(page, board)
    expect_verdict(page, "winnable")
    assert shown(page) == rows_of(board)


def test_one_tap_starts_the_next_game_by_the_rounds_rule(served, tab, token):
    page = enter(tab("/", viewport=PHONE), token)
    assert shown(page) == EMPTY
    bring(page, UNWINNABLE)
    link = page.get_by_role("link", name="Send to the round")
    expect(link).to_be_in_viewport()
    sent = send(served, "anna", link.get_attribute("href"))
    (thread,) = threads(served)
    assert (thread.state.game.number, thread.state.winnable) == (2, True)
    assert list(thread.state.game.position.board.rows) == rows_of(UNWINNABLE)
    assert sorted(recipients(sent)) == ["anna", "bernd", "clara"]


def test_whoever_gets_the_board_or_its_address_gets_no_token(served, tab, token):
    requests = []
    page = enter(
        tab("/", prepare=lambda page: page.on("request", lambda r: requests.append(r))), token
    )
    bring(page, UNWINNABLE)
    hrefs = page.eval_on_selector_all("a[href*='board=']", "links => links.map((a) => a.href)")
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage, window.name])")
    sent = [(each.url.partition("#")[0], each.all_headers()) for each in requests]
    assert "#board=" in page.url
    assert token not in str([page.url, hrefs, copied(page), stored, sent])
    other = tab(page.url)
    expect_verdict(other, "winnable")
    assert token not in other.content()


@pytest.mark.parametrize("leave", ["reload", "language", "back"])
def test_the_tab_keeps_its_round_and_a_drawing_of_any_size(tab, token, leave):
    page = enter(tab("/"), token)
    bring(page, UNWINNABLE)
    if leave == "reload":
        page.reload()
    elif leave == "language":
        page.get_by_role("link", name="Deutsch").click()
        expect(page.locator("#round")).to_have_text("Runde von Clara")
    else:
        page.click("#round")
        expect(page.locator("h1")).to_have_text("Game 1")
        page.go_back(wait_until="commit")
    expect(page.locator(f"#send[href*='{token}']")).to_be_visible()
    expect_verdict(page, "winnable")
    assert shown(page) == rows_of(UNWINNABLE)


def test_the_round_gives_its_size_and_language(served, tab, token):
    intervene(served, lambda thread, *_: Judgement(replace(thread, size=Size.SMALL)))
    page = tab(f"/editor#round={token}", locale="de-DE")
    expect(page.locator("h1")).to_have_text("Board editor")
    expect(page.locator("#round")).to_have_text("Clara\u2019s round")
    assert shown(page) == ["_" * 12] * 7
    expect(page.get_by_role("radio", name="small")).to_be_checked()


@pytest.mark.parametrize(
    ("earlier", "stays"),
    [(["S" + "_" * 24, *EMPTY[1:]], True), (rows_of(UNWINNABLE), False)],
    ids=["fits", "other size"],
)
def test_a_drawing_of_another_day_stays_if_it_fits_and_else_is_an_undo_away(
    tab, token, earlier, stays
):
    first = tab(link_to(earlier))
    assert shown(first) == earlier
    page = enter(first.context.new_page(), token)
    if not stays:
        assert shown(page) == EMPTY
        page.click("#undo")
    assert shown(page) == earlier


def test_the_board_that_was_just_played_is_not_offered_again(tab, token):
    page = tab(EDITOR)
    assert shown(page) == rows_of(BOARD)
    page.evaluate("token => location.hash = `round=${token}`", token)
    expect(page.locator("#round")).to_be_visible()
    assert shown(page) == EMPTY


def test_the_usual_size_fits_into_a_link_and_the_largest_is_to_be_copied(tab, token):
    page = enter(tab("/"), token)
    assert 1000 < len(page.get_attribute("#send", "href")) < 1500
    page.evaluate("board => location.hash = `board=${board}`", "/".join(["_" * 60] * 30))
    expect(page.get_by_text("too large for the button")).to_be_visible()
    expect(page.locator("#send")).to_be_hidden()
    assert copied(page).count("\n") == 29


def test_the_round_is_entered_when_the_server_is_back_and_keeps_what_was_drawn(tab, token):
    page = tab("/")
    page.route(QUESTIONS, lambda route: route.abort())
    page.goto(f"/editor#round={token}")
    expect_verdict(page, "offline")
    drawn = draw(page, 2, 2)
    page.unroute(QUESTIONS)
    expect(page.locator("#send")).to_be_visible()
    expect_verdict(page, "invalid")
    assert shown(page) == drawn


@pytest.mark.parametrize("served", [MAIL_FEED | {"public": True}], indirect=True)
def test_an_unknown_round_is_named_and_gets_no_button(tab):
    page = tab("/editor#round=abc")
    expect(page.locator("#note")).to_contain_text("cannot find the round")
    expect_verdict(page, "invalid")
    expect(page.locator("#send")).to_be_hidden()


@pytest.mark.parametrize("served", [MAIL_FEED | {"public": True}], indirect=True)
def test_without_a_round_a_public_mailbox_gets_a_new_one_even_from_a_winner(served, tab):
    page = tab("/", viewport=PHONE)
    page.get_by_role("link", name="Draw your own").click()
    expect_verdict(page, "winnable")
    send(served, "anna", page.get_attribute("#send", "href"))
    won, new = (thread.state.game for thread in threads(served))
    assert (won.number, new.position.board.height) == (1, 7)
    assert list(new.position.board.rows) == shown(page)


@pytest.mark.parametrize("served", [MAIL_FEED | {"players": ["@example.org"]}], indirect=True)
def test_in_a_closed_round_the_winner_answers_with_the_copied_board(served, tab, token):
    page = enter(tab("/"), token)
    bring(page, UNWINNABLE)
    expect(page.locator("#send")).to_be_hidden()
    served.answer("anna", copied(page))
    served.round()
    assert [thread.state.game.number for thread in threads(served)] == [2]


@pytest.mark.parametrize("served", [FORUM_FEED], indirect=True)
def test_a_forums_page_leads_to_its_format_and_back_to_the_forum(served, tab):
    page = tab(path_of(served))
    page.get_by_role("link", name="Draw the next board").click()
    link = page.get_by_role("link", name="Go to the forum thread")
    expect(page.locator("#round")).to_be_visible()
    expect(link).to_have_attribute("href", FORUM_FEED["url"])
    expect(page.get_by_role("radio", name="BBCode")).to_be_checked()
    bring(page, UNWINNABLE)
    served.post("anna", "", bodies=(Body(Markup.BBCODE, copied(page)),))
    served.round()
    assert served.verdicts()[-2:] == ["won", "started"]
