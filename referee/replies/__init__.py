"""Judgements in words, as text, HTML, BBCode and Markdown. The sentences are in `templates/`."""

from typing import TYPE_CHECKING

from referee.lazy_imports import lazy_getattr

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
    __getattr__ = lazy_getattr(__name__, _MODULES)
