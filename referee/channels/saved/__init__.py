"""Saved threads, as `referee replay` reads them."""
