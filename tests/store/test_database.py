from contextlib import closing
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel, select

from referee.errors import UsageError
from referee.store.database import OUTAGES, REVISIONS, Database
from referee.store.locks import feed_locks
from referee.store.tables import StoredPost
from tests.support.programs import free_port


def test_the_migrations_build_exactly_the_declared_tables(new_database_url):
    with closing(Database.open(new_database_url)) as database, database.session() as db:
        context = MigrationContext.configure(db.connection())
        assert compare_metadata(context, SQLModel.metadata) == []


def test_the_listed_revisions_are_those_of_the_migrations():
    scripts = ScriptDirectory(str(files("referee.store") / "migrations"))
    assert [each.revision for each in scripts.walk_revisions()] == [*reversed(REVISIONS)]


def test_a_database_of_a_newer_release_is_refused(new_database_url):
    with closing(Database.open(new_database_url)) as database, database.session(locked=True) as db:
        db.connection().exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UsageError, match="newer release"):
        Database.open(new_database_url)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (file := tmp_path / "notes.txt").write_text("my notes " * 100)
    with pytest.raises(UsageError, match=r"notes\.txt: file is not a database"):
        Database.open(f"sqlite:///{file}")
    assert file.read_text() == "my notes " * 100


def test_a_damaged_file_is_an_outage_so_that_no_post_is_blamed(tmp_path):
    with closing(Database.open(f"sqlite:///{tmp_path}/referee.db")) as database:
        database.close()
        with database.file.open("r+b") as file:
            file.seek(4096)
            file.write(bytes(database.file.stat().st_size - 4096))
        with pytest.raises(OUTAGES, match="malformed"), database.session() as db:
            db.execute(select(StoredPost.id))


def test_an_unreachable_server_is_named_without_its_password():
    with pytest.raises(UsageError, match="Cannot open") as refusal:
        Database.open(f"postgresql://me:sesame@127.0.0.1:{free_port()}/maus?password=sesame")
    assert "sesame" not in str(refusal.value)


def test_a_second_worker_on_one_sqlite_file_is_refused(tmp_path):
    with closing(Database.open(f"sqlite:///{tmp_path}/referee.db")) as database:
        with closing(feed_locks(database)), pytest.raises(UsageError, match="Another worker"):
            feed_locks(database)
        feed_locks(database).close()


def test_on_postgresql_each_feed_has_one_worker_at_a_time(postgres):
    with (
        closing(Database.open(postgres.new_database())) as database,
        closing(feed_locks(database)) as first,
        closing(feed_locks(database)) as second,
    ):
        with first.hold("a") as held, second.hold("a") as rival, second.hold("b") as other:
            assert (held, rival, other) == (True, False, True)
        with second.hold("a") as held:
            assert held
