"""The vocabularies of all languages as patterns, and the plain form of text that they match."""

import re
from collections.abc import Iterable

from referee.commands import Command
from referee.game import Direction
from referee.languages import LANGUAGES, VOCABULARIES

ARROWS = {
    arrow: direction
    for direction, arrows in {
        Direction.RIGHT: "→⇒⇨➡➔➜➝➞⟶⭢⮕🡒🡲🡺",
        Direction.LEFT: "←⇐⇦⬅⟵⭠🡐🡰🡸",
        Direction.UP: "↑⇑⇧⬆⭡🡑🡱🡹",
        Direction.DOWN: "↓⇓⇩⬇⭣🡓🡳🡻",
    }.items()
    for arrow in arrows
}
TYPED_ARROWS = {
    arrow: direction
    for direction, arrows in {
        Direction.RIGHT: "--> -> => ▶ ►",
        Direction.LEFT: "<-- <- ◀ ◄",
        Direction.UP: "▲",
        Direction.DOWN: "▼",
    }.items()
    for arrow in arrows.split()
}
"""These are punctuation as often as arrows, so they count for no more than a bare word."""

_SPELLING = str.maketrans(
    {"ü": "ue", "ä": "ae", "ö": "oe", "ß": "ss", "\N{COMBINING DIAERESIS}": "e", "\ufffd": "ue"}
    | dict.fromkeys("„“”«»‹›‚", '"')  # noqa: RUF001
    | dict.fromkeys("‘’´", "'")  # noqa: RUF001
    | dict.fromkeys("\N{EN DASH}\N{EM DASH}", "-")
    | dict.fromkeys("*_`")
)
_SMILEY = re.compile(
    r"(?<!\d)[:;=][-o']?(?:[()]+|[dpo/|](?![\w/]))|:[a-z_+]{1,30}:|\^\^+|<3+|\b(?:xd+|lol)\b"
    r"|\b8-\)|\bo[._]o\b|\*(?:g+|grins|lach|freu|zwinker|grin)\*"
    r"|[\u2600-\u2793\u2b50\U0001f300-\U0001f64f\U0001f680-\U0001f6ff\U0001f900-\U0001faff]"
)


def plain(text: str) -> str:
    """In lower case, with `ue` for `ü`, one kind of quotation mark, and no emphasis or smileys."""
    text = text.lower().replace(",,!", '"!')  # SMF's form of the German opening quotation mark.
    return " ".join(_SMILEY.sub(" ", text).translate(_SPELLING).split())


def either(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, as whole words. The longest is tried first."""
    longest_first = sorted({plain(phrase) for phrase in phrases}, key=lambda p: (-len(p), p))
    return rf"(?<!\w)(?<!\w')(?:{'|'.join(map(re.escape, longest_first))})(?!\w|'\w)"


def any_of(*lists: str) -> str:
    """A pattern for any phrase in these lists, in any language."""
    tables = (vocabulary["phrases"] for vocabulary in VOCABULARIES.values())
    return either(phrase for table in tables for name in lists for phrase in table.get(name, ()))


def spellings(section: str, *languages: str) -> dict[str, str]:
    """Each word in that section of the vocabularies, with what it means."""
    sections = (VOCABULARIES[language].get(section, {}) for language in languages or LANGUAGES)
    return {word: meaning for each in sections for meaning, words in each.items() for word in words}


def _meanings(section: str, *languages: str) -> dict[str, str]:
    return {plain(word): meaning for word, meaning in spellings(section, *languages).items()}


DIRECTIONS_IN = {
    language: {
        word: Direction[way.upper()] for word, way in _meanings("directions", language).items()
    }
    for language in LANGUAGES
}
DIRECTIONS = {word: way for words in DIRECTIONS_IN.values() for word, way in words.items()}
COMMANDS = {command.value: command for command in Command} | {
    word: Command(name) for word, name in _meanings("commands").items()
}
DIFFICULTIES = _meanings("difficulties")
SIZES = _meanings("sizes")
