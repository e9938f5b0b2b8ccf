"""Short forms for statements on one table, whose conditions are all equalities.

Each is built once: building a statement takes several times as long as SQLite takes to run it.
"""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

import sqlalchemy
from sqlalchemy import Connection, Executable, Select, Table, bindparam

from referee.store.sql import direct

LARGEST_ID = 2**31 - 1
"""A larger number is an error in a query."""


def table_of(model: Any) -> Table:
    table: Table = model.__table__
    return table


def select_as(kind: Any, table: Table) -> Select[Any]:
    """The columns that are named like the fields of a dataclass."""
    return sqlalchemy.select(*(table.c[field.name] for field in fields(kind)))


def insert(db: Connection, table: Table, **values: object) -> int:
    """Returns the new row's id, if the table has such a column."""
    return direct.change(db, _insert(table), values)


def update(db: Connection, table: Table, where: Mapping[str, object], **values: object) -> bool:
    """False if there is no such row."""
    conditions = {f"where_{name}": value for name, value in where.items()}
    return direct.change(db, _update(table, *where), conditions | values) > 0


def save(db: Connection, table: Table, key: Mapping[str, object], **values: object) -> None:
    if not update(db, table, key, **values):
        insert(db, table, **{**values, **key})


def count(db: Connection, *conditions: Any) -> int:
    return db.scalar(sqlalchemy.select(sqlalchemy.func.count()).where(*conditions)) or 0


@cache
def _insert(table: Table) -> Executable:
    return table.insert()


@cache
def _update(table: Table, *names: str) -> Executable:
    return table.update().where(*(table.c[name] == bindparam(f"where_{name}") for name in names))
