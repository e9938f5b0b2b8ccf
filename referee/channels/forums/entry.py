"""A post as a forum shows it, and the marker by which a reply is found again among such posts."""

import re
from datetime import datetime
from itertools import pairwise
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from referee.names import clean_name
from referee.posts import Author, Body, Markup, Origin, Post, RawPost

NOBODY = "?"
"""The author of a post that names none."""


def _optional() -> Any:
    """A field that a raw post leaves out while it is None, so a set-aside one keeps its digest."""
    return Field(None, exclude_if=lambda value: value is None)


class Entry(BaseModel):
    """A post as a forum or its feed shows it. As JSON, it is the bytes of a `RawPost`."""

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
    """For a late post, the nearest post below it that came in time."""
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


# A reply's marker.

# A marker fills an element, an attribute, a comment or a line. A name in a sentence does not.
_MARKER = re.compile(r'(?:^|[>"]|<!--)\s*Ref\. ([0-9a-f]{12})(?= ?(?:[<"\r\n]|-->|$))')
_FIRST_LINE = re.compile(r"\s*(.*?)(?=</p>|\n|$)")
_BOARD_FIRST = re.compile(r"\s*<pre|.*\|")
# The start of a quote in HTML, BBCode, Markdown and a mail's text.
_QUOTE = re.compile(
    r'<blockquote|class="[^"]*quote|\[quote|^ *(?:>|&gt;)|<(?:p|br ?/?)>&gt;',
    re.IGNORECASE | re.MULTILINE,
)
_LINE_START = re.compile(r"<(?:p|br|hr)\b")


def marked(text: str, reply_id: str, template: str) -> str:
    """Puts the marker beside the text's first line, where the template says."""
    before, after = template.replace("{marker}", f"Ref. {reply_id}").split("{line}")
    if _BOARD_FIRST.match(text):  # Players copy it, so it gets nothing added.
        return f"{before}{after}\n\n{text}"
    return _FIRST_LINE.sub(lambda line: before + line[1] + after, text, count=1)


def markers_in(content: str) -> list[str]:
    """Returns the reply ids in the post's markers. In a player's post they are mere quotes."""
    return _MARKER.findall(content)


def unquoted_marker(content: str) -> str | None:
    """Returns the id in the post's first marker, unless a quote begins before it."""
    found = _MARKER.search(content)
    return found[1] if found and not _QUOTE.search(content, 0, found.start(1)) else None


def cut_between_replies(html: str) -> tuple[str, ...]:
    """Cuts a post in which the forum has merged several replies, whatever it put between them."""
    cuts = []
    for earlier, marker in pairwise(_MARKER.finditer(html)):
        lines = [line.start() for line in _LINE_START.finditer(html, earlier.end(), marker.end())]
        cuts.append(lines[-1] if lines else marker.start())
    return tuple(html[start:end] for start, end in pairwise([0, *cuts, len(html)]))
