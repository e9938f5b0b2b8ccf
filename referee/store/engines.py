"""Connecting to SQLite and PostgreSQL, and telling their outages from a post's faults."""

import sqlite3
import stat
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DataError, OperationalError

from referee.errors import UsageError

OWNER_ONLY = 0o600
LOCK_SUFFIX = ".lock"
_SIDE_FILES = ("-wal", "-shm", "-journal", LOCK_SUFFIX)

# The URL's own parameters come before these.
_SQLITE = {"timeout": "20"}
_POSTGRESQL = {
    "connect_timeout": "10",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "tcp_user_timeout": "60000",
}
_PAST_A_LIMIT = "54"  # PostgreSQL's class of errors such as a value too long for an index.


def resolved_url(text: str, folder: Path) -> str:
    """Counts an SQLite file's path from the folder. Raises `ValueError` if the URL is no use."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return text
    if not url or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError("must look like sqlite:///referee.db or postgresql://user@host/name")
    return url.set(database=str(folder / Path(url.database).expanduser())).render_as_string()


def engine_for(url: URL) -> Engine:
    return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)


def engine_in_memory() -> Engine:
    engine = create_engine("sqlite://", poolclass=StaticPool)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def create_private(file: Path) -> None:
    """Creates an SQLite file if it is missing. SQLite gives its side files the same mode."""
    # Closing an existing file would drop SQLite's locks on it. SQLite reports any other error.
    with suppress(OSError):
        Path(realpath(file)).touch(OWNER_ONLY, exist_ok=False)


def make_private(file: Path) -> None:
    """Takes all rights to an SQLite file and its side files from others, where this user may."""
    for suffix in ("", *_SIDE_FILES):
        path = Path(realpath(file) + suffix)
        with suppress(OSError):
            mode = path.lstat().st_mode
            if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
                path.chmod(mode & stat.S_IRWXU)


def _sqlite(url: URL) -> Engine:
    url = url.set(query={**_SQLITE, **url.query})
    engine = create_engine(url, max_overflow=-1, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "handle_error", _damaged_file_is_an_outage)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # The driver begins a transaction only before a write, so reading and solving hold no lock.
    connection.isolation_level = "IMMEDIATE"
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def _damaged_file_is_an_outage(context: ExceptionContext) -> Exception | None:
    error = context.original_exception
    return OperationalError(None, None, error) if type(error) is sqlite3.DatabaseError else None


def _postgresql(url: URL) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL, **url.query})
    try:
        engine = create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError as error:
        raise UsageError("PostgreSQL needs this package's extra `postgresql`.") from error
    event.listen(engine, "connect", _prepare_postgresql)
    event.listen(engine, "handle_error", _oversized_value_is_no_outage)
    return engine


def _prepare_postgresql(connection: Any, _: object) -> None:
    # By default the server would keep the locks of a machine that lost power for two hours.
    connection.execute(
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10;"
        " SET tcp_keepalives_count = 3; SET tcp_user_timeout = 60000"
    )
    connection.commit()


def _oversized_value_is_no_outage(context: ExceptionContext) -> Exception | None:
    error = context.original_exception
    state = getattr(error, "sqlstate", None) or ""
    return DataError(None, None, error) if state.startswith(_PAST_A_LIMIT) else None
