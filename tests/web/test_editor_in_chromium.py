"""Drawing, pasting and copying in the editor, and what is in sight meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from referee.game import Board, Danger, Position
from referee.replies import Writer
from referee.web.venues import MARKUPS
from tests.support.browser import SMALL_PHONE
from tests.support.feed_harness import BOARD
from tests.web.editing import (
    EDITOR,
    QUESTIONS,
    cell,
    copied,
    draw,
    expect_board,
    expect_verdict,
    link_to,
    paste,
    rows_of,
    shown,
)
from tests.web.pages import UNWINNABLE

PHONE = {"width": 390, "height": 720}
LAPTOP = {"width": 1366, "height": 650}
EMPTY, LARGEST = link_to(["_" * 25] * 11), link_to(["_" * 60] * 30)

_UNCOVERED = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) =>
        element.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


def in_sight(locator):
    """Whether it is in the window from top to bottom, with nothing over it."""
    return locator.evaluate(_UNCOVERED)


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


def test_keys_undo_and_redo(tab):
    page = tab(EDITOR)
    second, third = draw(page, 1, 5), draw(page, 2, 8, "z")
    first = rows_of(BOARD)
    for keys, rows in [
        ("Control+z", second),
        ("Meta+z", first),
        ("Control+z", first),
        ("Control+y", second),
        ("Control+Shift+Z", third),
    ]:
        page.keyboard.press(keys)
        assert shown(page) == rows


@pytest.mark.parametrize(
    "fail",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=503, json={"error": "Later."}),
    ],
    ids=["no connection", "server"],
)
def test_a_failed_check_is_retried_by_itself(tab, fail):
    page = tab(EDITOR, prepare=lambda page: page.clock.install())
    expect_verdict(page, "winnable")
    page.route(QUESTIONS, fail)
    draw(page, 2, 2)
    expect_verdict(page, "offline")
    with page.expect_request(QUESTIONS):
        page.clock.run_for(4000)
    page.unroute(QUESTIONS)
    page.clock.run_for(4000)
    expect_verdict(page, "unwinnable")


@pytest.mark.parametrize("markup", MARKUPS)
def test_without_the_server_an_edited_board_is_copied_as_a_reply_would_draw_it(tab, markup):
    page = tab(link_to(["_" * 25] * 11))
    expect_verdict(page, "invalid")
    page.route(QUESTIONS, lambda route: route.abort())
    rows = draw(page, 10, 2, "s")
    expect_verdict(page, "offline")
    page.check(f"#markup-{markup}")
    assert copied(page) == Writer("en").board(Position(Board(tuple(rows)), Danger.AROUND), markup)


def test_a_verdict_that_comes_after_copying_adds_its_warning(tab):
    page = tab(EDITOR)
    page.route(QUESTIONS, lambda route: route.abort())
    draw(page, 2, 2)
    copied(page)
    page.unroute(QUESTIONS)
    expect(page.locator("#copied")).to_have_text(re.compile("^Copied! .* would refuse"))
    draw(page, 2, 12)
    expect(page.locator("#copied")).to_be_empty()


def test_a_paste_waits_for_the_server_through_a_change_of_rule(tab):
    page = tab(EDITOR)
    expect_verdict(page, "winnable")
    page.route(QUESTIONS, lambda route: route.abort())
    paste(page, UNWINNABLE)
    expect(page.locator("#note")).to_contain_text("as soon as it is back")
    page.select_option("#danger", "none")
    expect(page.locator("#note")).to_contain_text("as soon as it is back")
    page.unroute(QUESTIONS)
    expect_board(page, rows_of(UNWINNABLE))
    expect_verdict(page, "winnable")
    expect(page.locator("#note")).to_be_empty()


def test_a_waiting_paste_does_not_replace_later_work(tab):
    page = tab(EDITOR)
    page.route(QUESTIONS, lambda route: route.abort())
    paste(page, UNWINNABLE)
    expect(page.locator("#note")).to_contain_text("as soon as it is back")
    drawn = draw(page, 1, 7)
    page.unroute(QUESTIONS)
    expect_verdict(page, "winnable")
    assert shown(page) == drawn


def test_a_small_board_is_begun_empty_or_drawn_by_the_referee(tab):
    page = tab(EDITOR)
    page.get_by_role("radio", name="small").check()
    page.get_by_role("button", name="Empty board").click()
    expect_board(page, ["_" * 12] * 7)
    page.get_by_role("button", name="Draw one for me").click()
    expect_verdict(page, "winnable")
    assert [len(row) for row in shown(page)] == [12] * 7


def test_a_check_that_took_too_long_is_retried_on_request(tab):
    def too_slow(page):
        page.route(QUESTIONS, lambda r: r.fulfill(status=422, json={"error": "Slow."}), times=1)

    page = tab(EDITOR, prepare=too_slow)
    expect(page.locator("#headline")).to_have_text("Slow.")
    page.get_by_role("button", name="Check again").click()
    expect_verdict(page, "winnable")


@pytest.mark.parametrize(
    "insert", [paste, lambda page, text: page.keyboard.insert_text(text)], ids=["keys", "android"]
)
def test_a_paste_replaces_the_last_one(tab, insert):
    page = tab(EDITOR)
    for board, state in [(UNWINNABLE, "unwinnable"), (BOARD, "winnable")]:
        page.click("#paste")
        insert(page, board)
        expect_board(page, rows_of(board))
        expect_verdict(page, state)
        expect(page.locator("#paste")).to_have_value(board)


def test_a_paste_of_several_boards_says_which_was_taken(tab):
    page = tab(EDITOR)
    paste(page, f"{BOARD}\nOr this one?\n{UNWINNABLE}")
    expect(page.locator("#note")).to_have_text("The text holds 2 boards. I took the last one.")
    expect_board(page, rows_of(UNWINNABLE))


@pytest.mark.parametrize("reachable", [True, False])
def test_a_failed_paste_keeps_the_verdict(tab, reachable):
    page = tab(link_to(rows_of(UNWINNABLE)))
    expect_verdict(page, "unwinnable")
    reason = page.inner_text("#sentences")
    if not reachable:
        page.route(QUESTIONS, lambda route: route.abort())
    paste(page, "Hello!")
    expect(page.locator("#note")).to_contain_text("no board" if reachable else "cannot be reached")
    expect_verdict(page, "unwinnable")
    expect(page.locator("#sentences")).to_have_text(reason)
    expect(page.locator("#grid .marked")).to_have_count(2)
    expect(page.locator("#repair")).to_be_visible()


def test_copy_warns_of_a_board_that_would_be_refused(tab):
    page = tab(link_to(rows_of(UNWINNABLE)))
    warning = "As it stands, the referee would refuse this board."
    expect(page.locator("#copied")).to_have_text(warning)
    page.get_by_role("radio", name="Markdown").check()
    assert rows_of(UNWINNABLE)[3] in copied(page).replace("|", "")
    expect(page.locator("#copied")).to_have_text(f"Copied! {warning}")
    draw(page, 4, 9, "5")
    copied(page)
    expect(page.locator("#copied")).to_have_text("Copied!")


@pytest.mark.parametrize(
    ("viewport", "locale"), [(SMALL_PHONE, "de-DE"), (PHONE, "en-GB"), (LAPTOP, "de-DE")]
)
def test_tools_whole_board_and_two_lines_of_what_is_missing_fit_the_window(tab, viewport, locale):
    page = tab(EMPTY, viewport=viewport, locale=locale)
    expect_verdict(page, "invalid")
    parts = map(page.locator, (".tools", "#clear", "#verdict"))
    assert all(map(in_sight, [*parts, cell(page, 1, 1), cell(page, 11, 25)]))
    line = page.evaluate("parseFloat(getComputedStyle(sentences).lineHeight)")
    assert round(page.locator("#sentences").bounding_box()["height"] / line) == 2


def test_a_phone_shows_the_largest_board_whole_and_zooms_to_the_last_cell(tab):
    page = tab(LARGEST, viewport=PHONE)
    expect_verdict(page, "invalid")
    corner = cell(page, 30, 60)
    expect(corner).to_be_in_viewport(ratio=1)
    corner.click()
    page.get_by_role("button", name="Larger cells").click()
    assert corner.bounding_box()["width"] >= 24
    assert in_sight(corner)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_verdict_stays_in_sight_and_never_covers_the_focused_cell(tab):
    page = tab(link_to(["_" * 25] * 30), viewport=LAPTOP)
    expect_verdict(page, "invalid")
    page.click("#zoom")
    cell(page, 1, 1).focus()
    for row in range(2, 31):
        page.keyboard.press("ArrowDown")
        if row % 5 == 0:
            assert in_sight(cell(page, row, 1))
            assert in_sight(page.locator("#verdict"))


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=lambda size: size["width"])
def test_the_focus_stays_in_sight(tab, viewport):
    page = tab(link_to(rows_of(UNWINNABLE)), viewport=viewport)

    def expect_focus_with(state):
        expect_verdict(page, state)
        expect(page.locator("#stage :focus")).to_be_in_viewport(ratio=0.9)

    page.locator("#repair:visible").press("Enter")
    expect_focus_with("winnable")
    page.press("#undo", "Enter")  # The last step, after which the button has nothing to do.
    expect_focus_with("unwinnable")
    page.press("#new", "Enter")
    expect_focus_with("winnable")
    cell(page, 11, 25).press("Control+z")  # To a smaller board, which lacks this cell.
    expect_focus_with("unwinnable")
    page.focus("#paste")
    paste(page, BOARD)
    expect_focus_with("winnable")
    page.press("#copy", "Control+z")
    expect_focus_with("unwinnable")
    page.locator("#danger").scroll_into_view_if_needed()
    page.keyboard.press("Control+y")
    expect_focus_with("winnable")
