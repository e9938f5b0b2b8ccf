"""Whether the receiving server saw a DMARC pass for a mail's author (RFC 8601)."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from referee.channels.mail.format.addresses import mailboxes
from referee.channels.mail.format.headers import Headers, without_comments
from referee.errors import Finding
from referee.printable import printable

_MICROSOFT = ("outlook.com", "microsoft.com")
"""Either stands for Microsoft's servers, which older mail names by no id at all."""
_SEVERAL_FIELDS = ("icloud.com", "messagingengine.com")
"""iCloud and Fastmail write a field for each check, and always one for DMARC."""
_MOST_FIELDS = 10

_RESULT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"?|[^;"])++')
_DMARC = re.compile(r"dmarc(?:/1)? ?= ?(\w+)")
_FROM_DOMAIN = re.compile(r' header\.from ?= ?"?(?:[^\s"@]*+@)?([^\s"]++)')


def passes_dmarc(headers: Headers, author: str, authserv_id: str) -> bool:
    # With two authors there is no telling which of them the server has checked.
    if headers.count("from") != 1 or [m.address for m in mailboxes(headers.get("from"))] != [
        author
    ]:
        return False
    return _verdicts(headers, authserv_id) == [("pass", [author.rpartition("@")[2]])]


def diagnose_dmarc(newest: Sequence[Headers], authserv_id: str, *, required: bool) -> Finding:
    """Checks the setting against the newest mails of the folder."""
    subject = f"DMARC verdicts of {authserv_id}"
    if not newest:
        return Finding(subject, unchecked="The folder is empty. Mail to it from another provider.")
    authors = ((mail, each.address) for mail in newest for each in mailboxes(mail.get("from"))[:1])
    if passed := sum(passes_dmarc(mail, author, authserv_id) for mail, author in authors):
        return Finding(subject, details=(f"{passed} of the newest {len(newest)} mails pass.",))
    problem = f"None of the newest {len(newest)} mails passes"
    problem += ", so require_dmarc has them all ignored." if required else "."
    topmost = (_items(mail.get("authentication-results")) for mail in newest)
    servers = Counter(_provider(_server_of(items)) for items in topmost if items)
    if _provider(authserv_id.lower()) in servers:
        remedy = "Mail to it from another provider: mail within one is often not checked."
        return Finding(subject, problem, remedy) if required else Finding(subject, unchecked=remedy)
    if not servers:
        remedy = (
            "This server writes no Authentication-Results: remove authserv_id and require_dmarc."
        )
    else:
        name = printable(servers.most_common(1)[0][0][:100])
        remedy = f'If {name} is your provider\'s server, set authserv_id = "{name}".'
    return Finding(subject, problem, remedy)


def _verdicts(headers: Headers, authserv_id: str) -> list[tuple[str, list[str]]]:
    """The server's DMARC results, each with the domains that it is for.

    The sender may have written any field but the topmost. So a lower one is read only where the
    server is sure to have written its own verdict above all of the sender's.
    """
    provider = _provider(authserv_id.lower())
    fields = headers.all("authentication-results")
    for items in map(_items, islice(fields, _MOST_FIELDS if provider in _SEVERAL_FIELDS else 1)):
        if not items or _provider(_server_of(items)) != provider:
            break
        results = filter(None, map(_DMARC.match, items))
        if found := [(dmarc[1], _FROM_DOMAIN.findall(dmarc.string)) for dmarc in results]:
            return found
    return []


def _items(field: str) -> list[str]:
    return [item.strip() for item in _RESULT.findall(without_comments(field).lower())]


def _server_of(items: list[str]) -> str:
    return _MICROSOFT[0] if "=" in items[0] else items[0].partition(" ")[0].strip('"')


def _provider(server: str) -> str:
    """One name for all servers of a provider that has several."""
    for domain in (*_MICROSOFT, *_SEVERAL_FIELDS):
        if f".{server}".endswith(f".{domain}"):
            return _MICROSOFT[0] if domain in _MICROSOFT else domain
    return server
