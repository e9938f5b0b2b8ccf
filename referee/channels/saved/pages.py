"""A thread's page, as a browser saved it."""

import email
import re
from datetime import UTC, datetime
from pathlib import Path

from httpx import URL

from referee.channels.forums.forum import ThreadAddress
from referee.channels.forums.pages import WebPage, entries_on
from referee.channels.forums.recognising import kind_of
from referee.errors import UsageError
from referee.posts import Post
from referee.settings.profiles import profile_of

_NO_DATE = datetime.fromtimestamp(0, UTC)
# A program that saves XHTML closes an empty element at once. In HTML it would swallow the rest.
_CLOSED_AT_ONCE = re.compile(rb"<(a|div|i|iframe|script|span|textarea|title)(\s[^<>]*)?/>")


def posts_in(data: bytes, path: Path) -> list[Post]:
    page = WebPage(_CLOSED_AT_ONCE.sub(rb"<\1\2></\1>", data), URL())
    if not (kind := kind_of(page)):
        raise UsageError(f"{path} is no page of a forum software that the referee knows.")
    profile = profile_of(kind)
    if not (entries := entries_on(page, profile, ThreadAddress(page.url))):
        raise UsageError(f"{path} is a page of {profile.name}, but shows no posts.")
    return [each.post(each.date or _NO_DATE) for each in entries if not each.held]


def page_in_archive(data: bytes) -> bytes:
    """Returns the page in a browser's single file (MHTML)."""
    parts = email.message_from_bytes(data).walk()
    pages = (
        part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"
    )
    return next((page for page in pages if isinstance(page, bytes)), b"")
