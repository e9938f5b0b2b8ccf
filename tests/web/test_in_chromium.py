import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from referee.judging import moderation
from referee.posts import Body, Markup
from tests.support.boards import board_from
from tests.support.browser import DESKTOP, PHONE, chromium
from tests.support.feed_harness import BOARD, FORUM_FEED, WINNING_WORDS
from tests.web.pages import UNWINNABLE, intervene, path_of, play

PATIENCE_MS = 60_000
EDITOR = "/editor#board=" + "/".join(board_from(BOARD).rows)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as browser:
        yield browser


@pytest.fixture
def forum(open_harness):
    return open_harness(FORUM_FEED, public=True)


@pytest.fixture
def tab(browser, forum, visitor):
    """Opens pages. None may log an error, break the policy or ask another host for anything."""
    address = str(visitor(forum).base_url)
    complaints, requests = [], []
    with ExitStack() as stack:

        def open_page(path, prepare=lambda page: None, **options):
            options = {"viewport": DESKTOP, "locale": "en-GB"} | options
            context = stack.enter_context(browser.new_context(base_url=address, **options))
            context.grant_permissions(["clipboard-read", "clipboard-write"])
            context.set_default_timeout(PATIENCE_MS)
            page = context.new_page()
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(error.message))
            page.on("request", lambda request: requests.append(request.url))
            prepare(page)
            page.goto(path)
            return page

        yield open_page
    assert not complaints
    assert all(url.startswith(address) for url in requests)


def expect_mouse(page, row, column):
    place = f"translate({column * 20} {row * 20})"
    expect(page.locator("#stage .mouse")).to_have_attribute("transform", place)


def expect_verdict(page, state):
    expect(page.locator("#verdict")).to_have_attribute("data-state", state)


def cell(page, row, column):
    return page.locator(f"#grid tr:nth-child({row + 1}) td:nth-child({column + 1})")


def copied(page):
    page.click("#copy")
    expect(page.locator("#copied")).to_have_text("Copied!")
    return page.evaluate("navigator.clipboard.readText()")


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
    expect(page.locator("#caption")).to_contain_text("takes back")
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


def test_the_game_page_works_without_a_script(forum, tab):
    play(forum, "!runter")
    page = tab(path_of(forum), java_script_enabled=False)
    expect(page.locator("#slider")).to_be_hidden()
    page.get_by_role("radio", name="right").check()
    page.get_by_role("radio", name="Text").check()
    page.get_by_role("button", name="Show the post").click()
    expect(page.locator("#post")).to_have_value(re.compile(r"02\. \|o\|O\|"))


def test_a_pasted_board_is_explained_repaired_and_copied(forum, tab):
    page = tab("/editor")
    expect_verdict(page, "winnable")
    page.fill("#paste", UNWINNABLE)
    expect_verdict(page, "unwinnable")
    expect(cell(page, 4, 11)).to_have_accessible_name(re.compile("waypoint 5, deadly, marked"))
    page.get_by_role("button", name="Repair").click()
    expect(page.locator("#headline")).to_contain_text("Repaired")
    expect(page.locator("#grid .changed")).to_have_count(2)
    forum.post("anna", copied(page))
    forum.round()
    assert forum.verdicts() == ["started"]
    page.get_by_role("button", name="Undo").click()
    expect_verdict(page, "unwinnable")


def test_a_board_is_drawn_by_pointer_and_keyboard_and_survives_a_change_of_language(tab):
    page = tab(EDITOR)
    expect_verdict(page, "winnable")
    cell(page, 2, 2).click()
    expect_verdict(page, "unwinnable")
    expect(cell(page, 2, 12)).to_have_accessible_name(re.compile(": deadly$"))
    page.keyboard.press("Delete")
    expect_verdict(page, "invalid")
    for key in ("End", "ArrowLeft", "x"):
        page.keyboard.press(key)
    expect_verdict(page, "winnable")
    page.get_by_role("link", name="Deutsch").click()
    expect(cell(page, 2, 11)).to_have_accessible_name(re.compile("Katze"))


def test_all_pages_fit_a_dark_phone(forum, tab):
    play(forum, "!runter")
    page = tab("/", viewport=PHONE, color_scheme="dark", locale="de-DE")
    for path, ready in [("/", ".board"), (path_of(forum), ".board"), (EDITOR, "#post")]:
        page.goto(path)
        page.wait_for_selector(ready)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        expect(page.locator("body")).to_have_css("background-color", "rgb(23, 22, 27)")
    assert cell(page, 1, 1).bounding_box()["width"] >= 24


def test_the_pages_work_below_a_path_prefix(forum, tab):
    def strip_prefix(route):
        assert "/maus/" in route.request.url
        route.continue_(url=route.request.url.replace("/maus/", "/", 1))

    play(forum, "!runter")
    page = tab("/maus/", prepare=lambda page: page.route("**", strip_prefix))
    page.get_by_role("link", name="Game 1").click()
    page.wait_for_load_state()
    page.press("#slider", "Home")
    expect_mouse(page, 1, 1)
    page.get_by_role("link", name="Editor").click()
    expect_verdict(page, "winnable")
