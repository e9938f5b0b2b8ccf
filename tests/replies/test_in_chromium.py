"""The HTML reply as a browser lays it out."""

import re

import pytest

from referee.game import Cell
from referee.judging.rulings import Moved
from referee.posts import Markup
from tests.replies.examples import BOARD, EXAMPLES, played, replies, ruled
from tests.replies.mail_programs import cooked, with_a_step
from tests.support.browser import DESKTOP, PHONE, chromium
from tests.support.played_thread import PlayedThread

FIGURES = """() => [...document.querySelectorAll("pre")].map(pre => ({
    overflow: pre.scrollWidth - pre.clientWidth,
    right: pre.getBoundingClientRect().right,
    lines: Math.round(pre.clientHeight / parseFloat(getComputedStyle(pre).lineHeight)),
    size: parseFloat(getComputedStyle(pre).fontSize),
}))"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport=PHONE)
    yield page
    page.close()


def html_of(example, **options):
    return replies(EXAMPLES[example], "de", **options)[Markup.HTML]


def as_in_webmail(page):
    """No head and no style sheet, and a margin of the program's own."""
    return '<!DOCTYPE html><body style="margin:16px">' + page.partition("<body>")[2]


@pytest.mark.parametrize("show", [str, as_in_webmail])
def test_25_columns_fit_a_phone_without_wrapping_or_scrolling(phone, show):
    phone.set_content(show(html_of("started in vain", name="W" * 60)))
    figures = phone.evaluate(FIGURES)
    assert [figure["lines"] for figure in figures] == [11, 11]
    assert all(figure["overflow"] == 0 and figure["size"] >= 12 for figure in figures)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_board_is_larger_on_a_desktop(phone):
    phone.set_content(html_of("moved"))
    (small,) = phone.evaluate(FIGURES)
    phone.set_viewport_size(DESKTOP)
    (large,) = phone.evaluate(FIGURES)
    assert large["size"] > small["size"]
    assert large["overflow"] == 0


def test_the_links_stand_in_one_row_and_suit_a_finger(phone):
    phone.set_content(as_in_webmail(replies(ruled(Moved, played("rrrrrd")), "de")[Markup.HTML]))
    boxes = [link.bounding_box() for link in phone.locator("a[href^=mailto]").all()]
    assert [box["y"] for box in boxes] == [boxes[0]["y"]] * 3
    assert all(min(box["width"], box["height"]) >= 43 for box in boxes)


def test_the_text_follows_dark_mode_and_the_step_stays_red(phone):
    phone.emulate_media(color_scheme="dark")
    phone.set_content(html_of("moved"))
    colour = "element => getComputedStyle(element).color"
    assert phone.locator("pre").evaluate(colour) == "rgb(255, 255, 255)"
    assert phone.locator("pre span").evaluate(colour) == "rgb(221, 0, 0)"


@pytest.mark.parametrize("markup", [Markup.HTML, Markup.MARKDOWN])
@pytest.mark.parametrize("part", ["body", "pre"])
def test_what_is_copied_from_the_screen_with_one_more_o_is_the_next_step(phone, markup, part):
    thread = PlayedThread()
    thread.post("anna", with_a_step(str(BOARD)))
    body = replies(thread.judgement, "de")[markup]
    phone.set_content(cooked(body) if markup is Markup.MARKDOWN else body)
    phone.locator(part).select_text()
    copied = phone.evaluate("getSelection().toString()")
    assert thread.post("bernd", with_a_step(copied)) == "moved"
    assert thread.mouse == Cell(1, 3)


def test_a_step_typed_into_the_quoted_html_counts(phone):
    thread = PlayedThread(by_mail=True)
    thread.post("anna", with_a_step(str(BOARD)))
    body = replies(thread.judgement, "de")[Markup.HTML]
    reply_id = thread.reply(body, markup=Markup.HTML)
    phone.set_content(f'<div contenteditable><blockquote type="cite">{body}</blockquote></div>')
    phone.locator("pre span").select_text()
    for key in ("ArrowRight", "ArrowRight", "Delete", "o"):
        phone.keyboard.press(key)
    assert thread.post("bernd", phone.content(), markup=Markup.HTML, reply_to=reply_id) == "moved"


def test_a_steps_reply_is_small_and_loads_nothing():
    page = html_of("moved")
    assert len(page.encode()) < 3000
    assert not re.search(r"src=|url\(|<link|<script", page)
