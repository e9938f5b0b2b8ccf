"""Fetching posts and sending replies."""
