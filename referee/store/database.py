"""Opening the database, and reading or writing through a connection to it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Self, TypeVar

import sqlalchemy
from sqlalchemy import Engine, create_engine, make_url
from sqlalchemy.exc import (
    DBAPIError,
    IntegrityError,
    InterfaceError,
    OperationalError,
    TimeoutError,
)
from sqlmodel import SQLModel

from referee.errors import UsageError
from referee.store import tables  # noqa: F401 (`tables` fills SQLModel.metadata)
from referee.store.sql import direct
from referee.store.sql.engines import engine_for, engine_in_memory
from referee.store.sql.files import create_private, make_private

OUTAGES = (OperationalError, InterfaceError, TimeoutError)
"""The database is down, locked, full or damaged. No post is to blame, and a later try may work."""
_TRIES = 10
_BEGIN = sqlalchemy.text("BEGIN IMMEDIATE")

Connection = sqlalchemy.Connection
"""Other packages only pass it on to the store's functions."""
T = TypeVar("T")


class ConflictError(Exception):
    """Somebody else has changed the thread since it was read."""


class _Kept(threading.local):
    connection: Connection | None = None


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._kept = _Kept()
        self._untransacted = (
            engine if self.is_sqlite else engine.execution_options(isolation_level="AUTOCOMMIT")
        )

    @classmethod
    def open(cls, url: str) -> Self:
        """Creates the tables, or brings them up to date. An SQLite file becomes private."""
        from referee.store.migrating import migrate  # Alembic is slow to load; replay needs none.

        database = cls(engine_for(make_url(url)))
        if database.is_sqlite:
            create_private(database.file)
        try:
            migrate(database)
        except DBAPIError as error:
            raise UsageError(f"Cannot open the database {database}: {cause(error)}.") from error
        if database.is_sqlite:
            make_private(database.file)  # Only now is it known to be our database.
        return database

    @classmethod
    def as_it_is(cls, url: str) -> Self:
        """Migrates nothing. An SQLite file keeps its journal mode, so a backup stays unchanged."""
        parsed = make_url(url)
        is_sqlite = parsed.get_backend_name() == "sqlite"
        return cls(create_engine(parsed, hide_parameters=True) if is_sqlite else engine_for(parsed))

    @classmethod
    def in_memory(cls) -> Self:
        engine = engine_in_memory()
        SQLModel.metadata.create_all(engine)
        return cls(engine)

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    @property
    def file(self) -> Path:
        """The path of an SQLite database."""
        return Path(self.engine.url.database or "")

    def reading(self) -> AbstractContextManager[Connection]:
        """Holds no transaction, so it may stay open while a board is solved."""
        return nullcontext(db) if (db := self._kept.connection) else self._untransacted.connect()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction."""
        with self.reading() if self.is_sqlite else self.engine.connect() as db:
            db.rollback()  # SQLAlchemy takes a query for the beginning of a transaction.
            with db.begin():
                if self.is_sqlite:
                    # A transaction that asks for the write lock later fails instead of waiting.
                    direct.change(db, _BEGIN, {})
                yield db

    @contextmanager
    def keeping_a_connection(self) -> Iterator[None]:
        """Spares this thread the way through the pool, five times a post. Only on SQLite."""
        with self.engine.connect() if self.is_sqlite else nullcontext() as self._kept.connection:
            try:
                yield
            finally:
                self._kept.connection = None

    def close(self) -> None:
        self.engine.dispose()

    def __str__(self) -> str:
        url = self.engine.url
        # The query may hold a password too.
        return str(self.file) if self.is_sqlite else str(url.set(drivername="postgresql", query={}))


def cause(error: Exception) -> str:
    """The driver's own words, without the statement."""
    return str(getattr(error, "orig", error)).partition("\n")[0].strip().rstrip(".")


def outage(cause: str) -> Exception:
    return OperationalError(None, None, OSError(cause))


def retrying(read_and_write: Callable[[], T]) -> T:
    """Starts over if a thread's version has moved on, or a new row is there already."""
    for _ in range(_TRIES - 1):
        with suppress(ConflictError, IntegrityError):
            return read_and_write()
    return read_and_write()


@contextmanager
def in_use(database: Database) -> Iterator[Database]:
    """Closes it afterwards, and puts its failure into a sentence."""
    with closing(database):
        try:
            yield database
        except DBAPIError as error:
            raise UsageError(f"The database {database} failed: {cause(error)}.") from error
