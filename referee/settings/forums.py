"""The settings of a forum thread."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, HttpUrl, SecretStr, model_validator

from referee.posts import Markup
from referee.settings.common import ConfigPath, FeedSettings, read_secret
from referee.settings.mail import MAIL_MARKUPS, MailTo
from referee.settings.profiles import KINDS, Profile, keys_of

if TYPE_CHECKING:
    _WithPassword = str
else:
    _WithPassword = Literal[(*(kind for kind in KINDS if kind != "discourse"), "forum")]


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
        """The markup of the replies that the referee posts in the thread. None if it posts none."""
        return None


class ForumMail(MailTo):
    subject: str | None = Field(None, min_length=1)
    """A fixed subject, for a forum that finds the thread by it."""


class SyndicationFeed(ForumFeed):
    kind: Literal["feed"]
    filter: str | None = Field(None, min_length=1)
    user: str | None = Field(None, min_length=1)
    """The author under which the referee's own replies appear in the feed."""
    mail: ForumMail | None = None

    @model_validator(mode="after")
    def _knows_itself(self) -> Self:
        if self.mail and not self.user:
            raise ValueError("`mail` needs `user`, or the referee would answer its own replies")
        return self

    @property
    def markups(self) -> tuple[Markup, ...]:
        return MAIL_MARKUPS if self.mail else ()


class ThreadFeed(ForumFeed):
    """A thread that is read by the profile of its software."""

    kind: str
    profile: Profile
    """The keys of the kind's profile, with those of the configuration over them."""
    user: str | None = Field(None, min_length=1)
    attach_pictures: Literal["highlights", "all", "none"] = "highlights"

    @model_validator(mode="before")
    @classmethod
    def _over_the_kinds_profile(cls, keys: dict[str, Any]) -> dict[str, Any]:
        own = keys.get("profile", {})
        if keys.get("kind") not in KINDS or not isinstance(own, dict):
            return keys
        return keys | {"profile": keys_of(keys["kind"]) | own}

    @model_validator(mode="after")
    def _has_an_account_to_post(self) -> Self:
        if self.markup and not self.user:
            raise ValueError("the key `user` is missing")
        if self.kind == "forum" and self.markup and not self.profile.reply_field:
            raise ValueError("`profile.markup` needs `profile.reply_field`")
        return self

    @property
    def markup(self) -> Markup | None:
        return self.profile.markup

    @property
    def markups(self) -> tuple[Markup, ...]:
        return (self.markup,) if self.markup else ()

    @property
    def replies_come_back(self) -> bool:
        return self.markup is not None

    @property
    def shortest_post(self) -> int:
        return self.profile.shortest_post

    @property
    def refuses_repeats(self) -> bool:
        return self.profile.refuses_repeats

    def attaches_picture(self, *, is_highlight: bool) -> bool:
        can_attach = self.profile.attach_field or self.profile.api_uploads
        is_wanted = self.attach_pictures == "all" or (
            self.attach_pictures == "highlights" and is_highlight
        )
        return bool(self.pictures and can_attach and is_wanted)

    @property
    def own_login(self) -> str | None:
        """What the referee logs in as, if that is not `user`."""
        return None

    @abstractmethod
    def secret(self) -> SecretStr:
        """Reads the account's password or API key."""


class LoginFeed(ThreadFeed):
    kind: _WithPassword
    login: str | None = Field(None, min_length=1)
    """What the login form takes, if that is not the name shown beside the posts."""
    password_env: str | None = None
    password_file: ConfigPath | None = None

    @property
    def own_login(self) -> str | None:
        return self.login

    def secret(self) -> SecretStr:
        return read_secret("password", self.password_env, self.password_file)


class ApiKeyFeed(ThreadFeed):
    kind: Literal["discourse"]
    api_key_env: str | None = None
    api_key_file: ConfigPath | None = None

    def secret(self) -> SecretStr:
        return read_secret("api_key", self.api_key_env, self.api_key_file)


AnyForumFeed = SyndicationFeed | LoginFeed | ApiKeyFeed
