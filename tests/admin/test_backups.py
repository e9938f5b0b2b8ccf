import sqlite3
import stat
from contextlib import closing
from threading import Event, Thread

import pytest

from referee.channels.base import DeferredError
from tests.support.feed_harness import BOARD, MAIL_FEED, FeedHarness, recipients


@pytest.fixture(params=["sqlite", "postgresql"])
def new_url(request, tmp_path, monkeypatch):
    monkeypatch.setenv("PGTZ", "Asia/Tokyo")
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/new.db"
    return request.getfixturevalue("postgres").new_database()


def test_play_goes_on_after_a_restore_into_either_kind(new_url, mail, mail_admin, tmp_path):
    mail.sender.errors["bernd@example.org"] = DeferredError("451")
    step = mail.post("bernd", "!runter", answering=mail.post("anna", BOARD))
    mail.round()
    backup = tmp_path / "100% käse?.db"
    mail_admin("backup", backup)
    written = backup.read_bytes()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    mail_admin.configured(new_url, maus=MAIL_FEED)("restore", backup)
    assert backup.read_bytes() == written
    assert [file.name for file in tmp_path.glob("100*")] == [backup.name]
    with closing(FeedHarness(new_url, MAIL_FEED)) as restored:
        assert restored.log() == mail.log()
        mail.post("anna", "!runter", answering=step)
        mail.post("clara", BOARD, subject="Another")
        restored.inbox, restored.now = mail.inbox, mail.now
        restored.restart()
        assert recipients(restored.round())[:2] == ["bernd", "anna"]
        assert restored.verdicts() == ["started", "moved", "moved", "started"]


def test_a_backup_beside_a_busy_worker_shows_one_moment(mail, mail_admin, tmp_path):
    stop = Event()

    def work():
        while not stop.is_set():
            mail.inbox.events.clear()
            for _ in range(10):
                mail.post("anna", "Hello")
            mail.round()

    mail.post("anna", "Hello")
    mail.round()
    (worker := Thread(target=work)).start()
    try:
        for number in range(3):
            mail_admin("backup", tmp_path / f"{number}.backup")
    finally:
        stop.set()
        worker.join()
    for file in tmp_path.glob("*.backup"):
        with closing(sqlite3.connect(file)) as backup:
            counts = "SELECT (SELECT count(*) FROM post), count(*) FROM ruling"
            posts, rulings = backup.execute(counts).fetchone()
        assert posts == rulings > 0


def test_nothing_is_overwritten(mail, mail_admin, tmp_path):
    mail.post("anna", BOARD)
    mail.round()
    mail_admin("backup", tmp_path / "backup")
    assert "exists already" in mail_admin.refusal("backup", tmp_path / "backup")
    assert "not empty" in mail_admin.refusal("restore", tmp_path / "backup")
    assert mail.verdicts() == ["started"]


def test_a_failed_backup_leaves_no_file(console, tmp_path):
    admin = console.configured("sqlite:///none.db")
    assert "does not exist yet" in admin.refusal("backup", tmp_path / "backup")
    assert "Cannot write" in admin.refusal("backup", tmp_path / "no" / "folder")
    assert list(tmp_path.iterdir()) == [admin.config]


def test_what_is_no_whole_backup_is_refused(console, tmp_path):
    old, new = console.configured("sqlite:///old.db"), console.configured("sqlite:///new.db")
    old("status")
    old("backup", tmp_path / "empty")
    (tmp_path / "cut").write_bytes((tmp_path / "empty").read_bytes()[:20_000])
    with closing(sqlite3.connect(tmp_path / "foreign")) as foreign:
        foreign.execute("CREATE TABLE cheese (name)")
    assert "malformed" in new.refusal("restore", tmp_path / "cut")
    assert "no record" in new.refusal("restore", tmp_path / "foreign")
    assert "not an SQLite file" in new.refusal("restore", new.config)
    assert "Cannot read" in new.refusal("restore", tmp_path / "missing")
    assert not (tmp_path / "new.db").exists()
