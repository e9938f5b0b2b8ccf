"""Players' names and subjects, made harmless for every markup at once."""

import re
import unicodedata
from functools import lru_cache

NAME_LENGTH, SUBJECT_LENGTH = 40, 80

# Invisible. Mentions, smilies and auto-links need their characters side by side.
_GAP = "\N{ZERO WIDTH NON-JOINER}"
_JOINERS = _GAP + "\N{ZERO WIDTH JOINER}"
_ACTIVE = re.compile(r"[:;@#*/)$%^=<>]|\.(?=\S)|^[-_]")

# Our own reader skips invisible characters, so what could be a row, a tag or a step has to go.
_BARS = "|\xa6\u01c0\u2223\u2502\u2503\u2551\u23d0\u2758"
_STAND_INS = str.maketrans(_BARS + "[]", "/" * len(_BARS) + "()")
_STEPS = re.compile(r"(?<![^\W_])!|:(?=\w+:)|<-+|-+>")


@lru_cache(maxsize=1024)
def safe_text(text: str, limit: int = NAME_LENGTH) -> str:
    """One short line that no mail program or forum acts on. Each markup still escapes it."""
    line = _one_line(unicodedata.normalize("NFKC", text[: limit * 10]))
    line = _one_line(_STEPS.sub(" ", "".join(filter(_may_stay, line)).translate(_STAND_INS)))
    if len(line) > limit:
        line = line[: limit - 1].rstrip() + "…"
    line = _ACTIVE.sub(rf"{_GAP}\g<0>{_GAP}", line)
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in line):
        # Else a name written from the right reorders the numbers after it.
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line


def _one_line(text: str) -> str:
    return " ".join(text.split()).strip(_JOINERS + " ")


def _may_stay(character: str) -> bool:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return character in _JOINERS
    return "ARROW" not in unicodedata.name(character, "").split()
