"""Moved to `forums.pages`."""
