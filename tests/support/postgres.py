"""A real PostgreSQL on loopback, and fixtures that run a test on both kinds of database."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
from sqlmodel import SQLModel

from referee.store.database import Database
from tests.support.programs import free_port, require


class Postgres:
    def __enter__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._programs = require("initdb", *debian).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port, self._reusable = free_port(), None
        self._run("initdb", "--auth=trust", "--username=referee", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def emptied_database(self):
        """The URL of a database with tables and no rows. It is reused, which is far quicker."""
        if not self._reusable:
            self._reusable = self.new_database()
            Database.open(self._reusable).close()
        with psycopg.connect(self._reusable) as connection:
            for table in reversed(SQLModel.metadata.sorted_tables):
                if table.name != "signing_key":
                    connection.execute(f"DELETE FROM {table.name}")
            connection.execute("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")
        return self._reusable

    def _url(self, name):
        return f"postgresql://referee@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, "--pgdata", self._folder / "data", *arguments],
            user=self._user,
            cwd=self._folder,
            env=os.environ | {"LC_ALL": "C"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/referee.db"
    return request.getfixturevalue("postgres").emptied_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database_url(request, tmp_path):
    """For a test that needs no tables to be there, or changes more than their rows."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/referee.db"
    return request.getfixturevalue("postgres").new_database()
