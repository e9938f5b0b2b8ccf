"""Moved to `forums.pages`."""

from referee.channels.forums.pages import WebPage

__all__ = ["WebPage"]
