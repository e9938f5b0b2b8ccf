"""The languages. Each folder of `templates/` that holds a `vocabulary.toml` is one."""

import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, Literal

TEMPLATES = files("referee.templates")

DEFAULT_LANGUAGE = "de"
BUILT_IN_LANGUAGES = ("de", "en")
"""Their commands and `!words` work in every thread, and they show what a language must have."""

LANGUAGES = tuple(
    sorted(folder.name for folder in TEMPLATES.iterdir() if (folder / "vocabulary.toml").is_file())
)

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]  # The configuration and the command line take only these.


def template_file(path: str) -> Traversable:
    return TEMPLATES / path


class _VocabularyFiles(dict[str, dict[str, dict[str, list[str]]]]):
    """Reads each file on first use, so that a broken one stops only its own feeds."""

    def __missing__(self, language: str) -> dict[str, Any]:
        file = template_file(f"{language}/vocabulary.toml")
        return self.setdefault(language, tomllib.loads(file.read_text(encoding="utf-8")))


VOCABULARIES = _VocabularyFiles()
"""What players may write, by language, section and name."""
