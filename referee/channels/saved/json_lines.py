"""A thread saved as JSON Lines: one post on each line."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any

from referee.errors import UsageError
from referee.posts import Author, Body, Markup, Post

# White space, comments, the marks of joined files, and an array or a code fence around the posts.
_BETWEEN_POSTS = re.compile(r"(?:[\s,\[\]\ufeff\x1a]++|(?:#|//|```).*+)*+")
_HALF_A_PAIR = re.compile(r"[\ud800-\udfff]")
_MAX_SECONDS = 10**11  # A larger timestamp counts milliseconds.
_DECODER = json.JSONDecoder(strict=False)


def posts_in(text: str, path: Path) -> list[Post]:
    posts = []
    for line, record in _records(text.replace("\r\n", "\n").replace("\r", "\n"), path):
        try:
            posts.append(_post(record))
        except ValueError as error:
            raise UsageError(f"{path}, line {line}: {error}.") from error
    return posts


def _records(text: str, path: Path) -> Iterator[tuple[int, object]]:
    """Yields each JSON value, with the line on which it begins."""
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_POSTS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise UsageError(f"{path}, line {line}: this is not valid JSON ({cause}).") from error
        except (RecursionError, ValueError) as error:
            raise UsageError(f"{path}, line {line}: this JSON is too deep or long.") from error
        yield line, record


def _post(record: object) -> Post:
    if not isinstance(record, dict):
        raise ValueError('a post must be an object with "id", "author", "format" and "body"')
    post_id, author = _name(record, "id"), _name(record, "author")
    return Post(
        id=post_id,
        author=Author(author.lower() if "@" in author else author, author.split("@")[0] or author),
        arrived=_date(record.get("date")),
        bodies=(Body(_markup(record), _text(record, "body")),),
        reply_to=None if record.get("reply_to") in (None, "") else _name(record, "reply_to"),
        verified=True,
    )


def _text(record: dict[str, Any], key: str) -> str:
    if key not in record:
        raise ValueError(f'the key "{key}" is missing')
    value = record[key]
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f'"{key}" must be a string, not {json.dumps(value)[:40]}')
    return _HALF_A_PAIR.sub("\ufffd", str(value).replace("\0", ""))


def _name(record: dict[str, Any], key: str) -> str:
    if not (name := _text(record, key).strip()):
        raise ValueError(f'"{key}" is empty')
    return unicodedata.normalize("NFC", name)


def _markup(record: dict[str, Any]) -> Markup:
    name = _text(record, "format")
    try:
        return Markup(name.strip().lower())
    except ValueError:
        known = ", ".join(Markup)
        raise ValueError(f'"format" is {json.dumps(name[:40])}, not one of {known}') from None


def _date(value: object) -> datetime:
    if value in (None, ""):
        return datetime.fromtimestamp(0, UTC)
    if isinstance(value, int | float):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(value / 1000 if value > _MAX_SECONDS else value, UTC)
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            date = parse(str(value).strip().upper().removesuffix(" UTC"))
            return date if date.tzinfo else date.replace(tzinfo=UTC)
    shown = json.dumps(value)[:40]
    raise ValueError(f'"date" is {shown}, not a date such as "2026-03-01T10:07:00+00:00"')
