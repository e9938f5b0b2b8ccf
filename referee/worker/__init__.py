"""Polling feeds, taking in their posts and sending the replies. Start reading at `rounds`."""
