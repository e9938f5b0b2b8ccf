"""What a mail's parts hold: the message as text and as HTML, attached texts, and pictures."""

import html
import re
import struct
from itertools import islice
from pathlib import PurePosixPath

from selectolax.lexbor import LexborHTMLParser

from referee.channels.mail.authors import is_from_a_list
from referee.channels.mail.composing import PICTURE_FILE
from referee.channels.mail.mime import MimePart
from referee.posts import Body, Markup
from referee.replies.pictures import CONTENT_ID_DOMAIN

MAX_ATTACHMENTS = 10
MAX_ATTACHMENT_BYTES = 1_000_000

_BY_TYPE = {"text/plain": Markup.TEXT, "text/html": Markup.HTML, "text/markdown": Markup.MARKDOWN}
_BY_SUFFIX = {
    ".txt": Markup.TEXT,
    ".text": Markup.TEXT,
    ".htm": Markup.HTML,
    ".html": Markup.HTML,
    ".md": Markup.MARKDOWN,
}
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*+>", re.IGNORECASE)
_FOOTER_WORDS = re.compile(r"mailing.?list|listinfo|unsubscribe|abmelden|abbestellen|austragen")
_MAX_FOOTER_BYTES = 2000

Versions = dict[Markup, str]
"""One stretch of a message, in each markup that it was sent in."""

_MAX_FLOWED_LINES = 200_000
"""Lines past these stay as they were sent."""

_SIGNATURE_MARK = "-- "
_PGP_BEGIN = re.compile(
    r"^-----BEGIN PGP SIGNED MESSAGE-----[ \t]*+\n(?:\w++: .*+\n)*+\s*", re.MULTILINE
)
_PGP_SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----"
_PGP_END = "-----END PGP SIGNATURE-----"
_PGP_MESSAGE = "-----BEGIN PGP MESSAGE-----"

_NO_MESSAGE = re.compile(r"-signature$|pgp-keys$|vcard$")
"""The types of files that mail programs add by themselves."""
_MAX_EMPTY_HTML = 50_000
"""Longer HTML is not parsed to learn whether it holds text."""

MIN_WIDTH, MIN_HEIGHT = 150, 100
"""In pixels. No board can be made out in less."""

_MAX_ICON_BYTES = 1_000_000
"""A larger picture is not decoded to learn its size."""
_HEAD_BYTES = 8000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp", ".tif", ".tiff")
_DECORATION = re.compile(r"logo|signatur|banner|\bicon|spacer|^outlook-|^~wrd")
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_NOT_OWN_FROM_HERE = re.compile(
    r"""(?:class|id)=["']?(?:gmail_signature|moz-signature|signature|divRplyFwdMsg)\b"""
    r"|border-top:solid #",
    re.IGNORECASE,
)
_QUOTE_OR_PICTURE = re.compile(r"""<(/?)blockquote|cid:([^"'\s>]++)""", re.IGNORECASE)


def texts_of(mail: MimePart) -> tuple[tuple[Body, ...], tuple[Body, ...]]:
    """Returns the bodies and the attachments."""
    attached: list[MimePart] = []
    versions = _versions(mail, attached)
    bodies = tuple(Body(markup, versions[markup]) for markup in Markup if markup in versions)
    attachments = (
        Body(markup, part.text())
        for part in attached
        if (markup := _markup_of_file(part)) and part.size <= MAX_ATTACHMENT_BYTES
    )
    return bodies, tuple(islice(attachments, MAX_ATTACHMENTS))


def _versions(part: MimePart, attached: list[MimePart]) -> Versions:
    """Returns a part's text. The files within it are added to `attached`."""
    if part.type == "multipart/digest":
        return {}
    if part.is_message:
        return _quoted(_joined([_versions(mail, []) for mail in part.children]))
    if part.type == "multipart/alternative":
        choices = [_versions(child, attached) for child in part.children]
        return {markup: text for choice in choices for markup, text in choice.items()}
    if part.children:
        return _joined([_versions(child, attached) for child in _without_footer(part)])
    # A gateway that flattens a multipart mail to text may leave its Content-Type as it was.
    is_flattened = part.get_content_maintype() == "multipart"
    kind = "text/plain" if is_flattened else part.type
    if kind not in ("text/plain", "text/html") or _is_file(part):
        attached.append(part)
        return {}
    text = part.text() if kind == "text/html" else _plain_text(part)
    return {_BY_TYPE[kind]: text} if text and not text.isspace() else {}


def _is_file(part: MimePart) -> bool:
    return part.is_attached or _suffix(part) in _BY_SUFFIX


def _markup_of_file(part: MimePart) -> Markup | None:
    return _BY_SUFFIX.get(_suffix(part)) or _BY_TYPE.get(part.type)


def _suffix(part: MimePart) -> str:
    return PurePosixPath(name).suffix if (name := part.filename) else ""


def _plain_text(part: MimePart) -> str:
    text = part.text()
    if part.parameter("format").lower() == "flowed":
        text = unflow(text, delete_space=part.parameter("delsp").lower() == "yes")
    return _without_pgp_armour(text)


def _without_footer(part: MimePart) -> list[MimePart]:
    """Returns the children, less the last if a list has added it."""
    *others, last = part.children
    if others and is_from_a_list(part) and last.size <= _MAX_FOOTER_BYTES:
        text = last.text().lower() if last.type == "text/plain" else ""
        if _FOOTER_WORDS.search(text) and "|_|" not in text:
            return others
    return part.children


