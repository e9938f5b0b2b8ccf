"""Mails written out by hand, so that they can be as broken as real ones."""

import base64
from datetime import UTC, datetime

from referee.channels.mail.parsing import parse_mail
from referee.posts import Markup, RawPost

NOW = datetime(2026, 3, 1, 10, tzinfo=UTC)
REFEREE = "referee@example.org"
LIST = "spiele@lists.example.org"
BOARD = "01. |S|o|_|_|x|\n02. |1|_|_|_|Z|\n"

USUAL = {"From": "Anna <anna@example.org>", "To": REFEREE, "Message_ID": "<1@example.org>"}


def part(body="", **fields):
    """Underscores in a field's name stand for hyphens, and `None` leaves the field out."""
    head = b"".join(
        name.replace("_", "-").encode() + b": " + as_bytes(value) + b"\r\n"
        for name, value in fields.items()
        if value is not None
    )
    return head + b"\r\n" + as_bytes(body)


def mail(body="Hallo", **fields):
    return part(body, **USUAL | fields)


def multipart(kind, *parts, wrap=part, **fields):
    boundary = f"{kind}-{sum(map(len, parts))}"
    line = f"\r\n--{boundary}".encode()
    body = b"".join(line + b"\r\n" + each for each in parts) + line + b"--\r\n"
    return wrap(body, Content_Type=f'multipart/{kind};\r\n boundary="{boundary}"', **fields)


def mixed(*parts, **fields):
    return multipart("mixed", *parts, wrap=mail, **fields)


def html(source):
    return part(source, Content_Type="text/html; charset=utf-8")


def file(content, kind, name, disposition="attachment", **fields):
    return part(
        base64.encodebytes(as_bytes(content)),
        Content_Type=kind,
        Content_Disposition=f'{disposition}; filename="{name}"',
        Content_Transfer_Encoding="base64",
        **fields,
    )


def as_bytes(value):
    return value if isinstance(value, bytes) else value.encode()


def parsed(raw, **settings):
    return parse_mail(RawPost(raw, NOW), own_address=REFEREE, **settings)


def text_of(raw, markup=Markup.TEXT):
    (content,) = (body.content for body in parsed(raw).bodies if body.markup is markup)
    return content
