"""Saved mail: an mbox, one `.eml` file or a folder of them."""

import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import webencodings

from referee.channels.mail.mime import MAX_HEADER_BYTES, MAX_MAIL_BYTES, headers_of
from referee.channels.mail.parsing import parse_mail
from referee.errors import UsageError
from referee.posts import Post, RawPost

_THEN_A_FIELD = rb".{0,300}+\n[!-9;-~]{1,100}:"
_FIRST_ENVELOPE = re.compile(rb"From " + _THEN_A_FIELD)
# An envelope has a time or a single word after "From ", and a header field on the next line.
_FROM_IN_A_BODY = re.compile(rb"\nFrom (?!(?=.{0,300}\d:\d\d|\S*+\s*?\n)%s)" % _THEN_A_FIELD)
_ESCAPED_FROM = re.compile(rb"\n>(>*+From )")
_MAIL_FIELDS = ("from", "to", "subject", "message-id", "date", "received", "content-type")


def in_folder(folder: Path, referee: str) -> list[Post]:
    files = [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() == ".eml" and not path.name.startswith(".") and not path.is_dir()
    ]
    if not files:
        raise UsageError(f"The folder {folder} holds no .eml files.")
    return [_post(_as_sent(path.read_bytes(), path), referee) for path in files]


def in_file(data: bytes, path: Path, referee: str) -> list[Post]:
    """Returns the mails of an mbox, or the one of an `.eml` file; none if it is neither."""
    data = _as_sent(data, path)
    if _FIRST_ENVELOPE.match(data):
        return [_post(raw, referee, date) for raw, date in _in_mbox(data)]
    header = headers_of(data)
    return [_post(data, referee)] if any(name in header for name in _MAIL_FIELDS) else []


def _as_sent(data: bytes, path: Path) -> bytes:
    """Undoes the byte order mark, UTF-16 and bare CRs that editors save. Other bytes stay."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="surrogateescape")[0]
    except UnicodeDecodeError:
        raise UsageError(f"{path} begins as UTF-16, but is damaged or cut short.") from None
    data = text.encode("utf-8", "surrogateescape").lstrip()
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _in_mbox(data: bytes) -> Iterator[tuple[bytes, str]]:
    """Yields each mail, with the date on its envelope."""
    with TemporaryDirectory() as folder:
        # `mailbox` reads only files, and begins a mail at every "From ". Not every program escapes
        # that word in a body, so the copy does.
        copy = Path(folder, "mbox")
        copy.write_bytes(_FROM_IN_A_BODY.sub(b"\n>From ", data))
        with closing(mailbox.mbox(copy)) as mbox:
            for key in mbox.iterkeys():
                envelope, _, raw = mbox.get_bytes(key, from_=True).partition(b"\n")
                date = envelope.decode("latin-1").removeprefix("From ").partition(" ")[2]
                yield _ESCAPED_FROM.sub(rb"\n\1", raw), date


def _post(raw: bytes, referee: str, delivered: str = "") -> Post:
    too_large = len(raw) > MAX_MAIL_BYTES
    arrived = _date(headers_of(raw).field("date"), delivered)
    raw_post = RawPost(raw[:MAX_HEADER_BYTES] if too_large else raw, arrived, too_large)
    return parse_mail(raw_post, own_address=referee, trust_any_list=True)


def _date(*candidates: str) -> datetime:
    for text in candidates:
        with suppress(ValueError, OverflowError):
            date = parsedate_to_datetime(text)
            return date if date.tzinfo else date.replace(tzinfo=UTC)
    return datetime.fromtimestamp(0, UTC)
