"""Steps and commands that are written as a line of their own."""

import re
from collections.abc import Sequence

from referee.game import Direction
from referee.languages import LANGUAGES, VOCABULARIES
from referee.reading.content import MAX_CHAT, Command, PostContent, Word

UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT


def _meanings(section: str, *languages: str) -> dict[str, str]:
    """Each word in that section of the vocabularies, with what it means."""
    sections = (VOCABULARIES[language][section].items() for language in languages)
    return {word: meaning for each in sections for meaning, words in each for word in words}


_BARE = {
    language: {
        word: Direction[way.upper()] for word, way in _meanings("directions", language).items()
    }
    for language in LANGUAGES
}
_DIRECTIONS = {word: way for words in _BARE.values() for word, way in words.items()}
_COMMANDS = {command.value: command for command in Command} | {
    word: Command(name) for word, name in _meanings("commands", *LANGUAGES).items()
}
_DIFFICULTIES = _meanings("difficulties", *LANGUAGES)
_ANNOUNCEMENTS = {text for words in VOCABULARIES.values() for text in words["announcements"]}
_ARROWS = {
    arrow: direction
    for direction, arrows in {
        RIGHT: "→⇒⇨➡➔➜➝➞⟶⭢⮕🡒🡲🡺",
        LEFT: "←⇐⇦⬅⟵⭠🡐🡰🡸",
        UP: "↑⇑⇧⬆⭡🡑🡱🡹",
        DOWN: "↓⇓⇩⬇⭣🡓🡳🡻",
    }.items()
    for arrow in arrows
}
# These are punctuation as often as arrows, so they count for no more than a bare word.
_TYPED_ARROWS = {"->": RIGHT, "-->": RIGHT, "<-": LEFT, "<--": LEFT}
_TYPED_ARROWS |= {"▶": RIGHT, "►": RIGHT, "◀": LEFT, "◄": LEFT, "▲": UP, "▼": DOWN}
_UMLAUTS = str.maketrans({"ü": "ue", "ä": "ae", "\N{COMBINING DIAERESIS}": "e", "\ufffd": "ue"})
_LONGEST = 60
_EMPHASIS = "*_` "
_SMILEYS = re.compile(
    r"(?:\s*(?:[:;]-?[()dp]|:\w+:|\^\^|[\u2639\u263a\U0001f300-\U0001f64f\U0001f900-\U0001f9ff]))+$"
)
_SAYING = re.compile(r"(! ?)?([^.!]+?) ?(?:\.|!*)")


def said_in(texts: Sequence[str], language: str, *, begins_post: bool = True) -> PostContent:
    """The words, commands and chat in a player's own lines, none of which is empty."""
    words: list[Word] = []
    commands: list[Command] = []
    chat: list[str] = []
    difficulty = None
    for index, text in enumerate(texts):
        called, saying = _saying(text)
        name, _, level = saying.partition(" ")
        if word := _word(called, saying, language if begins_post and index == 0 else None):
            words.append(word)
        elif called and saying in _COMMANDS:
            commands.append(_COMMANDS[saying])
        elif called and _COMMANDS.get(name) is Command.NEW and level in _DIFFICULTIES:
            commands.append(Command.NEW)
            difficulty = _DIFFICULTIES[level]
        elif saying.removesuffix(":") not in _ANNOUNCEMENTS:
            chat.append(text)
    if len(words) > 1 and words[0] == Word(words[1].direction, bare=True):
        del words[0]  # Said once more, to be sure.
    return PostContent(
        words=tuple(words),
        commands=tuple(dict.fromkeys(commands)),
        difficulty=difficulty,
        chat="\n".join(chat)[:MAX_CHAT],
        has_chat=bool(chat),
    )


def _saying(text: str) -> tuple[bool, str]:
    """Whether the line begins with `!`, and what it says, without emphasis and smileys."""
    if len(text) > _LONGEST:
        return False, ""
    text = " ".join(text.lower().translate(_UMLAUTS).split())
    saying = _SAYING.fullmatch(_SMILEYS.sub("", text).strip(_EMPHASIS))
    return (bool(saying[1]), saying[2].strip(_EMPHASIS)) if saying else (False, "")


def _word(called: bool, saying: str, bare_language: str | None) -> Word | None:
    if saying in _ARROWS:
        return Word(_ARROWS[saying])
    if called:
        direction = _DIRECTIONS.get(saying) or _TYPED_ARROWS.get(saying)
    elif bare_language:
        direction = _BARE.get(bare_language, {}).get(saying) or _TYPED_ARROWS.get(saying)
    else:
        return None
    return Word(direction, bare=not called) if direction else None
