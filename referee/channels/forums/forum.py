"""What each way of reaching a forum provides, and what they have in common."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from httpx import URL, InvalidURL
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


Submit = Callable[[str, bytes | None], None]
"""Posts a text, perhaps with a PNG, and raises if the forum refuses either of them.

Being held for approval is no refusal.
"""
PICTURE_FILE = "board.png"


class QueuedError(RejectedError):
    """The forum says that it has the reply, and holds it for approval."""


class NoUploadError(Exception):
    """The account may not attach the picture. Nothing was posted."""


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
            yield (page := self._oldest_first(self.last_page()))
        while page.previous:
            later, page = page, self._oldest_first(page.previous())
            if page.number >= later.number:
                raise ChannelError(
                    f"The pages of the {self.profile.name} thread do not count down."
                )
            yield page

    def _oldest_first(self, page: ThreadPage) -> ThreadPage:
        """Returns the page, unless it is reversed. The opening post may stay on top of one."""
        ids = [int(entry.id) for entry in page.entries]
        falling = [earlier > later for earlier, later in pairwise(ids)]
        is_whole_thread = not page.previous and falling == [True]
        # Short of a whole thread, it takes three posts: one that is merged in may be out of order.
        if is_whole_thread or (falling[1:] and all(falling)) or (falling[2:] and all(falling[1:])):
            problem = "The thread is shown newest first: set the account to show the oldest first"
            raise self.needs_maintainer(problem, wait=AN_HOUR / 4)
        return page

    def check_for_stub(self, only_post: Entry) -> None:
        """Raises if the one post that is left in the thread's place links to another thread."""
        # SMF 2.1.4 garbles the link to `//%22http://…%22`.
        for link in re.findall(r'href="(?://%22)?([^"]+?)(?:%22)?"', only_post.content):
            with suppress(InvalidURL):
                if self.http.is_home(url := self.http.home.join(html.unescape(link))):
                    self.check_same_thread(url)

    def check_same_thread(self, url: URL) -> None:
        """Raises if the address, which stands in for the thread's own, is another thread's."""
        address = ThreadAddress.of(url, self.profile)
        if self.address.number and address.number not in ("", self.address.number):
            page = address.url(self.profile.thread_page) if self.profile.thread_page else url
            raise NeedsMaintainerError(
                f"The thread has been merged into {page.copy_with(userinfo=b'')}. Set the feed's"
                " `url` to that, run `referee relocate FEED --moved` with the feed's name, and"
                " restart the worker.",
                wait=AN_HOUR / 4,
            )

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
        return self.needs_maintainer(problem, said, wait=timedelta())  # Many locks last seconds.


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
