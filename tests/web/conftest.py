import re
import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from referee.store.database import Database
from referee.web import server, serving
from referee.web.request import Site
from referee.web.solver import Solver
from tests.support.browser import DESKTOP, chromium
from tests.support.feed_harness import forum, mail, open_harness

__all__ = ["forum", "mail", "open_harness"]

PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    file = tmp_path_factory.mktemp("web") / "referee.db"
    Database.open(f"sqlite:///{file}").close()
    return file


@pytest.fixture
def database_url(empty_database, tmp_path):
    """SQLite alone: one test takes every page through PostgreSQL."""
    return f"sqlite:///{shutil.copy(empty_database, tmp_path)}"


@pytest.fixture(scope="session")
def solver():
    """One process for all tests, which no server closes, with time enough on a busy machine."""
    solver = Solver(seconds=120)
    yield SimpleNamespace(turn=solver.turn, call=solver.call, close=lambda: None)
    solver.close()


@pytest.fixture
def visitor(solver, monkeypatch):
    """Serves a harness's pages on its clock, and gives a client that asks in English."""
    with ExitStack() as stack:

        def of(harness, settings=None):
            settings = settings or harness.settings
            site = Site(settings, harness.database, lambda: harness.now)
            site.solver = solver
            monkeypatch.setattr(server, "Site", lambda *_: site)
            client = httpx.Client(
                base_url=stack.enter_context(serving(settings, harness.database, 0)),
                headers={"Accept-Language": "en", "Connection": "close"},
                transport=httpx.HTTPTransport(verify=False),  # No TLS, so load no certificates.
                timeout=120,
            )
            client.site = site
            return stack.enter_context(client)

        yield of


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as browser:
        yield browser


@pytest.fixture
def served(forum):
    """The harness whose pages a tab shows."""
    return forum


@pytest.fixture
def tab(browser, served, visitor):
    """Opens pages. None may log an error, break the policy or ask another host for anything."""
    address = str(visitor(served).base_url)
    complaints, requests = [], []

    def complain(message):
        # Tests make the scripts' questions fail.
        if not re.search("/editor/|/version$", message.location["url"]):
            complaints.append(message.text)

    with ExitStack() as stack:

        def open_page(path, prepare=lambda page: None, **options):
            options = {"viewport": DESKTOP, "locale": "en-GB"} | options
            context = stack.enter_context(browser.new_context(base_url=address, **options))
            context.grant_permissions(["clipboard-read", "clipboard-write"])
            context.set_default_timeout(PATIENCE_MS)
            context.on("console", complain)
            context.on("weberror", lambda error: complaints.append(error.error.message))
            context.on("request", lambda request: requests.append(request.url))
            page = context.new_page()
            prepare(page)
            page.goto(path)
            return page

        yield open_page
    assert not complaints
    assert all(url.startswith(address) for url in requests)
