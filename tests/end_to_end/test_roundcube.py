"""A few steps in the real Roundcube, in Chromium."""

import pytest

from tests.end_to_end.playing import OPENING, with_step
from tests.support.browser import DESKTOP, chromium
from tests.support.roundcube import Webmail, roundcube


@pytest.fixture
def page():
    with chromium() as browser:
        yield browser.new_page(viewport=DESKTOP)


def test_a_player_sees_the_picture_taps_types_into_the_quote_and_chats(world, page):
    anna = world.player("anna")

    def anna_steps():
        world.work()
        anna.answer(anna.inbox[-1], "!rechts")
        world.work()

    with roundcube(world) as url:
        bernd = Webmail(world, url, page)
        anna.write(OPENING, cc=[bernd.player])
        world.work()

        picture = bernd.open_newest().locator("img")
        page.wait_for_load_state()
        assert picture.evaluate("image => image.naturalWidth") == 12 * 32
        bernd.tap("rechts ▸")
        bernd.send()
        anna_steps()

        bernd.reply()
        quote = page.input_value("#composebody")
        assert "mailto:" not in quote
        page.fill("#composebody", with_step(quote, 1, 4))
        bernd.send()
        anna_steps()

        bernd.reply()
        page.fill(
            "#composebody", f"!sag Gleich, ich koche noch\n\n{page.input_value('#composebody')}"
        )
        bernd.send()
        world.work()
        bernd.tap("rechts ▸")
        bernd.send()
        world.work()

    rulings = [(line["verdict"], line["mouse"][1]) for line in world.rulings()]
    assert rulings == [
        ("started", 1),
        *[("moved", n) for n in (2, 3, 4, 5)],
        ("answered", 5),
        ("moved", 6),
    ]
    assert "„Gleich, ich koche noch“" in anna.inbox[-2].text
