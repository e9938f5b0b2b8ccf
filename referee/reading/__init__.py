"""Finds the boards, words and commands in a post, without looking at any game.

`markup` turns each body into `lines` with their quote and colour. In those, `boards` finds the
boards and `words` what the player says. `reader` calls them in that order.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["read", "read_pasted"]

_MODULES = {"read": "reader", "read_pasted": "reader"}

if TYPE_CHECKING:
    from referee.reading.reader import read, read_pasted
else:

    def __getattr__(name: str) -> object:
        """Imports a public name on first use, so that `referee status` starts without it."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
