"""Opening the database, migrating it, and the sessions in which its rows are read and changed."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import sqlmodel
from sqlalchemy import Engine, create_engine, func, inspect, make_url, text
from sqlalchemy.exc import (
    DBAPIError,
    IntegrityError,
    InterfaceError,
    OperationalError,
    TimeoutError,
)
from sqlalchemy.orm.exc import StaleDataError
from sqlmodel import SQLModel, select

from referee.errors import UsageError
from referee.signing import Signer
from referee.store.engines import create_private, engine_for, engine_in_memory, make_private
from referee.store.tables import SigningKey

REVISIONS = ("0001", "0002", "0003")
"""Those in `migrations/`. Alembic takes long to load, and is asked only if there is work for it."""
OUTAGES = (OperationalError, InterfaceError, TimeoutError, StaleDataError)
"""The database is down, locked, full or damaged, or another writer was quicker.

No post is to blame, and a later try may work.
"""
LARGEST_ID = 2**31 - 1
"""A larger number is an error in a query."""

_TRIES = 10
_MIGRATION_LOCK = 0x6D617573

T = TypeVar("T")


class Session(sqlmodel.Session):
    """Other packages change the rows that they get, and leave all queries to the store."""

    database: "Database"

    @property
    def signer(self) -> Signer:
        """It is read once, since the key never changes."""
        if not self.database.signer:
            self.database.signer = Signer(bytes.fromhex(self.exec(select(SigningKey.key)).one()))
        return self.database.signer

    def count(self, *conditions: Any) -> int:
        return self.exec(select(func.count()).where(*conditions)).one()


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.signer: Signer | None = None

    @classmethod
    def open(cls, url: str) -> Self:
        """Creates the tables, or brings them up to date. An SQLite file becomes private."""
        database = cls(engine_for(make_url(url)))
        if database.is_sqlite:
            create_private(database.file)
        try:
            database.migrate()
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
        database = cls(engine_in_memory())
        SQLModel.metadata.create_all(database.engine, checkfirst=False)
        with database.session() as db:
            db.add(SigningKey())
        return database

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    @property
    def file(self) -> Path:
        """The path of an SQLite database."""
        return Path(self.engine.url.database or "")

    @contextmanager
    def session(self, *, locked: bool = False) -> Iterator[Session]:
        """Commits at the end of the block. Until something is flushed, it holds no write lock.

        With `locked`, nobody else writes to an SQLite file between its reading and its writing.
        """
        with Session(self.engine, autoflush=False, expire_on_commit=False) as db:
            db.database = self
            if locked and self.is_sqlite:
                db.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield db
            db.commit()

    def revision(self) -> str | None:
        """Which release's tables it has. None if it has none."""
        with self.engine.connect() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            stored: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if stored and stored not in REVISIONS:
            raise UsageError(f"The database {self} was written by a newer release of referee.")
        return stored

    def migrate(self, to: str = REVISIONS[-1]) -> None:
        if self.revision() == to:
            return
        from alembic import command, config

        with self.session(locked=True) as db:
            if not self.is_sqlite:
                db.exec(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            settings = config.Config(attributes={"connection": db.connection()})
            settings.set_main_option("script_location", "referee.store:migrations")
            command.upgrade(settings, to)

    def close(self) -> None:
        self.engine.dispose()

    def __str__(self) -> str:
        url = self.engine.url
        # The query may hold a password too.
        return str(self.file) if self.is_sqlite else str(url.set(drivername="postgresql", query={}))


def cause(error: Exception) -> str:
    """The error in a few words, without the statement."""
    if isinstance(error, StaleDataError):
        return "something else has just changed the same row"
    return str(getattr(error, "orig", error)).partition("\n")[0].strip().rstrip(".")


def retrying(read_and_write: Callable[[], T]) -> T:
    """Starts over if a row's version has moved on, or a new row is there already.

    A player's posts in other feeds can outlast all tries. The work then waits for the next round.
    """
    for _ in range(_TRIES - 1):
        with suppress(StaleDataError, IntegrityError):
            return read_and_write()
    return read_and_write()


@contextmanager
def in_use(database: Database) -> Iterator[Database]:
    """Closes the database afterwards, and puts its failure into a sentence."""
    with closing(database):
        try:
            yield database
        except DBAPIError as error:
            raise UsageError(f"The database {database} failed: {cause(error)}.") from error
        except StaleDataError as error:
            raise UsageError("A worker has just changed the same row. Try again.") from error
