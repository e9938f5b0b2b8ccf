"""Each way in which a drawing could get lost, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.feed_harness import BOARD
from tests.web.editing import (
    EDITOR,
    QUESTIONS,
    draw,
    expect_board,
    expect_verdict,
    link_to,
    paste,
    rows_of,
    shown,
)
from tests.web.pages import UNWINNABLE

FIRST, OTHER = rows_of(BOARD), rows_of(UNWINNABLE)

FORBID_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {
        get() { throw new DOMException("Access is denied.", "SecurityError"); },
    });"""
FILL_STORAGE = """() => {
    for (let size = 2 ** 23, key = 0; size >= 1; size /= 2)
        try { localStorage.setItem(key++, "x".repeat(size)); } catch {}
}"""
NOTE_RETURN_FROM_CACHE = """addEventListener("pageshow", ({ persisted }) => {
    document.cookie = `cached=${persisted}`;
})"""


def allow_storage(page):
    pass


def forbid_storage(page):
    page.context.add_init_script(FORBID_STORAGE)


def fill_storage(page):
    page.goto("/")
    page.evaluate(FILL_STORAGE)


def new_tab(page, path="/editor"):
    other = page.context.new_page()
    other.goto(path)
    return other


def expect_history(page, *boards):
    """The first board is shown, and Undo leads through the others."""
    expect_board(page, boards[0])
    for board in boards[1:]:
        page.click("#undo")
        expect_board(page, board)


def back_and_the_editor_link(page):
    page.go_back(wait_until="commit")
    expect(page.locator("#editor")).to_have_count(0)
    page.get_by_role("link", name="Editor", exact=True).click()


def back_and_forward(page):
    page.go_back(wait_until="commit")
    expect(page.locator("#editor")).to_have_count(0)
    page.go_forward(wait_until="commit")


def reload(page):
    page.reload()


def skip_link(page):
    page.press(".skip", "Enter")


def skip_link_and_reload(page):
    skip_link(page)
    page.reload()


def other_language(page):
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("h1")).to_have_text("Spielplan-Editor")


@pytest.mark.parametrize("storage", [allow_storage, forbid_storage])
@pytest.mark.parametrize(
    "leave",
    [back_and_the_editor_link, back_and_forward, reload, skip_link_and_reload, other_language],
)
def test_edits_that_the_server_never_saw_come_back_with_their_history(tab, leave, storage):
    page = tab("/", prepare=storage)
    page.on("dialog", lambda dialog: dialog.accept())
    page.route(QUESTIONS, lambda route: route.abort())
    page.goto(EDITOR)
    second, third = draw(page, 1, 5), draw(page, 2, 8)
    leave(page)
    expect_history(page, third, second, FIRST)


def test_a_closed_tab_leaves_its_board_with_undo_and_redo(tab):
    page = tab(EDITOR)
    second, third = draw(page, 1, 5), draw(page, 2, 8)
    page.click("#undo")
    page.close()
    page = new_tab(page)
    expect_board(page, second)
    page.click("#redo")
    expect_history(page, third, second, FIRST)


def test_the_skip_link_leaves_the_board_in_the_address(tab):
    page = tab(EDITOR)
    drawn = draw(page, 1, 5)
    page.press(".skip", "Enter")
    page.wait_for_function("board => location.hash === `#board=${board}`", arg="/".join(drawn))
    page.keyboard.press("Tab")
    expect(page.get_by_role("radio", name="cat")).to_be_focused()


def test_back_over_the_skip_link_keeps_later_work(tab):
    page = tab(EDITOR)
    second = draw(page, 1, 5)
    skip_link(page)
    third = draw(page, 2, 8)
    page.go_back(wait_until="commit")
    expect(page.locator("h1")).to_have_text("Board editor")
    expect_history(page, third, second, FIRST)


@pytest.mark.parametrize("storage", [allow_storage, fill_storage, forbid_storage])
def test_a_page_from_the_back_cache_catches_up_with_later_work(tab, storage):
    page = tab(EDITOR, prepare=storage)
    page.on("dialog", lambda dialog: dialog.accept())
    second = draw(page, 1, 5)
    expect_verdict(page, "winnable")  # Chromium may not cache a page with an open request.
    page.evaluate(NOTE_RETURN_FROM_CACHE)
    other_language(page)
    third = draw(page, 2, 8)
    page.go_back(wait_until="commit")
    expect(page.locator("h1")).to_have_text("Board editor")
    expect_history(page, third, second, FIRST)
    assert page.evaluate("document.cookie") == "cached=true"


