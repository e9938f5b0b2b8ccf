"""The settings of a mailbox, and of a way to send mail."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, HttpUrl, StringConstraints, model_validator

from referee.posts import Markup
from referee.settings.common import ConfigPath, FeedSettings, RemindDays, Section

MAIL_MARKUPS = (Markup.TEXT, Markup.HTML)


def _bare_host(text: str) -> str:
    if not text or text.count(":") == 1 or set(text) & set("/@ "):
        raise ValueError("must be a host's name alone, such as mail.example.org")
    return text


def _encrypted(url: HttpUrl) -> HttpUrl:
    if url.scheme != "https" and url.host not in ("localhost", "127.0.0.1", "[::1]"):
        raise ValueError("must begin with https://")
    return url


Address = Annotated[str, StringConstraints(pattern=r"^[^@\s<>,]+@[^@\s<>,]+$", to_lower=True)]
_Endpoint = Annotated[HttpUrl, AfterValidator(_encrypted)]


class Server(Section):
    host: Annotated[str, AfterValidator(_bare_host)]
    port: int | None = Field(None, ge=1, le=65535)
    security: Literal["tls", "starttls", "none"] = "tls"
    user: str | None = None
    password_env: str | None = None
    password_file: ConfigPath | None = None
    ca_file: ConfigPath | None = None
    timeout_seconds: float = Field(30, gt=0, le=3600)

    @property
    def has_password(self) -> bool:
        return bool(self.password_env or self.password_file)

    @model_validator(mode="after")
    def _one_password_for_a_user(self) -> Self:
        if self.password_env and self.password_file:
            raise ValueError("password_env and password_file exclude each other")
        if self.has_password and not self.user:
            raise ValueError("a password needs a user")
        return self


class OAuth(Section):
    """Logs in to each server that has a user and no password."""

    provider: Literal["google", "microsoft"] | None = None
    tenant: str = Field("common", pattern=r"^[\w.-]+$")
    client_id: str = Field(min_length=1)
    client_secret_env: str | None = None
    client_secret_file: ConfigPath | None = None
    token_file: ConfigPath
    authorization_url: _Endpoint | None = None
    token_url: _Endpoint | None = None
    scope: str | None = None

    @model_validator(mode="after")
    def _knows_its_provider(self) -> Self:
        if not self.provider and not (self.authorization_url and self.token_url and self.scope):
            raise ValueError("either provider is needed, or authorization_url, token_url and scope")
        if self.client_secret_env and self.client_secret_file:
            raise ValueError("client_secret_env and client_secret_file exclude each other")
        return self


def _check_logins(oauth: OAuth | None, **servers: Server) -> None:
    by_token = [key for key, server in servers.items() if server.user and not server.has_password]
    if by_token and not oauth:
        raise ValueError(f"{by_token[0]}.user needs password_env, password_file or oauth")
    if oauth and not by_token:
        raise ValueError("oauth needs a server that has a user and no password")


class MailTo(Section):
    """Mail to one set address."""

    to: Address
    address: Address
    smtp: Server
    oauth: OAuth | None = None

    @model_validator(mode="after")
    def _can_log_in(self) -> Self:
        _check_logins(self.oauth, smtp=self.smtp)
        return self


class MailFeed(FeedSettings):
    kind: Literal["mail"]
    first_poll: Literal["judge", "adopt"] = "judge"
    remind_days: RemindDays = 3
    address: Address
    imap: Server
    smtp: Server
    oauth: OAuth | None = None
    folder: str = Field("INBOX", min_length=1)
    idle: bool = True
    mailing_list: Address | None = None
    authserv_id: str | None = None
    require_dmarc: bool = False
    pass_on_chat: bool = True
    invitations_per_day: int = Field(50, ge=0)
    threads_per_day: int = Field(50, ge=1)
    stranger_mails_per_day: int = Field(100, ge=1)

    @property
    def realm(self) -> str:
        return "mail"

    @property
    def markups(self) -> tuple[Markup, ...]:
        return MAIL_MARKUPS

    @model_validator(mode="after")
    def _keys_fit_together(self) -> Self:
        if not self.imap.user:
            raise ValueError("imap.user is needed")
        _check_logins(self.oauth, imap=self.imap, smtp=self.smtp)
        if self.require_dmarc and not self.authserv_id:
            raise ValueError("require_dmarc needs authserv_id, the receiving server's name")
        if self.mailing_list == self.address:
            raise ValueError("mailing_list must differ from the referee's own address")
        return self
