"""Copying the whole record: to one SQLite file, and from there into either kind of database."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, Table, func, insert, select

from referee.errors import UsageError
from referee.store.database import Database, in_use
from referee.store.tables import Restore, SigningKey

_ROWS_AT_ONCE = 200
_KEY_TABLE = SigningKey.__tablename__
"""Even a new database has its row."""
_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(url: str, file: Path) -> None:
    """Writes a backup. It migrates nothing, so the database's own release can read it."""
    try:
        file.touch(0o600, exist_ok=False)
    except FileExistsError:
        raise UsageError(f"{file} exists already, and a backup overwrites nothing.") from None
    except OSError as error:
        raise UsageError(f"Cannot write {file}: {error.strerror}.") from error
    try:
        _fill(file, url)
    except BaseException:
        file.unlink()
        raise


def _fill(file: Path, url: str) -> None:
    """Replaces the file only with a whole copy, so that no crash leaves half a backup."""
    with TemporaryDirectory(dir=file.parent, prefix=".referee-") as folder:
        copy = Path(folder, "backup.db")
        if not _snapshot(url, copy):
            raise UsageError("The configured database does not exist yet, or has no tables.")
        copy.chmod(0o600)
        with copy.open("rb") as written:
            os.fsync(written.fileno())
        copy.replace(file)


def restore(file: Path, url: str, feed_names: Iterable[str], now: datetime) -> None:
    """Fills an empty database, all or nothing. These feeds' posts up to now get no replies."""
    _check_header(file)
    with scratch_copy(_url_of(file)) as backup, backup.engine.connect() as source:
        if not _has_rows(source):
            raise UsageError(f"{file} holds no record of a referee.")
        with in_use(Database.open(url)) as database, database.session(locked=True) as db:
            if _has_rows(db.connection()):
                raise UsageError(
                    f"The database {database} is not empty: move it away, or configure a new one."
                )
            _copy_rows(source, db.connection())
            for name in feed_names:
                # A mail server tells a mail's arrival in whole seconds.
                db.merge(Restore(feed=name, at=now.replace(microsecond=0)))


def _check_header(file: Path) -> None:
    try:
        with file.open("rb") as stream:
            header = stream.read(len(_SQLITE_HEADER))
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from error
    if header != _SQLITE_HEADER:
        raise UsageError(f"{file} is not an SQLite file, as `referee backup` writes them.")


@contextmanager
def scratch_copy(url: str) -> Iterator[Database]:
    """A migrated, temporary copy of the database; empty if there is none yet."""
    with TemporaryDirectory(prefix="referee-") as folder:
        copy = Path(folder, "copy.db")
        _snapshot(url, copy)
        with in_use(Database.open(_url_of(copy))) as database:
            yield database


def _snapshot(url: str, file: Path) -> bool:
    """The record as of one moment. False if there is none."""
    with in_use(Database.as_it_is(url)) as database:
        if database.is_sqlite and not database.file.exists():
            return False
        if not (revision := database.revision()):
            return False
        with database.engine.connect() as source:
            if database.is_sqlite:
                source.exec_driver_sql("VACUUM INTO ?", (str(file.absolute()),))
                return True
            source.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            with in_use(Database.as_it_is(_url_of(file))) as copy:
                copy.migrate(to=revision)
                with copy.engine.begin() as target:
                    _copy_rows(source, target)
    return True


def _copy_rows(source: Connection, target: Connection) -> None:
    for connection in (source, target):
        if connection.dialect.name == "postgresql":  # SQLite's times are UTC, and do not say so.
            connection.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
    # SQLite's description has only types that both kinds know.
    for table in _tables(source if source.dialect.name == "sqlite" else target):
        if table.name == _KEY_TABLE:
            target.execute(table.delete())
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in some])
        if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
            serial = table.autoincrement_column
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))


def _tables(connection: Connection) -> list[Table]:
    """The tables as the database describes them, maybe an older release's. Parents first."""
    described = MetaData()
    described.reflect(connection)
    return [table for table in described.sorted_tables if table.name != "alembic_version"]


def _has_rows(connection: Connection) -> bool:
    tables = (table for table in _tables(connection) if table.name != _KEY_TABLE)
    return any(connection.execute(select(table).limit(1)).first() for table in tables)


def _url_of(file: Path) -> str:
    return URL.create("sqlite", database=str(file.absolute())).render_as_string()
