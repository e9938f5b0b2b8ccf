"""The settings of a forum thread."""

from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from pydantic import Field, HttpUrl, SecretStr, model_validator

from referee.posts import Markup
from referee.settings.common import ConfigPath, FeedSettings, read_secret
from referee.settings.mail import MailTo


class ForumSoftware(NamedTuple):
    markup: Markup
    secret: Literal["password", "api_key"]


FORUMS = {
    "phpbb": ForumSoftware(Markup.BBCODE, "password"),
    "mybb": ForumSoftware(Markup.BBCODE, "password"),
    "discourse": ForumSoftware(Markup.MARKDOWN, "api_key"),
}
"""The forums that the referee posts in, by `kind`. Each has a module in `channels/forums/`."""

if TYPE_CHECKING:
    _WithPassword = str
    _WithApiKey = str
else:
    _WithPassword, _WithApiKey = (
        Literal[tuple(kind for kind, software in FORUMS.items() if software.secret == secret)]
        for secret in ("password", "api_key")
    )


class ForumFeed(FeedSettings):
    """The keys of every kind of forum."""

    url: HttpUrl
    first_poll: Literal["judge", "adopt"] = "adopt"
    ca_file: ConfigPath | None = None
    timeout_seconds: float = Field(30, gt=0)
    quick_poll_seconds: float = Field(8, ge=5)
    """The interval for some minutes after a new post."""

    @property
    def realm(self) -> str:
        return self.url.host or ""

    @property
    def markup(self) -> Markup | None:
        """Of the replies that the referee posts in the thread. None if it posts none."""
        return None


class SyndicationFeed(ForumFeed):
    kind: Literal["feed"]
    filter: str | None = Field(None, min_length=1)
    user: str | None = Field(None, min_length=1)
    """The author under which the referee's own replies appear in the feed."""
    mail: MailTo | None = None

    @model_validator(mode="after")
    def _knows_itself(self) -> Self:
        if self.mail and not self.user:
            raise ValueError("`mail` needs `user`, or the referee would answer its own replies")
        return self


class LoginFeed(ForumFeed):
    kind: _WithPassword
    user: str = Field(min_length=1)
    password_env: str | None = None
    password_file: ConfigPath | None = None

    @property
    def markup(self) -> Markup:
        return FORUMS[self.kind].markup

    def secret(self) -> SecretStr:
        return read_secret("password", self.password_env, self.password_file)


class ApiKeyFeed(ForumFeed):
    kind: _WithApiKey
    user: str = Field(min_length=1)
    api_key_env: str | None = None
    api_key_file: ConfigPath | None = None

    @property
    def markup(self) -> Markup:
        return FORUMS[self.kind].markup

    def secret(self) -> SecretStr:
        return read_secret("api_key", self.api_key_env, self.api_key_file)


AnyForumFeed = SyndicationFeed | LoginFeed | ApiKeyFeed