def _joined(stretches: list[Versions]) -> Versions:
    """Joins the stretches. Apple Mail sends the text before and after a picture as two parts."""
    stretches = [stretch for stretch in stretches if stretch]
    if len(stretches) <= 1:
        return stretches[0] if stretches else {}
    joined = {}
    if all(Markup.TEXT in stretch for stretch in stretches):
        joined[Markup.TEXT] = "\n".join(stretch[Markup.TEXT] for stretch in stretches)
    if any(Markup.HTML in stretch for stretch in stretches):
        joined[Markup.HTML] = "".join(map(_as_html, stretches))
    return joined


def _as_html(stretch: Versions) -> str:
    if Markup.HTML in stretch:
        return _END_OF_PAGE.sub("", stretch[Markup.HTML])
    return f"<pre>{html.escape(stretch[Markup.TEXT], quote=False)}</pre>"


def _quoted(versions: Versions) -> Versions:
    quoted = {}
    if text := versions.get(Markup.TEXT, "")[:MAX_ATTACHMENT_BYTES]:
        quoted[Markup.TEXT] = "> " + text.rstrip("\n").replace("\n", "\n> ") + "\n"
    if Markup.HTML in versions:
        quoted[Markup.HTML] = f'<blockquote type="cite">{_as_html(versions)}</blockquote>'
    return quoted


def unflow(text: str, *, delete_space: bool) -> str:
    """Joins each paragraph of `format=flowed` into one line, which keeps its quote marks."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n", _MAX_FLOWED_LINES):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        if depth != open_depth or words == _SIGNATURE_MARK:
            pieces.append("\n" + ">" * depth + (" " if depth and words else ""))
        is_soft = words.endswith(" ") and words != _SIGNATURE_MARK
        pieces.append(words[:-1] if is_soft and delete_space else words)
        open_depth = depth if is_soft else None
    return "".join(pieces)[1:]


def _without_pgp_armour(text: str) -> str:
    """Undoes an inline PGP signature and its dash-escaping (RFC 4880, section 7)."""
    if _PGP_SIGNATURE not in text or not (begin := _PGP_BEGIN.search(text)):
        return text
    signed, _, rest = text[begin.end() :].partition(_PGP_SIGNATURE)
    unescaped = ("\n" + signed).replace("\n- ", "\n")[1:]
    return text[: begin.start()] + unescaped + rest.partition(_PGP_END)[2]


def has_unread_content(mail: MimePart, texts: tuple[Body, ...]) -> bool:
    """Returns whether the mail is encrypted, or has no text but a file such as a PDF."""
    has_armour = any(_PGP_MESSAGE in body.content for body in texts)
    if not (has_armour or any(map(_is_unread, mail.own_parts()))):
        return False
    return all(not text or text.startswith(_PGP_MESSAGE) for text in map(_shown_text, texts))


def _is_unread(part: MimePart) -> bool:
    if part.children or not part.size or part.get_content_maintype() == "multipart":
        return False
    is_text = _markup_of_file(part) and part.size <= MAX_ATTACHMENT_BYTES
    return not (is_text or _is_image(part) or _NO_MESSAGE.search(part.type))


def _shown_text(body: Body) -> str:
    if body.markup is not Markup.HTML or len(body.content) > _MAX_EMPTY_HTML:
        return body.content.strip()
    page = LexborHTMLParser(body.content).body
    return page.text().strip() if page else ""


def has_picture(mail: MimePart, html: str) -> bool:
    """Returns whether the writer sent a picture that could show a board."""
    images = [part for part in mail.own_parts() if _is_image(part)]
    if not images:
        return False
    embedded = _embedded(html)
    for image in images:
        content_id = image.field("content-id").strip("<>")
        is_own = embedded.get(content_id)
        is_ours = content_id.endswith(CONTENT_ID_DOMAIN) or image.filename == PICTURE_FILE
        if is_ours or is_own is False or _DECORATION.search(image.filename):
            continue
        if (is_own is None and image.is_attached) or not _is_small(image):
            return True
    return False


def _is_image(part: MimePart) -> bool:
    if part.type == "application/octet-stream":
        return part.filename.endswith(_SUFFIXES)
    return part.type.startswith("image/")


def _embedded(html: str) -> dict[str, bool]:
    """Maps the id of each picture in the HTML to whether it is outside quotes and signature."""
    end = _NOT_OWN_FROM_HERE.search(html)
    own_until = end.start() if end else len(html)
    pictures: dict[str, bool] = {}
    depth = 0
    for found in _QUOTE_OR_PICTURE.finditer(html):
        closes, content_id = found.groups()
        if content_id:
            is_own = not depth and found.start() < own_until
            pictures[content_id] = pictures.get(content_id) or is_own
        else:
            depth = max(0, depth - 1) if closes else depth + 1
    return pictures


def _is_small(image: MimePart) -> bool:
    size = _size(image.content()[:_HEAD_BYTES]) if image.size <= _MAX_ICON_BYTES else None
    return size is not None and (size[0] < MIN_WIDTH or size[1] < MIN_HEIGHT)


def _size(head: bytes) -> tuple[int, ...] | None:
    """Returns width and height, if the beginning of the file tells them."""
    if head.startswith(b"\x89PNG") and head[12:16] == b"IHDR" and len(head) >= 24:
        return struct.unpack_from(">II", head, 16)
    if head.startswith(b"GIF8") and len(head) >= 10:
        return struct.unpack_from("<HH", head, 6)
    at = 2
    while head.startswith(b"\xff\xd8") and at + 9 <= len(head) and head[at] == 0xFF:
        if head[at + 1] in _JPEG_FRAMES:
            return struct.unpack_from(">HH", head, at + 5)[::-1]
        at += 2 + int.from_bytes(head[at + 2 : at + 4])
    return None
