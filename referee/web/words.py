"""The pages' wording, from `templates/web/de.toml` and `en.toml`, and players' names in it."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from referee.game import Cell
from referee.names import NAME_LENGTH
from referee.replies import Writer

LANGUAGES = ("de", "en")

_ACCEPTED = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?\s*", re.IGNORECASE)
_DOMAIN = re.compile(r"(?<=\S)[@\uff20][\w.-]+\.\w+")
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


class Words:
    def __init__(self, language: str) -> None:
        source = (files("referee.templates") / f"web/{language}.toml").read_text(encoding="utf-8")
        self.language = language
        self.phrases = dict(_flattened(tomllib.loads(source)))
        self.writer = Writer(language)

    def __contains__(self, key: str) -> bool:
        return key in self.phrases

    def __call__(self, key: str, /, **facts: object) -> str:
        """Plain text. A `count` chooses between the keys `one` and `many` below this one."""
        if "count" in facts:
            key += ".one" if facts["count"] == 1 else ".many"
        return self.phrases[key].format_map(facts)

    def below(self, *prefixes: str) -> dict[str, str]:
        """The phrases that a script needs."""
        return {key: phrase for key, phrase in self.phrases.items() if key.startswith(prefixes)}

    def place(self, cell: Cell) -> str:
        return self("place", row=cell.row, column=cell.column)

    def player(self, name: str | None) -> str:
        return shown_name(name or "") or self("anonymous")


@cache
def words_in(language: str) -> Words:
    return Words(language)


def preferred_language(header: str) -> str | None:
    """Of ours, the one that an Accept-Language header ranks highest."""
    ranges = filter(None, map(_ACCEPTED.fullmatch, header[:200].split(",")))
    weights = [(float(found[2] or 1), found[1].lower()) for found in ranges]
    ours = [(weight, language) for weight, language in weights if weight and language in LANGUAGES]
    return max(ours, key=lambda entry: entry[0])[1] if ours else None


def shown_name(name: str) -> str:
    """One short line that is valid in XML and no address, as an RSS feed's authors can be."""
    line = " ".join(name[: NAME_LENGTH * 10].split())
    line = "".join(c for c in line if c in _JOINERS or not _is_invisible(c))
    line = _DOMAIN.sub("", line)
    if len(line) > NAME_LENGTH:
        line = line[: NAME_LENGTH - 1] + "…"
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in line):
        return f"\N{FIRST STRONG ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
    return line


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in "\ufffe\uffff"


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")
