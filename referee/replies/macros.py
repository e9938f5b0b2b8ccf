"""The Jinja2 macros of one language or markup, with a maintainer's own in place of ours."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, nodes
from jinja2.runtime import Macro
from propcache import cached_property

from referee.replies.blocks import Block, prose, unwrapped

log = logging.getLogger(__name__)


class ReadersName(str):
    """The name of the player who reads the mail. A macro asks `name is reader`, to say "you"."""


# Trimmed, so that a line which holds only a tag leaves no blank line, which would end a paragraph.
ENVIRONMENT = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
ENVIRONMENT.tests["reader"] = lambda name: isinstance(name, ReadersName)
SUFFIX = ".j2"
_INNER_CAPITAL = re.compile(r"(?<!^)(?=[A-Z])")

Definitions = Mapping[str, nodes.Macro]
_MISSING = object()


@cache
def shipped_files(prefix: str) -> tuple[str, ...]:
    """The paths below `templates/` that begin so: `de/`, `markup/html`."""
    folder = prefix.rpartition("/")[0]
    paths = (f"{folder}/{file.name}" for file in (files("referee.templates") / folder).iterdir())
    return tuple(sorted(p for p in paths if p.startswith(prefix) and p.endswith(SUFFIX)))


@cache
def shipped_definitions(*prefixes: str) -> Definitions:
    """The built-in macros. Of two with one name, that under the later prefix counts."""
    paths = (path for prefix in prefixes for path in shipped_files(prefix))
    sources = ((files("referee.templates") / path).read_text(encoding="utf-8") for path in paths)
    trees = map(ENVIRONMENT.parse, sources)
    return {
        each.name: each for tree in trees for each in tree.body if isinstance(each, nodes.Macro)
    }


def macro_name(kind: type) -> str:
    """`OutOfTurn` is worded by `out_of_turn`."""
    return _snake_case(kind.__name__)


@cache
def _snake_case(name: str) -> str:
    return _INNER_CAPITAL.sub("_", name).lower()


class Macros:
    def __init__(self, *prefixes: str, overrides: Definitions | None = None) -> None:
        self._prefixes, self._overrides = prefixes, overrides or {}
        self.label = cache(self.line)
        """Like `line`, for what every reply repeats."""

    def __contains__(self, name: str) -> bool:
        return name in shipped_definitions(*self._prefixes)

    def is_overridden(self, name: str) -> bool:
        return name in self._overrides

    def say(self, topic: object, *sources: object, **facts: object) -> Iterator[Block]:
        """The topic is a macro's name, or a value whose type gives the name."""
        return prose(self.fill(topic, *sources, **facts))

    def line(self, topic: object, *sources: object, **facts: object) -> str:
        """Like `say`, but as one line of plain text."""
        return unwrapped(self.fill(topic, *sources, **facts)).replace("**", "")

    def fill(self, topic: object, *sources: object, **facts: object) -> str:
        """Calls the macro with what its parameters name: keywords, or attributes of the sources."""
        if not isinstance(topic, str):
            topic, sources = macro_name(type(topic)), (topic, *sources)
        parameters = shipped_definitions(*self._prefixes)[topic].args
        return self.call(topic, *(_fact(each.name, sources, facts) for each in parameters))

    def call(self, name: str, *arguments: object) -> str:
        if self._overrides:
            try:
                return str(self._overridden[name](*arguments))
            except Exception:
                # A ruling must be delivered even if a maintainer's macro fails on some value.
                log.exception("Using the built-in template %s, as the overrides fail", name)
        return str(_shipped(*self._prefixes)[name](*arguments))

    @cached_property
    def _overridden(self) -> Mapping[str, Macro]:
        return _compile({**shipped_definitions(*self._prefixes), **self._overrides}.values())


def _fact(name: str, sources: tuple[object, ...], facts: dict[str, object]) -> object:
    if name in facts:
        return facts[name]
    for source in sources:
        if (fact := getattr(source, name, _MISSING)) is not _MISSING:
            return fact
    raise LookupError(f"a template asks for {name}, which is not known here")


@cache
def _shipped(*prefixes: str) -> Mapping[str, Macro]:
    return _compile(shipped_definitions(*prefixes).values())


def _compile(definitions: Iterable[nodes.Macro]) -> Mapping[str, Macro]:
    """Compiles them as one template, so that each macro can call all others."""
    module = ENVIRONMENT.from_string(nodes.Template(list(definitions))).module
    # A copy: Python 3.13.0 clears the values of a `__dict__` that outlives its object.
    return dict(vars(module))
