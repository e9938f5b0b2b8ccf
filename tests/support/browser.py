"""The system's Chromium, driven by Playwright."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import require

SMALL_PHONE = {"width": 360, "height": 640}
PHONE = {"width": 375, "height": 667}
DESKTOP = {"width": 1200, "height": 800}


@contextmanager
def chromium():
    """A browser, best opened once a module: only one Playwright can run in a thread at a time.

    `browser.new_page(viewport=PHONE, color_scheme="dark")` gives a page.
    """
    program = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program,
            args=["--disable-gpu"],  # Emulating one costs more CPU than the tests do.
            ignore_default_args=["--disable-back-forward-cache"],  # People's browsers have it.
        )
        try:
            yield browser
        finally:
            browser.close()
