"""An SQLite database's files are their owner's alone."""

import errno
import os
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from referee.errors import UsageError
from referee.store.database import Database
from referee.store.locks import feed_locks

FILES = ("referee.db", "referee.db-wal", "referee.db-shm", "referee.db.lock")


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/referee.db"


@pytest.fixture
def readable_by_all(tmp_path, url):
    """A database as release 1.0 left it, with a worker on it."""
    with closing(Database.open(url)):
        (tmp_path / "referee.db.lock").touch()
        for name in FILES:
            (tmp_path / name).chmod(0o644)
        yield


def modes(folder):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}


def test_new_files_are_private_from_the_start(tmp_path, url, monkeypatch):
    migrate, seen = Database.migrate, {}

    def migrate_and_look(database):
        migrate(database)
        seen.update(modes(tmp_path))

    monkeypatch.setattr(Database, "migrate", migrate_and_look)
    with closing(Database.open(url)) as database, closing(feed_locks(database)):
        assert seen == dict.fromkeys(FILES[:3], 0o600)
        assert modes(tmp_path) == dict.fromkeys(FILES, 0o600)


@pytest.mark.usefixtures("readable_by_all")
def test_the_files_of_an_earlier_release_become_private(tmp_path, url):
    with closing(Database.open(url)):
        assert modes(tmp_path) == dict.fromkeys(FILES, 0o600)


@pytest.mark.usefixtures("readable_by_all")
@pytest.mark.parametrize("number", [errno.EPERM, errno.EROFS])
def test_files_whose_mode_cannot_be_changed_still_open(tmp_path, url, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "chmod", refuse)
    with closing(Database.open(url)) as database:
        assert database.revision()
        assert modes(tmp_path) == dict.fromkeys(FILES, 0o644)


def test_a_link_leads_to_private_files(tmp_path, url):
    (disk := tmp_path / "disk").mkdir()
    (tmp_path / "referee.db").symlink_to(disk / "referee.db")
    with closing(Database.open(url)) as database, closing(feed_locks(database)):
        assert modes(disk) == dict.fromkeys(FILES, 0o600)


def test_a_file_that_is_no_database_keeps_its_mode(tmp_path, url):
    (tmp_path / "referee.db").write_text("my notes " * 100)
    with pytest.raises(UsageError, match="not a database"):
        Database.open(url)
    assert modes(tmp_path) == {"referee.db": 0o666}


def test_opening_it_again_keeps_the_locks_of_the_first_connection(tmp_path, url):
    # The last connection to close deletes the log, and knows of others by their locks.
    visit = (
        "import sqlite3; db = sqlite3.connect('referee.db');"
        " db.execute('SELECT * FROM feed').fetchall(); db.close()"
    )
    with closing(Database.open(url)), closing(Database.open(url)):
        subprocess.run([sys.executable, "-c", visit], cwd=tmp_path, check=True)
        assert (tmp_path / "referee.db-wal").exists()
