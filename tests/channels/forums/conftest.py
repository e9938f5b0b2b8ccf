import pytest

from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.feed import FeedSite
from tests.support.forums.harness import ForumHarness
from tests.support.forums.mybb import MybbSite
from tests.support.forums.phpbb import PhpbbSite
from tests.support.forums.thread import SECRET


@pytest.fixture(autouse=True)
def _secret_and_no_waiting(monkeypatch):
    monkeypatch.setenv("FORUM_SECRET", SECRET)
    monkeypatch.setattr(PhpbbSite, "minds_haste", False)


@pytest.fixture(params=[PhpbbSite, MybbSite, DiscourseSite], ids=lambda site: site.kind)
def site(request):
    with request.param() as site:
        yield site


@pytest.fixture(params=[PhpbbSite, MybbSite], ids=lambda site: site.kind)
def login_site(request):
    with request.param() as site:
        yield site


@pytest.fixture
def phpbb_site():
    with PhpbbSite() as site:
        yield site


@pytest.fixture
def mybb_site():
    with MybbSite() as site:
        yield site


@pytest.fixture
def feed():
    with FeedSite() as site:
        yield site


@pytest.fixture
def refereed(tmp_path):
    """Opens a worker on a site, with SQLite unless a database is given."""
    harnesses = []

    def open_one(site, database=f"sqlite:///{tmp_path}/referee.db", **keys):
        harnesses.append(ForumHarness(database, site, **keys))
        return harnesses[-1]

    yield open_one
    for harness in harnesses:
        harness.close()
