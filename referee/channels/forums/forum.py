"""What each way of reaching a forum provides, and what they have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from httpx import URL
from pydantic import SecretStr

from referee.channels.base import (
    AN_HOUR,
    BusyError,
    ChannelError,
    DeferredError,
    NeedsMaintainerError,
    RejectedError,
)
from referee.channels.forums.entry import Entry
from referee.channels.http import HttpClient, quoted, shown
from referee.errors import UsageError
from referee.settings.profiles import Profile


@dataclass(frozen=True)
class ThreadAddress:
    root: URL
    """What the profile's addresses start from."""
    number: str = ""
    """Empty if the thread's address does not tell it."""

    @classmethod
    def of(cls, url: URL, profile: Profile) -> "ThreadAddress":
        url = url.copy_with(userinfo=b"")
        if not (found := profile.address and re.search(profile.address, url.raw_path.decode())):
            return cls(url)
        return cls(url.join(found.string[: found.start()] + "/"), found["thread"] or "")

    def url(self, template: str, post: str = "") -> URL:
        return self.root.join(template.replace("{thread}", self.number).replace("{post}", post))


Submit = Callable[[str], None]
"""Posts a text, and raises if the forum refuses it. Being held for approval is no refusal."""


@dataclass(frozen=True)
class ThreadPage:
    entries: list[Entry]
    """Oldest first. Their ids are numbers that grow with time."""
    number: int
    previous: Callable[[], "ThreadPage"] | None = field(compare=False)
    """Fetches the page before this one."""


@dataclass(frozen=True)
class Credentials:
    user: str
    """The name that is shown beside the posts."""
    login: str
    secret: SecretStr


class ForumClient(ABC):
    """One thread in one forum software."""

    def __init__(
        self, profile: Profile, http: HttpClient, account: Credentials | None = None
    ) -> None:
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
    def account(self) -> Credentials:
        if self._account is None:
            raise self.needs_maintainer("The thread cannot be read without an account")
        return self._account

    @abstractmethod
    def last_page(self) -> ThreadPage:
        """Fetches the thread's last page, and logs in if that is for members only."""

    @abstractmethod
    def prepare_reply(self) -> Submit:
        """Logs in if need be, checks that a reply is allowed, and returns what posts it."""

    def check_permission(self) -> None:
        """Raises unless a reply would be taken, as far as that shows without posting one."""
        self.prepare_reply()

    def pages_backwards(self, before: ThreadPage | None = None) -> Iterator[ThreadPage]:
        """Yields the pages from the last to the first, so that a deletion cannot hide a post."""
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
        """Returns an error with a long wait: a few failed logins make a forum demand a captcha."""
        login = self.account.login
        problem = f"The login of {login!r} was refused: check the password and the account's name"
        return self.needs_maintainer(problem, said, wait=6 * AN_HOUR)

    def locked(self, said: str) -> NeedsMaintainerError:
        problem = f"The thread is locked, or {self.account.user!r} may not reply to it"
        return self.needs_maintainer(problem, said)


# What a forum means by refusing a reply.

_PATIENCE = timedelta(minutes=30)
_TOO_LONG = re.compile(
    r"too long|allowed characters|allowed length|is limited to|(?:be longer|no more) than \d+ char"
    r"|zu lang|Anzahl erlaubter Zeichen|(?:maximal|länger als|höchstens) [\d.]+ Zeichen"
)
_FLOOD = re.compile(
    r"so soon|too quickly|slow down|only post once|\d+ (?:more )?second"
    r"|so schnell|zu schnell|zu kurz nach|\d+ Sekunde",
    re.IGNORECASE,
)
_SECONDS = re.compile(r"(\d{1,5}) (?:\w+ )?(?:second|Sekunde)")
_REPEAT = re.compile(r"already posted|duplicate|bereits gespeichert", re.IGNORECASE)


def is_repeat(said: str) -> bool:
    """Whether the forum has the reply already. If it is not shown, it waits for approval."""
    return bool(_REPEAT.search(said))


def refusal(said: str, flood_seconds: int) -> Exception:
    """Returns the error for a refused reply. Known wordings only improve its wait and report."""
    problem = f"The forum did not take the reply.{quoted(said)}"
    if _TOO_LONG.search(said):
        return RejectedError(problem)
    if _FLOOD.search(said):
        seconds = _SECONDS.search(said)
        wait = timedelta(seconds=int(seconds[1]) if seconds else flood_seconds)
        return BusyError(f"The forum's flood limit is reached.{quoted(said)}", wait=wait)
    # The cause may last or pass, so the reply is tried for a while, and then makes way.
    return DeferredError(problem, patience=_PATIENCE)
