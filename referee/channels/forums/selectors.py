"""Moved to `forums.pages`."""

from referee.channels.forums.pages import without_session

__all__ = ["without_session"]
