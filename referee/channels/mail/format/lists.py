"""Mailing lists: whether a mail came through one, and who wrote it where From is the list's."""

import re

from referee.channels.mail.format.addresses import Mailbox, address_in, mailboxes
from referee.channels.mail.format.headers import Headers

_LIST_FIELDS = ("list-id", "list-post", "mailing-list", "x-mailing-list", "x-beenthere")
_AUTHOR_FIELDS = ("reply-to", "x-original-from", "x-original-sender", "x-mailfrom", "cc")
_WORD = re.compile(r"[^\s<>(),;:?]++")
_VIA = re.compile(r"(?:^| )(?:\(via |via |\(?über )", re.IGNORECASE)


def is_from_a_list(headers: Headers) -> bool:
    return any(name in headers for name in _LIST_FIELDS)


def came_through(headers: Headers, mailing_list: str) -> bool:
    names = {mailing_list, mailing_list.replace("@", ".")}
    return not names.isdisjoint(_list_words(headers))


def list_named_by(headers: Headers, sender: Mailbox, addressed: list[Mailbox]) -> str | None:
    """The list that a mail claims to have come through. Anybody can write such a claim."""
    if came_through(headers, sender.address):
        return sender.address
    if named := next(filter(None, map(address_in, _list_words(headers))), None):
        return named
    writes_to_itself = any(each.address == sender.address for each in addressed)
    if writes_to_itself and (is_from_a_list(headers) or _VIA.search(sender.label)):
        return sender.address
    return None


def real_author(headers: Headers, sender: Mailbox, own_address: str) -> Mailbox:
    """The author of a mail whose `sender` is the list; the list itself if it hides them."""
    label = without_via(sender.label)
    candidates = [
        mailbox
        for name in _AUTHOR_FIELDS
        # Mailman adds the author after those whom the field named already.
        for mailbox in reversed(mailboxes(headers.joined(name)))
        if mailbox.address != sender.address and (name, mailbox.address) != ("cc", own_address)
    ]
    namesakes = [each for each in candidates if label and label in (each.label, each.address)]
    author = next(iter(namesakes or candidates), sender)
    return Mailbox(author.address, without_via(author.label) or label)


def without_via(label: str) -> str:
    """`'Anna' via Spiele` is `Anna`."""
    return _VIA.split(label, maxsplit=1)[0].strip("' ")


def _list_words(headers: Headers) -> list[str]:
    return _WORD.findall(" ".join(headers.joined(name) for name in _LIST_FIELDS).lower())
