"""Who wrote a mail: addresses and names, the author behind a list, and the DMARC verdict.

`email.utils.getaddresses` will not do: by the patch level of Python, it finds either two
mailboxes or none in `anna@example.org <anna@example.org>`, which people's programs send.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from referee.channels.mail.mime import MimePart, decode_words, without_comments
from referee.errors import Finding
from referee.names import one_line
from referee.posts import Author, name_in_address
from referee.printable import printable

MAX_MAILBOXES = 100
MAX_NAME = 80

_QUOTED = r'"(?:[^"\\]|\\.){0,300}+"'
_COMMENT = r"\((?:[^()]|\([^()]{0,300}+\)){0,300}+\)"
_ENCODED = r"=\?[^?\s]{1,40}\?[bqBQ]\?[^?\s<>]*+\?="
_TOKEN = re.compile(rf'{_QUOTED}|{_COMMENT}|{_ENCODED}|<[^<>]*+>|[^"(<,;:=]++|.')
_ATOM = r'[^\s\x00-\x1f\x7f-\x9f@<>()\[\],;:"\\]'
_ADDRESS = re.compile(rf'(?:{_ATOM}{{1,128}}|"[ !#-;=?-\[\]-~]{{1,64}}")@[\w.:\[\]-]{{1,255}}')
_ADDRESS_IN_NAME = re.compile(
    r"\S*(?:@|\(at?\)|\[at\])\S+|\S+ (?:@|at|\(at\)|\[at\]) [\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b",
    re.IGNORECASE,
)

_LIST_FIELDS = ("list-id", "list-post", "mailing-list", "x-mailing-list", "x-beenthere")
_AUTHOR_FIELDS = ("reply-to", "x-original-from", "x-original-sender", "x-mailfrom", "cc")
_WORD = re.compile(r"[^\s<>(),;:?]++")
_VIA = re.compile(r"(?:^| )(?:\(via |via |\(?über )", re.IGNORECASE)

_MICROSOFT = "outlook.com"
"""Stands for Microsoft's servers, which older mail names by no id at all."""
_PROVIDERS = {
    "outlook.com": _MICROSOFT,
    "microsoft.com": _MICROSOFT,
    "yahoo.com": "yahoo.com",
    "aol.com": "yahoo.com",
    "icloud.com": "icloud.com",
    "messagingengine.com": "messagingengine.com",
}
"""The domains below which a provider has many receiving servers, and one name for them all."""
_SEVERAL_FIELDS = ("icloud.com", "messagingengine.com")
"""iCloud and Fastmail write a field for each check, and always one for DMARC."""
_MOST_FIELDS = 10

_RESULT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"?|[^;"])++')
_DMARC = re.compile(r"dmarc(?:/1)? ?= ?(\w+)")
_FROM_DOMAIN = re.compile(r' header\.from ?= ?"?(?:[^\s"@]*+@)?([^\s"]++)')


class NamedAddress(NamedTuple):
    address: str
    """In lower case."""
    label: str = ""
    """The display name, as its owner wrote it."""

    def as_author(self) -> Author:
        name = _showable(self.label) or _showable(name_in_address(self.address))
        return Author(self.address, name or "?")


def mailboxes(field: str) -> list[NamedAddress]:
    """Returns the usable addresses in a field such as From or To."""
    found = list(islice(_mailboxes(field), MAX_MAILBOXES))
    if not found and "=?" in field:
        return list(islice(_mailboxes(decode_words(field)), MAX_MAILBOXES))
    return found


def address_in(text: str) -> str | None:
    """Returns the text as an address in lower case, if it is one."""
    address = text.strip().strip("<>").strip().lower().removeprefix("mailto:").rstrip(".")
    if address.startswith("'") and address.endswith("'"):
        address = address[1:-1]
    return address if _ADDRESS.fullmatch(address) else None


def _mailboxes(field: str) -> Iterator[NamedAddress]:
    entry: list[str] = []
    for token in [*_TOKEN.findall(field), ","]:
        if token == ":":  # What came before was the name of a group.
            entry = []
        elif token not in ",;":
            entry.append(token)
        elif mailbox := _mailbox(entry):
            yield mailbox
            entry = []
        else:  # Perhaps the first half of an unquoted "Meier, Anna".
            entry = [] if "@" in "".join(entry) else [*entry[-4:], token]


def _mailbox(tokens: list[str]) -> NamedAddress | None:
    for index, token in reversed(list(enumerate(tokens))):
        if token.startswith("<") and (address := address_in(without_comments(token))):
            return NamedAddress(address, _label(tokens[:index]))
    text = without_comments("".join(tokens)).rpartition(",")[2].rpartition(";")[2]
    # List archives write "anna at example.org (Anna)".
    archived = tokens and tokens[-1].startswith("(") and "@" not in text
    words = (text.replace(" at ", "@") if archived else text).split()
    if address := address_in(text) or (address_in(words[-1]) if words else None):
        comments = [token[1:-1] for token in tokens if token.startswith("(")]
        return NamedAddress(address, _label(comments or [" ".join(words[:-1])]))
    return None


