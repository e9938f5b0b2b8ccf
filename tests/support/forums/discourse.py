"""A stand-in for Discourse's JSON API."""

import json

from markdown_it import MarkdownIt

from tests.support.forums.site import Response
from tests.support.forums.thread import ForumSite

_ID_OFFSET = 9000
"""A post's id counts through the whole site, and its number through the topic."""


class DiscourseSite(ForumSite):
    kind = "discourse"
    path = "/t/das-maeusespiel/7/3"
    per_page = 20
    secret_key = "api_key_env"
    read_only = very_long = False

    def __init__(self, tls=None):
        super().__init__(tls)
        self.extra_fields = {}
        """By post number."""
        self._site_ids = {}

    def merge_in(self, above, author, source):
        """Moves a post in by its date, which renumbers the posts below it."""
        place, post = self.posts.index(above), self.say(author, source)
        self.posts.insert(place, self.posts.pop())
        moved = self.posts[place:]
        site_ids = [self._site_id(each) for each in moved]
        for number, (each, site_id) in enumerate(zip(moved, site_ids, strict=True), above.id):
            each.id, self._site_ids[number] = number, site_id
        return post

    def _site_id(self, post):
        return self._site_ids.get(post.id, post.id + _ID_OFFSET)

    def quote(self, post):
        return f'[quote="{post.author}, post:{post.id}, topic:7"]\n{post.source}\n[/quote]\n\n'

    def respond(self, request):
        key = request.headers.get("Api-Key", "").encode("latin-1").decode()
        if (request.headers.get("Api-Username"), key) != (self.referee, self.secret):
            return _errors(403, "The API username or key is invalid.")
        posts = [post for post in self.posts if post.approved]
        match request.method, request.path:
            case "GET", "/t/7.json":
                stream = {
                    "posts": [self._post(post, request) for post in posts[: self.per_page]],
                    "stream": [self._site_id(post) for post in posts],
                }
                if self.very_long:
                    stream = {"posts": stream["posts"], "isMegaTopic": True}
                details = {} if self.locked else {"can_create_post": True}
                topic = {"title": "Maus", "highest_post_number": posts[-1].id, "details": details}
                return _json(topic | {"post_stream": stream})
            case "GET", "/t/7/posts.json":
                if ids := request.fields.get("post_ids[]"):
                    wanted = [p for p in posts if str(self._site_id(p)) in ids]
                else:
                    after = int(request.get("post_number", 0))
                    wanted = [p for p in posts if p.id > after][: self.per_page]
                return _json({"post_stream": {"posts": [self._post(p, request) for p in wanted]}})
            case "POST", "/uploads.json" if self.uploads is None:
                return _errors(422, "Sorry, the file you are trying to upload is not authorized.")
            case "POST", "/uploads.json" if request.get("upload_type") == "composer":
                self.uploads.append(request.files["file"])
                return _json({"short_url": "upload://maus.png"})
            case "POST", "/posts.json" if request.get("topic_id") == "7":
                return self._take_reply(request)
        return _errors(404, "The requested URL or resource could not be found.")

    def _take_reply(self, request):
        if self.read_only:
            return _errors(403, "You are not permitted to view the requested resource.")
        if not request.get("raw"):
            return _errors(400, "param is missing or the value is empty: raw")
        if self.flooded:
            return _errors(429, "You are replying too quickly.", **{"Retry-After": "42"})
        if len(request.get("raw")) > 32_000:
            return _errors(422, "Body is limited to 32000 characters.")
        if [post.author for post in self.posts[-3:]] == [self.referee] * 3:
            return _errors(422, "No more than 3 consecutive replies are allowed.")
        post = self.say(self.referee, request.get("raw"), approved=not self.moderated)
        return _json(self._post(post, request) if post.approved else {"action": "enqueued"})

    def _post(self, post, request):
        return {
            "id": self._site_id(post),
            "post_number": post.id,
            "post_type": 1,
            "username": post.author,
            "user_id": post.member,
            "created_at": f"{post.date:%Y-%m-%dT%H:%M:%S}.000Z",
            "cooked": MarkdownIt(options_update={"breaks": True}).render(post.source),
            **({"raw": post.source} if request.get("include_raw") else {}),
            **self.extra_fields.get(post.id, {}),
        }


def _json(document, status=200, **headers):
    return Response(json.dumps(document), status, {"Content-Type": "application/json", **headers})


def _errors(status, message, **headers):
    return _json({"errors": [message]}, status, **headers)
