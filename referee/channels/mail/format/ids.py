"""Message ids: finding them in fields, and making one up for mail that has none."""

import re
from hashlib import sha256

from referee.channels.mail.format.headers import Headers, decode_words, without_comments
from referee.channels.mail.format.parts import Part

MAX_ID = 900
MAX_REFERENCES = 100

_MADE_UP = "@no-id.invalid"
_BRACKETED = re.compile(r"<([^<>]*+)>")
_COMMENT_OR_BRACKETED = re.compile(r"\([^()]*+\)|<([^<>]*+)>")
_SET_BY_THE_WRITER = ("from", "to", "cc", "date", "subject", "in-reply-to", "references")


def id_of(mail: Part) -> str:
    """The Message-ID, else a hash of all that stays the same when a mail is delivered twice."""
    if ids := ids_in(mail.headers.get("message-id")):
        return ids[0]
    fields = "\n".join(mail.headers.get(name) for name in _SET_BY_THE_WRITER)
    return _made_up(fields.encode() + b"\n" + bytes(mail.body).replace(b"\r", b"").rstrip())


def is_made_up(message_id: str) -> bool:
    return message_id.endswith(_MADE_UP)


def ancestors(headers: Headers, own_id: str) -> tuple[str, ...]:
    """The ids of the mails before this one, oldest first; the last is the one that it answers."""
    # Of several, the last: old programs write "Message from Anna <address> of Monday <id>".
    answered = ids_in(headers.get("in-reply-to"))[-1:]
    earlier = [each for each in ids_in(headers.joined("references")) if each not in answered]
    chain = [each for each in dict.fromkeys(earlier + answered) if each != own_id]
    return trimmed(chain, MAX_REFERENCES)


def trimmed(chain: list[str], length: int) -> tuple[str, ...]:
    """The root of a thread and its newest ids."""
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
