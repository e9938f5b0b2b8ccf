"""From a reply to the bytes of a mail."""

import binascii
import re
from dataclasses import replace
from email.header import Header
from email.message import Message
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.mime.nonmultipart import MIMENonMultipart
from email.policy import Compat32
from email.utils import format_datetime, formataddr
from urllib.parse import quote

from referee.channels.mail.domains import ascii_address
from referee.channels.mail.ids import MAX_ID, is_made_up, trimmed
from referee.commands import Command
from referee.posts import Markup, Reply
from referee.reading.codes import Code
from referee.replies.pictures import Picture
from referee.replies.png import png_of

REPLY_FIELD = "X-Referee-Reply"
"""Holds the reply's id and our address, since lists and sending services rewrite both."""
AUTOMATIC_ON_LIST_FIELD = "Referee-Auto-Submitted"
"""Stands for `Auto-Submitted` in mail to a list, since Sympa drops mail that has that field.

An anonymous Mailman list replaces From and Message-ID, and removes fields that begin with `X-`.
Then this one alone keeps the referee from answering its own mail.
"""

UNSUBSCRIBE_SUBJECT = "!stop"
PICTURE_FILE = "referee-board.png"
MAX_REFERENCES = 20

# Fixed, so that a repeated mail is the same to the byte. Quoted-printable text cannot hold "=_".
_BOUNDARY, _INNER_BOUNDARY = "=_referee", "=_pictures"
_SENDABLE_ID = re.compile(rf"[!-;=?-~]{{1,{MAX_ID}}}")
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029<>]")
_CONTROLS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_MAX_PLAIN_SUBJECT = 900


class _AsGiven(Compat32):
    """Writes fields unchanged. `email` would encode a long id or a non-ASCII address."""

    def fold(self, name: str, value: str) -> str:
        return f"{name}: {value}\n".replace("\n", self.linesep)


_POLICY = _AsGiven(linesep="\r\n")


def compose(reply: Reply, sender: str, *, to_list: bool = False) -> bytes:
    references, own_id = _references(reply), f"<{_address(reply.id)}>"
    code = Code.in_message_id(reply.id)
    fields = {
        "From": _named(reply.sender_name, _address(sender)),
        "To": _address(reply.recipient) if reply.recipient else "undisclosed-recipients:;",
        "Subject": _subject(reply.subject),
        "Date": format_datetime(reply.written),
        "Message-ID": own_id,
        "In-Reply-To": references[-1] if references and _can_name(reply.references[-1]) else "",
        # Outlook.com replaces the Message-ID, and leaves this field alone.
        "References": "\n ".join([*references, own_id] if code else references),
        "Auto-Submitted": "auto-replied" if reply.references else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "List-Unsubscribe": _unsubscribe(sender, code) if reply.can_unsubscribe else "",
        REPLY_FIELD: f"{own_id};\n {_address(sender)}",
    }
    if not reply.marked_automatic:
        del fields["Auto-Submitted"], fields["X-Auto-Response-Suppress"]
    elif to_list:
        fields[AUTOMATIC_ON_LIST_FIELD] = fields.pop("Auto-Submitted")
    message = _content(reply)
    for name, value in fields.items():
        if value:
            message[name] = value
    return message.as_string(policy=_POLICY).encode(errors="replace")


def _references(reply: Reply) -> list[str]:
    known = [each for each in reply.references if _can_name(each)]
    return [f"<{each}>" for each in trimmed(known, MAX_REFERENCES)]


def _can_name(message_id: str) -> bool:
    return bool(_SENDABLE_ID.fullmatch(message_id)) and not is_made_up(message_id)


def _address(address: str) -> str:
    return ascii_address(_UNSAFE_IN_ADDRESS.sub("", address))


def _named(name: str, address: str) -> str:
    # `formataddr` refuses an address that is not ASCII, so it is given only the name.
    name = _CONTROLS.sub(" ", name).strip()
    return formataddr((name, "")).removesuffix("<>") + f"<{address}>" if name else address


def _unsubscribe(sender: str, code: Code | None) -> str:
    """Returns the `mailto:` link. Apple Mail replaces its body, so the subject has the code too."""
    words = [UNSUBSCRIBE_SUBJECT, *([str(replace(code, action=Command.STOP))] if code else [])]
    subject, body = quote(" ".join(words), safe=""), quote("\r\n".join(words), safe="")
    return f"<mailto:{quote(_address(sender), '@')}?subject={subject}&body={body}>"


def _subject(subject: str) -> str:
    subject = _CONTROLS.sub(" ", subject).strip()
    if subject.isascii() and "=?" not in subject and len(subject) <= _MAX_PLAIN_SUBJECT:
        return subject
    return Header(subject, "utf-8", header_name="Subject").encode()


def _content(reply: Reply) -> Message:
    texts = {body.markup: body.content for body in reply.bodies}
    text = _part("plain", texts.get(Markup.TEXT) or next(iter(texts.values()), ""))
    if Markup.HTML not in texts:
        return text
    html = _part("html", texts[Markup.HTML])
    if reply.pictures:
        parts = [html, *map(_picture, reply.pictures)]
        html = MIMEMultipart("related", _INNER_BOUNDARY, parts, type="text/html")
    return MIMEMultipart("alternative", _BOUNDARY, [text, html]) if Markup.TEXT in texts else html


def _picture(code: str) -> Message:
    picture = Picture.from_code(code)
    part = MIMEImage(png_of(picture), "png")
    part["Content-ID"] = f"<{picture.content_id}>"
    part["Content-Disposition"] = f'inline; filename="{PICTURE_FILE}"'
    return part


def _part(subtype: str, text: str) -> Message:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
    part = MIMENonMultipart("text", subtype, charset="utf-8")
    part["Content-Transfer-Encoding"] = "quoted-printable"
    part.set_payload(binascii.b2a_qp(lines.encode(errors="replace")).decode())
    return part
