"""Columns that hold the project's immutable values as JSON."""

from functools import lru_cache
from typing import Any

from propcache import cached_property
from pydantic import TypeAdapter
from sqlalchemy import Dialect, Text, TypeDecorator
from sqlmodel import Field
from typing_extensions import TypedDict

from referee.replies.macros import macro_name


class JsonValue(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return "[]" if value == () else self._adapter.dump_json(value, by_alias=True).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        # A key that no field has was renamed without a migration, and its value would be lost.
        return None if value is None else self._adapter.validate_json(value, extra="forbid")


class RememberedJson(JsonValue):
    """A value that is read back soon after it was written, and then need not be parsed."""

    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        if text := super().process_bind_param(value, dialect):
            _slot_of(text)[:] = [value]
        return text

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        remembered = _slot_of(value) if value else None
        return remembered[0] if remembered else super().process_result_value(value, dialect)


@lru_cache(maxsize=256)
def _slot_of(text: str) -> list[Any]:
    """Holds the value that was last written as this text, if any."""
    return []


class JsonVariants(JsonValue):
    """A tuple of values of several types. Each is stored under its type's name in snake case."""

    cache_ok = True

    def __init__(self, kinds: tuple[type, ...]) -> None:
        self.kinds = kinds
        variant = TypedDict("Variant", {macro_name(k): k for k in kinds}, total=False)  # type: ignore[misc]
        super().__init__(list[variant])

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        named = None if value is None else [{macro_name(type(each)): each} for each in value]
        return super().process_bind_param(named, dialect)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        named = super().process_result_value(value, dialect) or ()
        return tuple(each for variant in named for each in variant.values())


def json_field(kind: Any, **options: Any) -> Any:
    return Field(sa_type=JsonValue(kind), **options)


def variants_field(*kinds: type) -> Any:
    return Field(sa_type=JsonVariants(kinds), nullable=True)
