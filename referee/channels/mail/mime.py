"""A mail as a tree of MIME parts, split by the standard library's `email` within our limits.

It uses the policy `compat32`: `policy.default` raises on real headers such as `From: a@`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesFeedParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from typing import Any, cast

from propcache import cached_property

from referee.reading.encoding import decode

MAX_MAIL_BYTES = 40_000_000
MAX_HEADER_BYTES = 256_000
MAX_FIELDS = 1000
MAX_FIELD_BYTES = 16_000
MAX_PARTS = 200
MAX_DEPTH = 20
MAX_LINES = 700_000
"""`email` spends time and memory on each line. The largest mail has 610,000 lines of base64."""

FIELD_NAME = rb"[!-9;-~]{1,100}[ \t]{0,8}:"

_MAX_PARAMETER_BYTES = 1000
"""Of Content-Type and Content-Disposition, whose parameters `email` splits in quadratic time."""
_CHUNK_BYTES = 2**16
_FIRST_FIELD = re.compile(rb"(?:\xef\xbb\xbf)?(>?From |%s)" % FIELD_NAME)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LINE_WITHOUT_NAME = re.compile(rb"^(?!%s)" % FIELD_NAME, re.MULTILINE)
_SPACE_BEFORE_COLON = re.compile(rb"^([!-9;-~]++)[ \t]++:", re.MULTILINE)
_ENCODED_WORD = r"=\?[\w*:.-]{1,40}\?[bqBQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*+{_ENCODED_WORD})*+", re.ASCII)
_KEYWORD = re.compile(r"[\w/.+-]++")
_ESCAPE_OR_DELIMITER = re.compile(r'(\\.|[()"])')

_MESSAGES = ("message/rfc822", "message/global")
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_SIGNED_DATA_OID = bytes.fromhex("06092a864886f70d010702")
_DATA_OID = bytes.fromhex("06092a864886f70d010701")
_WRAPPER, _OCTETS, _OCTETS_IN_PIECES = 0xA0, 0x04, 0x24


class _LimitReachedError(Exception):
    """The rest of the mail is left out."""


@dataclass
class _Allowance:
    """What is left of the limits for one mail and all that it encloses."""

    parts: int = MAX_PARTS - 1
    lines: int = MAX_LINES
    unwrapped_bytes: int = MAX_MAIL_BYTES


class _TextFields(Compat32):
    """Gives each field as one line of text. `compat32` gives an object for a non-ASCII one."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        text = value if value.isascii() else decode(value.encode("ascii", "surrogateescape"))
        if name.lower() == "content-transfer-encoding":
            return _keyword(text)  # `email` doesn't know the encoding if a comment follows it.
        return " ".join(text.replace("\0", "").split())


class MimePart(Message):
    """A mail, or one of its parts."""

    def __init__(self, allowance: _Allowance, depth: int) -> None:
        super().__init__(_TextFields())
        self._allowance, self._depth = allowance, depth
        self.children: list[MimePart] = []
        self.size = 0
        """The length of the body as it was sent."""

    def field(self, name: str) -> str:
        """Returns the topmost field of that name, or the empty string."""
        return self.get(name, "")

    def joined(self, name: str) -> str:
        """Returns all fields of that name as one list with commas."""
        return _shortened(",".join(self.get_all(name, [])), MAX_FIELD_BYTES)

    def keyword(self, name: str) -> str:
        """Returns the first word of a field such as Precedence, in lower case."""
        return _keyword(self.field(name))

    def parameter(self, key: str, name: str = "content-type") -> str:
        """Returns the value of `key=value` in a field, or the empty string."""
        try:
            value = collapse_rfc2231_value(self.get_param(key, "", name))
            return value.encode(errors="replace").decode()  # UTF-7 can give half a character.
        except (TypeError, ValueError):  # `email` raises on a broken RFC 2231 parameter.
            return ""

    @cached_property  # The parser and the readers ask sixty times for each mail.
    def type(self) -> str:
        kind = self.keyword("content-type")
        return kind if "/" in kind else "text/plain"

    @property
    def is_message(self) -> bool:
        """Whether the part is a whole mail within a mail. That mail is its one child."""
        return self.type in _MESSAGES

    @property
    def is_attached(self) -> bool:
        return self.keyword("content-disposition") == "attachment"

    @property
    def filename(self) -> str:
        name = self.parameter("filename", "content-disposition") or self.parameter("name")
        return decode_words(name).lower()

    def own_parts(self) -> Iterator["MimePart"]:
        """Yields this part and all within it, except the parts of an enclosed mail."""
        yield self
        if not self.is_message:
            for child in self.children:
                yield from child.own_parts()

    def content(self) -> bytes:
        """Returns the body with its transfer encoding undone; nothing if it was split."""
        return cast(bytes | None, self.get_payload(decode=True)) or b""

    def text(self) -> str:
        text = decode(self.content(), self.parameter("charset"))
        return text.replace("\r\n", "\n").replace("\r", "\n")

    # The parser of `email` has no limits. It calls the following methods, which keep ours.

    def set_raw(self, name: str, value: str) -> None:
        has_parameters = name.lower() in ("content-type", "content-disposition")
        limit = _MAX_PARAMETER_BYTES if has_parameters else MAX_FIELD_BYTES
        if len(self) < MAX_FIELDS:
            super().set_raw(name, _shortened(value, limit))

    def get_content_type(self) -> str:
        """Returns the type by which the parser decides whether to split the part."""
        kind = self.type
        is_encoded = self.field("content-transfer-encoding") in ("base64", "quoted-printable")
        has_parts = kind.startswith("multipart/") or (kind in _MESSAGES and not is_encoded)
        return kind if has_parts and self._depth < MAX_DEPTH else "application/octet-stream"

    def get_boundary(self, failobj: Any = None) -> Any:
        return self.parameter("boundary").rstrip() or failobj

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, MimePart)
        if self._allowance.parts <= 0:
            raise _LimitReachedError
        self._allowance.parts -= 1
        payload._depth = self._depth + 1
        self.children.append(payload)
        super().attach(payload)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        self.size = len(payload)
        super().set_payload(payload, charset)