@pytest.mark.parametrize("where", ["the editor", "another page", "another tab"])
def test_a_link_to_another_board_leaves_the_drawing_one_undo_away(tab, where):
    page = tab(EDITOR)
    drawn = draw(page, 1, 5)
    if where == "another page":
        page.goto("/")
    if where == "another tab":
        page = new_tab(page, "/")
    page.goto(link_to(OTHER).replace("#", "?danger=around#"))
    expect(page.locator("#note")).to_contain_text("“Undo” brings back")
    expect_history(page, OTHER, drawn, FIRST)


def test_a_broken_link_is_named_and_changes_nothing(tab):
    page = tab(EDITOR)
    drawn = draw(page, 1, 5)
    page = new_tab(page, "/editor#board=S_x/<b>")
    expect(page.locator("#note")).to_have_text("I find no board in this link.")
    expect_history(page, drawn, FIRST)


def test_two_tabs_keep_a_drawing_each_and_both_outlast_them(tab):
    left = tab(EDITOR)
    expect_board(left, FIRST)
    right = new_tab(left)
    left_1, right_1 = draw(left, 1, 5), draw(right, 5, 2)
    left_2, right_2 = draw(left, 2, 8), draw(right, 4, 3)
    for page, rows in [(left, left_2), (right, right_2)]:
        page.reload()
        expect_board(page, rows)
        page.close()
    expect_history(new_tab(left), right_2, right_1, FIRST, left_2, left_1)


def test_undo_takes_back_the_work_of_its_own_tab(tab):
    left = tab(EDITOR)
    second, third = draw(left, 1, 5), draw(left, 2, 8)
    right = new_tab(left)
    drawn = draw(right, 5, 2)
    expect_history(left, third, second, FIRST)
    expect_board(right, drawn)


def test_the_editor_link_of_an_older_tab_finds_the_newest_drawing(tab):
    old = tab(EDITOR)
    own = draw(old, 1, 5)
    old.goto("/")
    newest = draw(new_tab(old), 5, 2)
    old.get_by_role("link", name="Editor", exact=True).click()
    expect_history(old, newest, own)


@pytest.mark.parametrize("storage", [fill_storage, forbid_storage])
def test_without_storage_the_editor_warns_and_asks_before_it_is_closed(tab, storage):
    page = tab(EDITOR, prepare=storage)
    drawn = draw(page, 1, 5)
    expect(page.locator("#not-kept")).to_be_in_viewport()
    bookmark = page.url
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
    expect_board(new_tab(page, bookmark), drawn)


def test_in_storage_that_fills_up_the_oldest_history_gives_way(tab):
    page = tab(EDITOR)
    boards = [draw(page, 1, column) for column in (4, 5, 6)]
    page.evaluate(FILL_STORAGE)
    newest = draw(page, 2, 8)
    expect(page.locator("#not-kept")).to_be_hidden()
    expect_history(new_tab(page), newest, boards[-1])


@pytest.mark.parametrize("stored", ["{", json.dumps({"earlier": [7], "board": "S", "later": []})])
def test_stored_text_that_is_no_drawing_is_passed_over(tab, stored):
    page = tab("/")
    page.evaluate("text => localStorage['referee-drawing'] = window.name = text", stored)
    page.goto("/editor")
    expect_verdict(page, "winnable")
    expect(page.locator("#undo")).to_be_disabled()


def test_a_late_answer_does_not_replace_later_work(tab):
    page = tab(EDITOR)
    expect_verdict(page, "winnable")
    held = []
    page.route("**/editor/new*", lambda route: held.append(route))
    page.click("#new")
    while not held:
        page.wait_for_timeout(20)
    drawn = draw(page, 2, 2)
    held[0].continue_()
    expect_verdict(page, "unwinnable")
    assert shown(page) == drawn


def test_clearing_and_a_new_board_can_be_undone(tab):
    page = tab(EDITOR)
    drawn = draw(page, 1, 5)
    page.click("#clear")
    page.click("#new")
    expect_verdict(page, "winnable")
    expect_history(page, shown(page), ["_" * 12] * 5, drawn)


def test_a_key_in_the_paste_box_does_not_discard_later_work(tab):
    page = tab(EDITOR)
    page.focus("#paste")
    paste(page, UNWINNABLE)
    expect_verdict(page, "unwinnable")
    drawn = draw(page, 4, 9, "5")
    page.press("#paste", "a")
    expect(page.locator("#note")).to_contain_text("no board")
    expect_verdict(page, "winnable")
    assert shown(page) == drawn
