"""A column that holds one of the project's immutable values."""

from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Dialect, Text, TypeDecorator
from sqlmodel import Field


class JsonValue(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind
        self._adapter = TypeAdapter(kind)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self._adapter.dump_json(value, by_alias=True).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        # A key that no field has was renamed without a migration, and its value would be lost.
        return None if value is None else self._adapter.validate_json(value, extra="forbid")


def json_field(kind: Any, **options: Any) -> Any:
    return Field(sa_type=JsonValue(kind), **options)
