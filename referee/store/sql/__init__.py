"""Connecting to the database and running statements, whatever the tables."""
