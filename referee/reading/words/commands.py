"""Finds the commands in what a player says, and the nearest one to a command that is not known."""

import re
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

from referee.commands import Command, Trait
from referee.reading.words.sayings import Saying
from referee.reading.words.vocabulary import Vocabulary, any_marked, any_of

_NAME = any_marked("commands")
_COMMAND = rf"(?:^! ?|!)({_NAME})((?:[ ,]+{any_marked('difficulties', 'sizes')})*+)"
_COUNT = re.compile(r" ?([0-9]{1,4})(?![\w.,]*\w)")
_BETWEEN_COMMANDS = (
    rf"(?:[-.,;?/+& ]|!(?!\w)|{any_of('and_then')}|{any_marked('after_direction')})*+"
)
_IN_QUOTATION_MARKS = re.compile(r"""["'](![^"']+)["'][.!]?""")
_ASKED_FOR = rf"(?:{any_of('after_direction')} )?({_NAME}){_BETWEEN_COMMANDS}"
_CALLED = re.compile(r"!([^\W\d]{1,30})")
_STEP = rf"!(?:{any_marked('before_direction')} )*{any_marked('directions')}"
_DOUBTED = rf"[^,.!;(]*?{any_of('denials', 'suppositions')}"
_CLOSE = 0.7
"""The least likeness of a slip to its word: `dwon` has 0.75 to `down`, `tipp` 0.67 to `stopp`."""


class Called(NamedTuple):
    """The commands that begin a line."""

    commands: tuple[Command, ...] = ()
    options: tuple[str, ...] = ()
    rest: str = ""
    """The line without them."""
    unclear: str | None = None
    """What follows the `!` of a command that is not known, or may not be meant."""
    steps: int | None = None
    """The number after `!undo`."""


def commands_in(saying: Saying, *, is_all: bool, is_example: bool) -> Called:
    """Finds the commands that begin a line.

    `is_all` if the post says nothing else, and `is_example` if the line may only show a command.
    """
    text, vocabulary = saying.core, saying.vocabulary
    if (
        is_all
        and (cited := _IN_QUOTATION_MARKS.fullmatch(text))
        and vocabulary.pattern(_COMMAND).match(cited[1])
    ):
        text = cited[1]
    if asked := vocabulary.pattern(_ASKED_FOR).fullmatch(text):
        command = vocabulary.commands[asked[1]]
        if saying.addressed or (is_all and command.has(Trait.URGENT) and not text.endswith("!")):
            return Called((command,)) if command.is_harmless else Called(unclear=asked[1])
    step = vocabulary.pattern(_STEP).match(text)
    end = _skip(text, step.end(), vocabulary) if step else 0
    found, steps = [], None
    while match := vocabulary.pattern(_COMMAND).match(text, end):
        found.append(match)
        count = _COUNT.match(text, match.end())
        if count and vocabulary.commands[match[1]] is Command.UNDO:
            steps, match = int(count[1]), count
        end = _skip(text, match.end(), vocabulary)
    if not found:
        unknown = None if step or saying.continues else _CALLED.match(text)
        return Called(rest=text, unclear=unknown[1] if unknown else None)
    commands = tuple(vocabulary.commands[match[1]] for match in found)
    is_doubted = is_example or vocabulary.pattern(_DOUBTED).match(text, found[-1].end())
    if is_doubted and not all(command.is_harmless for command in commands):
        return Called(rest=text, unclear=found[0][1])
    options = tuple(option for match in found for option in re.findall(r"\w+", match[2]))
    rest = f"{step[0] if step else ''} {text[end:]}".strip()
    return Called(commands, options, rest, steps=steps)


def _skip(text: str, start: int, vocabulary: Vocabulary) -> int:
    between = vocabulary.pattern(_BETWEEN_COMMANDS).match(text, start)
    return between.end() if between else start


def nearest(name: str, vocabulary: Vocabulary) -> str:
    """The word to suggest for `!name`, or else an empty string.

    A known name is asked back as it is. For any other, only a direction or a harmless command is
    guessed, since a player may send the suggestion without knowing what it does.
    """
    known = vocabulary.spellings
    if name in known:
        return known[name]
    begun = (word for word in known if word.startswith(name))
    word = next(chain(begun, get_close_matches(name, known, 1, _CLOSE)), "")
    command = vocabulary.commands.get(word)
    return known[word] if word and (not command or command.is_harmless) else ""
