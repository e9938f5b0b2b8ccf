"""Following posts that nobody ruled on, to find the current position."""
