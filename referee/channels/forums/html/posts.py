"""Moved to `forums.pages`."""

from referee.channels.forums.pages import entries_on

__all__ = ["entries_on"]
