import pytest

from tests.support.forums.discourse import DiscourseSite
from tests.support.forums.feed import FeedSite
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
