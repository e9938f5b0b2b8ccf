"""Finds the commands in what a player says, and the nearest one to a command that is not known."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from referee.commands import Command, Trait
from referee.languages import DEFAULT_LANGUAGE, LANGUAGES
from referee.reading.words.sayings import Saying
from referee.reading.words.vocabulary import (
    COMMANDS,
    DIFFICULTIES,
    DIRECTIONS,
    SIZES,
    any_of,
    either,
    plain,
    spellings,
)

_NAME = either(COMMANDS)
_COMMAND = re.compile(rf"(?:^! ?|!)({_NAME})((?:[ ,]+{either([*DIFFICULTIES, *SIZES])})*+)")
_BETWEEN = re.compile(rf"(?:[-.,;?/+& ]|!(?!\w)|{any_of('and_then', 'after_direction')})*+")
_IN_QUOTATION_MARKS = re.compile(r"""["'](![^"']+)["'][.!]?""")
_ASKED_FOR = re.compile(rf"(?:{any_of('after_direction')} )?({_NAME}){_BETWEEN.pattern}")
_CALLED = re.compile(r"!([^\W\d]{1,30})")
_STEP = re.compile(rf"!(?:{any_of('before_direction')} )*{either(DIRECTIONS)}")
_DOUBTED = re.compile(rf"[^,.!;(]*?{any_of('denials', 'suppositions')}")
_KNOWN = {
    language: {plain(word): word for word in spellings("directions", language)}
    | ({name: name for name in Command} if language != DEFAULT_LANGUAGE else {})
    | {plain(word): word for word in spellings("commands", language)}
    for language in LANGUAGES
}


class Called(NamedTuple):
    """The commands that begin a line."""

    commands: tuple[Command, ...] = ()
    options: tuple[str, ...] = ()
    rest: str = ""
    """The line without them."""
    unclear: str | None = None
    """What follows the `!` of a command that is not known, or may not be meant."""


def commands_in(saying: Saying, *, is_all: bool, is_example: bool) -> Called:
    """`is_all` if the post says nothing else, and `is_example` if the line may only show one."""
    text = saying.core
    if is_all and (cited := _IN_QUOTATION_MARKS.fullmatch(text)) and _COMMAND.match(cited[1]):
        text = cited[1]
    if asked := _ASKED_FOR.fullmatch(text):
        command = COMMANDS[asked[1]]
        if saying.addressed or (is_all and command.has(Trait.URGENT) and not text.endswith("!")):
            return Called((command,)) if command.is_harmless else Called(unclear=asked[1])
    step = _STEP.match(text)
    end = _skip(text, step.end()) if step else 0
    found = []
    while match := _COMMAND.match(text, end):
        found.append(match)
        end = _skip(text, match.end())
    if not found:
        unknown = None if step or saying.continues else _CALLED.match(text)
        return Called(rest=text, unclear=unknown[1] if unknown else None)
    commands = tuple(COMMANDS[match[1]] for match in found)
    is_doubted = is_example or _DOUBTED.match(text, found[-1].end())
    if is_doubted and not all(command.is_harmless for command in commands):
        return Called(rest=text, unclear=found[0][1])
    options = tuple(option for match in found for option in re.findall(r"\w+", match[2]))
    return Called(commands, options, f"{step[0] if step else ''} {text[end:]}".strip())


def _skip(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    return between.end() if between else start


def nearest(name: str, language: str) -> str:
    """The known word or command that is most like this one; empty if none is."""
    own = _KNOWN.get(language, {})
    known = own | {word: each[word] for each in _KNOWN.values() for word in each if word not in own}
    if name in known:
        return known[name]
    begun = [word for word in known if word.startswith(name) or name.startswith(word)]
    alike = get_close_matches(name, own, 1, 0.7) or get_close_matches(name, known, 1, 0.6)
    return next((known[word] for word in (*begun, *alike)), "")