def split_mail(raw: bytes) -> MimePart:
    """Returns the mail as a tree. Never raises: what is past a limit is left out."""
    return _split(raw, _Allowance(), depth=0)


def headers_of(raw: bytes) -> MimePart:
    """Returns the mail without its body."""
    return split_mail(header_and_body(raw)[0])


def header_and_body(raw: bytes) -> tuple[bytes, memoryview]:
    """Cuts the mail at its first empty line, and the header to its limit."""
    if raw.find(b"\n", 0, MAX_HEADER_BYTES) < 0:
        raw = raw.replace(b"\r", b"\n")
    raw = raw.lstrip()
    if not (first := _FIRST_FIELD.match(raw)):
        return b"", memoryview(raw)
    blank = _BLANK_LINE.search(raw)
    end, body = blank.span() if blank else (len(raw), len(raw))
    return raw[first.start(1) : min(end, MAX_HEADER_BYTES)], memoryview(raw)[body:]


def _split(raw: bytes, allowance: _Allowance, depth: int) -> MimePart:
    parts: list[MimePart] = []

    def new_part(policy: object = None) -> MimePart:
        parts.append(MimePart(allowance, depth))
        return parts[-1]

    parser = BytesFeedParser(new_part)
    parts.clear()  # The parser has made one to try the factory.
    header, body = header_and_body(raw)
    with suppress(_LimitReachedError):
        parser.feed(_mended(header) + b"\n\n")
        for start in range(0, len(body), _CHUNK_BYTES):
            chunk = bytes(body[start : start + _CHUNK_BYTES])
            allowance.lines -= len(chunk.splitlines())
            if allowance.lines < 0:
                break
            parser.feed(chunk)
        parser.close()
    for part in parts:
        _unwrap(part, allowance)
    return parts[0]


def _mended(header: bytes) -> bytes:
    """Makes each line a field or a fold. `email` takes any other line for the body's first."""
    indented = _LINE_WITHOUT_NAME.sub(b" ", header.replace(b"\r", b" "))
    return _SPACE_BEFORE_COLON.sub(rb"\1:", indented)


def _unwrap(part: MimePart, allowance: _Allowance) -> None:
    """Gives a child to what `email` cannot split: an encoded mail, or opaque S/MIME."""
    if part.type not in _MESSAGES + _SMIME or part._depth >= MAX_DEPTH:
        return
    inner = part.content() if part.is_message else _smime_content(part.content())
    allowance.unwrapped_bytes -= len(inner)
    if inner and allowance.parts > 0 and allowance.unwrapped_bytes >= 0:
        allowance.parts -= 1
        part.children.append(_split(inner, allowance, part._depth + 1))


def _smime_content(data: bytes) -> bytes:
    """Returns the part in opaque S/MIME (RFC 5652, section 5.2); nothing if it is encrypted."""
    start = data.find(_DATA_OID, 0, 500)
    if start < 0 or _SIGNED_DATA_OID not in data[:start]:
        return b""
    pieces = []
    at, end = start + len(_DATA_OID), len(data)
    while at + 1 < end and (tag := data[at]) in (_WRAPPER, _OCTETS, _OCTETS_IN_PIECES):
        length, at = _ber_length(data, at + 1)
        if tag == _OCTETS:
            pieces.append(data[at : at + length])
            at += length
        elif length:
            end = min(end, at + length)
    return b"".join(pieces)


def _ber_length(data: bytes, at: int) -> tuple[int, int]:
    """Returns a value's length (0 if left open), and where the value begins."""
    if data[at] < 0x80:
        return data[at], at + 1
    value = at + 1 + data[at] - 0x80
    return int.from_bytes(data[at + 1 : value]), value


def _shortened(value: str, limit: int) -> str:
    """Cuts out the middle, since References begins with the root and ends with the parent."""
    return value if len(value) <= limit else f"{value[: limit // 2]} {value[-limit // 2 :]}"


def _keyword(field: str) -> str:
    word = _KEYWORD.search(without_comments(field))
    return word[0].lower() if word else ""


def decode_words(text: str) -> str:
    """Decodes the encoded words of RFC 2047. `email` alone gives up all for one broken word."""
    return _ENCODED_WORDS.sub(_decoded_run, text) if "=?" in text else text


def _decoded_run(run: re.Match[str]) -> str:
    try:
        chunks = decode_header(run[0])
    except HeaderParseError:
        return run[0]
    return "".join(decode(data, charset and charset.partition("*")[0]) for data, charset in chunks)


def without_comments(text: str) -> str:
    """Drops what stands in parentheses, which may nest, except within quotation marks."""
    if "(" not in text:
        return text
    kept, depth, quoted = [], 0, False
    for token in _ESCAPE_OR_DELIMITER.split(text):
        if token == "(" and not quoted:
            depth += 1
        elif token == ")" and depth:
            depth -= 1
        elif not depth:
            quoted ^= token == '"'
            kept.append(token)
    return "".join(kept)
