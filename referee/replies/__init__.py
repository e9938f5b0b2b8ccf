"""Judgements in words, as text, HTML, BBCode and Markdown. The sentences are in `templates/`."""

from referee.replies.template_facts import Context, Score, TapToMove
from referee.replies.writer import Writer
from referee.replies.written import Passage

__all__ = ["Context", "Passage", "Score", "TapToMove", "Writer"]
