"""What all sections of the configuration share."""

import os
from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationInfo,
)

from referee.errors import UsageError
from referee.game import Danger
from referee.languages import DEFAULT_LANGUAGE, Language
from referee.posts import Markup
from referee.threads.state import DeadEndPolicy, Rules


def _beside_configuration(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


ConfigPath = Annotated[Path, AfterValidator(_beside_configuration)]
"""A path that counts from the configuration file's folder."""


RemindDays = Annotated[
    Annotated[float, Field(gt=0, le=3650)] | None,
    BeforeValidator(lambda days: None if days is False else days),
]
"""TOML has no null, so `false` turns reminders off."""


def zone_name(given: object) -> str:
    """The zone's own name for `Europe/Berlin`, `europe/berlin` or `Berlin`."""
    wanted = "/" + str(given).strip().replace(" ", "_").casefold()
    names = [name for name in available_timezones() if f"/{name}".casefold().endswith(wanted)]
    exact = [name for name in names if len(name) == len(wanted) - 1]
    if len(exact or names) != 1:
        raise ValueError("must name one time zone, such as Europe/Berlin")
    return (exact or names)[0]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


def read_secret(key: str, variable: str | None, file: Path | None) -> SecretStr:
    """The secret that `KEY_env` or `KEY_file` points to. Only commands that connect need it."""
    if variable:
        if not (value := os.environ.get(variable)):
            raise UsageError(f"The environment variable {variable} ({key}_env) is not set.")
        return SecretStr(value)
    if not file:
        raise UsageError(f"Either {key}_env or {key}_file is needed.")
    try:
        value = file.read_text(encoding="utf-8-sig").strip("\r\n")
    except OSError as error:
        raise UsageError(f"Cannot read {file} ({key}_file): {error.strerror}.") from error
    except UnicodeError:
        raise UsageError(f"{file} ({key}_file) is not UTF-8 text.") from None
    if not value:
        raise UsageError(f"{file} ({key}_file) is empty.")
    return SecretStr(value)


class FeedSettings(Section):
    """The keys of every kind of feed."""

    name: str = Field(min_length=1, max_length=100)
    poll_seconds: float = Field(60, gt=0)
    first_poll: Literal["judge", "adopt"]
    language: Language = DEFAULT_LANGUAGE
    templates: ConfigPath | None = None
    replies: Literal["always", "when_needed"] = "always"
    pictures: bool = True
    timezone: Annotated[ZoneInfo, BeforeValidator(zone_name)] = ZoneInfo("UTC")
    public: bool = False
    danger: Danger = Danger.AROUND
    dead_end: DeadEndPolicy = DeadEndPolicy.WARN
    winner_days: float = Field(3, ge=0, le=3650)
    remind_days: RemindDays = None
    own_board: bool = False
    stand_in_hours: float = Field(24, ge=0, le=87_600)
    players: tuple[str, ...] | None = None
    moderators: tuple[str, ...] = ()
    answers_per_hour: int = Field(30, ge=1)
    sends_per_minute: int | None = Field(None, ge=1)
    sends_per_day: int | None = Field(None, ge=1)

    @property
    @abstractmethod
    def realm(self) -> str:
        """Where an account's name means one person: `mail`, or a forum's host."""

    @property
    def markups(self) -> tuple[Markup, ...]:
        """The markups in which each reply is written. Empty if the feed is only read."""
        return ()

    @property
    def replies_come_back(self) -> bool:
        """Whether a sent reply is sure to turn up among the feed's posts."""
        return False

    @property
    def own_name(self) -> str | None:
        """The referee's account, by which players may address it. Only forums have one."""
        return getattr(self, "user", None)

    @property
    def shortest_post(self) -> int:
        """How many characters a forum demands of a post."""
        return 0

    @property
    def refuses_repeats(self) -> bool:
        return False

    def attaches_picture(self, *, is_highlight: bool) -> bool:
        """Whether a forum's reply gets its picture as an attachment."""
        return False

    def may_play(self, handle: str | None) -> bool:
        return self.players is None or _is_among(handle, self.players)

    def is_moderator(self, handle: str | None) -> bool:
        return _is_among(handle, self.moderators)

    @property
    def rules(self) -> Rules:
        return Rules(
            self.danger,
            self.dead_end,
            self.winner_days,
            self.remind_days,
            self.own_board,
            self.stand_in_hours,
        )


def _is_among(handle: str | None, listed: Iterable[str]) -> bool:
    """Whether the account is listed. `@example.org` stands for all addresses of that domain."""
    handle = (handle or "").casefold()
    return any(
        handle == entry or (entry.startswith("@") and handle.endswith(entry))
        for entry in map(str.casefold, listed)
    )
