"""Looking into the tables, past the store's functions."""

from contextlib import contextmanager

from sqlmodel import Session


@contextmanager
def orm(database):
    """What is changed through the session is committed."""
    with Session(database.engine, expire_on_commit=False) as session, session.begin():
        yield session
