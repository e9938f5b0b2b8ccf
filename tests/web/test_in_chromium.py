import re

import pytest
from playwright.sync_api import expect

from referee.judging import moderation
from referee.posts import Author, Body, Markup
from tests.support.browser import PHONE, SMALL_PHONE
from tests.support.feed_harness import BOARD, FORUM_FEED, WINNING_WORDS
from tests.web.editing import EDITOR, copied, expect_verdict
from tests.web.pages import intervene, path_of, play, poll


@pytest.fixture
def forum(open_harness):
    return open_harness(FORUM_FEED, public=True)


def expect_mouse(page, row, column):
    place = f"translate({column * 20} {row * 20})"
    expect(page.locator("#stage .mouse")).to_have_attribute("transform", place)


def test_the_slider_replays_steps_and_an_undo_by_keyboard(forum, tab):
    play(forum, *WINNING_WORDS[:4])
    intervene(forum, moderation.undo)
    page = tab(path_of(forum))
    page.focus("#slider")
    page.keyboard.press("ArrowLeft")
    expect_mouse(page, 3, 3)
    expect(page.locator("#caption")).to_contain_text("Waypoint 1 is done!")
    expect(page.locator("#stage .done")).to_have_count(1)
    page.keyboard.press("Home")
    expect_mouse(page, 1, 1)
    expect(page.locator("#slider")).to_have_attribute("aria-valuetext", "Clara starts game 1.")
    page.get_by_role("link", name="Step 1:").click()
    expect_mouse(page, 2, 1)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#caption")).to_contain_text("moves the mouse back")
    expect_mouse(page, 3, 2)
    expect(page.locator("#stage .done")).to_have_count(0)


def test_a_copied_step_is_accepted_and_appears_by_itself(forum, tab):
    play(forum)
    page = tab(path_of(forum), prepare=lambda page: page.clock.install())
    page.get_by_role("radio", name="down", exact=True).check()
    page.get_by_role("radio", name="BBCode").check()
    forum.post("anna", "", bodies=(Body(Markup.BBCODE, copied(page)),))
    forum.round()
    page.clock.run_for(5000)
    expect_mouse(page, 2, 1)
    expect(page.locator("#announcer")).to_contain_text("Anybody but Anna")
    expect(page.get_by_role("radio", name="BBCode")).to_be_checked()
    expect(page.locator("[name=step]:checked")).to_have_count(0)
    expect(page.locator("#copy")).to_be_disabled()


def test_an_update_leaves_the_slider_where_its_reader_put_it(forum, tab):
    step = play(forum, "!runter", "!runter")
    page = tab(path_of(forum), prepare=lambda page: page.clock.install())
    page.press("#slider", "Home")
    play(forum, "!rechts", after=step)
    page.clock.run_for(5000)
    expect(page.locator("#slider")).to_have_attribute("max", "3")
    expect(page.locator("#slider")).to_be_focused()
    expect_mouse(page, 1, 1)


def test_an_earlier_position_is_named_as_one_and_described_in_words(forum, tab):
    play(forum, *WINNING_WORDS[:4])
    page = tab(path_of(forum))
    page.click("#in-words-summary")
    walked = page.locator("[data-stop]:visible")
    expect(page.locator("#rewound")).to_be_hidden()
    expect(walked).to_have_count(2)
    page.press("#slider", "ArrowLeft")
    expect(page.locator("#rewound")).to_contain_text("an earlier position")
    expect(page.locator("#surroundings")).to_contain_text(re.compile("column.2.*right: waypoint 1"))
    expect(walked).to_have_count(1)
    page.get_by_role("link", name="To the latest one").click()
    expect_mouse(page, 3, 3)
    expect(page.locator("#rewound")).to_be_hidden()


