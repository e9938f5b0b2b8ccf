"""Trying the database for `referee doctor`. Nothing is created or migrated."""

import os
from collections.abc import Iterator
from contextlib import closing

from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from referee.errors import Finding
from referee.store.database import Database, cause


def diagnose_database(url: str) -> Iterator[Finding]:
    with closing(Database.as_it_is(url)) as database:
        try:
            yield _sqlite(database) if database.is_sqlite else _postgresql(database)
        except DBAPIError as error:
            remedy = (
                "Check that `database` names the right file. If it is damaged, restore a backup."
                if database.is_sqlite
                else "Check that the server runs and has it, and PGPASSWORD or ~/.pgpass."
            )
            yield Finding(str(database), f"{cause(error)}.", remedy)


def _sqlite(database: Database) -> Finding:
    file = database.file
    if not file.parent.is_dir():
        return Finding(str(file), f"There is no folder {file.parent}.", "Create it.")
    for path in (file.parent, *(file.with_name(file.name + end) for end in ("", "-wal", "-shm"))):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            remedy = "Run this as the worker's user, and make that user the owner."
            return Finding(str(file), f"{path} is not writable.", remedy)
    if not file.exists():
        return Finding(f"{file} (the first run creates it)")
    database.revision()
    with database.engine.connect() as db:
        verdict = db.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    if verdict != "ok":
        return Finding(str(file), f"It is damaged: {verdict}.", "Restore a backup.")
    return Finding(str(file))


def _postgresql(database: Database) -> Finding:
    may_create = func.has_schema_privilege(func.current_schema(), "CREATE")
    with database.engine.connect() as db:
        if database.revision() or db.scalar(select(may_create)):
            return Finding(str(database))
    return Finding(str(database), "The user may not create tables.", "Make it the owner.")
