"""News waits as rulings instead of words, and a feed remembers which thread it is."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("feed", sa.Column("location", sa.String()))
    op.add_column(
        "account", sa.Column("proven", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    with op.batch_alter_table("news") as news:
        news.alter_column("passage", existing_type=sa.Text(), nullable=True)
        news.add_column(
            sa.Column("is_milestone", sa.Boolean(), nullable=False, server_default=sa.true())
        )
        for name in ("state", "rulings", "remarks"):
            news.add_column(sa.Column(name, sa.Text()))
        for name in ("author", "maintainer"):
            news.add_column(sa.Column(name, sa.String()))
    op.create_table(
        "score",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("thread_id", sa.Integer(), sa.ForeignKey("thread.id"), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("last_game", "wins", "steps", "losses", "boards")
        ),
        sa.UniqueConstraint("thread_id", "account_id", name="score_player"),
    )
