"""Judgements in words, as text, HTML, BBCode and Markdown. The sentences are in `templates/`."""

from referee.replies.blocks import Passage
from referee.replies.template_facts import Context, Score, TapToMove
from referee.replies.writer import Writer

__all__ = ["Context", "Passage", "Score", "TapToMove", "Writer"]
