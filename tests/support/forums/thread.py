"""What the stand-in forums share: one thread, one password, and their moods."""

import html
import re
import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime

from tests.support.forums.site import Site

REFEREE = "schiri"
SECRET = "käse & speck"
ENVIRONMENT = {"FORUM_SECRET": SECRET}


@dataclass
class ForumPost:
    id: int
    author: str
    source: str
    approved: bool = True
    date: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))


class ForumSite(Site):
    kind: str
    path: str
    per_page = 10
    secret_key = "password_env"

    def __init__(self, tls=None):
        super().__init__(tls)
        self.posts = []
        self.secret = SECRET
        self.locked = self.flooded = self.moderated = self.members_only = False
        self.sessions = set()
        self.logins = 0
        self._last_id = 0

    @property
    def url(self):
        return self.root + self.path

    @property
    def replies(self):
        return [post for post in self.posts if post.author == REFEREE]

    def settings(self, **keys):
        account = {"user": REFEREE, self.secret_key: "FORUM_SECRET"}
        return {"name": "maus", "kind": self.kind, "url": self.url, **account, **keys}

    def say(self, author, source, *, approved=True):
        self._last_id += 1
        self.posts.append(ForumPost(self._last_id, author, source, approved))
        return self.posts[-1]

    def chat(self, count):
        return [self.say(("anna", "bernd")[n % 2], f"Geplauder {n}") for n in range(count)]

    def visible(self, member):
        return [p for p in self.posts if p.approved or (member and p.author == REFEREE)]

    def is_member(self, request):
        cookie = re.search(r"session=(\w+)", request.headers.get("Cookie", ""))
        return bool(cookie and cookie[1] in self.sessions)

    def log_in(self, request, user="username", password="password"):
        """The header that begins a session, if the password is right."""
        self.logins += 1
        if (request.get(user), request.get(password)) != (REFEREE, self.secret):
            return None
        self.sessions.add(session := secrets.token_hex(8))
        return {"Set-Cookie": f"session={session}; path=/"}


def rendered(source, quote_heading):
    """BBCode as HTML. `quote_heading` makes a quote's opening tags from its author and post."""
    text = html.escape(source, quote=False)
    text = re.sub(
        r"""\[quote=["']?([^"' \]]+)["']? (?:post_id|pid)=["']?(\d+)[^\]]*\]""",
        lambda quote: quote_heading(quote[1], quote[2]),
        text,
    )
    for pattern, replacement in {
        r"\[/quote\]": "</blockquote>",
        r"\[color=(#?\w+)\]": r'<span style="color:\1">',
        r"\[size=[\w-]+\]": '<span style="font-size:70%">',
        r"\[/(?:color|size)\]": "</span>",
        r"\[(/?)b\]": r"<\1strong>",
        r"\[code\]": "<pre><code>",
        r"\[/code\]": "</code></pre>",
        r"\n": "<br>\n",
    }.items():
        text = re.sub(pattern, replacement, text)
    return text
