"""Saved mail: an mbox, one `.eml` file or a folder of them."""

import codecs
import mmap
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

from referee.channels.mail.format.parsing import parse_mail
from referee.channels.mail.format.parts import MAX_HEADER_BYTES, MAX_MAIL_BYTES, headers_of
from referee.errors import UsageError
from referee.posts import Post, RawPost
from referee.reading.encoding import decode

Data = bytes | mmap.mmap

_ENVELOPE = rb"From ([^\r\n]{0,300}+)\r?\n(?=[!-9;-~]{1,100}:)"
_FIRST_ENVELOPE = re.compile(rb"(?:\xef\xbb\xbf)?\s*+" + _ENVELOPE)
_LATER_ENVELOPE = re.compile(rb"\n" + _ENVELOPE)
_TIME = re.compile(rb"\d:\d\d")
_ESCAPED_FROM = re.compile(rb"\n>(>*+From )")
_MAIL_FIELDS = ("from", "to", "subject", "message-id", "date", "received", "content-type")


@contextmanager
def contents(path: Path) -> Iterator[Data]:
    """A file's bytes, of which only those that are looked at are loaded."""
    with path.open("rb") as file:
        try:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError):  # A pipe, or an empty file.
            yield file.read()
        else:
            with mapped:
                yield mapped


def in_folder(folder: Path, referee: str) -> list[Post]:
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() == ".eml" and not path.name.startswith(".") and not path.is_dir()
    ]
    if not files:
        raise UsageError(f"The folder {folder} holds no .eml files.")
    posts = []
    for path in files:
        with contents(path) as data:
            mail = _as_sent(data)
            posts.append(_post(_raw_post(mail, 0, len(mail)), referee))
    return posts


def in_file(data: Data, referee: str) -> list[Post]:
    """The mails of an mbox, or the one of an `.eml` file; none if it is neither."""
    data = _as_sent(data)
    if first := _FIRST_ENVELOPE.match(data):
        return [_post(raw_post, referee) for raw_post in _in_mbox(data, first)]
    headers = headers_of(data[:MAX_HEADER_BYTES])
    is_mail = any(name in headers for name in _MAIL_FIELDS)
    return [_post(_raw_post(data, 0, len(data)), referee)] if is_mail else []


def _in_mbox(data: Data, first: re.Match[bytes]) -> Iterator[RawPost]:
    # Not every program escapes "From " in a body, so a line must look like an envelope to be one.
    later = [
        found
        for found in _LATER_ENVELOPE.finditer(data, first.end())
        if _TIME.search(found[1]) or len(found[1].split()) <= 1
    ]
    ends = [*(found.start() for found in later), len(data)]
    for envelope, end in zip([first, *later], ends, strict=True):
        delivered = decode(envelope[1]).partition(" ")[2]
        raw_post = _raw_post(data, envelope.end(), end, delivered)
        yield RawPost(
            _ESCAPED_FROM.sub(rb"\n\1", raw_post.raw), raw_post.arrived, raw_post.too_large
        )


def _as_sent(data: Data) -> Data:
    """Undo the UTF-16 or the bare CRs that some editors and shells save."""
    if data[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) or b"\0" in data[:2]:
        data = decode(data[:]).encode()
    return data if data.find(b"\n") >= 0 else data[:].replace(b"\r", b"\n")


def _raw_post(data: Data, start: int, end: int, delivered: str = "") -> RawPost:
    too_large = end - start > MAX_MAIL_BYTES
    raw = data[start : start + MAX_HEADER_BYTES if too_large else end]
    return RawPost(raw, _date(headers_of(raw).get("date"), delivered), too_large)


def _date(*candidates: str) -> datetime:
    for text in candidates:
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(text)
            return date if date.tzinfo else date.replace(tzinfo=UTC)
    return datetime.fromtimestamp(0, UTC)


def _post(raw_post: RawPost, referee: str) -> Post:
    return parse_mail(raw_post, own_address=referee, trust_any_list=True)
