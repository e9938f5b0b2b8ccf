"""A language's word lists, the patterns that are made of them, and the text that those match."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from referee.commands import Command
from referee.game import Direction
from referee.languages import BUILT_IN_LANGUAGES, VOCABULARIES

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
POINTING_EMOJI = {
    emoji: direction
    for direction, emojis in {
        Direction.RIGHT: "👉",
        Direction.LEFT: "👈",
        Direction.UP: "👆☝🔼",
        Direction.DOWN: "👇🔽",
    }.items()
    for emoji in emojis
}
"""Beside text these are smileys. As a whole post they are worth a question."""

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
_RUN = re.compile(r"([^\W\d])\1+")
_LONG_RUN = re.compile(r"([^\W\d])\1{2,}")
_PLACEHOLDER = re.compile(r"\(\?&(?P<marked>!?)(?P<lists>[\w,]+)\)")


def plain(text: str) -> str:
    """In lower case, with `ue` for `ü`, one kind of quotation mark, and no emphasis or smileys."""
    text = text.lower().replace(",,!", '"!')  # SMF's form of the German opening quotation mark.
    return " ".join(_SMILEY.sub(" ", text).translate(_SPELLING).split())


def squeezed(text: str) -> str:
    """`reeechts` is `rechts`, and so is any other run of one letter a single one."""
    return _RUN.sub(r"\1", text)


def unstretched(text: str) -> str:
    """`jaaa` is `ja`, and `passt` stays as it is."""
    return _LONG_RUN.sub(r"\1", text)


def either(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, as whole words. The longest is tried first."""
    longest_first = sorted({*map(plain, phrases)} - {""}, key=lambda p: (-len(p), p))
    alternatives = "|".join(map(re.escape, longest_first)) or "(?!)"
    return rf"(?<!\w)(?<!\w')(?:{alternatives})(?!\w|'\w)"


def any_of(*lists: str) -> str:
    """A placeholder for any phrase in these lists of the feed's language.

    `Vocabulary.pattern` fills it in. A list is a key of `[phrases]` or `[commands]`, or the name
    of a whole section.
    """
    return f"(?&{','.join(lists)})"


def any_marked(*lists: str) -> str:
    """Like `any_of`, for what belongs to a command or `!word`: German and English count too."""
    return f"(?&!{','.join(lists)})"


class Vocabulary:
    """What players may write in the feeds of one language. All keys are in `plain` form."""

    def __init__(self, language: str) -> None:
        self._own = [language]
        self._marked = [*(each for each in BUILT_IN_LANGUAGES if each != language), language]
        self._patterns: dict[str, re.Pattern[str]] = {}
        self.bare_directions = _directions(self._own)
        """The directions that need no `!`."""
        self.squeezed_directions = {
            squeezed(before.replace(" ", "") + word): way
            for before in (
                "",
                *map(plain, (*_listed("before_direction", language), *_listed("going", language))),
            )
            for word, way in self.bare_directions.items()
        }
        self.directions = _directions(self._marked)
        self.commands = {
            word: Command(name) for word, name in _meanings("commands", self._marked).items()
        }
        self.difficulties = _meanings("difficulties", self._marked)
        self.sizes = _meanings("sizes", self._marked)
        self.spellings = {
            plain(word): word
            for each in reversed(self._marked)
            for section in ("directions", "commands")
            for word in _listed(section, each)
        }
        """Each direction and command as it is spelt, those of the feed's language first."""

    def meaning(self, word: str) -> Direction | Command | None:
        return self.directions.get(plain(word)) or self.commands.get(plain(word))

    def pattern(self, source: str) -> re.Pattern[str]:
        """Compiles a pattern whose placeholders come from `any_of` and `any_marked`."""
        if source not in self._patterns:
            self._patterns[source] = re.compile(_PLACEHOLDER.sub(self._filled, source))
        return self._patterns[source]

    def _filled(self, placeholder: re.Match[str]) -> str:
        languages = self._marked if placeholder["marked"] else self._own
        names = placeholder["lists"].split(",")
        return either(word for each in languages for name in names for word in _listed(name, each))


@cache  # Compiling a language's patterns takes as long as reading a hundred posts.
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary(language)


def _listed(name: str, language: str) -> Iterator[str]:
    sections = VOCABULARIES[language]
    if name in sections:
        for words in sections[name].values():
            yield from words
    else:
        yield from (sections["commands"] | sections["phrases"])[name]


def _meanings(section: str, languages: Iterable[str]) -> dict[str, str]:
    """What each word of the section means. Where languages disagree, the last one counts."""
    tables = (VOCABULARIES[language][section] for language in languages)
    return {plain(word): name for table in tables for name in table for word in table[name]}


def _directions(languages: Iterable[str]) -> dict[str, Direction]:
    meanings = _meanings("directions", languages)
    return {word: Direction[name.upper()] for word, name in meanings.items()}
