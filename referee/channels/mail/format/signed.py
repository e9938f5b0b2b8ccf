"""The text inside a signature's wrapping. Signatures are taken off, not checked."""

import re

_PGP_BEGIN = re.compile(
    r"^-----BEGIN PGP SIGNED MESSAGE-----[ \t]*+\n(?:\w++: .*+\n)*+\s*", re.MULTILINE
)
_PGP_SIGNATURE = "\n-----BEGIN PGP SIGNATURE-----"
_PGP_END = "-----END PGP SIGNATURE-----"

_SIGNED_DATA_OID = bytes.fromhex("06092a864886f70d010702")
_DATA_OID = bytes.fromhex("06092a864886f70d010701")
_WRAPPER, _OCTETS, _OCTETS_IN_PIECES = 0xA0, 0x04, 0x24


def without_pgp_armour(text: str) -> str:
    """Undo an inline PGP signature and its dash-escaping (RFC 4880, section 7)."""
    if _PGP_SIGNATURE not in text or not (begin := _PGP_BEGIN.search(text)):
        return text
    signed, _, rest = text[begin.end() :].partition(_PGP_SIGNATURE)
    unescaped = ("\n" + signed).replace("\n- ", "\n")[1:]
    return text[: begin.start()] + unescaped + rest.partition(_PGP_END)[2]


def smime_content(data: bytes) -> bytes:
    """The MIME part within opaque S/MIME (RFC 5652, section 5.2); empty if it is encrypted."""
    start = data.find(_DATA_OID, 0, 500)
    if start < 0 or _SIGNED_DATA_OID not in data[:start]:
        return b""
    pieces = []
    at, end = start + len(_DATA_OID), len(data)
    while at + 1 < end and (tag := data[at]) in (_WRAPPER, _OCTETS, _OCTETS_IN_PIECES):
        length, at = _ber_length(data, at + 1)
        if tag == _OCTETS:
            pieces.append(data[at : at + length])
            at += length
        elif length:
            end = min(end, at + length)
    return b"".join(pieces)


def _ber_length(data: bytes, at: int) -> tuple[int, int]:
    """A value's length (0 if left open), and where the value begins."""
    if data[at] < 0x80:
        return data[at], at + 1
    value = at + 1 + data[at] - 0x80
    return int.from_bytes(data[at + 1 : value]), value
