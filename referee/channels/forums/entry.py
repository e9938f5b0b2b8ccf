"""A post as a forum shows it, and its way through the worker as an `RawPost`."""

import re
from datetime import datetime

from pydantic import BaseModel, ConfigDict

from referee.names import clean_name
from referee.posts import Author, Body, Markup, Origin, Post, RawPost

NOBODY = "?"
"""The author of a post that names none."""
_MARKER = re.compile(r"(?:\s|<[^<>!]*>)*(?:<!-- )?Ref\. ([0-9a-f]{12})\b")


def marker(reply_id: str) -> str:
    """What a reply begins with, so that it can be found in the thread."""
    return f"Ref. {reply_id}"


def marker_in(content: str) -> str | None:
    """Only at the very start: further down it may be a quote or a player's name."""
    return found[1] if (found := _MARKER.match(content)) else None


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    author: str
    parts: tuple[str, ...]
    """The content, cut at each rule where the forum may have merged two posts."""
    markup: Markup = Markup.HTML
    title: str = ""
    url: str | None = None
    date: datetime | None = None
    reply_to: str | None = None
    verified: bool = False
    has_picture: bool = False
    held: bool = False
    """It waits for a moderator's approval, so that players cannot see it."""

    @property
    def content(self) -> str:
        return "<hr>".join(self.parts)

    def is_by(self, user: str | None) -> bool:
        return user is not None and self.author.casefold() == user.casefold()

    def but(self, **changes: object) -> "Entry":
        return self.model_copy(update=changes)

    def raw_post(self, now: datetime) -> RawPost:
        return RawPost(self.model_dump_json().encode(), min(self.date or now, now))

    def post(self, arrived: datetime, referee: str | None = None) -> Post:
        ours = self.is_by(referee)
        return Post(
            id=self.id,
            author=Author(self.author, clean_name(self.author)),
            arrived=arrived,
            bodies=(Body(self.markup, self.content),),
            reply_to=self.reply_to,
            subject=self.title,
            url=self.url,
            origin=Origin.REFEREE if ours else Origin.PERSON,
            echo_of=marker_in(self.content) if ours else None,
            verified=self.verified,
            has_picture=self.has_picture,
        )


def parse(raw_post: RawPost, referee: str | None) -> Post:
    return Entry.model_validate_json(raw_post.raw).post(raw_post.arrived, referee)
