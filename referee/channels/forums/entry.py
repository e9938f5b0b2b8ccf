"""A post as a forum shows it, and its way through the worker as a `RawPost`."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from referee.channels.forums.markers import markers_in
from referee.names import clean_name
from referee.posts import Author, Body, Markup, Origin, Post, RawPost

NOBODY = "?"
"""The author of a post that names none."""


def _optional() -> Any:
    """A field that a raw post leaves out while it is None, so a set-aside one keeps its digest."""
    return Field(None, exclude_if=lambda value: value is None)


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    author: str
    parts: tuple[str, ...]
    """The content, cut at each separator where the forum may have merged two posts."""
    markup: Markup = Markup.HTML
    title: str = ""
    url: str | None = None
    date: datetime | None = None
    reply_to: str | None = None
    verified: bool = False
    has_picture: bool = False
    held: bool = False
    """It waits for a moderator's approval, so that players cannot see it."""
    author_number: str | None = _optional()
    below: str | None = _optional()
    """As in `Post`."""
    ours: bool | None = _optional()
    """Whether it is the referee's post, if its author's name says otherwise."""
    site_id: str | None = Field(None, exclude=True)
    """A number that the post keeps, in a forum where its `id` may change."""

    @property
    def content(self) -> str:
        return "<hr>".join(self.parts)

    def is_named(self, user: str | None) -> bool:
        return user is not None and self.author.casefold() == user.casefold()

    def is_ours(self, user: str | None) -> bool:
        return self.is_named(user) if self.ours is None else self.ours

    def but(self, **changes: object) -> "Entry":
        return self.model_copy(update=changes)

    def raw_post(self, now: datetime) -> RawPost:
        return RawPost(self.model_dump_json().encode(), min(self.date or now, now))

    def post(self, arrived: datetime, referee: str | None = None) -> Post:
        ours = self.is_ours(referee)
        return Post(
            id=self.id,
            author=Author(self.author, clean_name(self.author), self.author_number),
            arrived=arrived,
            bodies=(Body(self.markup, self.content),),
            reply_to=self.reply_to,
            subject=self.title,
            url=self.url,
            origin=Origin.REFEREE if ours else Origin.PERSON,
            echo_of=next(iter(markers_in(self.content)), None) if ours else None,
            verified=self.verified,
            has_picture=self.has_picture,
            below=self.below,
        )


def parse(raw_post: RawPost, referee: str | None) -> Post:
    return Entry.model_validate_json(raw_post.raw).post(raw_post.arrived, referee)
