"""Making players' names and subjects fit to be shown to others."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

NAME_LENGTH, SUBJECT_LENGTH, CHAT_LENGTH = 40, 80, 300

# Invisible. Mentions, smilies and auto-links need their characters side by side.
_GAP = "\N{ZERO WIDTH NON-JOINER}"
_JOINERS = _GAP + "\N{ZERO WIDTH JOINER}"
_ACTIVE = re.compile(r"[:;@#*/)$%^=<>]|\.(?=\S)|^[-_]")
# Also as list archives and wary people write it: `carl at example.org`, `carl[at]example(dot)org`.
_ADDRESS = re.compile(
    r"""(?: [<(\[] | (?<![^\s<>()\[\]@\uff20]) )
    (?:mailto:)? (?P<local> [^\s<>()\[\]@\uff20]++ )
    (?: [@\uff20] | \s(?:at|@)\s | \s?[(\[]at[)\]]\s? )
    [\w-]++ (?: (?: \. | \sdot\s | \s?[(\[]dot[)\]]\s? ) [\w-]++ )+ [>)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)

# Our own reader skips invisible characters, so what could be a row, a tag or a step has to go.
_BARS = "|\xa6\u01c0\u2223\u2502\u2503\u2551\u23d0\u2758"
_STAND_INS = str.maketrans(_BARS + "[]", "/" * len(_BARS) + "()")
_STEPS = re.compile(r"(?<![^\W_])!|:(?=\w+:)|<-+|-+>")
_NUMBER = re.compile(r"\((\d{1,6})\)$")


def clean_name(name: str) -> str:
    """One line that is valid in XML, with no invisible character and no address.

    A name that is only an address keeps the part before the @.
    """
    line = one_line(name)
    if not (address := _ADDRESS.search(line)):
        return line
    rest = one_line(_ADDRESS.sub("", line)).strip("\"' ,")
    return (rest[1:-1] if rest[:1] + rest[-1:] == "()" else rest) or address["local"].strip("\"'")


def chosen_name(text: str) -> str:
    """The name in what follows `!name`."""
    return _cut(clean_name(text[: NAME_LENGTH * 10]).strip("\"'„“”.,! "), NAME_LENGTH)


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, or `Anna (2)` if it would look like one that is taken."""
    looks = {safe_text(each).casefold() for each in taken}
    names = (_with_number(name, number) for number in count(1))
    return next(each for each in names if safe_text(each).casefold() not in looks)


def has_number(name: str) -> bool:
    return bool(_NUMBER.search(name))


def is_called(shown: str, name: str) -> bool:
    """Whether `shown` is that name, with or without a namesake's number."""
    number = _NUMBER.search(shown)
    return shown == name or bool(number and shown == _with_number(name, int(number[1])))


def _with_number(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name if number == 1 else (_cut(name, NAME_LENGTH - len(suffix)) + suffix).strip()


def page_name(name: str) -> str:
    """A clean name, cut short for a web page."""
    return _isolated(_cut(clean_name(name[: NAME_LENGTH * 10]), NAME_LENGTH))


def safe_text(text: str, limit: int = NAME_LENGTH) -> str:
    """One short line that no mail program or forum acts on. Each markup still escapes it."""
    line = one_line(unicodedata.normalize("NFKC", text[: limit * 10]))
    line = "".join(c for c in line if "ARROW" not in unicodedata.name(c, "").split())
    line = one_line(_STEPS.sub(" ", line.translate(_STAND_INS)))
    return _isolated(_ACTIVE.sub(rf"{_GAP}\g<0>{_GAP}", _cut(line, limit)))


def one_line(text: str) -> str:
    """Without line breaks and control characters. Joiners stay inside: emoji need them."""
    line = " ".join(text.split())
    if not line.isprintable():
        line = " ".join("".join(filter(_is_visible, line)).split())
    return line.strip(_JOINERS + " ")


def _is_visible(character: str) -> bool:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff"
    return not hidden or character in _JOINERS


def _cut(line: str, limit: int) -> str:
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def _isolated(line: str) -> str:
    """Keeps a name that is written from the right from reordering the numbers after it."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in line):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line
