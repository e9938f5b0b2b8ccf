"""Whether the sender put a picture into a mail, as opposed to a logo or a tracking pixel."""

import re
import struct

from referee.channels.mail.format.parts import Part

MIN_WIDTH, MIN_HEIGHT = 150, 100
"""In pixels. No board can be made out in less."""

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


def has_picture(mail: Part, html: str) -> bool:
    images = [part for part in mail.walk() if _is_image(part)]
    if not images:
        return False
    embedded = _embedded(html)
    for image in images:
        is_own = embedded.get(image.headers.get("content-id").strip("<>"))
        if is_own is False or _DECORATION.search(image.filename):
            continue
        if (is_own is None and image.is_attached) or not _is_small(image):
            return True
    return False


def _is_image(part: Part) -> bool:
    if part.type == "application/octet-stream":
        return part.filename.endswith(_SUFFIXES)
    return part.type.startswith("image/")


def _embedded(html: str) -> dict[str, bool]:
    """For each picture that the HTML shows: does it stand outside of quotes and the signature?"""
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


def _is_small(image: Part) -> bool:
    size = _size(image.content(_HEAD_BYTES))
    return size is not None and (size[0] < MIN_WIDTH or size[1] < MIN_HEIGHT)


def _size(head: bytes) -> tuple[int, ...] | None:
    """Width and height, if the beginning of the file tells them."""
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
