"""A maintainer's folder of templates, checked before the first reply needs it."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from jinja2 import TemplateSyntaxError, meta, nodes
from jinja2.runtime import LoopContext

from referee.errors import UsageError
from referee.languages import LANGUAGES
from referee.reading.encoding import decode
from referee.replies.macros import (
    ENVIRONMENT,
    SUFFIX,
    Definitions,
    shipped_definitions,
    shipped_files,
)

# The pages cannot be overridden, but a maintainer may have copied all of `templates/`.
_FOLDERS = ["markup/", *(f"{language}/{part}" for language in LANGUAGES for part in ("", "web/"))]
_ALWAYS_THERE = frozenset(dir(str)) | frozenset(dir(LoopContext))


def check_folder(folder: Path) -> None:
    """A misplaced or misspelt file would be ignored for ever without a word."""
    if not folder.is_dir():
        raise UsageError(f"There is no folder of templates at {folder}.")
    known = [path for prefix in _FOLDERS for path in shipped_files(prefix)]
    for file in sorted(folder.rglob(f"*{SUFFIX}")) + sorted(folder.rglob(f"*{SUFFIX}.txt")):
        path = file.relative_to(folder).as_posix()
        if path not in known and not any(part.startswith(".") for part in path.split("/")):
            raise UsageError(f"{file} overrides no template{_suggestion(path, known)}.")


def load(folder: Path | None, prefix: str) -> Definitions:
    if not folder:
        return {}
    present = (folder / path for path in shipped_files(prefix) if (folder / path).exists())
    return {macro.name: macro for file in present for macro in _macros_in(file, prefix)}


def _macros_in(file: Path, prefix: str) -> list[nodes.Macro]:
    try:
        lines = decode(file.read_bytes()).splitlines()
        tree = ENVIRONMENT.parse("\n".join(line.rstrip() for line in lines))
        ENVIRONMENT.compile(tree)
        for node in tree.body:
            _check(node, prefix)
    except OSError as error:
        raise UsageError(f"Cannot read the template {file}: {error.strerror}.") from error
    except TemplateSyntaxError as error:
        cause = str(error.message).rstrip(".").replace(". ", "; ")
        raise UsageError(
            f"The template {file} is broken in line {error.lineno}: {cause}."
        ) from None
    return [node for node in tree.body if isinstance(node, nodes.Macro)]


def _check(node: nodes.Node, prefix: str) -> None:
    if isinstance(node, nodes.Macro):
        for line, fault in _faults(node, prefix):
            raise TemplateSyntaxError(fault, line)
    elif not _is_blank(node):
        raise TemplateSyntaxError("only macros and comments may stand here", node.lineno)


def _is_blank(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Output) and all(
        isinstance(part, nodes.TemplateData) and not part.data.strip() for part in node.nodes
    )


def _faults(macro: nodes.Macro, prefix: str) -> Iterator[tuple[int, str]]:
    shipped, used = shipped_definitions(prefix), _attributes(prefix)
    if macro.name not in shipped:
        yield macro.lineno, f"there is no macro {macro.name}{_suggestion(macro.name, shipped)}"
    elif _signature(macro) != (wanted := _signature(shipped[macro.name])):
        yield macro.lineno, f"the macro must be declared as {wanted}"
    unknown = meta.find_undeclared_variables(nodes.Template([macro], environment=ENVIRONMENT))
    for name in macro.find_all(nodes.Name):
        if name.name in unknown and name.name not in shipped:
            yield name.lineno, f"{_signature(macro)} knows no {name.name}"
    for use in macro.find_all(nodes.Getattr):
        if use.attr not in used | _ALWAYS_THERE:
            yield use.lineno, f"nothing has the attribute {use.attr}{_suggestion(use.attr, used)}"
    for call in macro.find_all(nodes.Call):
        called = shipped.get(call.node.name) if isinstance(call.node, nodes.Name) else None
        if called and len(call.args) + len(call.kwargs) != len(called.args):
            yield call.lineno, f"the call does not fit {_signature(called)}"
    for other in macro.find_all((nodes.Include, nodes.Import, nodes.FromImport, nodes.Extends)):
        yield other.lineno, "other files cannot be included, but all their macros can be called"


@cache
def _attributes(prefix: str) -> frozenset[str]:
    """The attributes that the built-in macros use, which are the only public ones."""
    macros = shipped_definitions(prefix).values()
    return frozenset(use.attr for macro in macros for use in macro.find_all(nodes.Getattr))


def _signature(macro: nodes.Macro) -> str:
    return f"{macro.name}({', '.join(parameter.name for parameter in macro.args)})"


def _suggestion(wrong: str, right: Iterable[str]) -> str:
    close = get_close_matches(wrong, list(right), n=1)
    return f" (perhaps {close[0]})" if close else ""
