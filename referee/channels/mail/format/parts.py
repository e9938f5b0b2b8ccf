"""A mail as a tree of MIME parts.

The standard library's parser walks every line of a photo once per level of nesting, and has no
limits. This one jumps from boundary to boundary, copies nothing and decodes only on request.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from referee.channels.mail.format.headers import Headers, decode_words
from referee.channels.mail.format.signed import smime_content
from referee.reading.encoding import decode

MAX_MAIL_BYTES = 40_000_000
MAX_HEADER_BYTES = 256_000
MAX_PARTS = 200
MAX_DEPTH = 20

_MAX_LINES = 50_000  # Of those that have to be looked at one by one.
_FIRST_FIELD = re.compile(rb"(?:\xef\xbb\xbf)?(>?From |[!-9;-~]{1,100}[ \t]{0,8}:)")
_LINE_BREAK = re.compile(rb"\r?\n")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_FIRST_DASHES = re.compile(rb"--([^\n]*+)")
_DASHES = re.compile(rb"\n--([^\n]*+)")
_ANY_BOUNDARY = re.compile(rb"\n--(\S{1,200})[ \t]*+\r?\ncontent-", re.IGNORECASE)
# Sendmail breaks an overlong line with an exclamation mark.
_BASE64_LINES = re.compile(rb"(?:\s*+[A-Za-z0-9+/=]++!?[ \t]*+(?:[\r\n]|\Z))++")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_MESSAGES = ("message/rfc822", "message/global")
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")


@dataclass
class Part:
    headers: Headers
    body: memoryview
    type: str
    parameters: dict[str, str]
    children: list["Part"] = field(default_factory=list)

    @property
    def is_message(self) -> bool:
        """A whole mail within a mail, which is its one child."""
        return self.type in _MESSAGES

    @property
    def is_attached(self) -> bool:
        return self.headers.keyword("content-disposition") == "attachment"

    @property
    def filename(self) -> str:
        name = self.headers.parameters("content-disposition").get("filename")
        return decode_words(name or self.parameters.get("name", "")).lower()

    def walk(self) -> Iterator["Part"]:
        """This part and all within it, but not those of an enclosed mail."""
        yield self
        if not self.is_message:
            for child in self.children:
                yield from child.walk()

    def content(self, limit: int | None = None) -> bytes:
        """The body, or its first `limit` bytes, with the transfer encoding undone."""
        data = bytes(self.body[:limit])
        match self.headers.keyword("content-transfer-encoding"):
            case "base64":
                return _from_base64(data)
            case "quoted-printable":
                return binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", data))
        return data

    def text(self, limit: int | None = None) -> str:
        text = decode(self.content(limit), self.parameters.get("charset"))
        return text.replace("\r\n", "\n").replace("\r", "\n")


def split_mail(raw: bytes) -> Part:
    return _Splitter().part(_tidied(raw), depth=0)


def headers_of(raw: bytes) -> Headers:
    return _headers_and_body(_tidied(raw))[0]


def _tidied(raw: bytes) -> memoryview:
    if raw.find(b"\n", 0, MAX_HEADER_BYTES) < 0:
        raw = raw.replace(b"\r", b"\n")
    return memoryview(raw.lstrip())


class _Delimiter(NamedTuple):
    start: int
    end: int
    is_last: bool


class _Splitter:
    def __init__(self) -> None:
        self._parts_left = MAX_PARTS
        self._bytes_left_to_decode = MAX_MAIL_BYTES

    def part(self, data: memoryview, depth: int) -> Part:
        self._parts_left -= 1
        headers, body = _headers_and_body(data)
        kind = headers.keyword("content-type")
        kind = kind if "/" in kind else "text/plain"
        part = Part(headers, body, kind, headers.parameters("content-type"))
        if depth < MAX_DEPTH:
            for inner in _enclosed(part):
                if inner.obj is not data.obj:
                    self._bytes_left_to_decode -= len(inner)
                if self._parts_left <= 0 or self._bytes_left_to_decode < 0:
                    break
                part.children.append(self.part(inner, depth + 1))
        return part


def _headers_and_body(data: memoryview) -> tuple[Headers, memoryview]:
    if not (first := _FIRST_FIELD.match(data)):
        empty_line = _LINE_BREAK.match(data)
        return Headers(b""), data[empty_line.end() :] if empty_line else data
    blank = _BLANK_LINE.search(data)
    end, body = blank.span() if blank else (len(data), len(data))
    return Headers(bytes(data[first.start(1) : min(end, MAX_HEADER_BYTES)])), data[body:]


def _enclosed(part: Part) -> Iterator[memoryview]:
    if part.type.startswith("multipart/"):
        yield from _sections(part)
    elif part.is_message:
        encoded = part.headers.keyword("content-transfer-encoding").startswith(("base", "quoted"))
        yield memoryview(part.content()) if encoded else part.body
    elif part.type in _SMIME and (signed := smime_content(part.content())):
        yield memoryview(signed)


def _sections(part: Part) -> Iterator[memoryview]:
    body = part.body
    delimiters = _delimiters(body, part.parameters.get("boundary", "").strip().encode())
    opening = next(delimiters, None)
    if not opening and (guess := _ANY_BOUNDARY.search(b"\n" + body[:MAX_HEADER_BYTES])):
        delimiters = _delimiters(body, guess[1])
        opening = next(delimiters, None)
    if not opening:  # A gateway has flattened the mail and left its header as it was.
        yield memoryview(b"\n" + body)
    while opening and not opening.is_last:
        closing = next(delimiters, None)
        section = body[opening.end : closing.start if closing else None]
        yield section[:-1] if bytes(section[-1:]) == b"\r" else section
        opening = closing


def _delimiters(body: memoryview, boundary: bytes) -> Iterator[_Delimiter]:
    # One pattern serves all boundaries: compiling one takes longer than the rest of a mail.
    first = _FIRST_DASHES.match(body)
    for line in chain([first] if first else [], islice(_DASHES.finditer(body), _MAX_LINES)):
        name = line[1].rstrip()
        if boundary and name in (boundary, boundary + b"--"):
            yield _Delimiter(line.start(), line.end() + 1, is_last=name != boundary)


def _from_base64(data: bytes) -> bytes:
    """Decodes, also with lost padding, several padded runs, or a list's footer after it."""
    if not (lines := _BASE64_LINES.match(data)):
        return data  # A gateway has decoded it and left its header as it was.
    runs = lines[0].translate(None, b"! \t\r\n\v\f").split(b"=", _MAX_LINES)
    return b"".join(map(_from_base64_run, runs))


def _from_base64_run(run: bytes) -> bytes:
    digits = run.replace(b"=", b"")
    return binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")