def _label(tokens: list[str]) -> str:
    unquoted = (
        re.sub(r"\\(.)", r"\1", token[1:-1]) if token.startswith('"') else token for token in tokens
    )
    return decode_words("".join(unquoted)).strip(" ,;")


def _showable(label: str) -> str:
    name = one_line(label[: 3 * MAX_NAME]).replace("\uff20", "@")
    return one_line(_ADDRESS_IN_NAME.sub("", name).replace("@", "")).strip("\"' ,-|")[:MAX_NAME]


# Mailing lists


def is_from_a_list(mail: MimePart) -> bool:
    return any(name in mail for name in _LIST_FIELDS)


def came_through(mail: MimePart, mailing_list: str) -> bool:
    names = {mailing_list, mailing_list.replace("@", ".")}
    return not names.isdisjoint(_list_words(mail))


def list_named_by(
    mail: MimePart, sender: NamedAddress, addressed: list[NamedAddress]
) -> str | None:
    """Returns the list that the mail claims to come from. Anybody can write such a claim."""
    if came_through(mail, sender.address):
        return sender.address
    if named := next(filter(None, map(address_in, _list_words(mail))), None):
        return named
    writes_to_itself = any(each.address == sender.address for each in addressed)
    if writes_to_itself and (is_from_a_list(mail) or _VIA.search(sender.label)):
        return sender.address
    return None


def real_author(mail: MimePart, sender: NamedAddress, own_address: str) -> NamedAddress:
    """Returns the author of a mail whose `sender` is a list, or the list if it hides them."""
    label = without_via(sender.label)
    candidates = [
        mailbox
        for name in _AUTHOR_FIELDS
        # Mailman adds the author after those whom the field named already.
        for mailbox in reversed(mailboxes(mail.joined(name)))
        if mailbox.address != sender.address and (name, mailbox.address) != ("cc", own_address)
    ]
    namesakes = [each for each in candidates if label and label in (each.label, each.address)]
    author = next(iter(namesakes or candidates), sender)
    return NamedAddress(author.address, without_via(author.label) or label)


def without_via(label: str) -> str:
    """Turns `'Anna' via Spiele` into `Anna`."""
    return _VIA.split(label, maxsplit=1)[0].strip("' ")


def _list_words(mail: MimePart) -> list[str]:
    return _WORD.findall(" ".join(mail.joined(name) for name in _LIST_FIELDS).lower())


# Authentication-Results (RFC 8601). The library authres raises on Microsoft's field.


def passes_dmarc(mail: MimePart, author: str, authserv_id: str) -> bool:
    """Returns whether the receiving server saw a DMARC pass for the author's domain."""
    named = [each.address for each in mailboxes(mail.field("from"))]
    # With two authors there is no telling which of them the server has checked.
    if len(mail.get_all("from", [])) != 1 or named != [author]:
        return False
    return _verdicts(mail, authserv_id) == [("pass", [author.rpartition("@")[2]])]


def diagnose_dmarc(newest: Sequence[MimePart], authserv_id: str, *, required: bool) -> Finding:
    """Checks `authserv_id` against the newest mails of the folder."""
    subject = f"DMARC verdicts of {authserv_id}"
    if not newest:
        return Finding(subject, unchecked="The folder is empty. Mail to it from another provider.")
    authors = (
        (mail, each.address) for mail in newest for each in mailboxes(mail.field("from"))[:1]
    )
    if passed := sum(passes_dmarc(mail, author, authserv_id) for mail, author in authors):
        return Finding(subject, details=(f"{passed} of the newest {len(newest)} mails pass.",))
    problem = f"None of the newest {len(newest)} mails passes"
    problem += ", so require_dmarc has them all ignored." if required else "."
    topmost = (_items(mail.field("authentication-results")) for mail in newest)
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


def _verdicts(mail: MimePart, authserv_id: str) -> list[tuple[str, list[str]]]:
    """Returns the server's DMARC results, each with the domains that it is for.

    The sender may have written any field but the topmost. So a lower one is read only where the
    server is sure to have written its own verdict above all of the sender's.
    """
    provider = _provider(authserv_id.lower())
    fields = mail.get_all("authentication-results", [])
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
    return _MICROSOFT if "=" in items[0] else items[0].partition(" ")[0].strip('"')


def _provider(server: str) -> str:
    """Returns one name for all servers of a provider that has several."""
    return _PROVIDERS.get(".".join(server.split(".")[-2:]), server)
