"""The one model of a post that every markup turns into: lines with their quote and colour."""

import re
from dataclasses import dataclass
from typing import NamedTuple

RED = "\ufdd0"
"""Follows red text like a combining mark, so that colour survives all cutting and joining."""
PICTURE = "\ufffc"
LOGO = "\ufdd1"
"""A logo or a tracking pixel: an image, but no picture."""
SMILEY = "\N{WHITE SMILING FACE}"
"""Stands for a smiley's image that doesn't say which characters it replaced."""
DIVIDER = "-----Original Message-----"
"""All that follows it is quoted."""

_INK = re.compile(r"[^\s|>]+")


class Source(NamedTuple):
    """What a forum's quote says about where it is from."""

    post: str | None = None
    author: str | None = None


UNNAMED = Source()


@dataclass(slots=True)
class Line:
    """One line of a post. After `layout.lines_of` none is empty, and none changes."""

    text: str
    depth: int = 0
    """How many quotes it stands in."""
    source: Source = UNNAMED
    """Of the innermost of those."""
    skipped: bool = False
    """Part of a signature, a footer or the heading of a quote, and so not read."""
    gap: int = 0
    """How many empty lines stand above it."""

    @property
    def plain(self) -> str:
        return self.text.replace(RED, "").replace(LOGO, "").strip()

    @property
    def is_own(self) -> bool:
        """Whether the post's writer says this here and now."""
        return not self.depth and not self.skipped


def in_red(text: str) -> str:
    return _INK.sub(lambda ink: ink[0] + RED, text)
