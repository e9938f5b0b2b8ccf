"""Message ids: finding them in fields, and making one up for mail that has none."""

import re
from hashlib import sha256

from referee.channels.mail.mime import (
    FIELD_NAME,
    MAX_FIELD_BYTES,
    MimePart,
    decode_words,
    header_and_body,
    without_comments,
)

MAX_ID = 900
MAX_REFERENCES = 100

_MADE_UP = "@no-id.invalid"
_BRACKETED = re.compile(r"<([^<>]*+)>")
_COMMENT_OR_BRACKETED = re.compile(r"\([^()]*+\)|<([^<>]*+)>")
_HASHED_FIELDS = (b"from", b"to", b"cc", b"date", b"subject", b"in-reply-to", b"references")
_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(0x80, 0x100)}


def id_of(mail: MimePart, raw: bytes) -> str:
    """Returns the Message-ID, else a hash of what stays the same if a mail is delivered twice."""
    if ids := ids_in(mail.field("message-id")):
        return ids[0]
    header, body = header_and_body(raw)
    fields = "\n".join(_hashed_field(header, name) for name in _HASHED_FIELDS)
    return _made_up(fields.encode() + b"\n" + bytes(body).replace(b"\r", b"").rstrip())


def _hashed_field(header: bytes, name: bytes) -> str:
    """Returns the field's text for the hash.

    Databases hold these hashes, and a mail whose hash changed would be judged again. So the text
    comes from the raw bytes, and depends on no library's way of unfolding or decoding.
    """
    found = re.search(rb"(?ims)^%s[ \t]{0,8}:(.*?)(?=^%s|\Z)" % (name, FIELD_NAME), header)
    value = found[1] if found else b""
    if len(value) > MAX_FIELD_BYTES:
        value = value[: MAX_FIELD_BYTES // 2] + b" " + value[-MAX_FIELD_BYTES // 2 :]
    text = value.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)
    return " ".join(text.replace("\0", "").split())


def is_made_up(message_id: str) -> bool:
    return message_id.endswith(_MADE_UP)


def ancestors(mail: MimePart, own_id: str) -> tuple[str, ...]:
    """Returns the ids of the earlier mails, oldest first. The last is the answered one."""
    # Of several, the last: old programs write "Message from Anna <address> of Monday <id>".
    answered = ids_in(mail.field("in-reply-to"))[-1:]
    earlier = [each for each in ids_in(mail.joined("references")) if each not in answered]
    chain = [each for each in dict.fromkeys(earlier + answered) if each != own_id]
    return trimmed(chain, MAX_REFERENCES)


def trimmed(chain: list[str], length: int) -> tuple[str, ...]:
    """Returns the root of a thread and its newest ids."""
    return (*chain[:1], *chain[1:][1 - length :])


def ids_in(field: str) -> list[str]:
    if "<" not in field or field.startswith("=?"):
        field = decode_words(field)
    found = [*filter(None, _COMMENT_OR_BRACKETED.findall(field))] or _BRACKETED.findall(field)
    if not found:
        words = without_comments(field).replace(",", " ").split()
        found = [word.strip("<>") for word in words if "@" in word or len(words) == 1]
    ids = ("".join(each.split()) for each in found)
    return [each if len(each) <= MAX_ID else _made_up(each.encode()) for each in ids if each]


def _made_up(content: bytes) -> str:
    return sha256(content).hexdigest()[:32] + _MADE_UP
