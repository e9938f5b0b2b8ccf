"""The configuration file as a whole."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import webencodings
from pydantic import (
    Field,
    HttpUrl,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from referee.errors import UsageError
from referee.settings.common import Section
from referee.settings.errors import describe_error
from referee.settings.forums import AnyForumFeed
from referee.settings.mail import MailFeed, MailTo
from referee.store.engines import resolved_url

AnyFeed = MailFeed | AnyForumFeed

_MAX_BYTES = 1_000_000
_CHOICES = {
    "attach_pictures",
    "kind",
    "security",
    "language",
    "danger",
    "dead_end",
    "first_poll",
    "log_format",
    "markup",
}


class Web(Section):
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=1, le=65535)
    url: HttpUrl | None = None
    """Where players reach the pages. Replies link to them only if this is given."""

    @property
    def site(self) -> str | None:
        return str(self.url).rstrip("/") if self.url else None


class Maintainer(MailTo):
    after_minutes: float = Field(15, ge=0)
    """How long a feed must keep failing before it is reported."""


class Settings(Section):
    database: str = Field(repr=False)
    feeds: tuple[Annotated[AnyFeed, Field(discriminator="kind")], ...] = ()
    maintainer: Maintainer | None = None
    web: Web | None = None
    log_format: Literal["text", "json"] = "text"
    keep_days: float = Field(90, gt=0, le=36500)

    @field_validator("database")
    @classmethod
    def _known_database(cls, text: str, info: ValidationInfo) -> str:
        return resolved_url(text, (info.context or {}).get("folder", Path()))

    @model_validator(mode="after")
    def _distinct_names(self) -> Self:
        for name, count in Counter(feed.name for feed in self.feeds).items():
            if count > 1:
                raise ValueError(f"{count} feeds are called `{name}`")
        return self

    def feed(self, name: str) -> AnyFeed:
        for feed in self.feeds:
            if feed.name == name:
                return feed
        known = ", ".join(feed.name for feed in self.feeds) or "none"
        raise UsageError(f"No feed is called `{name}` (configured: {known}).")


def load(path: Path) -> Settings:
    return parse(text_of(path), path)


def text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        hint = " (`referee init` writes one)" if isinstance(error, FileNotFoundError) else ""
        cause = f"{error.strerror}{hint}"
        raise UsageError(f"Cannot read the configuration {path}: {cause}.") from error
    if len(data) > _MAX_BYTES:
        raise UsageError(f"{path} is larger than 1 MB, which is too large for a configuration.")
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text: save it as UTF-8.") from None
    return str(text)


def parse(text: str, path: Path) -> Settings:
    """The settings in the text of the file at that path."""
    try:
        document = _with_plain_choices(tomllib.loads(_as_typed(text)))
        return Settings.model_validate(document, context={"folder": path.absolute().parent})
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        # Not chained: pydantic's message shows values, and one may be a password.
        raise UsageError(f"{path}: {describe_error(error, document, Settings)}.") from None


def _as_typed(text: str) -> str:
    """Removes what a copy from a web page or a chat brings along. Line numbers stay."""
    lines = text.replace("\N{NO-BREAK SPACE}", " ").splitlines()
    return "\n".join("" if line.startswith("```") else line for line in lines)


def _with_plain_choices(value: Any, key: str = "") -> Any:
    """Puts choices in lower case, since people write `phpBB` and `STARTTLS`."""
    if isinstance(value, dict):
        return {name: _with_plain_choices(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_plain_choices(each) for each in value]
    return value.strip().lower() if key in _CHOICES and isinstance(value, str) else value
