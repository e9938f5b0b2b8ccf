"""Addresses in header fields, and names that can be shown to other players.

`email.utils.getaddresses` will not do: by the patch level of Python, it finds either two
mailboxes or none in `anna@example.org <anna@example.org>`, which people's programs send.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from referee.channels.mail.format.headers import decode_words, without_comments
from referee.names import one_line
from referee.posts import Author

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


class Mailbox(NamedTuple):
    address: str
    """In lower case."""
    label: str = ""
    """The display name, as its owner wrote it."""

    def as_author(self) -> Author:
        local_part = self.address.rpartition("@")[0]
        # What follows `+`, `=` or `%` is a tag, or the domain of an address that was rewritten.
        fallback = re.split(r"[+=%]", local_part)[0]
        return Author(self.address, _showable(self.label) or _showable(fallback) or "?")


def mailboxes(field: str) -> list[Mailbox]:
    """The usable addresses in a field such as From or To."""
    found = list(islice(_mailboxes(field), MAX_MAILBOXES))
    if not found and "=?" in field:
        return list(islice(_mailboxes(decode_words(field)), MAX_MAILBOXES))
    return found


def address_in(text: str) -> str | None:
    """The text as an address in lower case, if it is one."""
    address = text.strip().strip("<>").strip().lower().removeprefix("mailto:").rstrip(".")
    if address.startswith("'") and address.endswith("'"):
        address = address[1:-1]
    return address if _ADDRESS.fullmatch(address) else None


def _mailboxes(field: str) -> Iterator[Mailbox]:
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


def _mailbox(tokens: list[str]) -> Mailbox | None:
    for index, token in reversed(list(enumerate(tokens))):
        if token.startswith("<") and (address := address_in(without_comments(token))):
            return Mailbox(address, _label(tokens[:index]))
    text = without_comments("".join(tokens)).rpartition(",")[2].rpartition(";")[2]
    # List archives write "anna at example.org (Anna)".
    archived = tokens and tokens[-1].startswith("(") and "@" not in text
    words = (text.replace(" at ", "@") if archived else text).split()
    if address := address_in(text) or (address_in(words[-1]) if words else None):
        comments = [token[1:-1] for token in tokens if token.startswith("(")]
        return Mailbox(address, _label(comments or [" ".join(words[:-1])]))
    return None


def _label(tokens: list[str]) -> str:
    unquoted = (
        re.sub(r"\\(.)", r"\1", token[1:-1]) if token.startswith('"') else token for token in tokens
    )
    return decode_words("".join(unquoted)).strip(" ,;")


def _showable(label: str) -> str:
    name = one_line(label[: 3 * MAX_NAME]).replace("\uff20", "@")
    return one_line(_ADDRESS_IN_NAME.sub("", name).replace("@", "")).strip("\"' ,-|")[:MAX_NAME]
