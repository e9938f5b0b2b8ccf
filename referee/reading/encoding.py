"""Bytes to text, whatever they claim to be."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

# UTF-32 comes first, since its little-endian mark begins like that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Labels that say nothing once the bytes are known to be neither UTF-8 nor wide, and
# Python's codecs that are no character sets.
_UNHELPFUL = re.compile(r"ascii|iso8859-1$|utf-(8|16|32)|idna|punycode|.*escape|undefined")
_SEVEN_BIT = ("iso2022", "utf-7", "hz")
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def decode(data: bytes, charset: str | None = None) -> str:
    """Decodes without ever raising. The bytes count more than their label, which is often wrong."""
    if charset is None and data.isascii() and 0 not in data:
        return data.decode()
    codec = _codec(charset)
    text = _decode(data, codec).replace("\0", "")
    return _SURROGATE.sub("", text) if codec == "utf-7" else text  # No other codec yields any.


def _decode(data: bytes, declared: str | None) -> str:
    if evident := _evident_codec(data):
        return data.decode(evident, "replace")
    for codec in _candidates(declared):
        with suppress(ValueError, LookupError):
            return data.decode(codec)
    # UTF-8 with a footer in Windows-1252 is common, and this reads either alone as well.
    return _STRAY_BYTE.sub(_as_windows, data.decode("utf-8", "surrogateescape"))


def _codec(charset: str | None) -> str | None:
    try:
        name = codecs.lookup((charset or "").strip("\"' ")).name
    except (LookupError, ValueError):
        return None
    return None if _UNHELPFUL.match(name) else name


def _evident_codec(data: bytes) -> str | None:
    for mark, codec in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return codec
    sample = data[:2000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _candidates(declared: str | None) -> Iterator[str]:
    if declared and declared.startswith(_SEVEN_BIT):
        yield declared
    yield "utf-8"
    if declared:
        yield declared


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
