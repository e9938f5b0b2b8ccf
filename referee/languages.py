"""The languages. Each folder of `templates/` that holds a `vocabulary.toml` is one."""

import tomllib
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

DEFAULT_LANGUAGE = "de"

VOCABULARIES: dict[str, dict[str, Any]] = {
    folder.name: tomllib.loads(file.read_text(encoding="utf-8"))
    for folder in sorted(files("referee.templates").iterdir(), key=lambda folder: folder.name)
    if (file := folder / "vocabulary.toml").is_file()
}
"""What players may write in each language."""

LANGUAGES = tuple(VOCABULARIES)

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]  # The configuration and the command line take only these.
