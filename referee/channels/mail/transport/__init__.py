"""Talking to IMAP, SMTP and OAuth servers."""
