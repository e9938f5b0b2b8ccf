"""Discourse, through its JSON API."""

import re
from contextlib import suppress

from httpx import URL
from pydantic import AwareDatetime, BaseModel, ValidationError

from referee.channels.base import ChannelError
from referee.channels.forums.entry import NOBODY, Entry
from referee.channels.forums.forum import Forum, Page
from referee.channels.http.connection import HttpResponse
from referee.posts import Markup

_PER_PAGE = 20
_REFUSAL_SECONDS = 300
_WRITTEN_IN_PUBLIC = (1, 2)
"""Of the post types, 3 is a note such as "closed", and 4 a whisper among staff."""


class _Post(BaseModel):
    post_number: int
    username: str | None = None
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
    posts: list[_Post]
    stream: list[int] = []


class _Details(BaseModel):
    can_create_post: bool = False


class _Topic(BaseModel):
    post_stream: _Stream
    title: str = ""
    details: _Details = _Details()


class _Errors(BaseModel):
    errors: list[str]


class Discourse(Forum):
    name = "Discourse"
    address = re.compile(r"/t/(?:(?!\d+/)[^/?]+/)?(?P<topic>\d+)(?:/\d+|/last|\.json)?/?(?:\?|$)")
    example = "https://example.org/t/the-mouse-game/7"
    marker_line = "<!-- {} -->\n\n"

    _overview: _Topic

    def page(self, where: int | None) -> Page:
        if where is None:
            self._overview = self._get(self.url(f"t/{self.topic.number}.json"))
        if not (stream := self._overview.post_stream.stream):
            raise self.unreadable("")
        number = where or (len(stream) - 1) // _PER_PAGE + 1
        ids = stream[(number - 1) * _PER_PAGE : number * _PER_PAGE]
        url = self.url(f"t/{self.topic.number}/posts.json", include_raw="true")
        posts = self._get(url.copy_merge_params({"post_ids[]": ids})).post_stream.posts
        posts.sort(key=lambda post: post.post_number)
        return Page([self._entry(p) for p in posts if p.visible], number, number - 1 or None)

    def prepare(self) -> dict[str, str]:
        if not self._get(self.url(f"t/{self.topic.number}.json")).details.can_create_post:
            raise self.locked("")
        return {"topic_id": str(self.topic.number)}

    def submit(self, fields: dict[str, str], text: str) -> None:
        url = self.url("posts.json")
        response = self.http.post(url, self._headers, data=fields | {"raw": text})
        if response.status == 403:
            raise self.locked(_complaint(response))
        if response.status != 200:
            raise self.refusal(_complaint(response), _REFUSAL_SECONDS)

    @property
    def _headers(self) -> dict[str, str]:
        key = self.account.secret.get_secret_value().strip()
        return {"Api-Key": key, "Api-Username": self.account.user, "Accept": "application/json"}

    def _get(self, url: URL) -> _Topic:
        response = self.http.get(url, self._headers)
        if response.status in (401, 403):
            problem = f"The API key of {self.account.user!r} is wrong, or may not read the topic"
            raise self.needs_maintainer(problem, _complaint(response))
        if response.status != 200:
            raise self.unreadable(_complaint(response))
        try:
            return _Topic.model_validate_json(response.content)
        except ValidationError:
            raise ChannelError(f"{url.host} does not answer with a Discourse topic.") from None

    def _entry(self, post: _Post) -> Entry:
        return Entry(
            id=str(post.post_number),
            author=post.username or NOBODY,
            parts=(post.cooked if post.raw is None else post.raw,),
            markup=Markup.HTML if post.raw is None else Markup.MARKDOWN,
            title=self._overview.title,
            url=str(self.url(f"t/{self.topic.number}/{post.post_number}")),
            date=post.created_at,
            reply_to=str(post.reply_to_post_number or "") or None,
            verified=True,
        )


def _complaint(response: HttpResponse) -> str:
    with suppress(ValidationError):
        return " ".join(_Errors.model_validate_json(response.content).errors)
    return f"status {response.status}"
