"""Finds the boards, words and commands in a post, without looking at any game.

`markup` turns each body into `lines` with their quote and colour. In those, `boards` finds the
boards and `words` what the player says. `reader` calls them in that order.

A mail's text and HTML are both read. The HTML says what is quoted, unless only the text shows a
quote. Boards come from the part that has more, with every `o` and all red from the other. Words
from both count, so parts that disagree are refused. `doubts` grades each reading.
"""

from typing import TYPE_CHECKING

from referee.lazy_imports import lazy_getattr

__all__ = ["read", "read_pasted"]

_MODULES = {"read": "reader", "read_pasted": "reader"}

if TYPE_CHECKING:
    from referee.reading.reader import read, read_pasted
else:
    __getattr__ = lazy_getattr(__name__, _MODULES)
