"""The `database` key of the configuration."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError


def resolved(text: str, folder: Path) -> str:
    """With an SQLite file's path counted from the folder. Raises `ValueError` if it is no use."""
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return text
    if not url or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError("must look like sqlite:///referee.db or postgresql://user@host/name")
    return url.set(database=str(folder / Path(url.database).expanduser())).render_as_string()
