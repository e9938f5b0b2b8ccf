"""Whether the receiving server saw a DMARC pass for a mail's author (RFC 8601)."""

import re

from referee.channels.mail.format.addresses import mailboxes
from referee.channels.mail.format.headers import Headers, without_comments

MICROSOFT = "outlook.com"
"""Stands for Microsoft's servers, which leave their id out."""

_RESULT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"?|[^;"])++')
_DMARC = re.compile(r"dmarc(?:/1)? ?= ?(\w+)")
_FROM_DOMAIN = re.compile(r' header\.from ?= ?"?(?:[^\s"@]*+@)?([^\s"]++)')


def passes_dmarc(headers: Headers, author: str, authserv_id: str) -> bool:
    # With two authors there is no telling which of them the server has checked.
    if headers.count("from") != 1 or [m.address for m in mailboxes(headers.get("from"))] != [
        author
    ]:
        return False
    # Only the topmost field is the receiving server's: the sender may have written the others.
    field = without_comments(headers.get("authentication-results")).lower()
    results = [result.strip() for result in _RESULT.findall(field)]
    if not results or not _is_written_by(results[0], authserv_id.lower()):
        return False
    verdicts = [
        (dmarc[1], _FROM_DOMAIN.findall(result))
        for result in results
        if (dmarc := _DMARC.match(result))
    ]
    return verdicts == [("pass", [author.rpartition("@")[2]])]


def _is_written_by(first_item: str, authserv_id: str) -> bool:
    if "=" in first_item:
        return authserv_id == MICROSOFT or authserv_id.endswith(f".{MICROSOFT}")
    return first_item.partition(" ")[0].strip('"') == authserv_id
