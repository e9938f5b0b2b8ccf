"""News waits as rulings instead of words, and a feed remembers which thread it is."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("feed", sa.Column("location", sa.String()))
    _add_mailboxes()
    _add_sharing()
    _add_indexes()
    with op.batch_alter_table("news") as news:
        news.alter_column("passage", existing_type=sa.Text(), nullable=True)
        news.add_column(
            sa.Column("is_milestone", sa.Boolean(), nullable=False, server_default=sa.true())
        )
        for name in ("state", "rulings", "remarks"):
            news.add_column(sa.Column(name, sa.Text()))
        for name in ("author", "maintainer", "url", "chat"):
            news.add_column(sa.Column(name, sa.String()))
        news.add_column(sa.Column("written", _TIME))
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
    _add_mail_preferences()


def _add_mail_preferences() -> None:
    op.add_column("account", _flag("daily"))
    op.add_column("thread", sa.Column("news_waits_until", _TIME))
    for name in ("wrote_at", "mailed_at", "told_of_chat"):
        op.add_column("member", sa.Column(name, _TIME))
    op.execute(
        "UPDATE member SET wrote_at = (SELECT max(arrived) FROM post"
        " WHERE post.thread_id = member.thread_id AND post.account_id = member.account_id)"
    )
    op.add_column(
        "outbox", sa.Column("sender_name", sa.String(), nullable=False, server_default="")
    )
    op.add_column("outbox", sa.Column("pictures", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("outbox", _flag("can_unsubscribe"))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _add_mailboxes() -> None:
    """Also extends a block to the other addresses of its mailbox."""
    op.add_column("account", _flag("proven"))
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


def _add_sharing() -> None:
    op.add_column("post", sa.Column("copy_of", sa.Integer()))
    op.add_column("outbox", sa.Column("shared_text", sa.Integer()))
    op.create_table(
        "shared_text",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("bodies", sa.Text(), nullable=False),
        sa.Column("pictures", sa.Text(), nullable=False),
    )


def _add_indexes() -> None:
    """An index that leaves out most rows costs nothing when one of those is written."""
    for name, columns, condition in (
        ("post_game", ["thread_id", "game", "id"], "copy_of IS NULL"),
        ("post_shown", ["thread_id", "game", "id"], "shown_at IS NOT NULL"),
        ("post_parent", ["feed", "reply_to"], "reply_to IS NOT NULL"),
        ("outbox_text", ["shared_text"], "shared_text IS NOT NULL"),
        ("outbox_thread", ["thread_id"], "sent_at IS NULL"),
        ("thread_behind", ["feed", "id"], "catching_up IS NOT NULL"),
        ("thread_due", ["feed", "due_at"], "due_at IS NOT NULL"),
        ("thread_list", ["mailing_list", "active_at"], "mailing_list IS NOT NULL"),
        ("member_inviter", ["invited_by", "since"], "invited_by IS NOT NULL"),
    ):
        table, where = name.partition("_")[0], sa.text(condition)
        op.drop_index(name, table, if_exists=True)
        op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)
    op.drop_index("ix_member_account_id", "member")
    op.create_index("member_account", "member", ["account_id", "joined", "thread_id"])
    op.drop_index("ix_news_thread_id", "news")
    op.create_index("news_version", "news", ["thread_id", "version"])
    op.create_index("outbox_recipient", "outbox", ["recipient", "written"])
