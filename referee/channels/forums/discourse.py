"""Discourse, through its JSON API."""

from functools import partial

from httpx import URL
from pydantic import AwareDatetime, BaseModel, ValidationError

from referee.channels.base import ChannelError
from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forum import (
    PICTURE_FILE,
    ForumClient,
    NoUploadError,
    Submit,
    ThreadPage,
    refusal,
)
from referee.channels.http import HttpResponse, reason_in
from referee.posts import Markup

_PER_PAGE = 20
_WRITTEN_IN_PUBLIC = (1, 2)
"""Of the post types, 3 is a note such as "closed", and 4 a whisper among staff."""


class _DiscoursePost(BaseModel):
    id: int | None = None
    post_number: int
    username: str | None = None
    user_id: int | None = None
    created_at: AwareDatetime
    raw: str | None = None
    cooked: str = ""
    reply_to_post_number: int | None = None
    post_type: int = 1
    hidden: bool = False
    user_deleted: bool = False
    deleted_at: str | None = None

    @property
    def visible(self) -> bool:
        withdrawn = self.hidden or self.user_deleted or self.deleted_at
        return self.post_type in _WRITTEN_IN_PUBLIC and not withdrawn


class _Stream(BaseModel):
    posts: list[_DiscoursePost]
    stream: list[int] = []


class _Details(BaseModel):
    can_create_post: bool = False


class _DiscourseTopic(BaseModel):
    post_stream: _Stream
    title: str = ""
    highest_post_number: int = 0
    details: _Details = _Details()


class _DiscourseUpload(BaseModel):
    short_url: str


class Discourse(ForumClient):
    def last_page(self) -> ThreadPage:
        topic = self._get(self.address.url("t/{thread}.json"))
        if not (count := len(topic.post_stream.stream) or topic.highest_post_number):
            raise self.unreadable("")
        return self._page(topic, (count - 1) // _PER_PAGE + 1)

    def prepare_reply(self) -> Submit:
        if not self._get(self.address.url("t/{thread}.json")).details.can_create_post:
            raise self.locked("")
        return self._submit

    def check_permission(self) -> None:
        """Tries an empty post. That is always refused, but a read-only key is refused first."""
        self.prepare_reply()
        self._post("")

    def _submit(self, text: str, png: bytes | None) -> None:
        text += f"\n\n![]({self._upload(png)})" if png else ""
        if (response := self._post(text)).status != 200:
            raise refusal(_complaint(response), self.profile.flood_seconds)

    def _upload(self, png: bytes) -> str:
        """Returns the picture's address."""
        url, file = self.address.url("uploads.json"), (PICTURE_FILE, png, "image/png")
        fields = {"upload_type": "composer", "synchronous": "true"}
        response = self.http.post(url, self._headers, data=fields, files={"file": file})
        try:
            return _DiscourseUpload.model_validate_json(response.content).short_url
        except ValidationError:
            raise NoUploadError(_complaint(response)) from None

    def _post(self, text: str) -> HttpResponse:
        fields = {"topic_id": self.address.number, "raw": text}
        response = self.http.post(self.address.url("posts.json"), self._headers, data=fields)
        if response.status == 403:
            problem = f"The API key of {self.account.user!r} is read-only, or may not write posts"
            raise self.needs_maintainer(problem, _complaint(response))
        return response

    def _page(self, topic: _DiscourseTopic, number: int) -> ThreadPage:
        url = self.address.url("t/{thread}/posts.json?include_raw=true")
        before, last = (number - 1) * _PER_PAGE, number * _PER_PAGE
        if stream := topic.post_stream.stream:
            url = url.copy_merge_params({"post_ids[]": stream[before:last]})
        elif before:  # A very long topic has no stream, so its pages go by post number.
            url = url.copy_merge_params({"post_number": before, "asc": "true"})
        posts = sorted(self._get(url).post_stream.posts, key=lambda post: post.post_number)
        posts = [post for post in posts if post.visible and (stream or post.post_number <= last)]
        previous = partial(self._page, topic, number - 1) if number > 1 else None
        return ThreadPage([self._entry(topic, post) for post in posts], number, previous)

    @property
    def _headers(self) -> dict[str, str]:
        key = self.account.secret.get_secret_value().strip()
        return {"Api-Key": key, "Api-Username": self.account.user, "Accept": "application/json"}

    def _get(self, url: URL) -> _DiscourseTopic:
        response = self.http.get(url, self._headers)
        if response.status in (401, 403):
            user = self.account.user
            problem = f"The API key or the name {user!r} is wrong, or may not read the topic"
            raise self.needs_maintainer(problem, _complaint(response))
        if response.status != 200:
            raise self.unreadable(_complaint(response))
        try:
            return _DiscourseTopic.model_validate_json(response.content)
        except ValidationError:
            raise ChannelError(f"{url.host} does not answer with a Discourse topic.") from None

    def _entry(self, topic: _DiscourseTopic, post: _DiscoursePost) -> Entry:
        return Entry(
            id=str(post.post_number),
            site_id=str(post.id or "") or None,
            author=post.username or NOBODY,
            author_number=str(post.user_id or "") or None,
            parts=(post.cooked if post.raw is None else post.raw,),
            markup=Markup.HTML if post.raw is None else Markup.MARKDOWN,
            title=topic.title,
            url=str(self.address.url(self.profile.link, str(post.post_number))),
            date=post.created_at,
            reply_to=str(post.reply_to_post_number or "") or None,
            verified=True,
        )


def _complaint(response: HttpResponse) -> str:
    return reason_in(response) or f"status {response.status}"
