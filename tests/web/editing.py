"""Using the editor in a browser."""

from playwright.sync_api import expect

from tests.support.boards import board_from
from tests.support.feed_harness import BOARD

QUESTIONS = "**/editor/*"
_SHOWN = """() => [...document.querySelectorAll("#grid tr:has(td)")].map((row) =>
    [...row.querySelectorAll("use:last-child")]
        .map((piece) => piece.getAttribute("href").split("-")[1] ?? "_").join(""))"""


def rows_of(board):
    return list(board_from(board).rows)


def link_to(rows):
    return "/editor#board=" + "/".join(rows)


EDITOR = link_to(rows_of(BOARD))


def cell(page, row, column):
    return page.locator(f"#grid tr:nth-child({row + 1}) td:nth-child({column + 1})")


def shown(page):
    page.wait_for_selector("#grid td")
    return page.evaluate(_SHOWN)


def expect_board(page, rows):
    """Waits for the rows. The editor writes them into this link whenever it draws them."""
    page.wait_for_selector(f".other-language[href$='#board={'/'.join(rows)}']")
    assert shown(page) == rows


def expect_verdict(page, state):
    expect(page.locator("#verdict")).to_have_attribute("data-state", state)


def draw(page, row, column, mark="x"):
    """Types the mark into the cell, and gives the changed rows."""
    before = shown(page)
    cell(page, row, column).press(mark)
    after = shown(page)
    assert after != before
    return after


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def copied(page):
    page.click("#copy")
    expect(page.locator("#copied")).to_contain_text("Copied!")
    return page.evaluate("navigator.clipboard.readText()")
