"""Moved to `forums.forum`."""

from referee.channels.forums.forum import ThreadAddress

__all__ = ["ThreadAddress"]
