"""A stand-in for the API of NodeBB 4."""

import html
import json

from markdown_it import MarkdownIt

from tests.support.forums.site import Response
from tests.support.forums.thread import ForumSite


class NodebbSite(ForumSite):
    kind = "nodebb"
    path = "/topic/7/maus/3"

    def respond(self, request):
        member = self.is_member(request)
        match request.method, request.path:
            case "GET", self.path:
                return Response('<script id="ajaxify-data"></script>')
            case "GET", "/api/config":
                return _json({"loggedIn": member, "csrf_token": f"token{member}"})
            case "POST", _ if request.headers.get("X-CSRF-Token") != f"token{member}":
                return Response("Forbidden", 403)
            case "POST", "/api/v3/utilities/login":
                cookie = self.log_in(request)
                return _json({}, **cookie) if cookie else _error(403, "Invalid login credentials")
            case "GET", "/api/topic/7" if self.members_only and not member:
                return _error(401, "A valid login session was not found.")
            case "GET", "/api/topic/7":
                return self._topic(int(request.get("page")), member)
            case "POST", "/api/v3/topics/7" if self.flooded:
                return _error(400, "You can only post once every 42 second(s)")
            case "POST", "/api/v3/topics/7":
                self.say(self.referee, request.get("content"), approved=not self.moderated)
                return _json({"response": {"queued": True} if self.moderated else {}})
            case "POST", "/api/post/upload":
                return self._take_upload(request)
        return _error(404, "Not found")

    def _take_upload(self, request):
        if self.uploads is None:
            return _error(403, "You do not have enough privileges for this action.")
        self.uploads.append(request.files["files[]"])
        return _json({"response": {"images": [{"url": "/assets/uploads/maus.png"}]}})

    def _topic(self, number, member):
        posts = self.visible(member=False)
        count = (len(posts) - 1) // self.per_page + 1
        if number > count:
            return _error(404, "Not found")
        shown = posts[(number - 1) * self.per_page :][: self.per_page]
        topic = {"title": "Maus", "posts": list(map(_post, shown)), "locked": int(self.locked)}
        pagination = {"currentPage": number, "pageCount": count}
        return _json(topic | {"pagination": pagination, "privileges": {"topics:reply": member}})


def _post(post):
    markdown = MarkdownIt(options_update={"html": False, "breaks": True})
    return {
        "pid": post.id,
        "content": markdown.render(post.source).strip(),
        "user": {"uid": post.member, "username": html.escape(post.author)},
        "timestampISO": post.date.isoformat(),
    }


def _json(document, status=200, **headers):
    return Response(json.dumps(document), status, headers)


def _error(status, message):
    return _json({"status": {"message": message}}, status)
