"""The Jinja2 macros of one language or markup, with a maintainer's own in place of ours."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, nodes
from jinja2.runtime import Macro

from referee.replies.blocks import Block, one_line, prose

log = logging.getLogger(__name__)

# Trimmed, so that a line which holds only a tag leaves no blank line, which would end a paragraph.
ENVIRONMENT = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
SUFFIX = ".j2"
_INNER_CAPITAL = re.compile(r"(?<!^)(?=[A-Z])")

Definitions = Mapping[str, nodes.Macro]
_MISSING = object()


@cache
def shipped_files(prefix: str) -> tuple[str, ...]:
    """The paths below `templates/` that begin so: `de/`, `markup/html`."""
    folder = prefix.partition("/")[0]
    paths = (f"{folder}/{file.name}" for file in (files("referee.templates") / folder).iterdir())
    return tuple(sorted(p for p in paths if p.startswith(prefix) and p.endswith(SUFFIX)))


@cache
def shipped_definitions(prefix: str) -> Definitions:
    sources = (files("referee.templates") / path for path in shipped_files(prefix))
    trees = (ENVIRONMENT.parse(source.read_text(encoding="utf-8")) for source in sources)
    return {macro.name: macro for tree in trees for macro in tree.find_all(nodes.Macro)}


def macro_name(kind: type) -> str:
    """`OutOfTurn` is worded by `out_of_turn`."""
    return _INNER_CAPITAL.sub("_", kind.__name__).lower()


class Macros:
    def __init__(self, prefix: str, overrides: Definitions) -> None:
        self._prefix, self._overrides = prefix, overrides

    def call(self, name: str, *arguments: object) -> str:
        if self._overrides:
            try:
                return str(self._overridden[name](*arguments))
            except Exception:
                # A ruling must be delivered even if a maintainer's macro fails on some value.
                log.exception("Using the built-in template %s, as the overrides fail", name)
        return str(_shipped(self._prefix)[name](*arguments))

    def fill(self, name: str, look_up: Callable[[str], object]) -> str:
        """Call the macro with whatever its parameters name."""
        parameters = shipped_definitions(self._prefix)[name].args
        return self.call(name, *(look_up(parameter.name) for parameter in parameters))

    @cached_property
    def _overridden(self) -> Mapping[str, Macro]:
        return _compile({**shipped_definitions(self._prefix), **self._overrides}.values())


@cache
def _shipped(prefix: str) -> Mapping[str, Macro]:
    return _compile(shipped_definitions(prefix).values())


def _compile(definitions: Iterable[nodes.Macro]) -> Mapping[str, Macro]:
    """As one template, so that each macro can call all others."""
    module = ENVIRONMENT.from_string(nodes.Template(list(definitions))).module
    # A copy: Python 3.13.0 clears the values of a `__dict__` that outlives its object.
    return dict(vars(module))


class Wording:
    """A macro is called with the facts that its parameters name, from keywords or attributes."""

    def __init__(self, macros: Macros) -> None:
        self._macros = macros
        self.fixed = cache(self._fixed)

    def _fixed(self, macro: str, *arguments: str) -> str:
        """A label that every reply repeats."""
        return one_line(self._macros.call(macro, *arguments))

    def line(self, topic: object, *sources: object, **facts: object) -> str:
        """As one line of plain text."""
        return one_line(self._words(topic, sources, facts)).replace("**", "")

    def say(self, topic: object, *sources: object, **facts: object) -> Iterator[Block]:
        """The topic is a macro's name, or a value whose type gives the name."""
        return prose(self._words(topic, sources, facts))

    def _words(self, topic: object, sources: tuple[object, ...], facts: dict[str, object]) -> str:
        if isinstance(topic, str):
            return self._macros.fill(topic, lambda name: _fact(name, sources, facts))
        return self._words(macro_name(type(topic)), (topic, *sources), facts)


def _fact(name: str, sources: tuple[object, ...], facts: dict[str, object]) -> object:
    if name in facts:
        return facts[name]
    for source in sources:
        if (fact := getattr(source, name, _MISSING)) is not _MISSING:
            return fact
    raise LookupError(f"a template asks for {name}, which is not known here")
