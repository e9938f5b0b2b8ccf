"""Running the statements of every post straight on SQLite's driver.

SQLAlchemy takes three times as long to run a small statement as SQLite does. Here it still writes
the SQL and converts the values, but all that it works out for a statement is kept. On PostgreSQL
the way to the server costs more than that, and a statement runs as any other does.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from propcache import cached_property
from sqlalchemy import Connection, Insert, Select
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from referee.store.sql.columns import JsonValue
from referee.store.sql.engines import as_outage

_DIALECT = sqlite.dialect()

Values = Mapping[str, Any]
_Converter = Callable[[Any], Any] | None


def rows(db: Connection, query: Select[Any], **values: object) -> Sequence[Any]:
    """As named tuples. A list among the values is for an `in_`."""
    if db.dialect.name != "sqlite":
        return db.execute(query, values).all()
    lengths = [len(value) if isinstance(value, list) else None for value in values.values()]
    prepared = _prepared(query, tuple(values), *lengths)
    return list(map(prepared.row, prepared.run(db, values)[1]))


def first(db: Connection, query: Select[Any], **values: object) -> Any:
    """The first row, or None."""
    return next(iter(rows(db, query, **values)), None)


def change(db: Connection, statement: Any, values: Values) -> int:
    """Returns the id of an inserted row, if it has one, or else how many rows were changed."""
    is_insert = isinstance(statement, Insert)
    if db.dialect.name != "sqlite":
        result = db.execute(statement, values)
        return getattr(result.inserted_primary_key, "id", 0) if is_insert else result.rowcount
    cursor, _ = _prepared(statement, tuple(values)).run(db, values)
    return (cursor.lastrowid or 0) if is_insert else cursor.rowcount


class _Parameter(NamedTuple):
    name: str
    position: int | None
    """In the list of that name."""
    default: object
    convert: _Converter


@dataclass(frozen=True)
class _Prepared:
    statement: Any
    sql: str
    parameters: list[_Parameter]

    def run(self, db: Connection, values: Values) -> tuple[sqlite3.Cursor, list[Any]]:
        arguments = []
        for name, position, default, convert in self.parameters:
            value = values.get(name, default) if position is None else values[name][position]
            arguments.append(convert(value) if convert else value)
        driver: Any = db.connection.dbapi_connection
        try:
            cursor = driver.execute(self.sql, arguments)
            return cursor, cursor.fetchall()
        except sqlite3.Error as error:
            wrapped = DBAPIError.instance(self.sql, None, error, sqlite3.Error)
            raise as_outage(error) or wrapped from error

    def row(self, stored: Sequence[object]) -> Any:
        kind, converters = self._row_format
        pairs = zip(converters, stored, strict=True)
        return kind._make([convert(value) if convert else value for convert, value in pairs])

    @cached_property
    def _row_format(self) -> tuple[Any, list[_Converter]]:
        columns = self.statement.selected_columns
        kind = namedtuple("Row", columns.keys(), rename=True)  # type: ignore[misc]
        types = (column.type.dialect_impl(_DIALECT) for column in columns)
        return kind, [_cached(each.result_processor(_DIALECT, None), each) for each in types]


@lru_cache(maxsize=500)
def _prepared(statement: Any, names: tuple[str, ...], *lengths: int | None) -> _Prepared:
    """`names` are those of the values, and `lengths` those of the lists among them."""
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    shape = zip_longest(names, lengths)
    samples = {name: None if length is None else [None] * length for name, length in shape}
    expanded = compiled.construct_expanded_state(samples)
    places = {
        item: (name, position)
        for name, items in expanded.parameter_expansion.items()
        for position, item in enumerate(items)
    }
    defaults = {column.key: column.default.arg for column in compiled.insert_prefetch}
    parameters = []
    for item in expanded.positiontup:
        name, position = places.get(item, (item, None))
        bound = compiled.binds[name]
        convert = _cached(bound.type.dialect_impl(_DIALECT).bind_processor(_DIALECT), bound.type)
        parameters.append(_Parameter(name, position, defaults.get(name, bound.value), convert))
    return _Prepared(statement, expanded.statement, parameters)


def _cached(convert: _Converter, column_type: object) -> _Converter:
    """The same times and words come again and again."""
    is_small = not isinstance(column_type, JsonValue)
    return lru_cache(maxsize=16)(convert) if convert and is_small else convert
