"""A cursor is a model, kept as JSON."""

from typing import Self

from pydantic import BaseModel, Field, ValidationError

from referee.channels.base import Checkpoint
from referee.channels.forums.late_posts import LatePosts

REMEMBERED = 300
"""How many posts a cursor keeps a fact about. A poll reads fewer known ones again."""


class Cursor(BaseModel):
    replies: dict[str, str] = Field(default_factory=dict)
    """For the latest markers, the post that first showed each: the reply itself, not a copy."""
    own_number: dict[str, str] = Field(default_factory=dict)
    """The number of the referee's account, by `user`: another `user` may be another account."""
    late: LatePosts = Field(default_factory=dict)

    @classmethod
    def read(cls, text: str | None) -> Self:
        try:
            return cls.model_validate_json(text or "{}", extra="forbid")
        except ValidationError:  # Another kind of feed had this name before.
            return cls()

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.model_dump_json())


def newest_items(facts: dict[str, str]) -> dict[str, str]:
    """Returns the items that were added last, as many as a cursor keeps."""
    return dict(list(facts.items())[-REMEMBERED:])
