"""Signed codes, names for each round, mail that waits for a cap, and counted attempts."""

import json
import secrets
from collections import defaultdict
from itertools import count
from unicodedata import normalize

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TIME = sa.DateTime(timezone=True)
_Names = dict[tuple[int, str], str]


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
    _name_members()
    # Only what follows `!say` is passed on now, and each member's next mail says so.
    op.execute("UPDATE member SET told_of_chat = NULL")
    op.execute("UPDATE news SET chat = NULL")


def _name_members() -> None:
    """Gives each member the name that was given in their round, or none if that is not known."""
    db = op.get_bind()
    written, invited = _names_in_posts(db)
    origins = _origins_of_names(db)
    members = db.exec_driver_sql(
        "SELECT member.thread_id, account.id, handle, account.name, person, joined FROM member"
        " JOIN account ON account.id = member.account_id LEFT JOIN ("
        "   SELECT thread_id, account_id, MIN(id) AS first FROM post GROUP BY thread_id, account_id"
        " ) AS posts ON posts.thread_id = member.thread_id AND posts.account_id = account.id"
        " ORDER BY COALESCE(first, 0), since"
    ).all()
    rename = sa.text("UPDATE member SET name = :name WHERE thread_id = :t AND account_id = :a")
    taken: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for thread_id, account, handle, latest_name, person, joined in members:
        name = written.get((thread_id, account)) if joined else invited.get((thread_id, handle))
        name = name or (latest_name if origins[account] == {thread_id} else "")
        if name and joined:
            name = _numbered(name, [n for by, n in taken[thread_id] if by != (person or account)])
            taken[thread_id].append((person or account, name))
        db.execute(rename, {"name": name, "t": thread_id, "a": account})


def _numbered(name: str, taken: list[str]) -> str:
    """The name, or `Anna (2)` if it is taken. At most 40 characters show, the number included."""

    def cut(text: str, limit: int) -> str:
        return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"

    def look(text: str) -> str:
        return cut(normalize("NFKC", text), 40).casefold()

    looks = set(map(look, taken))
    if look(name) not in looks:
        return name
    names = (cut(name, 40 - len(f" ({n})")) + f" ({n})" for n in count(2))
    return next(each for each in names if look(each) not in looks)


def _names_in_posts(db: sa.Connection) -> tuple[_Names, _Names]:
    """The newest names in each round's kept mails: by the sender's id, and by a guest's address."""
    written: _Names = {}
    invited: _Names = {}
    posts = sa.text(
        "SELECT thread_id, account_id, content FROM post WHERE content IS NOT NULL"
        " AND thread_id IN (SELECT thread_id FROM member) ORDER BY id"
    )
    for thread_id, account, content in db.execute(posts.execution_options(yield_per=20)):
        if (post := json.loads(content))["origin"] == "person":
            written[thread_id, account] = post["author"]["name"]
            invited |= {(thread_id, each["account"]): each["name"] for each in post["recipients"]}
    return written, invited


def _origins_of_names(db: sa.Connection) -> dict[str, set[int | None]]:
    """The threads from which each account's name may have come.

    Each post that was heard has set it. An ignored post may have been heard, or not.
    """
    origins = defaultdict(set)
    for account, thread_id in db.exec_driver_sql(
        "SELECT DISTINCT ruling.account_id, thread_id FROM ruling LEFT JOIN ("
        "   SELECT account_id, MAX(id) AS id FROM ruling"
        "   WHERE verdict <> 'ignored' AND post_id IS NOT NULL GROUP BY account_id"
        " ) AS heard ON heard.account_id = ruling.account_id"
        " WHERE post_id IS NOT NULL AND ruling.id >= COALESCE(heard.id, 0)"
        " UNION SELECT account_id, thread_id FROM member"
        " WHERE account_id NOT IN (SELECT account_id FROM member WHERE joined)"
    ):
        origins[account].add(thread_id)
    return origins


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
