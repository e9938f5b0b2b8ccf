"""A statement that is run directly does what SQLAlchemy would do."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import bindparam, select
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from referee.store.database import OUTAGES, Database
from referee.store.sql import direct
from referee.store.sql.statements import insert, table_of
from referee.store.tables import AccountRow
from tests.support.feed_harness import BOARD, MAIL_FEED, FeedHarness

ACCOUNTS = table_of(AccountRow)
ANNA = {"id": "a", "realm": "mail", "handle": "anna@example.org", "name": "Anna"}


@pytest.fixture
def database(tmp_path):
    with closing(Database.open(f"sqlite:///{tmp_path}/referee.db")) as database:
        yield database


def test_every_column_reads_as_it_does_through_sqlalchemy(tmp_path):
    with closing(FeedHarness(f"sqlite:///{tmp_path}/referee.db", MAIL_FEED)) as mail:
        mail.win(mail.post("anna", BOARD, cc=["clara"]))
        mail.round()
        with mail.database.reading() as db:
            queries = [select(table) for table in SQLModel.metadata.sorted_tables]
            found = [(direct.rows(db, query), db.execute(query).all()) for query in queries]
    assert sum(bool(ours) for ours, _ in found) >= 7
    for ours, theirs in found:
        assert [row._asdict() for row in ours] == [row._asdict() for row in theirs]


@pytest.mark.parametrize(("ids", "expected"), [([], 0), (["a"], 1), (["b", "a", "c"], 1)])
def test_a_list_of_any_length_fills_an_in(database, ids, expected):
    query = select(ACCOUNTS.c.blocked).where(ACCOUNTS.c.id.in_(bindparam("ids")))
    with database.writing() as db:
        insert(db, ACCOUNTS, **ANNA)
        assert direct.rows(db, query, ids=ids) == [(False,)] * expected


def test_a_conflict_rolls_the_transaction_back_on_a_kept_connection(database):
    def add_twice():
        with database.writing() as db:
            insert(db, ACCOUNTS, **ANNA)
            insert(db, ACCOUNTS, **ANNA)

    with database.keeping_a_connection():
        with pytest.raises(IntegrityError):
            add_twice()
        with database.reading() as db:
            assert direct.rows(db, select(ACCOUNTS)) == []


def test_a_damaged_file_is_an_outage(database):
    with closing(sqlite3.connect(database.file)) as raw:
        raw.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = raw.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'account'"
        ).fetchone()
    database.close()
    with database.file.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(OUTAGES, match="malformed"), database.reading() as db:
        direct.rows(db, select(ACCOUNTS))
