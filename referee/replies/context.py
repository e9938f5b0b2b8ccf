"""What a reply needs to know besides the judgement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from referee.game import Player
from referee.posts import Markup
from referee.threads.rules import Rules

Passage = Mapping[Markup, str]
"""What the referee says about one post, in each markup. A reply holds one or several."""


class Score(NamedTuple):
    name: str
    wins: int
    steps: int
    losses: int
    boards: int


@dataclass(frozen=True)
class TapToMove:
    """What the `mailto:` links need."""

    address: str
    subject: str
    thread_token: str


@dataclass(frozen=True)
class Context:
    names: Mapping[Player, str]
    """Of the thread's players, as they wrote them: templates must keep them text."""
    rules: Rules
    tap_to_move: TapToMove | None = None
    """Given in a mail feed, and only there."""
    page: str | None = None
    """The thread's web page."""
    scores: Sequence[Score] = ()
    """Best first. Filled only where a post asks for them."""
