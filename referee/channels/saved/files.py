"""A saved thread, as `referee replay` reads it. The kind of file is told from its content."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import webencodings

from referee.channels.base import ChannelError
from referee.channels.saved import json_lines, mail
from referee.errors import UsageError
from referee.posts import Origin, Post
from referee.reading.encoding import decode

_SAMPLE_BYTES = 4096
_MAIL = re.compile(r"From |[A-Za-z][\w.-]*[ \t]*:")
_PAGE = re.compile(
    r"(?:<\?.*?>|<!--.*?-->|\s)*+<(?!(?:!doctype )?(?:\w+:)?(?:rss|feed|rdf)\b)",
    re.IGNORECASE | re.DOTALL,
)
_ARCHIVE = re.compile(r"\AFrom: <Saved by \w+>")
_PLAUSIBLE_YEARS = range(1980, 2200)
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class SavedThread:
    posts: Iterable[Post]
    by_mail: bool


def load(path: Path, referee: str | None) -> SavedThread:
    """Reads the file or folder. `referee` is the referee's own account in it."""
    try:
        posts, by_mail = _read(path, referee or "")
    except OSError as error:
        raise UsageError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    if referee:
        posts = [_marked_if_by(referee, post) for post in posts]
    return SavedThread(_dated(posts), by_mail)


def _read(path: Path, referee: str) -> tuple[list[Post], bool]:
    if path.is_dir():
        return mail.in_folder(path, referee), True
    data = path.read_bytes()
    start = webencodings.decode(data[:_SAMPLE_BYTES], "utf-8")[0].lstrip()
    if not start or start.startswith(("{", "[", "#", "//", "```")):
        return json_lines.posts_in(decode(data), path), False
    if start.startswith("<") and not _PAGE.match(start):
        return _in_feed(data, path), False
    if (is_archive := bool(_ARCHIVE.search(start))) or start.startswith("<"):
        from referee.channels.saved import pages  # Slow to import.

        return pages.posts_in(pages.page_in_archive(data) if is_archive else data, path), False
    if _MAIL.match(start) and (posts := mail.in_file(data, path, referee)):
        return posts, True
    raise UsageError(
        f"{path} is not an mbox, a mail, a forum's page, an RSS or Atom feed, or JSON Lines."
    )


def _in_feed(data: bytes, path: Path) -> list[Post]:
    from referee.channels.feeds.document import posts_in  # Slow to import.

    try:
        return posts_in(data)
    except ChannelError as error:
        raise UsageError(f"{path} is not an RSS or Atom feed, or not a whole one.") from error


def _marked_if_by(referee: str, post: Post) -> Post:
    account = post.author.account.casefold()
    names = (account, account.partition("@")[0], post.author.name.casefold())
    return replace(post, origin=Origin.REFEREE) if referee.casefold() in names else post


def _dated(posts: list[Post]) -> list[Post]:
    """Gives a post without a date that of the post before it."""
    now = next((post.arrived for post in posts if post.arrived.year in _PLAUSIBLE_YEARS), _UNDATED)
    dated = []
    for post in posts:
        now = post.arrived if post.arrived.year in _PLAUSIBLE_YEARS else now
        dated.append(replace(post, arrived=now.astimezone(UTC)))
    return dated
