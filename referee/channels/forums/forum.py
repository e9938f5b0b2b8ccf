"""What each way of reaching a forum provides, and what they have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from pydantic import SecretStr

from referee.channels.base import AN_HOUR, ChannelError, NeedsMaintainerError
from referee.channels.forums.addresses import ThreadAddress
from referee.channels.forums.entry import Entry
from referee.channels.http.client import HttpClient, quoted, shown
from referee.errors import UsageError
from referee.settings.profiles import Profile

Submit = Callable[[str], None]
"""Posts a text, and raises if the forum refuses it. Being held for approval is no refusal."""


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    """Oldest first. Their ids are numbers that grow with time."""
    number: int
    previous: Callable[[], "Page"] | None = field(compare=False)
    """Fetches the page before this one."""


@dataclass(frozen=True)
class Account:
    user: str
    """As it is shown beside the posts."""
    login: str
    secret: SecretStr


class Forum(ABC):
    """One thread in one forum software."""

    def __init__(self, profile: Profile, http: HttpClient, account: Account | None = None) -> None:
        self.profile, self.http, self._account = profile, http, account
        self.address = ThreadAddress.of(http.home, profile)
        if profile.needs_thread_number and not self.address.number:
            example = f"https://example.org/{profile.thread_page}".replace("{thread}", "7")
            like = f", like {example}" if profile.thread_page else ""
            raise UsageError(f"`url` must be the address of a {profile.name} thread{like}.")

    @property
    def user(self) -> str | None:
        return self._account.user if self._account else None

    @property
    def account(self) -> Account:
        if self._account is None:
            raise self.needs_maintainer("The thread cannot be read without an account")
        return self._account

    @abstractmethod
    def last_page(self) -> Page:
        """Logs in if the thread is for members only."""

    @abstractmethod
    def prepare_reply(self) -> Submit:
        """Logs in if need be, and makes sure that a reply is allowed."""

    def check_permission(self) -> None:
        """Raises unless a reply would be taken, as far as that shows without posting one."""
        self.prepare_reply()

    def pages_backwards(self, before: Page | None = None) -> Iterator[Page]:
        """A deletion meanwhile can then repeat a post, but never hide one."""
        if not (page := before):
            yield (page := self.last_page())
        while page.previous:
            later, page = page, page.previous()
            if page.number >= later.number:
                raise ChannelError(
                    f"The pages of the {self.profile.name} thread do not count down."
                )
            yield page

    def needs_maintainer(
        self, problem: str, said: str = "", wait: timedelta = AN_HOUR
    ) -> NeedsMaintainerError:
        return NeedsMaintainerError(
            f"{problem} ({shown(self.http.home)}).{quoted(said)}", wait=wait
        )

    def unreadable(self, said: str) -> NeedsMaintainerError:
        problem = f"No posts can be read in the {self.profile.name} thread"
        return self.needs_maintainer(problem, said, wait=AN_HOUR / 4)

    def login_refused(self, said: str) -> NeedsMaintainerError:
        """A long wait, since a few failures in a row make a forum demand a captcha."""
        login = self.account.login
        problem = f"The login of {login!r} was refused: check the password and the account's name"
        return self.needs_maintainer(problem, said, wait=6 * AN_HOUR)

    def locked(self, said: str) -> NeedsMaintainerError:
        problem = f"The thread is locked, or {self.account.user!r} may not reply to it"
        return self.needs_maintainer(problem, said)
