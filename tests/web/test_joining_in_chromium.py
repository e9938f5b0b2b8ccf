"""A stranger who finds a public mailbox's pages, and mails what they offer."""

import pytest
from playwright.sync_api import expect

from referee.store import accounts
from tests.support.browser import PHONE, SMALL_PHONE
from tests.support.feed_harness import MAIL_FEED, recipients
from tests.web.editing import copied
from tests.web.pages import CORNERED, SPOILING, path_of, play, poll, send, threads


@pytest.fixture
def mail(open_harness):
    return open_harness(MAIL_FEED, public=True)


@pytest.fixture
def served(mail):
    return mail


def tap(mail, link, **fields):
    return send(mail, "dora", link.get_attribute("href"), **fields)


def assert_dora_has_joined_unproven(mail):
    (thread,) = threads(mail)
    with mail.database.session() as db:
        dora = accounts.find(db, "mail", "dora@example.org")
    assert thread.state.game.movers[1:] == (dora.id,)
    assert not dora.proven


def test_a_tap_makes_the_step_and_the_links_follow_the_game(mail, tab):
    play(mail, "!runter")
    page = tab("/", viewport=PHONE, prepare=lambda page: page.clock.install())
    page.get_by_role("link", name="Join in").click()
    for part in ("#stage .board", "#taps .ways"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#taps .ways a")).to_have_text(["▾ down", "right ▸"])
    assert "dora" in recipients(tap(mail, page.locator("#taps .ways a").last))
    assert_dora_has_joined_unproven(mail)
    poll(page)
    expect(page.locator("#taps .ways a")).to_have_text(["▴ up", "▾ down", "right ▸"])


def test_a_copied_step_reaches_its_game_under_any_subject(mail, tab):
    play(mail, "!runter")
    page = tab(path_of(mail))
    page.get_by_text("No mail opens?").click()
    page.get_by_role("radio", name="right").check()
    mail.post("dora", f"Hallo!\n\n{copied(page)}\n\nDora", subject="Darf ich mitmachen?")
    mail.round()
    assert_dora_has_joined_unproven(mail)


def test_the_way_out_of_a_dead_end_is_copied_after_an_update(mail, tab):
    step = play(mail, *SPOILING[:2], board=CORNERED)
    page = tab(path_of(mail), prepare=lambda page: page.clock.install())
    page.get_by_text("No mail opens?").click()
    play(mail, SPOILING[2], after=step)
    poll(page)
    expect(page.locator("#next")).to_have_text("Out of the dead end")
    mail.post("dora", copied(page), subject="Hilfe")
    mail.round()
    assert mail.verdicts()[-1] == "rewound"


def test_a_tap_on_a_page_that_is_out_of_date_moves_nothing(mail, tab):
    board = play(mail)
    page = tab(path_of(mail), java_script_enabled=False)
    play(mail, "!runter", after=board)
    tap(mail, page.locator("#taps .ways a").last)
    assert mail.verdicts() == ["started", "moved", "stale_board"]


def test_an_earlier_position_has_no_taps(mail, tab):
    play(mail, "!runter")
    page = tab(path_of(mail))
    page.press("#slider", "Home")
    expect(page.locator("#taps")).to_have_attribute("inert", "")
    page.press("#slider", "End")
    expect(page.locator("#taps")).not_to_have_attribute("inert", "")


@pytest.mark.parametrize("locale", ["de-DE", "en-GB"])
def test_the_first_screen_starts_a_game_and_invites_a_friend(mail, tab, locale):
    page = tab("/", viewport=SMALL_PHONE, locale=locale)
    expect(page.locator("#start .primary")).to_be_in_viewport(ratio=1)
    sent = tap(mail, page.locator("#start .primary"), cc=["emil"])
    assert mail.verdicts() == ["started"]
    assert sorted(recipients(sent)) == ["dora", "emil"]
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
