"""A cursor is a model, kept as JSON."""

from typing import Self

from pydantic import BaseModel, ValidationError

from referee.channels.base import Checkpoint


class Cursor(BaseModel):
    @classmethod
    def read(cls, text: str | None) -> Self:
        try:
            return cls.model_validate_json(text or "{}", extra="forbid")
        except ValidationError:  # Another kind of feed had this name before.
            return cls()

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.model_dump_json())
