"""Header fields as text, however they were folded, encoded or broken."""

import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import decode_header
from urllib.parse import unquote

from referee.reading.encoding import decode

MAX_FIELDS = 1000
MAX_FIELD_BYTES = 16_000

_FIELD = re.compile(rb"^([!-9;-~]{1,100})[ \t]{0,8}:", re.MULTILINE)
_ENCODED_WORD = r"=\?[\w*:.-]{1,40}\?[bqBQ]\?[ ->@-~]*+\?="
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*+{_ENCODED_WORD})*+", re.ASCII)
_PARAMETER = re.compile(r'[;\s]([\w-]++)(\*\d*+\*?)?\s*+=\s*+(?:"([^"]*+)"?|([^;\s]*+))')
_KEYWORD = re.compile(r"[\w/.+-]++")
_ESCAPE_OR_DELIMITER = re.compile(r'(\\.|[()"])')


class Headers:
    """The fields of a mail or of one of its parts. Names are asked for in lower case."""

    def __init__(self, block: bytes) -> None:
        # A line that is no field continues the one before it: some programs fold without indent.
        _, *pieces = _FIELD.split(block, MAX_FIELDS)
        self._fields: dict[str, list[bytes]] = {}
        for name, value in zip(pieces[::2], pieces[1::2], strict=True):
            self._fields.setdefault(name.decode().lower(), []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def count(self, name: str) -> int:
        return len(self._fields.get(name, ()))

    def get(self, name: str) -> str:
        """The topmost field of that name, unfolded, or the empty string."""
        values = self._fields.get(name)
        return _unfolded(values[0]) if values else ""

    def all(self, name: str) -> Iterator[str]:
        """The fields of that name, from the top."""
        return map(_unfolded, self._fields.get(name, ()))

    def joined(self, name: str) -> str:
        """All fields of that name, as one list."""
        values = self._fields.get(name)
        return _unfolded(b",".join(values)) if values else ""

    def keyword(self, name: str) -> str:
        """The first word of a field such as Content-Type or Precedence, in lower case."""
        word = name in self._fields and _KEYWORD.search(without_comments(self.get(name)))
        return word[0].lower() if word else ""

    def parameters(self, name: str) -> dict[str, str]:
        """A field's `key=value` pairs, with the continuations of RFC 2231 put together."""
        found: dict[str, str] = {}
        for key, section, quoted, bare in _PARAMETER.findall(self.get(name)):
            value = quoted or bare
            if section.endswith("*"):
                value = unquote(value.split("'", 2)[-1])
            if section.strip("*0"):
                value = found.get(key.lower(), "") + value
            found[key.lower()] = value
        return found


def _unfolded(value: bytes) -> str:
    if len(value) > MAX_FIELD_BYTES:
        # Both ends matter: References begins with the thread's root and ends with the parent.
        value = value[: MAX_FIELD_BYTES // 2] + b" " + value[-MAX_FIELD_BYTES // 2 :]
    return " ".join(decode(value).split())


def decode_words(text: str) -> str:
    """Undo the encoded words of RFC 2047, leaving broken ones as they stand."""
    return _ENCODED_WORDS.sub(_decoded_run, text) if "=?" in text else text


def _decoded_run(run: re.Match[str]) -> str:
    try:
        chunks = decode_header(run[0])
    except HeaderParseError:
        return run[0]
    return "".join(decode(data, charset and charset.partition("*")[0]) for data, charset in chunks)


def without_comments(text: str) -> str:
    """Drop what stands in parentheses, which may nest, except within quotation marks."""
    if "(" not in text:
        return text
    kept, depth, quoted = [], 0, False
    for token in _ESCAPE_OR_DELIMITER.split(text):
        if token == "(" and not quoted:
            depth += 1
        elif token == ")" and depth:
            depth -= 1
        elif not depth:
            quoted ^= token == '"'
            kept.append(token)
    return "".join(kept)
