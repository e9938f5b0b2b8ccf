"""Bytes to text."""

import charset_normalizer
import webencodings

# What editors save. Latin-1 has a character for every byte, so one of them always fits.
_SAVED_AS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def decode(data: bytes, charset: str | None = None) -> str:
    """Returns the text, without the NUL characters that PostgreSQL refuses. Never raises.

    A byte order mark counts first, then `charset`, if it is a name that browsers know.
    """
    if encoding := webencodings.lookup(charset or ""):
        text: str = webencodings.decode(data, encoding)[0]
    else:
        # Looking at one character only turns off charset-normalizer's rating of prose, by which
        # a board is noise in every encoding. It then prefers UTF-8 wherever that is valid.
        matches = charset_normalizer.from_bytes(
            data,
            cp_isolation=_SAVED_AS,
            steps=1,
            chunk_size=1,
            threshold=float("inf"),
            language_threshold=float("inf"),
            preemptive_behaviour=False,
        )
        text = str(matches.best())
    return text.replace("\0", "")
