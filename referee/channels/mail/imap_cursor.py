"""How far a mailbox has been read."""

import re
from collections.abc import Collection
from datetime import date
from itertools import pairwise
from typing import Self

from pydantic import BaseModel, Field

from referee.channels.forums.cursor import Cursor

_MOST_SPANS = 40
_OF_RELEASE_1_0 = re.compile(r"(?P<numbering>[0-9a-f]{8}:\d+):(?P<last>\d+)")

Span = tuple[int, int]
"""The first and the last of a run of UIDs."""


class FolderCursor(BaseModel):
    numbering: str = ""
    """What the UIDs count within: the account, the folder and its UIDVALIDITY."""
    last: int = 0
    withheld: list[Span] = []
    """Mail up to `last` that is still to come."""
    retried: int = 0
    """The withheld mail at which the last poll stopped trying, if it did."""
    since: date | None = None
    """Mail that arrived before this day is not read."""


class MailCursor(Cursor):
    folder: FolderCursor = Field(default_factory=FolderCursor)
    junk: FolderCursor = Field(default_factory=FolderCursor)
    junk_failed: bool = False

    @classmethod
    def read(cls, text: str | None) -> Self:
        if old := _OF_RELEASE_1_0.fullmatch(text or ""):
            return cls(folder=FolderCursor(numbering=old["numbering"], last=int(old["last"])))
        return super().read(text)


def spans_of(uids: Collection[int]) -> list[Span]:
    """Returns a few spans that cover the UIDs and, if need be, the smallest gaps."""
    if not uids:
        return []
    gaps = [(low, high) for low, high in pairwise(sorted(uids)) if high - low > 1]
    widest = sorted(sorted(gaps, key=lambda gap: gap[0] - gap[1])[: _MOST_SPANS - 1])
    firsts = [min(uids), *(high for _, high in widest)]
    lasts = [*(low for low, _ in widest), max(uids)]
    return list(zip(firsts, lasts, strict=True))
