"""Connecting to SQLite and PostgreSQL, and telling their outages from a post's faults."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Engine, StaticPool, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import DataError, OperationalError

from referee.errors import UsageError

# The URL's own parameters come before these.
_SQLITE = {"timeout": "20"}
_POSTGRESQL = {
    "connect_timeout": "10",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "tcp_user_timeout": "60000",
}
_PAST_A_LIMIT = "54"  # PostgreSQL's class of errors such as a value too long for an index.


def engine_for(url: URL) -> Engine:
    return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)


def engine_in_memory() -> Engine:
    engine = create_engine("sqlite://", poolclass=StaticPool)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _sqlite(url: URL) -> Engine:
    url = url.set(query={**_SQLITE, **url.query})
    engine = create_engine(url, max_overflow=-1, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "handle_error", lambda context: as_outage(context.original_exception))
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Only `Database.writing` begins a transaction.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    # The same few pages change with every post, so rarer checkpoints copy far less.
    connection.execute("PRAGMA wal_autocheckpoint = 4000")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")


def as_outage(error: BaseException) -> Exception | None:
    """Turns SQLite's error for a damaged file into an outage."""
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
    """Turns PostgreSQL's error for an oversized value from an outage into a data error."""
    error = context.original_exception
    state = getattr(error, "sqlstate", None) or ""
    return DataError(None, None, error) if state.startswith(_PAST_A_LIMIT) else None
