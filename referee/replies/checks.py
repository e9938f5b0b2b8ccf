"""Checks a language's folder and a maintainer's templates at the start, before a reply needs them.

Each check raises a `UsageError` of one sentence.
"""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from jinja2 import TemplateSyntaxError, UndefinedError, meta, nodes
from jinja2.runtime import LoopContext

from referee.commands import Command, Phase
from referee.errors import UsageError
from referee.languages import BUILT_IN_LANGUAGES, LANGUAGES, VOCABULARIES, template_file
from referee.reading.encoding import decode
from referee.replies.macros import (
    ENVIRONMENT,
    SPELT_SECTIONS,
    SUFFIX,
    Definitions,
    Macros,
    broken_template,
    functions_for,
    players_commands,
    shipped_definitions,
    shipped_files,
)

_ATTRIBUTES_OF_JINJA = frozenset(dir(str)) | frozenset(dir(LoopContext))
_VOCABULARY = "vocabulary.toml"


@cache  # Each `Writer` asks, and the answer takes parsing all macros.
def check_language(language: str) -> None:
    """Checks that the language has words for each command, and all that German and English have."""
    for find in (_missing_words, _clashing_words, _missing_macros, _missing_answers):
        for fault in find(language):
            raise UsageError(f"The language in {template_file(language)} {fault}.")


def _missing_words(language: str) -> Iterator[str]:
    try:
        vocabulary = VOCABULARIES[language]
    except ValueError as error:
        yield f"has a broken vocabulary.toml: {error}"
        return
    wanted = [("commands", command.value) for command in Command]
    for model in BUILT_IN_LANGUAGES:
        wanted += [(title, name) for title, lists in VOCABULARIES[model].items() for name in lists]
    for section, name in wanted:
        words = vocabulary.get(section, {}).get(name)
        if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
            yield f"lacks the list {name} under [{section}] in vocabulary.toml"
        elif section in SPELT_SECTIONS and not words:
            yield f"has no word for {name} under [{section}] in vocabulary.toml"
    for section, lists in vocabulary.items():
        for name in lists:
            if (section, name) not in wanted:
                yield f"has the unknown list {name} under [{section}] in vocabulary.toml"


def _clashing_words(language: str) -> Iterator[str]:
    """Yields the words that would take the place of a German or English command or `!word`."""
    meanings: dict[str, str] = {}
    for each in (*BUILT_IN_LANGUAGES, language):
        for name, words in (
            VOCABULARIES[each]["directions"] | VOCABULARIES[each]["commands"]
        ).items():
            for word in words:
                if (meaning := meanings.setdefault(word.lower(), name)) != name:
                    yield f"uses !{word} for {name}, which means {meaning} already"


def _missing_macros(language: str) -> Iterator[str]:
    for part, user in (("", "replies"), ("web/", "web pages")):
        own = shipped_definitions(f"{language}/{part}")
        for model in BUILT_IN_LANGUAGES:
            for name, macro in shipped_definitions(f"{model}/{part}").items():
                if name not in own:
                    yield f"lacks the macro {_signature(macro)} for its {user}"
                elif _signature(own[name]) != _signature(macro):
                    yield f"must declare {_signature(own[name])} as {_signature(macro)}"


def _missing_answers(language: str) -> Iterator[str]:
    macros = Macros(f"{language}/")
    for command in Command:
        if command.phase is Phase.QUESTION and f"answer_{command}" not in macros:
            yield f"lacks the macro answer_{command}"
    for command in players_commands(by_mail=True):
        try:
            macros.line("command_help", command=command)
        except UndefinedError:
            yield f"lacks a line for {command} in the macro command_help"


def check_folder(folder: Path) -> None:
    """Checks that each of a maintainer's files has an effect, so that none is ignored unnoticed."""
    if not folder.is_dir():
        raise UsageError(f"There is no folder of templates at {folder}.")
    known = [path for each in ("markup", *LANGUAGES) for path in shipped_files(f"{each}/")]
    fixed = set(_files_below("")) - set(known)
    for path in sorted(fixed):
        # A maintainer may have copied all of `templates/`.
        if (file := folder / path).is_file() and not _is_copy(file, path):
            raise UsageError(f"{_what_is_in(path)} cannot be overridden, so delete {file}.")
    patterns = (f"*{SUFFIX}", f"*{SUFFIX}.txt", _VOCABULARY)
    for file in (file for pattern in patterns for file in sorted(folder.rglob(pattern))):
        path = file.relative_to(folder).as_posix()
        is_hidden = any(part.startswith(".") for part in path.split("/"))
        if path not in known and path not in fixed and not is_hidden:
            raise UsageError(f"{file} overrides no template{_suggestion(path, known)}.")


