"""NodeBB, through its JSON API, with an ordinary account's password."""

import html
import re
from contextlib import suppress
from functools import partial

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from referee.channels.base import ChannelError
from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forum import (
    PICTURE_FILE,
    ForumClient,
    NoUploadError,
    QueuedError,
    Submit,
    ThreadPage,
    refusal,
)
from referee.channels.http import HttpResponse, reason_in

_BOARD = re.compile(r"<pre>\n(.*?)\n*</pre>", re.DOTALL)
_TAG = re.compile(r"</?\w+>")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _User(_Model):
    uid: str = "0"
    username: str = ""


class _NodebbPost(_Model):
    pid: str
    content: str | None = None
    user: _User | None = None
    written: AwareDatetime = Field(alias="timestampISO")
    to_pid: str | None = None
    deleted: bool = False


class _Privileges(_Model):
    reply: bool = Field(False, alias="topics:reply")


class _Pagination(_Model):
    current_page: int
    page_count: int


class _NodebbTopic(_Model):
    title: str
    posts: list[_NodebbPost]
    pagination: _Pagination
    locked: bool = False
    privileges: _Privileges


class _Session(_Model):
    logged_in: bool
    csrf_token: str | bool = Field(alias="csrf_token")
    """False for a visitor who has no session yet."""


class _Upload(_Model):
    url: str


class _Result(_Model):
    queued: bool = False
    images: list[_Upload] = []


class _NodebbAnswer(_Model):
    response: _Result


class Nodebb(ForumClient):
    _page_count = 1

    def last_page(self) -> ThreadPage:
        topic = self._topic(self._page_count)
        if topic.pagination.page_count != topic.pagination.current_page:
            topic = self._topic(topic.pagination.page_count)
        self._page_count = topic.pagination.page_count
        return self._page(topic)

    def prepare_reply(self) -> Submit:
        headers = self._log_in()
        topic = self._topic(self._page_count)
        if topic.locked or not topic.privileges.reply:
            raise self.locked("")
        return partial(self._submit, headers)

    def _submit(self, headers: dict[str, str], text: str, png: bytes | None) -> None:
        # NodeBB shows HTML as text.
        content = _BOARD.sub(lambda board: f"```text\n{_TAG.sub('', board[1])}\n```", text)
        content += f"\n\n![]({self._upload(headers, png)})" if png else ""
        url = self.address.url("api/v3/topics/{thread}")
        response = self.http.post(url, headers, json={"content": content})
        if response.status not in (200, 202):
            raise refusal(reason_in(response), self.profile.flood_seconds)
        with suppress(ValidationError):
            if _NodebbAnswer.model_validate_json(response.content).response.queued:
                raise QueuedError(
                    f"NodeBB has put the reply into its queue for approval. Approve it, and add "
                    f"{self.account.user!r} to a group that is exempt from the queue, under "
                    "Settings > Post in the admin panel."
                )

    def _upload(self, headers: dict[str, str], png: bytes) -> str:
        """Returns the picture's address."""
        files = {"files[]": (PICTURE_FILE, png, "image/png")}
        response = self.http.post(self.address.url("api/post/upload"), headers, files=files)
        try:
            return _NodebbAnswer.model_validate_json(response.content).response.images[0].url
        except (ValidationError, IndexError):
            raise NoUploadError(reason_in(response)) from None

    def _log_in(self) -> dict[str, str]:
        """Logs in unless the session still stands, and returns the header for writing."""
        if not (session := self._session()).logged_in:
            account, url = self.account, self.address.url("api/v3/utilities/login")
            fields = {"username": account.login, "password": account.secret.get_secret_value()}
            response = self.http.post(url, {"X-CSRF-Token": str(session.csrf_token)}, json=fields)
            if not (session := self._session()).logged_in:
                raise self.login_refused(reason_in(response))
        return {"X-CSRF-Token": str(session.csrf_token)}

    def _session(self) -> _Session:
        try:
            return _Session.model_validate_json(self._get("api/config").content)
        except ValidationError:
            raise self._is_no_nodebb() from None

    def _topic(self, page: int) -> _NodebbTopic:
        address = f"api/topic/{{thread}}?sort=oldest_to_newest&page={page}"
        if (response := self._get(address)).status in (401, 403):
            self._log_in()
            response = self._get(address)
        if response.status == 404 and page > 1:  # Deletions have ended the page.
            return self._topic(1)
        if response.status != 200:
            raise self.unreadable(reason_in(response) or f"status {response.status}")
        try:
            return _NodebbTopic.model_validate_json(response.content)
        except ValidationError:
            raise self._is_no_nodebb() from None

    def _page(self, topic: _NodebbTopic) -> ThreadPage:
        number = topic.pagination.current_page
        # A post from another server of the fediverse has an address in place of a number.
        posts = [post for post in topic.posts if post.pid.isdecimal() and not post.deleted]
        previous = (lambda: self._page(self._topic(number - 1))) if number > 1 else None
        return ThreadPage([self._entry(topic, post) for post in posts], number, previous)

    def _entry(self, topic: _NodebbTopic, post: _NodebbPost) -> Entry:
        user = post.user or _User()
        is_member = user.uid != "0"
        return Entry(
            id=post.pid,
            author=html.unescape(user.username) or NOBODY,
            author_number=user.uid if is_member else None,
            parts=(post.content or "",),
            title=html.unescape(topic.title),
            url=str(self.address.url(self.profile.link, post.pid)),
            date=post.written,
            reply_to=post.to_pid,
            verified=is_member,
        )

    def _get(self, address: str) -> HttpResponse:
        return self.http.get(self.address.url(address), {"Accept": "application/json"})

    def _is_no_nodebb(self) -> ChannelError:
        return ChannelError(f"{self.http.home.host} does not answer as NodeBB's API does.")
