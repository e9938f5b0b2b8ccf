"""Posts and replies, as they pass between the channels and the worker."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Markup(StrEnum):
    TEXT = "text"
    HTML = "html"
    BBCODE = "bbcode"
    MARKDOWN = "markdown"


@dataclass(frozen=True)
class Body:
    markup: Markup
    content: str


@dataclass(frozen=True)
class Author:
    account: str
    """A mail address in lower case, or a forum's user name."""
    name: str
    """What other players may be shown: never an address."""
    number: str | None = None
    """A forum's number for the member, which outlasts a change of name."""


class Origin(StrEnum):
    PERSON = "person"
    ROBOT = "robot"
    REFEREE = "referee"


@dataclass(frozen=True)
class Post:
    id: str
    """The Message-ID without brackets (else a hash), or the forum's id for the post."""
    author: Author
    arrived: datetime
    bodies: tuple[Body, ...]
    """Alternatives of the same message, with transfer encodings and soft line breaks undone."""
    attachments: tuple[Body, ...] = ()
    reply_to: str | None = None
    references: tuple[str, ...] = ()
    """Ids of the mails before it in its thread, oldest first."""
    subject: str = ""
    recipients: tuple[Author, ...] = ()
    """Everybody on To and Cc, except the referee and its list."""
    mailing_list: str | None = None
    """The trusted list that it came through or was addressed to."""
    url: str | None = None
    origin: Origin = Origin.PERSON
    echo_of: str | None = None
    """On the referee's own post: the id of the reply that it is."""
    bounced: tuple[str, ...] = ()
    """On a delivery report: the addresses that failed for good."""
    verified: bool = False
    """The channel proves who the author is: a forum's login, or a DMARC pass."""
    has_picture: bool = False
    has_unread_content: bool = False
    """The mail has no text, but something that is not read: it is encrypted, or only a file."""
    too_large: bool = False
    """Past the channel's size limit, so the bodies were not loaded."""
    is_junk: bool = False
    """The provider has filed the mail as spam."""
    below: str | None = None
    """On a forum post that turns up late: the id of the nearest post below it that came in time."""

    @property
    def references_of_reply(self) -> tuple[str, ...]:
        return (*self.references, self.id)


@dataclass(frozen=True)
class RawPost:
    """A post before parsing, so that one which crashes the parser can be set aside whole."""

    raw: bytes
    arrived: datetime
    too_large: bool = False
    """Only the headers are parsed. Past the size limit, `raw` holds no more than those."""
    is_junk: bool = False


@dataclass(frozen=True)
class Reply:
    id: str
    """Fixed before the first attempt. The Message-ID without brackets, or a forum post's marker."""
    bodies: tuple[Body, ...]
    written: datetime
    recipient: str | None = None
    subject: str = ""
    references: tuple[str, ...] = ()
    """Oldest first; the last one is the post that is answered."""
    sender_name: str = ""
    pictures: tuple[str, ...] = ()
    """The codes of those that a mail shows, or of the one that a forum post attaches."""
    can_unsubscribe: bool = False
    marked_automatic: bool = True
    """False for mail to a forum, since Redmine, Discourse and Sympa drop such mail."""


def new_reply_id(address: str | None) -> str:
    """A Message-ID for mail from this address; without one, a marker for a forum post."""
    return message_id(secrets.token_hex(12), address) if address else secrets.token_hex(6)


def message_id(unique: str, own_address: str) -> str:
    domain = own_address.rpartition("@")[2]
    return f"{unique}@{domain if domain.isascii() else 'referee.invalid'}"


def name_in_address(address: str) -> str:
    """`anna+maus@example.org` gives `anna`, the name of a sender who has no display name."""
    # What follows `+`, `=` or `%` is a tag, or the domain of an address that was rewritten.
    return re.split(r"[+=%]", address.rpartition("@")[0])[0]


def mailbox_of(address: str) -> str:
    """`anna+maus@example.org` is `anna@example.org`."""
    local_part, at, domain = address.rpartition("@")
    return (local_part.partition("+")[0] or local_part) + at + domain
