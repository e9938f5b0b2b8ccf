"""The Jinja2 macros of one language or markup, with a maintainer's own in place of ours."""

import logging
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial

from jinja2 import Environment, StrictUndefined, TemplateSyntaxError, nodes
from jinja2.runtime import Macro

from referee.commands import Command, Trait
from referee.errors import UsageError
from referee.languages import VOCABULARIES, template_file
from referee.replies.blocks import Block, prose, unwrapped

log = logging.getLogger(__name__)

SUFFIX = ".j2"
SPELT_SECTIONS = ("directions", "commands", "difficulties", "sizes")
"""The sections of a vocabulary whose words the macros spell with `typed`."""

Definitions = Mapping[str, nodes.Macro]

_INNER_CAPITAL = re.compile(r"(?<!^)(?=[A-Z])")
_MISSING = object()


class ReadersName(str):
    """The name of the player who reads the mail. A macro asks `name is reader`, to say "you"."""


def players_commands(by_mail: bool) -> list[Command]:
    """The commands that the help lists, in the order of their table."""
    return [
        command
        for command in Command
        if command.has(Trait.FOR_THE_OPENER) or not command.has(Trait.FOR_MODERATORS)
        if by_mail or not command.traits & (Trait.BY_MAIL | Trait.FOR_THE_OPENER)
    ]


# Trimmed, so that a line which holds only a tag leaves no blank line, which would end a paragraph.
ENVIRONMENT = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
ENVIRONMENT.tests["reader"] = lambda name: isinstance(name, ReadersName)


def macro_name(kind: type) -> str:
    """`OutOfTurn` is worded by `out_of_turn`."""
    return _INNER_CAPITAL.sub("_", kind.__name__).lower()


def shipped_files(prefix: str) -> list[str]:
    """The paths below `templates/` that begin with the prefix, such as `de/` or `markup/html`."""
    folder = prefix.rpartition("/")[0]
    files = template_file(folder).iterdir() if template_file(folder).is_dir() else ()
    paths = (f"{folder}/{file.name}" for file in files)
    return sorted(path for path in paths if path.startswith(prefix) and path.endswith(SUFFIX))


@cache  # Parsing and compiling take a thousand times as long as a reply.
def shipped_definitions(prefix: str) -> Definitions:
    """The built-in macros in the files with this prefix, by name."""
    definitions: dict[str, nodes.Macro] = {}
    for file in map(template_file, shipped_files(prefix)):
        try:
            tree = ENVIRONMENT.parse(file.read_text(encoding="utf-8"))
        except TemplateSyntaxError as error:
            raise broken_template(file, error) from None
        definitions |= {each.name: each for each in tree.body if isinstance(each, nodes.Macro)}
    return definitions


def broken_template(file: object, error: TemplateSyntaxError) -> UsageError:
    cause = str(error.message).rstrip(".").replace(". ", "; ")
    return UsageError(f"The template {file} is broken in line {error.lineno}: {cause}.")


def functions_for(prefix: str) -> dict[str, object]:
    """What a language's macros can call besides each other. A markup's get nothing."""
    if (language := prefix.partition("/")[0]) == "markup":
        return {}
    return {"typed": partial(typed, language), "players_commands": players_commands}


def typed(language: str, name: str) -> str:
    """The language's first spelling of a direction, command, difficulty or size."""
    sections = (VOCABULARIES[language][section] for section in SPELT_SECTIONS)
    return ChainMap(*sections)[name][0]


class Macros:
    def __init__(self, *prefixes: str, overrides: Definitions | None = None) -> None:
        """Of two built-in macros with one name, that under the later prefix counts."""
        self._prefixes, self._overrides = prefixes, overrides or {}
        self._overridden = _compile(prefixes, overrides.values()) if overrides else None

    def __contains__(self, name: str) -> bool:
        return name in _shipped(self._prefixes)

    def is_overridden(self, name: str) -> bool:
        return name in self._overrides

    def typed(self, name: str) -> str:
        return typed(self._prefixes[0].partition("/")[0], name)

    def say(self, topic: object, *sources: object, **facts: object) -> Iterator[Block]:
        """Words a topic as blocks. The topic is a macro's name, or a value whose type gives it."""
        return prose(self.fill(topic, *sources, **facts))

    def line(self, topic: object, *sources: object, **facts: object) -> str:
        """Like `say`, but as one line of plain text."""
        return unwrapped(self.fill(topic, *sources, **facts)).replace("**", "")

    def fill(self, topic: object, *sources: object, **facts: object) -> str:
        """Calls the macro with what its parameters name: keywords, or attributes of the sources."""
        if not isinstance(topic, str):
            topic, sources = macro_name(type(topic)), (topic, *sources)
        parameters = _shipped(self._prefixes)[topic].arguments
        return self.call(topic, *(_fact(name, sources, facts) for name in parameters))

    def call(self, name: str, *arguments: object) -> str:
        if self._overridden:
            try:
                return str(self._overridden[name](*arguments))
            except Exception:
                # A ruling must be delivered even if a maintainer's macro fails on some value.
                log.exception("Using the built-in template %s, as the overrides fail", name)
        return str(_shipped(self._prefixes)[name](*arguments))


def _fact(name: str, sources: tuple[object, ...], facts: dict[str, object]) -> object:
    if name in facts:
        return facts[name]
    for source in sources:
        if (fact := getattr(source, name, _MISSING)) is not _MISSING:
            return fact
    raise LookupError(f"a template asks for {name}, which is not known here")


@cache
def _shipped(prefixes: tuple[str, ...]) -> Mapping[str, Macro]:
    return _compile(prefixes)


def _compile(prefixes: tuple[str, ...], own: Iterable[nodes.Macro] = ()) -> Mapping[str, Macro]:
    """Compiles the built-in macros and a maintainer's as one template, so each can call all."""
    shipped = [each for prefix in prefixes for each in shipped_definitions(prefix).values()]
    definitions = {each.name: each for each in (*shipped, *own)}
    tree = nodes.Template(list(definitions.values()))
    module = ENVIRONMENT.from_string(tree, functions_for(prefixes[0])).module
    return {name: getattr(module, name) for name in definitions}
