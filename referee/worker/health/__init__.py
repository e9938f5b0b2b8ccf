"""Noticing that a feed fails, backing off, and telling the maintainer."""
