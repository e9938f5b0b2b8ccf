"""A forum's members have numbers, and mail may come from the junk folder."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("account", sa.Column("number", sa.String()))
    op.create_index("account_number", "account", ["realm", "number"], unique=True)
    op.add_column("aside", _flag("is_junk"))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
