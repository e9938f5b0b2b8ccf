"""Signed codes, names for each round, mail that waits for a cap, and counted attempts."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    keys = op.create_table("signing_key", sa.Column("key", sa.String(), primary_key=True))
    op.bulk_insert(keys, [{"key": secrets.token_hex(32)}])
    op.create_table(
        "restore",
        sa.Column("feed", sa.String(), primary_key=True),
        sa.Column("at", _TIME, nullable=False),
    )
    op.create_table("opt_out", sa.Column("checksum", sa.String(), primary_key=True))
    op.add_column("account", sa.Column("number", sa.String()))
    op.add_column("account", sa.Column("version", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("account_number", "account", ["realm", "number"], unique=True)
    op.add_column("aside", _flag("is_junk", sa.false()))
    op.add_column("post", _flag("proves_thread", sa.true()))
    _change_members()
    _inline_shared_texts()
    _add_holds()
    _count_attempts()
    op.add_column("thread", sa.Column("players_view", sa.Text()))
    op.add_column("news", sa.Column("worded_at", _TIME))


def _change_members() -> None:
    op.add_column("member", sa.Column("name", sa.String(), nullable=False, server_default=""))
    op.add_column("member", _flag("chose_name", sa.false()))
    op.add_column(
        "member", sa.Column("not_invited", sa.Text(), nullable=False, server_default="[]")
    )
    op.add_column(
        "member", sa.Column("joined_in", sa.Integer(), nullable=False, server_default="0")
    )
    op.execute("UPDATE member SET name = (SELECT name FROM account WHERE id = member.account_id)")
    # Only what follows `!say` is passed on now, and each member's next mail says so.
    op.execute("UPDATE member SET told_of_chat = NULL")
    op.execute("UPDATE news SET chat = NULL")


def _add_holds() -> None:
    op.add_column("account", _flag("is_player", sa.false()))
    op.execute(
        "UPDATE account SET is_player = TRUE WHERE proven"
        " OR id IN (SELECT account_id FROM ruling WHERE verdict IN ('moved', 'won', 'lost'))"
    )
    op.add_column("outbox", sa.Column("hold", sa.String(20)))
    op.add_column("outbox", sa.Column("budgeted_at", _TIME))
    _partial_index("outbox_held", ["feed", "hold", "id"], "hold IS NOT NULL")
    _partial_index("outbox_budget", ["feed", "budgeted_at"], "budgeted_at IS NOT NULL")


def _inline_shared_texts() -> None:
    """Each waiting mail gets its own copy of the text that several shared."""
    for name in ("bodies", "pictures"):
        op.execute(
            f"UPDATE outbox SET {name} = (SELECT {name} FROM shared_text AS shared"
            " WHERE shared.id = outbox.shared_text) WHERE shared_text IS NOT NULL"
        )
    op.drop_index("outbox_text", "outbox")
    with op.batch_alter_table("outbox") as outbox:
        outbox.drop_column("shared_text")
    op.drop_table("shared_text")


def _count_attempts() -> None:
    with op.batch_alter_table("feed") as feed:
        feed.drop_column("unfinished_polls")
    op.create_table(
        "attempt",
        sa.Column("feed", sa.String(), primary_key=True),
        sa.Column("digest", sa.String(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
    )


def _partial_index(name: str, columns: list[str], where: str) -> None:
    condition = sa.text(where)
    op.create_index(name, "outbox", columns, sqlite_where=condition, postgresql_where=condition)


def _flag(name: str, in_old_rows: sa.ColumnElement[bool]) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=in_old_rows)
