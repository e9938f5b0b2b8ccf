import pytest

from tests.admin.console import Console
from tests.support.feed_harness import FORUM_FEED, MAIL_FEED, forum, mail, open_harness
from tests.support.mail_world import dovecot, world

__all__ = ["dovecot", "forum", "mail", "open_harness", "world"]


@pytest.fixture
def console(tmp_path, capsys, monkeypatch):
    return Console(tmp_path, capsys, monkeypatch)


@pytest.fixture
def mail_admin(console, mail):
    """The commands on the database of `mail`, whose worker holds its lock all the while."""
    return console.configured(mail.settings.database, maus=MAIL_FEED)


@pytest.fixture
def forum_admin(console, forum):
    return console.configured(forum.settings.database, maus=FORUM_FEED)
