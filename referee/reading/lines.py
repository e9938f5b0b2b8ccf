"""The one model of a post that every markup turns into: lines with their quote and colour."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from referee.reading.doubts import Doubt

RED = "\ufdd0"
"""Follows red text like a combining mark, so that colour survives all cutting and joining."""
PICTURE = "\ufffc"
LOGO = "\ufdd1"
"""A logo or a tracking pixel: an image, but no picture."""
SMILEY = "\N{WHITE SMILING FACE}"
"""Stands for a smiley's image that doesn't say which characters it replaced."""
DIVIDER = "-----Original Message-----"
"""All that follows it is quoted."""

OWN_PICTURES = "https://referee.invalid/"
"""Stands for the address under which the referee serves its pictures."""

_INK = re.compile(r"[^\s|>]+")
_OWN_PICTURE = re.compile(r"[@/]referee\.invalid\b|\breferee-[\w-]{1,200}\.png")


class QuoteSource(NamedTuple):
    """What a forum's quote says about where it is from."""

    post: str | None = None
    author: str | None = None


UNNAMED = QuoteSource()


@dataclass(slots=True)
class Line:
    """One line of a post. After `layout.lines_of` none is empty, and none changes."""

    text: str
    depth: int = 0
    """How many quotes it stands in."""
    source: QuoteSource = UNNAMED
    """Of the innermost of those."""
    skipped: bool = False
    """Part of a signature, a footer or the heading of a quote, and so not read."""
    gap: int = 0
    """How many empty lines stand above it."""
    in_code: bool = False
    doubt: Doubt | None = None
    """Set where the line may be a repeat of the answered mail."""

    @property
    def plain(self) -> str:
        return self.text.replace(RED, "").replace(LOGO, "").strip()

    @property
    def is_own(self) -> bool:
        """Whether the post's writer says this here and now."""
        return not self.depth and not self.skipped


def in_red(text: str) -> str:
    return _INK.sub(lambda ink: ink[0] + RED, text)


def in_bold(text: str, before: str) -> str:
    """Puts stars around a lone waypoint or cat after a bar, as mail programs do for bold."""
    mark = text.strip()
    is_cell = len(mark) == 1 and mark in "12345Zx" and before.rstrip().endswith("|")
    return f"*{mark}*" if is_cell else text


def picture_for(reference: str) -> str:
    """What stands for the image with this address or name. The referee's own is no picture."""
    return LOGO if _OWN_PICTURE.search(reference) else PICTURE
