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
_REFEREES_NUMBER = 2


@dataclass
class ForumPost:
    id: int
    author: str
    source: str
    approved: bool = True
    member: int = 0
    """The author's number, and 0 for a guest."""
    date: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))


class ForumSite(Site):
    kind: str
    path: str
    per_page = 10
    secret_key = "password_env"

    def __init__(self, tls=None):
        super().__init__(tls)
        self.posts = []
        self.members = {REFEREE: _REFEREES_NUMBER}
        self.guests = set()
        self.secret = SECRET
        self.locked = self.flooded = self.moderated = self.members_only = False
        self.uploads = None
        """The pictures that it has taken. None if the account may not upload any."""
        self.sessions = set()
        self.logins = 0
        self._last_id = 0

    @property
    def url(self):
        return self.root + self.path

    @property
    def referee(self):
        """The present name of the referee's account."""
        return next(name for name, number in self.members.items() if number == _REFEREES_NUMBER)

    @property
    def replies(self):
        return [post for post in self.posts if post.author == self.referee]

    def settings(self, **keys):
        account = {"user": REFEREE, self.secret_key: "FORUM_SECRET"}
        return {"name": "maus", "kind": self.kind, "url": self.url, **account, **keys}

    def say(self, author, source, *, approved=True):
        self._last_id += 1
        if author not in self.guests:
            self.members.setdefault(author, max(self.members.values()) + 1)
        member = self.members.get(author, 0)
        self.posts.append(ForumPost(self._last_id, author, source, approved, member))
        return self.posts[-1]

    def rename(self, old, new):
        """The member keeps the number and any session, and earlier posts show the new name."""
        self.members[new] = self.members.pop(old)
        for post in self.posts:
            if post.member == self.members[new]:
                post.author = new

    def delete(self, *posts):
        """As with MyISAM and SQLite, the next post gets the number after the highest one left."""
        self.posts = [each for each in self.posts if each not in posts]
        self._last_id = max(each.id for each in self.posts)

    def chat(self, count):
        return [self.say(("anna", "bernd")[n % 2], f"Geplauder {n}") for n in range(count)]

    def visible(self, member):
        return [p for p in self.posts if p.approved or (member and p.author == self.referee)]

    def is_member(self, request):
        cookie = re.search(r"session=(\w+)", request.headers.get("Cookie", ""))
        return bool(cookie and cookie[1] in self.sessions)

    def log_in(self, request, user="username", password="password"):
        """The header that begins a session, if the password is right."""
        self.logins += 1
        if (request.get(user), request.get(password)) != (self.referee, self.secret):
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
        r"\[font=(\w+)\]": r'<span style="font-family:\1">',
        r"\[/(?:color|size|font)\]": "</span>",
        r"\[(/?)b\]": r"<\1strong>",
        r"\[code\]": "<pre><code>",
        r"\[/code\]": "</code></pre>",
        r"\n": "<br>\n",
    }.items():
        text = re.sub(pattern, replacement, text)
    return text
