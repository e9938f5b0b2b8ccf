"""Looking into the tables, past the store's functions."""


def orm(database):
    """What is changed through the session is committed."""
    return database.session()
