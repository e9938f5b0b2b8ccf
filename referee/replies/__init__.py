"""Judgements in words, as text, HTML, BBCode and Markdown. The sentences are in `templates/`."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Context", "Passage", "Score", "TapToMove", "Writer"]

_MODULES = {
    "Context": "template_facts",
    "Passage": "written",
    "Score": "template_facts",
    "TapToMove": "template_facts",
    "Writer": "writer",
}

if TYPE_CHECKING:
    from referee.replies.template_facts import Context, Score, TapToMove
    from referee.replies.writer import Writer
    from referee.replies.written import Passage
else:

    def __getattr__(name: str) -> object:
        """Imports a public name on first use, so that `referee status` starts without it."""
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