def test_a_replay_stays_with_its_game_when_the_next_begins(forum, tab):
    play(forum, *WINNING_WORDS)
    page = tab(path_of(forum), prepare=lambda page: page.clock.install())
    page.press("#slider", "Home")
    board = play(forum, after=forum.post("anna", BOARD))
    poll(page)
    expect(page.get_by_role("link", name="To the current game")).to_be_visible()
    expect_mouse(page, 1, 1)
    page.press("#slider", "End")
    play(forum, "!runter", after=board)
    poll(page)
    expect(page.locator("#earlier li").first).to_contain_text("1 step")
    expect(page.locator("h1")).to_have_text("Game 1")


def test_a_page_that_is_only_watched_goes_on_to_the_next_game(forum, tab):
    play(forum, *WINNING_WORDS)
    page = tab(path_of(forum), prepare=lambda page: page.clock.install())
    play(forum, after=forum.post("anna", BOARD))
    poll(page)
    expect(page.locator("h1")).to_have_text("Game 2")


def test_a_page_says_when_its_updates_have_stopped(forum, tab):
    board = play(forum)
    page = tab(path_of(forum), prepare=lambda page: page.clock.install())
    page.route("**/version", lambda route: route.abort())
    page.locator("#scores").scroll_into_view_if_needed()
    for _ in range(2):
        poll(page)
    expect(page.get_by_text("may be out of date")).to_be_in_viewport()
    play(forum, "!runter", after=board)
    page.unroute("**/version")
    poll(page)
    expect_mouse(page, 2, 1)
    expect(page.locator("#offline")).to_be_empty()


def test_a_small_phone_breaks_no_name_in_mid_word(forum, tab):
    forum.post("", BOARD, author=Author("long", "Katzenliebhaberin1987"))
    forum.round()
    page = tab(path_of(forum), viewport=SMALL_PHONE, locale="de-DE")
    assert page.locator(".scores tbody th").bounding_box()["height"] < 30
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]


def test_a_phone_scrolls_a_large_board_to_the_mouse(forum, tab):
    rows = ["x" + "_" * 59] * 29 + ["x" + "_" * 52 + "Z54321S"]
    play(forum, board="\n".join(f"|{'|'.join(row)}|" for row in rows))
    page = tab(path_of(forum), viewport=SMALL_PHONE)
    mouse = page.locator("#stage .halo")
    expect(page.locator("#caption")).to_contain_text("starts game 1")
    assert mouse.bounding_box()["width"] >= 15
    assert mouse.bounding_box()["x"] < SMALL_PHONE["width"] - 15
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]


def test_the_game_page_works_without_a_script(forum, tab):
    play(forum, "!runter")
    page = tab(path_of(forum), java_script_enabled=False)
    expect(page.locator("#slider")).to_be_hidden()
    page.get_by_role("radio", name="right").check()
    page.get_by_role("radio", name="Text").check()
    page.get_by_role("button", name="Show the post").click()
    expect(page.locator("#post")).to_have_value(re.compile(r"02\. \|o\|O\|"))


def test_all_pages_fit_a_dark_phone(forum, tab):
    play(forum, "!runter")
    page = tab("/", viewport=PHONE, color_scheme="dark", locale="de-DE")
    for path, ready in [("/", ".board"), (path_of(forum), ".board"), (EDITOR, "#post")]:
        page.goto(path)
        page.wait_for_selector(ready)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        expect(page.locator("body")).to_have_css("background-color", "rgb(23, 22, 27)")


def test_the_pages_work_below_a_path_prefix(forum, tab):
    def strip_prefix(route):
        assert "/maus/" in route.request.url
        route.continue_(url=route.request.url.replace("/maus/", "/", 1))

    play(forum, "!runter")
    page = tab("/maus/", prepare=lambda page: page.route("**", strip_prefix))
    page.get_by_role("link", name="Clara\u2019s round").click()
    page.wait_for_load_state()
    page.press("#slider", "Home")
    expect_mouse(page, 1, 1)
    page.get_by_role("link", name="Editor").click()
    expect(page.locator("#round")).to_be_visible()
    expect_verdict(page, "invalid")
    page.click("#round")
    expect_mouse(page, 2, 1)
