import shutil
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from referee.store.database import Database
from referee.web import server, serving
from referee.web.request import Site
from referee.web.solver import Solver
from tests.support.feed_harness import forum, mail, open_harness

__all__ = ["forum", "mail", "open_harness"]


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
