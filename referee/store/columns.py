"""Columns that hold the project's immutable values as JSON, and words as plain text."""

from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Dialect, Enum, Text, TypeDecorator
from sqlmodel import Field
from typing_extensions import TypedDict

from referee.replies.macros import macro_name


class JsonValue(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind
        self._adapter: TypeAdapter[Any] | None = None

    @property
    def adapter(self) -> TypeAdapter[Any]:
        """Built on first use, since building all of them would double the start of a command."""
        self._adapter = self._adapter or TypeAdapter(self.kind)
        return self._adapter

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self.adapter.dump_json(value, by_alias=True).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        # A key that no field has was renamed without a migration, and its value would be lost.
        return None if value is None else self.adapter.validate_json(value, extra="forbid")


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


def strings_field(**options: Any) -> Any:
    return json_field(tuple[str, ...], default=(), **options)


def variants_field(*kinds: type) -> Any:
    return Field(default=(), sa_type=JsonVariants(kinds), nullable=True)


def word_field(words: type[StrEnum], **options: Any) -> Any:
    """An enum column of plain text, so that a new word needs no migration."""
    column = Enum(words, native_enum=False, length=20, values_callable=lambda _: list(words))
    return Field(sa_type=column, **options)
