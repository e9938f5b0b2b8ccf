"""Which release's tables a database has, and bringing them up to date."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select

from referee.errors import UsageError
from referee.store.database import Database

_MIGRATION_LOCK = 0x6D617573


def revision_of(database: Database) -> str | None:
    """None if it has no tables."""
    with database.reading() as db:
        stored = MigrationContext.configure(db).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if stored and stored not in known:
        raise UsageError(f"The database {database} was written by a newer release of referee.")
    return stored


def migrate(database: Database, to: str | None = None) -> None:
    """Migrates to this release's tables, unless an earlier revision is named."""
    config = _config()
    if revision_of(database) == (to or ScriptDirectory.from_config(config).get_current_head()):
        return
    with database.writing() as db:
        if not database.is_sqlite:
            db.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = db
        command.upgrade(config, to or "head")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "referee.store:migrations")
    return config
