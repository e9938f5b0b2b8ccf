"""Keeping an SQLite database's files to their owner. They hold addresses and private mail."""

import stat
from contextlib import suppress
from os.path import realpath
from pathlib import Path

OWNER_ONLY = 0o600
LOCK_SUFFIX = ".lock"
_SUFFIXES = ("", "-wal", "-shm", "-journal", LOCK_SUFFIX)


def create_private(file: Path) -> None:
    """Creates the file if it is missing. SQLite gives its side files the same mode."""
    # Closing an existing file would drop SQLite's locks on it. SQLite reports any other error.
    with suppress(OSError):
        Path(realpath(file)).touch(OWNER_ONLY, exist_ok=False)


def make_private(file: Path) -> None:
    """Takes all rights to the file and its side files from others, where this user may."""
    for suffix in _SUFFIXES:
        path = Path(realpath(file) + suffix)
        with suppress(OSError):
            mode = path.lstat().st_mode
            if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
                path.chmod(mode & stat.S_IRWXU)
