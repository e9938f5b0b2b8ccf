"""What each forum software provides, and what they have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from importlib import import_module
from typing import ClassVar

from httpx import URL
from pydantic import SecretStr

from referee.channels.base import (
    AN_HOUR,
    BusyError,
    ChannelError,
    NeedsMaintainerError,
    RejectedError,
)
from referee.channels.forums.entry import Entry
from referee.channels.http.client import HttpClient
from referee.channels.http.connection import shown
from referee.errors import UsageError

_FLOOD = re.compile(r"so soon|too quickly|so schnell|zu schnell", re.IGNORECASE)
_TOO_LONG = re.compile(
    r"too long|allowed characters|is limited to|zu lang|Anzahl erlaubter Zeichen"
)


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    """Oldest first. Their ids are numbers that grow with time."""
    number: int
    previous: int | None
    """What `Forum.page` takes to give the page before this one, if there is one."""


@dataclass(frozen=True)
class Account:
    user: str
    secret: SecretStr


@dataclass(frozen=True)
class Topic:
    root: URL
    """Where the forum is installed, ending in a slash."""
    number: int


class Forum(ABC):
    """One thread in one forum software."""

    name: ClassVar[str]
    address: ClassVar[re.Pattern[str]]
    """Finds the `topic` in a thread's path and query. The forum's root is what stands before."""
    example: ClassVar[str]
    marker_line: ClassVar[str]
    """The first line of a reply, with `{}` for the marker."""

    def __init__(self, http: HttpClient, account: Account | None = None) -> None:
        topic = self.topic_in(http.home)
        if topic is None:
            raise UsageError(
                f"`url` must be the address of a {self.name} thread, like {self.example}."
            )
        self.http = http
        self.topic = topic
        self._account = account

    @classmethod
    def topic_in(cls, url: URL) -> Topic | None:
        if not (found := cls.address.search(url.raw_path.decode())):
            return None
        root = found.string[: found.start()] + "/"
        return Topic(url.copy_with(userinfo=b"").join(root), int(found["topic"]))

    @property
    def account(self) -> Account:
        if self._account is None:
            raise self.needs_maintainer("The thread cannot be read without an account")
        return self._account

    @abstractmethod
    def page(self, where: int | None) -> Page:
        """The last page, given None. Logs in if the thread is for members only."""

    @abstractmethod
    def prepare(self) -> dict[str, str]:
        """Log in if need be, make sure that a reply is allowed, and give its form's fields."""

    @abstractmethod
    def submit(self, fields: dict[str, str], text: str) -> None:
        """Raises if the forum refuses. A reply that is held for approval is not refused."""

    def pages_backwards(self, where: int | None = None) -> Iterator[Page]:
        """A deletion meanwhile can then repeat a post, but never hide one."""
        page = self.page(where)
        yield page
        while page.previous is not None:
            later, page = page, self.page(page.previous)
            if page.number >= later.number:
                raise ChannelError(f"The pages of the {self.name} thread do not count down.")
            yield page

    def url(self, path: str, **query: str | int) -> URL:
        return self.topic.root.join(path).copy_merge_params(query)

    def needs_maintainer(
        self, problem: str, said: str = "", wait: timedelta = AN_HOUR
    ) -> NeedsMaintainerError:
        return NeedsMaintainerError(
            f"{problem} ({shown(self.topic.root)}).{_quoted(said)}", wait=wait
        )

    def unreadable(self, said: str) -> NeedsMaintainerError:
        problem = f"No posts can be read in {self.name} thread {self.topic.number}"
        return self.needs_maintainer(problem, said, wait=AN_HOUR / 4)

    def login_refused(self, said: str) -> NeedsMaintainerError:
        """A long wait, since a few failures in a row make a forum demand a captcha."""
        problem = f"The login of {self.account.user!r} was refused: check the password"
        return self.needs_maintainer(problem, said, wait=6 * AN_HOUR)

    def locked(self, said: str) -> NeedsMaintainerError:
        problem = f"The thread is locked, or {self.account.user!r} may not reply to it"
        return self.needs_maintainer(problem, said)

    def refusal(self, said: str, flood_seconds: int) -> Exception:
        """Forums tell their reasons apart by wording alone. An unknown one is tried again."""
        if _FLOOD.search(said):
            seconds = re.search(r"\d{1,5}", said)
            wait = timedelta(seconds=int(seconds[0]) if seconds else flood_seconds)
            return BusyError(f"The forum's flood limit is reached.{_quoted(said)}", wait=wait)
        problem = f"The forum did not take the reply.{_quoted(said)}"
        if _TOO_LONG.search(said):
            return RejectedError(problem)
        return ChannelError(problem, wait=timedelta(seconds=flood_seconds))


def forum_class(kind: str) -> type[Forum]:
    """The class `Kind` in the module `kind`."""
    found: type[Forum] = getattr(import_module(f"{__package__}.{kind}"), kind.title())
    return found


def _quoted(said: str) -> str:
    return f" The forum says: {said[:300]!r}" if said else ""