def _files_below(folder: str) -> Iterator[str]:
    """Yields the paths of the built-in files in a folder of `templates/`, except Python's own."""
    for file in template_file(folder).iterdir():
        if not file.name.startswith("_"):
            path = folder + file.name
            yield from _files_below(f"{path}/") if file.is_dir() else [path]


def _is_copy(file: Path, path: str) -> bool:
    """Whether the file is the built-in one, but for its encoding and white space."""
    return _source(file).split() == decode(template_file(path).read_bytes()).split()


def _what_is_in(path: str) -> str:
    if path.endswith(_VOCABULARY):
        return "The words that players may write"
    return "The web pages" if "web/" in path else "The pictures"


def load_overrides(folder: Path | None, prefix: str) -> Definitions:
    """The checked macros in those of a maintainer's files whose paths begin with the prefix."""
    if not folder:
        return {}
    present = (folder / path for path in shipped_files(prefix) if (folder / path).exists())
    return {macro.name: macro for file in present for macro in _macros_in(file, prefix)}


def _source(file: Path) -> str:
    try:
        return "\n".join(line.rstrip() for line in decode(file.read_bytes()).splitlines())
    except OSError as error:
        raise UsageError(f"Cannot read the template {file}: {error.strerror}.") from error


def _macros_in(file: Path, prefix: str) -> list[nodes.Macro]:
    try:
        tree = ENVIRONMENT.parse(_source(file))
        for node in tree.body:
            for line, fault in _faults(node, prefix):
                raise TemplateSyntaxError(fault, line)
    except TemplateSyntaxError as error:
        raise broken_template(file, error) from None
    return [node for node in tree.body if isinstance(node, nodes.Macro)]


def _faults(node: nodes.Node, prefix: str) -> Iterator[tuple[int, str]]:
    """Yields the line and the cause of each fault in one part of a maintainer's file."""
    if isinstance(node, nodes.Macro):
        yield from _faults_of_macro(node, prefix)
    elif not _is_blank(node):
        yield node.lineno, "only macros and comments may stand here"


def _is_blank(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Output) and all(
        isinstance(part, nodes.TemplateData) and not part.data.strip() for part in node.nodes
    )


def _faults_of_macro(macro: nodes.Macro, prefix: str) -> Iterator[tuple[int, str]]:
    shipped, alone = shipped_definitions(prefix), nodes.Template([macro], environment=ENVIRONMENT)
    if macro.name not in shipped:
        yield macro.lineno, f"there is no macro {macro.name}{_suggestion(macro.name, shipped)}"
    elif _signature(macro) != (wanted := _signature(shipped[macro.name])):
        yield macro.lineno, f"the macro must be declared as {wanted}"
    if list(meta.find_referenced_templates(alone)):
        yield macro.lineno, "other files cannot be included, but all their macros can be called"
    unknown = meta.find_undeclared_variables(alone) - {*shipped, *functions_for(prefix)}
    for name in macro.find_all(nodes.Name):
        if name.name in unknown:
            yield name.lineno, f"{_signature(macro)} knows no {name.name}"
    # `jinja2.meta` does not look at attributes, and `StrictUndefined` only in a reply.
    public = _public_attributes(prefix)
    for use in macro.find_all(nodes.Getattr):
        if use.attr not in public | _ATTRIBUTES_OF_JINJA:
            yield use.lineno, f"nothing has the attribute {use.attr}{_suggestion(use.attr, public)}"


@cache  # Else a copy of all templates would walk all macros for each of its own.
def _public_attributes(prefix: str) -> frozenset[str]:
    """The attributes that the built-in macros use."""
    macros = shipped_definitions(prefix).values()
    return frozenset(use.attr for macro in macros for use in macro.find_all(nodes.Getattr))


def _signature(macro: nodes.Macro) -> str:
    return f"{macro.name}({', '.join(parameter.name for parameter in macro.args)})"


def _suggestion(wrong: str, right: Iterable[str]) -> str:
    close = get_close_matches(wrong, list(right), n=1)
    return f" (perhaps {close[0]})" if close else ""
