"""News waits as rulings instead of words, and a feed remembers which thread it is."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("feed", sa.Column("location", sa.String()))
    _add_mailboxes()
    _add_indexes()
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


def _add_mailboxes() -> None:
    """Also extends a block to the other addresses of its mailbox."""
    op.add_column(
        "account", sa.Column("proven", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("account", sa.Column("mailbox", sa.String()))
    op.create_index("ix_account_mailbox", "account", ["mailbox"])
    db = op.get_bind()
    addresses = sa.text("SELECT id, handle FROM account WHERE realm = 'mail' AND handle <> ''")
    for key, address in db.execute(addresses).all():
        values = {"id": key, "mailbox": re.sub(r"^([^+]+)\+.*@", r"\1@", address)}
        db.execute(sa.text("UPDATE account SET mailbox = :mailbox WHERE id = :id"), values)
    op.execute(
        "UPDATE account SET blocked = TRUE"
        " WHERE mailbox IN (SELECT mailbox FROM account WHERE blocked)"
    )


def _add_indexes() -> None:
    op.drop_index("ix_member_account_id", "member")
    op.create_index("member_account", "member", ["account_id", "joined", "thread_id"])
    op.create_index("thread_list", "thread", ["mailing_list", "active_at"])
    op.create_index("outbox_recipient", "outbox", ["recipient", "written"])
